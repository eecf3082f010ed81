//! The lines of the present game, kept for the `script` command.

use crate::console::command::{Command, Verb};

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
    pub(super) fn note(&mut self, line: &str) {
        let verb = Command::read(line).map(|command| command.verb);
        if verb != Ok(Verb::Expect) {
            self.left_out = matches!(verb, Ok(Verb::Save | Verb::Load | Verb::Script));
        }
        if !self.left_out && self.lines().is_some() {
            self.lines.extend([line.trim(), "\n"]);
        }
    }
}
