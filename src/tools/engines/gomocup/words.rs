//! The words that both ends of Gomocup use.

use crate::basics::{Numbering, Square};

/// In a `BOARD` list, the mark of the engine's own stones.
pub(super) const OWN: &str = "1";

/// The mark of its opponent's stones.
pub(super) const OTHER: &str = "2";

/// The `time_left` that means no limit.
pub(super) const UNLIMITED: i64 = i32::MAX as i64;

/// A square as its column and then its row, both counted from 0: `10,3`.
pub(super) fn point(square: Square) -> String {
    format!("{},{}", square.column, square.row)
}

/// Reads `10,3`.
pub(super) fn read_point(text: &str) -> Option<Square> {
    if !text.contains(',') || text.contains(char::is_alphabetic) {
        return None;
    }
    // The prompt's reader takes the row first.
    let swapped = Numbering::FromZero.read(text).ok()?;
    Some(Square::new(swapped.column, swapped.row))
}

/// A line's first word in capitals, and the rest.
pub(super) fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}
