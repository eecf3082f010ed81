//! The parts of a dialogue that make a script a test.

use super::expect::Rejection;
use super::{Console, Stop};
use crate::basics::tr;
use crate::console::input::line::Prompt;
use crate::console::verb::EXPECT;

impl Console {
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
            if self.understand(&line).is_ok_and(|request| request.is(EXPECT)) {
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

    /// Whether an `expect` is about an error, and holds.
    pub(super) fn is_the_error(&self, wanted: &str) -> bool {
        ["Error", "错误"].iter().any(|word| wanted.starts_with(word)) && self.printed.holds(wanted)
    }

    /// A failed `expect` ends a script. A person is only told.
    pub(super) fn expect(&mut self, wanted: &str) -> Result<(), Stop> {
        if self.printed.holds(wanted) {
            self.expects_held += 1;
            if self.rejections.last().is_some_and(|last| last.number == self.last_line.0) {
                self.rejections.pop();
            }
            return Ok(());
        }
        if self.at_terminal() {
            let printed = std::mem::take(&mut self.printed);
            self.error(&tr!(
                self.locale,
                "{} was not printed",
                "没有输出{}",
                self.locale.quote(wanted)
            ));
            self.printed = printed;
            return Ok(());
        }
        Err(Stop::Failed(self.on_this_line(&self.printed.lacks(wanted, self.locale))))
    }
}
