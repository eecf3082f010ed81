//! A line of progress, for a person who watches a long run.

use std::io::{self, IsTerminal, Write};

use crate::system::text::{pad, width};

/// A line on standard error, if that is a terminal. It is wiped when it is dropped.
#[derive(Default)]
pub(crate) struct StatusLine {
    /// The width of the text that is on the screen.
    shown_width: usize,
}

impl StatusLine {
    /// Writes `text` over what the line showed before.
    pub fn show(&mut self, text: &str) {
        if io::stderr().is_terminal() {
            let line = format!("\r{}", pad(text, self.shown_width));
            let _ = io::stderr().write_all(line.as_bytes());
            self.shown_width = width(text);
        }
    }

    pub fn wipe(&mut self) {
        if self.shown_width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.shown_width));
            self.shown_width = 0;
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.wipe();
    }
}
