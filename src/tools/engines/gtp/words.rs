//! Squares as both ends of GTP write them.

use crate::basics::{Numbering, Square};

/// A square with its column first: `f5`. Row 1 is at the top, where Go has it at the bottom.
pub(super) fn vertex(square: Square) -> String {
    Numbering::Club.write(square)
}

/// Reads `f5` or `F5`.
pub(super) fn read_vertex(word: &str) -> Option<Square> {
    let square = word.parse().ok()?;
    // The prompt also reads `5f` and `5 6`, but GTP has only this one form.
    if vertex(square).eq_ignore_ascii_case(word) { Some(square) } else { None }
}
