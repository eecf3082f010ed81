//! `expect`, and the other parts of a dialogue that make a script a test.

use super::{Console, Rejection, Stop};
use crate::basics::tr;
use crate::console::commands::command::{CommandSpec, EXPECT_NOT};
use crate::console::input::line::Prompt;
use crate::system::text::escape;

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
            let wanted = self.locale.quote(wanted);
            self.tell_person(&tr!(self.locale, "{wanted} was not printed", "没有输出{wanted}"));
            Ok(())
        } else {
            let mut cause = self.printed.lacks(wanted, self.locale);
            if let Some(unwanted) = wanted.strip_prefix("not ") {
                let line = format!("{} {}", EXPECT_NOT.name(self.locale), escape(unwanted));
                cause += &tr!(
                    self.locale,
                    "\nTo check that it is absent: {line}",
                    "\n要检查没有输出它，请写：{line}"
                );
            }
            Err(Stop::Failed(self.on_this_line(&cause)))
        }
    }

    /// Checks that the last line did not cause `unwanted` to be printed. That excuses no error.
    pub(super) fn expect_not(&mut self, unwanted: &str) -> Result<(), Stop> {
        if !self.printed.holds(unwanted) {
            self.expects_held += 1;
            return Ok(());
        }
        let unwanted = self.locale.quote(unwanted);
        let cause = tr!(
            self.locale,
            "{unwanted} was printed, and should not be",
            "不应当输出{unwanted}，实际却输出了"
        );
        if !self.at_terminal() {
            return Err(Stop::Failed(self.on_this_line(&cause)));
        }
        self.tell_person(&cause);
        Ok(())
    }

    /// Reports a failed check. The error must not count as printed, or it would change the result
    /// of the next check.
    fn tell_person(&mut self, cause: &str) {
        let printed = std::mem::take(&mut self.printed);
        self.error(cause);
        self.printed = printed;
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
        while let Ok(line) = self.next_line(&Prompt::default(), None) {
            let Ok(parsed) = self.parse(&line, &[]) else { continue };
            if parsed.command.is_some_and(CommandSpec::is_expectation) {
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
