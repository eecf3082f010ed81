//! A game from or for another program, and the formats that it can have.

use std::path::Path;

use crate::basics::{History, Numbering, words};
use crate::gomoku::{Gomoku, Rule};
use crate::reversi::Reversi;
use crate::system::file;

/// The start and the moves of a game of either kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyHistory {
    Reversi(History<Reversi>),
    Gomoku(History<Gomoku>),
}

/// What holds where a record does not say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assumed {
    /// The empty board, with its rule, of the Gomoku that is being played.
    pub gomoku: Option<Gomoku>,
    /// Whether the rows of a list of Gomoku moves count from the bottom.
    pub rows_count_up: bool,
    /// For a book, where each line is an opening of its own: the start of the match.
    pub book: Option<AnyHistory>,
}

impl Assumed {
    /// For a person who is playing Gomoku from `start`, and names squares by this `numbering`.
    pub fn playing(start: &Gomoku, numbering: Numbering) -> Assumed {
        Assumed {
            gomoku: Some(start.clone()),
            rows_count_up: matches!(numbering, Numbering::ClubFromBottom(_)),
            book: None,
        }
    }

    /// The rule for a game of Gomoku whose record names none.
    pub fn rule(&self) -> Rule {
        match &self.gomoku {
            Some(present) => present.rule(),
            None => Rule::default(),
        }
    }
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

/// What a format has no way to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CannotHold {
    /// A game of Reversi, in a format for Gomoku.
    Reversi(Format),
    /// A game of Gomoku, in a format for Reversi.
    Gomoku(Format),
    /// In PGN, a board of this size.
    Size(u8),
    /// In SGF, Reversi on a board with no discs, which would read as the usual start.
    NoDiscs,
    /// In PSQ, stones that stand on the board before the first move.
    SetUp,
    /// In PSQ, a game that white starts.
    WhiteFirst,
    /// In PSQ, a game of Renju with a pass.
    Pass,
}

words! { CannotHold, locale,
    CannotHold::Reversi(format) =>
        ("{} is for Gomoku and cannot hold Reversi; use .ggf, .pgn or .sgf",
         "{} 用于五子棋，不能保存黑白棋；请改用 .ggf、.pgn 或 .sgf", format),
    CannotHold::Gomoku(format) =>
        ("{} is for Reversi and cannot hold Gomoku; use .sgf or .psq",
         "{} 用于黑白棋，不能保存五子棋；请改用 .sgf 或 .psq", format),
    CannotHold::Size(size) =>
        ("PGN cannot hold a {size}x{size} board, only 8x8; use .ggf",
         "PGN 只能保存 8x8 的棋盘，不能保存 {size}x{size}；请改用 .ggf"),
    CannotHold::NoDiscs =>
        ("SGF cannot hold a board with no discs; use .ggf", "SGF 不能保存没有棋子的棋盘；请改用 .ggf"),
    CannotHold::SetUp =>
        ("PSQ cannot hold stones that are set up before the first move; use .sgf",
         "PSQ 不能保存开局前摆好的棋子；请改用 .sgf"),
    CannotHold::Pass =>
        ("PSQ cannot hold a pass; use .sgf", "PSQ 不能保存停着；请改用 .sgf"),
    CannotHold::WhiteFirst =>
        ("PSQ cannot hold a game that white starts; use .sgf",
         "PSQ 不能保存白方先行的对局；请改用 .sgf"),
}
