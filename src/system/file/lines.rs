//! Splitting a stream of bytes into lines of text, in constant memory.

use super::encoding::decode_line;

/// One line of a stream, without its line end.
#[derive(Debug)]
pub(crate) struct SplitLine {
    /// The line, read as UTF-8 or GBK. Bytes that are neither are U+FFFD.
    pub text: String,
    /// Whether the line passed the limit, so that `text` is only its start.
    pub is_too_long: bool,
}

/// Gathers bytes into lines that end in LF, CRLF or CR. Each line is decoded by itself, so bad
/// bytes spoil no other line.
#[derive(Debug)]
pub(crate) struct LineSplitter {
    /// The most bytes that are kept of a line.
    limit: usize,
    /// The bytes of the line that has begun to arrive.
    begun: Vec<u8>,
    is_too_long: bool,
    /// Whether the last byte was CR, so that an LF after it ends no second line.
    after_cr: bool,
}

impl LineSplitter {
    pub fn new(limit: usize) -> LineSplitter {
        LineSplitter { limit, begun: Vec::new(), is_too_long: false, after_cr: false }
    }

    /// Takes the next byte, and gives the line that it ends, if any.
    pub fn push(&mut self, byte: u8) -> Option<SplitLine> {
        let completes_crlf = self.after_cr && byte == b'\n';
        self.after_cr = byte == b'\r';
        match byte {
            _ if completes_crlf => {}
            b'\r' | b'\n' => return Some(self.take_line()),
            _ if self.begun.len() < self.limit => self.begun.push(byte),
            _ => self.is_too_long = true,
        }
        None
    }

    /// At the end of the stream, gives a last line that has no line end.
    pub fn finish(&mut self) -> Option<SplitLine> {
        if self.begun.is_empty() { None } else { Some(self.take_line()) }
    }

    fn take_line(&mut self) -> SplitLine {
        let line = SplitLine { text: decode_line(&self.begun), is_too_long: self.is_too_long };
        self.begun.clear();
        self.is_too_long = false;
        line
    }
}
