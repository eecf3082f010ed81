//! Progress, for a person who watches.

use std::io::{self, IsTerminal, Write};

use unicode_width::UnicodeWidthStr;

/// A line on standard error, if that is a terminal. It is wiped when it is dropped.
#[derive(Default)]
pub(crate) struct StatusLine {
    width: usize,
}

impl StatusLine {
    /// Writes over what it showed before.
    pub fn show(&mut self, text: &str) {
        if io::stderr().is_terminal() {
            let blanks = " ".repeat(self.width.saturating_sub(text.width()));
            let _ = io::stderr().write_all(format!("\r{text}{blanks}").as_bytes());
            self.width = text.width();
        }
    }

    pub fn wipe(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(std::mem::take(&mut self.width)));
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.wipe();
    }
}
