//! Lines from a pipe, a script or a plain terminal, in constant memory.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use encoding_rs::Decoder;

use super::line::{LONGEST_LINE, Line, NoLine, WAKE_INTERVAL, Wake};
use crate::system::file::{self, LineSplitter, SplitLine};

/// The most bytes that are read at once.
const CHUNK: usize = 8192;

/// Some DOS and Windows tools end a file with this character.
const CTRL_Z: char = '\u{1a}';

/// Reads lines in UTF-8, UTF-16 or GBK.
pub(crate) struct Stream {
    source: Box<dyn Read>,
    /// Whether the source is standard input, which may stay silent for any time.
    is_standard: bool,
    /// The result of a read of standard input that another thread has begun.
    pending_read: Option<Receiver<io::Result<Vec<u8>>>>,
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
            is_standard: false,
            pending_read: None,
            has_started: false,
            utf16_decoder: None,
            splitter: LineSplitter::new(LONGEST_LINE),
            waiting: VecDeque::new(),
            put_back: None,
        }
    }

    pub fn standard() -> Stream {
        Stream { is_standard: true, ..Stream::new(io::stdin()) }
    }

    pub fn read(&mut self) -> Result<Line, NoLine> {
        self.read_until(None)
    }

    /// The next line, unless `wake` ends the wait for it. Nothing that has arrived is lost then.
    pub fn read_until(&mut self, wake: Option<Wake>) -> Result<Line, NoLine> {
        if let Some(text) = self.put_back.take() {
            return Ok(Line::Text(text));
        }
        let SplitLine { mut text, is_too_long } = self.next_line(wake)?;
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
    fn next_line(&mut self, wake: Option<Wake>) -> Result<SplitLine, NoLine> {
        while self.waiting.is_empty() {
            let chunk = self.read_chunk(wake)?;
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
    fn read_chunk(&mut self, wake: Option<Wake>) -> Result<Vec<u8>, NoLine> {
        let mut chunk = self.wait_for_bytes(wake)?;
        if !self.has_started {
            self.has_started = true;
            // A slow pipe may have brought only half of a byte-order mark.
            if chunk == [0xFF] || chunk == [0xFE] {
                chunk.extend(self.wait_for_bytes(None)?);
            }
            if let Some(encoding) = file::utf16_encoding(&chunk) {
                self.utf16_decoder = Some(encoding.new_decoder());
            }
        }
        Ok(chunk)
    }

    /// A read cannot be called off. So if the wait may end early, another thread does the read,
    /// and the next call takes its result.
    fn wait_for_bytes(&mut self, wake: Option<Wake>) -> Result<Vec<u8>, NoLine> {
        if self.is_standard && wake.is_some() && self.pending_read.is_none() {
            let (sender, receiver) = mpsc::channel();
            let read = move || sender.send(read_some(&mut io::stdin()));
            thread::Builder::new().spawn(read).map_err(NoLine::Failed)?;
            self.pending_read = Some(receiver);
        }
        let Some(pending_read) = self.pending_read.take() else {
            return read_some(&mut self.source).map_err(NoLine::Failed);
        };
        loop {
            match pending_read.recv_timeout(WAKE_INTERVAL) {
                Ok(bytes) => return bytes.map_err(NoLine::Failed),
                Err(RecvTimeoutError::Disconnected) => return Err(NoLine::EndOfInput),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if wake.is_some_and(|wake| wake()) {
                self.pending_read = Some(pending_read);
                return Err(NoLine::Woken);
            }
        }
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
