//! What a manager lays down with `INFO`: the rule, the time and the engine's colour.

use std::time::Duration;

use super::position::GomocupError;
use super::words::{UNLIMITED, split_word};
use crate::basics::Side;
use crate::gomoku::Rule;

/// A move may use one part in this many of the time left for the game.
const MOVES_TO_GO: u32 = 20;
/// The bits of `INFO rule`. With none of them set, five or more in a row win.
const EXACTLY_FIVE: i64 = 1;
const CONTINUOUS: i64 = 2;
const RENJU: i64 = 4;
const CARO: i64 = 8;
/// Stands for a rule that is not a number.
const UNREADABLE: i64 = -1;
/// Yixin-Board's number for Renju. To other managers it means a game that goes on after a five.
const YIXIN_RENJU: i64 = 2;
/// The time for a turn that Yixin-Board gives when it sets no clock.
const YIXIN_NO_CLOCK: Duration = Duration::from_secs(2000);

/// The settings that matter here. A manager need not send any of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ManagerInfo {
    /// Whether the manager has shown itself to be Yixin-Board.
    pub is_yixin: bool,
    /// The engine's colour, which only qipan's own matches and `--opponent` send.
    pub colour: Option<Side>,
    rule: i64,
    /// Whether the manager has had the remark on this rule.
    has_remarked: bool,
    timeout_turn: Option<Duration>,
    timeout_match: Option<Duration>,
    time_left: Option<Duration>,
}

impl ManagerInfo {
    /// Takes in a key and its value. `INFO` is never answered, so all else is passed over.
    pub fn set(&mut self, setting: &str) {
        let (key, value) = split_word(setting);
        match (key.as_str(), value) {
            ("RULE", _) => {
                self.rule = value.parse().unwrap_or(UNREADABLE);
                self.has_remarked = false;
            }
            ("COLOR", "black") => self.colour = Some(Side::Black),
            ("COLOR", "white") => self.colour = Some(Side::White),
            _ => self.set_time(&key, value),
        }
    }

    fn set_time(&mut self, key: &str, milliseconds: &str) {
        let Ok(value) = milliseconds.parse::<i64>() else { return };
        let time =
            if value < UNLIMITED { Some(Duration::from_millis(value.max(0) as u64)) } else { None };
        match key {
            "TIMEOUT_TURN" => self.timeout_turn = time,
            // For a turn 0 means at once, but for a match it means no limit.
            "TIMEOUT_MATCH" if value <= 0 => self.timeout_match = None,
            "TIMEOUT_MATCH" => self.timeout_match = time,
            "TIME_LEFT" => self.time_left = time,
            _ => {}
        }
    }

    /// The rule in force, or the part of it that the engine cannot play.
    pub(super) fn rule(self) -> Result<Rule, GomocupError> {
        if self.is_yixin && self.rule == YIXIN_RENJU {
            Ok(Rule::Renju)
        } else if self.rule & !(EXACTLY_FIVE | CONTINUOUS | RENJU | CARO) != 0 {
            Err("the rule must be a sum of 1, 2, 4 and 8")
        } else if self.rule & CONTINUOUS != 0 {
            Err("a continuous game (rule 2) is not played")
        } else if self.rule & CARO != 0 {
            Err("Caro (rule 8) is not played")
        } else if self.rule & RENJU != 0 {
            Ok(Rule::Renju)
        } else if self.rule & EXACTLY_FIVE != 0 {
            Ok(Rule::Standard)
        } else {
            Ok(Rule::Freestyle)
        }
    }

    /// What the manager should be told, once, of a rule that is played only in part.
    pub(super) fn take_remark(&mut self) -> Option<&'static str> {
        if self.rule != RENJU | EXACTLY_FIVE || self.has_remarked {
            return None;
        }
        self.has_remarked = true;
        Some("rule 5 is played as Renju: black needs exactly five, and white five or more")
    }

    /// The time for the next move, or `None` if there is no limit.
    pub fn allowance(self) -> Option<Duration> {
        if self.is_yixin && self.timeout_turn == Some(YIXIN_NO_CLOCK) {
            return None;
        }
        let Some(left) = self.time_left.or(self.timeout_match) else { return self.timeout_turn };
        let share = left / MOVES_TO_GO;
        match self.timeout_turn {
            Some(limit) => Some(share.min(limit)),
            None => Some(share),
        }
    }
}
