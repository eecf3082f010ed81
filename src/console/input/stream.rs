//! Lines from a pipe, a script or a plain terminal, in constant memory.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use encoding_rs::Decoder;

use super::line::{LONGEST_LINE, Line, NoLine};
use crate::system::file::{self, LineSplitter, SplitLine};

/// The most bytes that are read at once.
const CHUNK: usize = 8192;

/// Some DOS and Windows tools end a file with this character.
const CTRL_Z: char = '\u{1a}';

/// Reads lines in UTF-8, UTF-16 or GBK.
pub(crate) struct Stream {
    source: Box<dyn Read>,
    has_started: bool,
    /// UTF-16 is changed to UTF-8 before it is split, since its characters may hold the byte of LF.
    utf16_decoder: Option<Decoder>,
    splitter: LineSplitter,
    /// The lines of the last chunk that have not been asked for yet.
    waiting: VecDeque<SplitLine>,
    /// A line to be read before the next.
    pub(super) put_back: Option<String>,
}

impl Stream {
    pub fn new(source: impl Read + 'static) -> Stream {
        Stream {
            source: Box::new(source),
            has_started: false,
            utf16_decoder: None,
            splitter: LineSplitter::new(LONGEST_LINE),
            waiting: VecDeque::new(),
            put_back: None,
        }
    }

    pub fn read(&mut self) -> Result<Line, NoLine> {
        if let Some(text) = self.put_back.take() {
            return Ok(Line::Text(text));
        }
        let SplitLine { mut text, is_too_long } = self.next_line()?;
        if text.ends_with(CTRL_Z) {
            text.pop();
        }
        if is_too_long {
            Ok(Line::TooLong)
        } else if text.contains(char::REPLACEMENT_CHARACTER) {
            Ok(Line::Undecodable(text))
        } else {
            Ok(Line::Text(text))
        }
    }

    /// Reads chunks until a line is complete, or the input ends.
    fn next_line(&mut self) -> Result<SplitLine, NoLine> {
        while self.waiting.is_empty() {
            let chunk = self.read_chunk().map_err(NoLine::Failed)?;
            let is_end = chunk.is_empty();
            for byte in self.utf16_to_utf8(chunk) {
                if let Some(line) = self.splitter.push(byte) {
                    self.waiting.push_back(line);
                }
            }
            if is_end {
                self.waiting.extend(self.splitter.finish());
                break;
            }
        }
        self.waiting.pop_front().ok_or(NoLine::EndOfInput)
    }

    /// The bytes that have arrived, or none at the end. The first ones show whether this is UTF-16.
    fn read_chunk(&mut self) -> io::Result<Vec<u8>> {
        let mut chunk = read_some(&mut self.source)?;
        if !self.has_started {
            self.has_started = true;
            // A slow pipe may have brought only half of a byte-order mark.
            if chunk == [0xFF] || chunk == [0xFE] {
                chunk.extend(read_some(&mut self.source)?);
            }
            if let Some(encoding) = file::utf16_encoding(&chunk) {
                self.utf16_decoder = Some(encoding.new_decoder());
            }
        }
        Ok(chunk)
    }

    /// Converts a chunk of UTF-16. A chunk in any other encoding comes back as it is.
    fn utf16_to_utf8(&mut self, chunk: Vec<u8>) -> Vec<u8> {
        let Some(decoder) = &mut self.utf16_decoder else { return chunk };
        let is_end = chunk.is_empty();
        // Two bytes become at most three, so the decoder always has room for the whole chunk.
        let mut text = String::with_capacity(2 * CHUNK);
        let _ = decoder.decode_to_string(&chunk, &mut text, is_end);
        if is_end {
            // A decoder must not be used again once it has seen the end.
            self.utf16_decoder = None;
        }
        text.into_bytes()
    }
}

/// Waits for some bytes, but not for a whole chunk, since a person types one line at a time.
fn read_some(source: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut buffer = [0; CHUNK];
    loop {
        match source.read(&mut buffer) {
            Ok(length) => return Ok(buffer[..length].to_vec()),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
