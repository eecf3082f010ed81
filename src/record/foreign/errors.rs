//! Why a record cannot be read, and why a game cannot be written.

use super::Format;
use crate::{BadSize, Side, gomoku, reversi};

/// A game that cannot be read. The caller adds the file's name and the game's number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BadRecord {
    /// Counted from 1.
    pub line: usize,
    /// The move at fault, if one is. Counted from 1, and passes do not count.
    pub move_number: Option<usize>,
    pub cause: Cause,
}

/// What is wrong with a record. A `String` is the text at fault, as the file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Empty,
    UnknownFormat,
    /// Text that has no place where it stands.
    Unexpected(String),
    /// This opening bracket has no partner.
    Unclosed(char),
    /// Past [`DEEPEST_VARIATION`](super::DEEPEST_VARIATION).
    TooDeep,
    /// Past [`LONGEST_MAIN_LINE`](super::LONGEST_MAIN_LINE).
    TooLong,

    Chess,
    Go,
    /// A tag names a game, or a variant, that is not played here.
    OtherGame(String),
    NotASize(String),
    NotSquare(usize, usize),
    Size(BadSize),
    NotAPosition(String),
    /// A square that the board does not have.
    NotOnBoard(String),
    /// Pieces are added or removed after the first move.
    LateSetUp,

    NotAMove(String),
    /// The record gives a move to this side, and it is the other's turn.
    OutOfTurn(Side),
    /// This side passes, and has a move.
    NeedlessPass(Side),
    Reversi(reversi::Illegal),
    Gomoku(gomoku::Illegal),
}

impl Cause {
    /// This fault, found on `line` and not in a move.
    pub(super) fn at(self, line: usize) -> BadRecord {
        BadRecord { line, move_number: None, cause: self }
    }
}

impl From<reversi::Illegal> for Cause {
    fn from(illegal: reversi::Illegal) -> Cause {
        Cause::Reversi(illegal)
    }
}

impl From<gomoku::Illegal> for Cause {
    fn from(illegal: gomoku::Illegal) -> Cause {
        Cause::Gomoku(illegal)
    }
}

/// What a format has no way to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CannotHold {
    /// A game of Reversi, in a format for Gomoku.
    Reversi(Format),
    /// A game of Gomoku, in a format for Reversi.
    Gomoku(Format),
    /// In PGN, a board of this size.
    Size(u8),
    /// In PSQ, stones that stand on the board before the first move.
    SetUp,
    /// In PSQ, a game that white starts.
    WhiteFirst,
}
