//! What a manager lays down with `INFO`: the rule and the time.

use std::time::Duration;

use super::words::{UNLIMITED, split_word};

/// A move may use one part in this many of the time left for the game.
const MOVES_TO_GO: u32 = 20;

/// The settings that matter here. A manager need not send any of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Info {
    /// Whether the rule is anything but free-style.
    pub other_rule: bool,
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
            "RULE" => self.other_rule = value != 0,
            "TIMEOUT_TURN" => self.timeout_turn = time,
            "TIMEOUT_MATCH" => self.timeout_match = time.filter(|time| !time.is_zero()),
            "TIME_LEFT" => self.time_left = time,
            _ => {}
        }
    }

    /// The time for the next move, or `None` if there is no limit.
    pub fn allowance(self) -> Option<Duration> {
        let share = self.time_left.or(self.timeout_match).map(|left| left / MOVES_TO_GO);
        share.into_iter().chain(self.timeout_turn).min()
    }
}
