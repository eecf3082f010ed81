//! Why a record cannot be read, and why a game cannot be written.

use super::record::Format;
use crate::basics::{BadSize, Locale, Say, Side, on_line, quote, tr, words};
use crate::{gomoku, reversi};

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
    /// Past [`DEEPEST_VARIATION`].
    TooDeep,
    /// Past [`LONGEST_MAIN_LINE`].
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

impl Say for BadRecord {
    fn say(&self, locale: Locale) -> String {
        let (line, cause) = (self.line, self.cause.say(locale));
        match self.move_number {
            _ if matches!(self.cause, Cause::Empty | Cause::UnknownFormat) => cause,
            Some(number) => tr!(
                locale,
                "move {number} (line {line}): {cause}",
                "第 {number} 手（第 {line} 行）：{cause}"
            ),
            None => on_line(line, &cause, locale),
        }
    }
}

words! { Cause, locale,
    Cause::Empty => ("the file is empty", "文件是空的"),
    Cause::UnknownFormat =>
        ("not a game record in a known format (transcript, PGN, GGF, SGF or PSQ)",
         "不是可识别的棋谱格式（着法序列、PGN、GGF、SGF 或 PSQ）"),
    Cause::Unexpected(text) => ("{} does not belong here", "这里不应出现 {}", quote(&text)),
    Cause::Unclosed(bracket) => ("\"{bracket}\" is never closed", "\"{bracket}\" 缺少配对的右括号"),
    Cause::TooDeep =>
        ("variations are nested deeper than the limit of {DEEPEST_VARIATION}",
         "变化图的嵌套超过了 {DEEPEST_VARIATION} 层的上限"),
    Cause::TooLong =>
        ("the game has more moves and stones than the limit of {LONGEST_MAIN_LINE}",
         "这局棋的着法和摆子超过了 {LONGEST_MAIN_LINE} 项的上限"),
    Cause::Chess => ("this is a game of chess, not Reversi", "这是国际象棋棋谱，不是黑白棋"),
    Cause::Go => ("this is a game of Go, not Gomoku", "这是围棋棋谱，不是五子棋"),
    Cause::OtherGame(name) =>
        ("{} is a game or variant that qipan does not play", "不支持 {} 这种棋或规则", quote(&name)),
    Cause::NotASize(text) => ("{} is not a board size", "{} 不是棋盘大小", quote(&text)),
    Cause::NotSquare(columns, rows) =>
        ("the board is {columns}x{rows}, and only square boards are played on",
         "棋盘是 {columns}x{rows}，但只支持正方形棋盘"),
    Cause::Size(size) => { size.say(locale) },
    Cause::NotAPosition(text) =>
        ("{} is not a start position", "{} 不是有效的初始局面", quote(&text)),
    Cause::NotOnBoard(text) =>
        ("{} is not a square of the board", "{} 不是棋盘上的位置", quote(&text)),
    Cause::LateSetUp => ("pieces are set up after the first move", "第一手之后不能再摆子"),
    Cause::NotAMove(text) => ("{} is not a move", "{} 不是着法", quote(&text)),
    Cause::OutOfTurn(side) =>
        ("it is {}'s turn, not {}'s",
         "现在轮到{}，而不是{}", (!side).say(locale), side.say(locale)),
    Cause::NeedlessPass(side) =>
        ("{} has a move and may not pass", "{}有棋可下，不能跳过", side.say(locale)),
    Cause::Reversi(illegal) => { illegal.say(locale) },
    Cause::Gomoku(illegal) => { illegal.say(locale) },
}

words! { CannotHold, locale,
    CannotHold::Reversi(format) =>
        ("{} is for Gomoku and cannot hold Reversi; use .ggf or .pgn",
         "{} 用于五子棋，不能保存黑白棋；请改用 .ggf 或 .pgn", format),
    CannotHold::Gomoku(format) =>
        ("{} is for Reversi and cannot hold Gomoku; use .sgf or .psq",
         "{} 用于黑白棋，不能保存五子棋；请改用 .sgf 或 .psq", format),
    CannotHold::Size(size) =>
        ("PGN cannot hold a {size}x{size} board, only 8x8; use .ggf",
         "PGN 只能保存 8x8 的棋盘，不能保存 {size}x{size}；请改用 .ggf"),
    CannotHold::SetUp =>
        ("PSQ cannot hold stones that are set up before the first move; use .sgf",
         "PSQ 不能保存开局前摆好的棋子；请改用 .sgf"),
    CannotHold::WhiteFirst =>
        ("PSQ cannot hold a game that white starts; use .sgf",
         "PSQ 不能保存白方先行的对局；请改用 .sgf"),
}

/// How deep variations may lie within one another.
pub(crate) const DEEPEST_VARIATION: usize = 10_000;

/// The most moves, set-up stones and settings on the main line of an SGF or GGF game.
pub(crate) const LONGEST_MAIN_LINE: usize = 10_000;
