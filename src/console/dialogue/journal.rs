//! The lines of the present game, noted for the `script` command.

use crate::console::commands::command::CommandSpec;

/// What has been typed, as a script would have it.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    lines: String,
    /// Whether the last line was left out. Any `expect` about it must be left out too.
    last_was_left_out: bool,
}

impl Journal {
    /// A longer journal is given up, so that memory does not grow with a script.
    const MOST_BYTES: usize = 64 * 1024;

    /// The lines, unless there were too many.
    pub fn lines(&self) -> Option<&str> {
        if self.lines.len() <= Journal::MOST_BYTES { Some(&self.lines) } else { None }
    }

    /// Notes a line. Commands that touch files are left out, since a test must run anywhere.
    pub fn note(&mut self, line: &str, command: Option<CommandSpec>) {
        if !command.is_some_and(CommandSpec::is_expectation) {
            self.last_was_left_out = command.is_some_and(|command| command.takes.is_a_file());
        }
        if !self.last_was_left_out && self.lines().is_some() {
            self.lines += line.trim();
            self.lines.push('\n');
        }
    }
}
