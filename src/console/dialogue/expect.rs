//! `expect`, and the other parts of a dialogue that make a script a test.

use super::{Console, Rejection, Stop};
use crate::basics::tr;
use crate::console::commands::command::EXPECT;
use crate::console::input::line::Prompt;

impl Console {
    /// Checks that the last line caused `wanted` to be printed. If not, a script ends, and a
    /// person is only told.
    pub(super) fn expect(&mut self, wanted: &str) -> Result<(), Stop> {
        let holds = self.printed.holds(wanted);
        // Under `--strict`, only an `expect` about the error itself excuses a rejected line.
        if let Some(cause) = self.unexpected_error.take() {
            let is_about_an_error = wanted.starts_with("Error") || wanted.starts_with("错误");
            if !(holds && is_about_an_error) {
                return Err(Stop::Failed(cause));
            }
        }

        if holds {
            self.expects_held += 1;
            let (last_line_number, _) = self.last_line;
            if self.rejections.last().is_some_and(|last| last.line_number == last_line_number) {
                self.rejections.pop();
            }
            Ok(())
        } else if self.at_terminal() {
            // The error must not count as printed, or the same `expect` would hold next time.
            let printed = std::mem::take(&mut self.printed);
            let wanted = self.locale.quote(wanted);
            self.error(&tr!(self.locale, "{wanted} was not printed", "没有输出{wanted}"));
            self.printed = printed;
            Ok(())
        } else {
            Err(Stop::Failed(self.on_this_line(&self.printed.lacks(wanted, self.locale))))
        }
    }

    /// How many `expect` lines have held.
    pub fn expects_held(&self) -> u64 {
        self.expects_held
    }

    /// The rejected lines that no `expect` has looked at.
    pub fn rejections(&self) -> &[Rejection] {
        &self.rejections
    }

    /// Reads a script to its end, and names the first `expect` that the run did not reach.
    pub fn unreached_expect(&mut self) -> Option<String> {
        while let Ok(line) = self.next_line(&Prompt::default()) {
            if self.parse(&line, &[]).is_ok_and(|parsed| parsed.is(EXPECT)) {
                let cause = tr!(
                    self.locale,
                    "the run ended before this expect",
                    "运行在这条 expect 之前就结束了"
                );
                return Some(self.on_this_line(&cause));
            }
        }
        None
    }
}
