//! Lines from a stream of bytes, however it was saved, in constant memory.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::Decoder;

use super::line::{LONGEST_LINE, Line, NoLine};
use crate::system::file;

/// Splits UTF-8, UTF-16 or GBK into lines that end in LF, CRLF or CR.
pub(crate) struct Stream {
    bytes: Box<dyn BufRead>,
    started: bool,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
    /// A line to be read before the next.
    pub(super) put_back: Option<String>,
}

impl Stream {
    pub fn new(bytes: impl Read + 'static) -> Stream {
        Stream {
            bytes: Box::new(BufReader::new(bytes)),
            started: false,
            after_cr: false,
            put_back: None,
        }
    }

    pub fn read(&mut self) -> Result<Line, NoLine> {
        if let Some(line) = self.put_back.take() {
            return Ok(Line::Text(line));
        }
        if !self.started {
            self.started = true;
            self.detect_utf16().map_err(NoLine::Failed)?;
        }
        let bytes = self.read_bytes().map_err(NoLine::Failed)?.ok_or(NoLine::EndOfInput)?;
        if bytes.len() > LONGEST_LINE {
            return Ok(Line::TooLong);
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        // Some DOS and Windows tools end a file with Ctrl-Z.
        let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
        Ok(match file::decode_narrow(bytes) {
            Some(text) if !text.contains('\u{fffd}') => Line::Text(text.into_owned()),
            _ => Line::Undecodable(String::from_utf8_lossy(bytes).into_owned()),
        })
    }

    /// The next line, cut one byte past the limit, or `None` at the end.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let chunk = match self.bytes.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            if chunk.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_cr) && chunk[0] == b'\n' {
                self.bytes.consume(1);
                continue;
            }
            let end = chunk.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(chunk.len());
            let room = LONGEST_LINE + 1 - line.len();
            line.extend_from_slice(&chunk[..length.min(room)]);
            if let Some(end) = end {
                self.after_cr = chunk[end] == b'\r';
                self.bytes.consume(end + 1);
                return Ok(Some(line));
            }
            self.bytes.consume(length);
        }
    }

    /// Looks at the first bytes, without waiting for more than a typed line would bring.
    fn detect_utf16(&mut self) -> io::Result<()> {
        let mut start = self.bytes.fill_buf()?.to_vec();
        self.bytes.consume(start.len());
        if matches!(start[..], [0xFF | 0xFE]) {
            self.bytes.by_ref().take(1).read_to_end(&mut start)?;
        }
        let encoding = file::utf16(&start);
        // A terminal reports its end only once, so an empty start must not be read past.
        let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        if !start.is_empty() {
            let all = Cursor::new(start).chain(rest);
            self.bytes = match encoding {
                Some(encoding) => {
                    Box::new(BufReader::new(AsUtf8(all, Some(encoding.new_decoder()))))
                }
                None => Box::new(all),
            };
        }
        Ok(())
    }
}

/// Reads UTF-16 as UTF-8. The decoder is gone once it has seen the end.
struct AsUtf8<R>(R, Option<Decoder>);

impl<R: BufRead> Read for AsUtf8<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.1 {
            let chunk = self.0.fill_buf()?;
            let at_end = chunk.is_empty();
            let (_, used, written, _) = decoder.decode_to_utf8(chunk, out, at_end);
            self.0.consume(used);
            if at_end {
                self.1 = None;
            }
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}
