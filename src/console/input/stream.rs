//! Lines from a stream of bytes, however it was saved, in constant memory.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::Decoder;

use super::{Line, NoLine};
use crate::file;

/// The most bytes that a line may have.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;

/// Splits UTF-8, UTF-16 or GBK into lines that end in LF, CRLF or CR.
pub(crate) struct Stream<'a> {
    bytes: Box<dyn BufRead + 'a>,
    started: bool,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_cr: bool,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: impl Read + 'a) -> Stream<'a> {
        Stream { bytes: Box::new(BufReader::new(bytes)), started: false, after_cr: false }
    }

    pub fn read(&mut self) -> Result<Line, NoLine> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: impl Read) -> Vec<Line> {
        let mut stream = Stream::new(bytes);
        std::iter::from_fn(|| stream.read().ok()).collect()
    }

    fn text(line: &str) -> Line {
        Line::Text(line.to_owned())
    }

    /// Hands over one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            Read::take(&mut self.0, 1).read(out)
        }
    }

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let units = || "\u{feff}3e\r\n\r\n悔棋\r\n".encode_utf16();
        let saved: [Vec<u8>; 7] = [
            "3e\n\n悔棋\n".into(),
            "3e\r\n\r\n悔棋".into(),
            "3e\r\r悔棋\r".into(),
            "\u{feff}3e\n\n悔棋\n".into(),
            encoding_rs::GBK.encode("3e\r\n\r\n悔棋\r\n").0.into(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            let expected = [text("3e"), text(""), text("悔棋")];
            assert_eq!(lines(&bytes[..]), expected, "{bytes:?}");
            assert_eq!(lines(Trickle(&bytes)), expected, "{bytes:?}");
        }
    }

    #[test]
    fn junk_spoils_only_its_own_line() {
        let junk = Line::Undecodable("3\u{fffd}".to_owned());
        assert_eq!(lines(&b"3e\n3\xFF\n4f\n"[..]), [text("3e"), junk, text("4f")]);
    }

    #[test]
    fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
        let longest = "a".repeat(LONGEST_LINE);
        let input = format!("{longest}\r\n{longest}a\n3e");
        assert_eq!(lines(input.as_bytes()), [text(&longest), Line::TooLong, text("3e")]);
    }
}
