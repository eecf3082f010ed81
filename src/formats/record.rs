//! A game from or for another program, and the formats that it can have.

use std::path::Path;

use crate::basics::{History, file};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;

/// A game from a record, or for one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record {
    Reversi(History<Reversi>),
    Gomoku(History<Gomoku>),
}

/// A format that can be written.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub(crate) enum Format {
    Pgn,
    Ggf,
    Sgf,
    Psq,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Option<Format> {
        file::extension(path).parse().ok()
    }
}
