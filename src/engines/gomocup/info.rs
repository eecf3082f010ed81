//! What a manager lays down with `INFO`: the rule and the time.

use std::time::Duration;

use super::words::{UNLIMITED, split_word};
use crate::gomoku::Rule;

/// A move may use one part in this many of the time left for the game.
const MOVES_TO_GO: u32 = 20;
/// Yixin-Board's number for Renju. To other managers it means a game that goes on after a five.
const YIXIN_RENJU: i64 = 2;
/// The time for a turn that Yixin-Board gives when it sets no clock.
const YIXIN_NO_CLOCK: Duration = Duration::from_secs(2000);

/// The settings that matter here. A manager need not send any of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Info {
    /// Whether the manager has shown itself to be Yixin-Board.
    pub is_yixin: bool,
    rule: i64,
    timeout_turn: Option<Duration>,
    timeout_match: Option<Duration>,
    time_left: Option<Duration>,
}

impl Info {
    /// Takes in a key and its value. `INFO` is never answered, so all else is passed over.
    pub fn note(&mut self, setting: &str) {
        let (key, value) = split_word(setting);
        let Ok(value) = value.parse::<i64>() else { return };
        let time = (value < UNLIMITED).then(|| Duration::from_millis(value.max(0) as u64));
        match key.as_str() {
            "RULE" => self.rule = value,
            "TIMEOUT_TURN" => self.timeout_turn = time,
            "TIMEOUT_MATCH" => self.timeout_match = time.filter(|time| !time.is_zero()),
            "TIME_LEFT" => self.time_left = time,
            _ => {}
        }
    }

    /// The rule in force, or `None` if it is one that we do not play.
    pub fn rule(self) -> Option<Rule> {
        match self.rule {
            YIXIN_RENJU if self.is_yixin => Some(Rule::Renju),
            code => Rule::from_code(code.try_into().ok()?),
        }
    }

    /// The time for the next move, or `None` if there is no limit.
    pub fn allowance(self) -> Option<Duration> {
        if self.is_yixin && self.timeout_turn == Some(YIXIN_NO_CLOCK) {
            return None;
        }
        let share = self.time_left.or(self.timeout_match).map(|left| left / MOVES_TO_GO);
        share.into_iter().chain(self.timeout_turn).min()
    }
}
