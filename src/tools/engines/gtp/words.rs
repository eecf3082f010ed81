//! Squares as both ends of GTP write them.

use crate::basics::{Numbering, Square};

/// A square with its column first: `f5`. Row 1 is at the top, where Go has it at the bottom.
pub(super) fn vertex(square: Square) -> String {
    Numbering::Club.write(square)
}

/// Reads `f5` or `F5`.
pub(super) fn read_vertex(word: &str) -> Option<Square> {
    word.parse().ok().filter(|&square| vertex(square).eq_ignore_ascii_case(word))
}
