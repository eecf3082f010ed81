//! The lines of the present game, kept for the `script` command.

use crate::console::verb::{EXPECT, Request};

/// What has been typed, as a script would have it.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    lines: String,
    /// The last line was left out, and so must any `expect` about it be.
    left_out: bool,
}

impl Journal {
    /// A longer journal is given up, so that memory does not grow with a script.
    const MOST_BYTES: usize = 64 * 1024;

    /// The lines, unless there were too many.
    pub fn lines(&self) -> Option<&str> {
        (self.lines.len() <= Journal::MOST_BYTES).then_some(&self.lines)
    }

    /// Notes a line. Those that touch files are left out, since a test must run anywhere.
    pub(super) fn note(&mut self, line: &str, request: Option<&Request>) {
        if !request.is_some_and(|request| request.is(EXPECT)) {
            self.left_out = matches!(
                request.and_then(|request| request.verb),
                Some("save" | "load" | "script")
            );
        }
        if !self.left_out && self.lines().is_some() {
            self.lines.extend([line.trim(), "\n"]);
        }
    }
}
