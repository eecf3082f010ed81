//! A record's players, event and date, as they are kept.

use crate::basics::{BySide, GameInfo, normalise};

/// The most characters in a name, an event or a date.
pub(super) const LONGEST_INFO: usize = 200;

/// Words that stand for a name or date that is not known.
const UNKNOWN: [&str; 4] = ["unknown", "n/a", "未知", "不详"];

/// A name, event or date on one line and within the limit. It is empty if it says nothing.
pub(super) fn clean(text: &str) -> String {
    let mut one_line = String::new();
    for c in text.trim().chars().take(LONGEST_INFO + 1) {
        let is_control = c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}');
        one_line.push(if is_control { ' ' } else { c });
    }
    if one_line.chars().count() > LONGEST_INFO {
        one_line.pop();
        one_line.pop();
        one_line.push('…');
    }
    let text = one_line.trim();
    if is_placeholder(text) { String::new() } else { text.to_owned() }
}

/// Whether a text is such as `?`, `-`, `????.??.??` or Edax's date `0.0.0`.
fn is_placeholder(text: &str) -> bool {
    let text = normalise(text);
    text.chars().all(|c| "?-./ ".contains(c))
        || ["0.0.0", "0000.00.00", "0000-00-00"].contains(&text.as_str())
        || UNKNOWN.contains(&text.as_str())
}

/// Cleans each text. Both readers and writers do so, and so a written text reads back the same.
pub(super) fn game_info(black: &str, white: &str, event: &str, date: &str) -> GameInfo {
    GameInfo {
        players: BySide([clean(black), clean(white)]),
        event: clean(event),
        date: clean(date),
    }
}
