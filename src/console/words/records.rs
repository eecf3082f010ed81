//! Words for other programs' records.

use super::{Say, Voice, on_line, quote, tr};
use crate::record::foreign::{BadRecord, CannotHold, Cause, DEEPEST_VARIATION, LONGEST_MAIN_LINE};

impl Say for BadRecord {
    fn say(&self, voice: Voice) -> String {
        let (line, cause) = (self.line, self.cause.say(voice));
        match self.move_number {
            _ if matches!(self.cause, Cause::Empty | Cause::UnknownFormat) => cause,
            Some(number) => tr!(
                voice,
                "move {number} (line {line}): {cause}",
                "第 {number} 手（第 {line} 行）：{cause}"
            ),
            None => on_line(line, &cause, voice),
        }
    }
}

impl Say for Cause {
    fn say(&self, voice: Voice) -> String {
        match self {
            Cause::Empty => tr!(voice, "the file is empty", "文件是空的"),
            Cause::UnknownFormat => tr!(
                voice,
                "not a game record in a known format (transcript, PGN, GGF, SGF or PSQ)",
                "不是可识别的棋谱格式（着法序列、PGN、GGF、SGF 或 PSQ）"
            ),
            Cause::Unexpected(text) => {
                tr!(voice, "{} does not belong here", "这里不应出现 {}", quote(text))
            }
            Cause::Unclosed(bracket) => {
                tr!(voice, "\"{bracket}\" is never closed", "\"{bracket}\" 缺少配对的右括号")
            }
            Cause::TooDeep => tr!(
                voice,
                "variations are nested deeper than the limit of {DEEPEST_VARIATION}",
                "变化图的嵌套超过了 {DEEPEST_VARIATION} 层的上限"
            ),
            Cause::TooLong => tr!(
                voice,
                "the game has more moves and stones than the limit of {LONGEST_MAIN_LINE}",
                "这局棋的着法和摆子超过了 {LONGEST_MAIN_LINE} 项的上限"
            ),
            Cause::Chess => {
                tr!(voice, "this is a game of chess, not Reversi", "这是国际象棋棋谱，不是黑白棋")
            }
            Cause::Go => {
                tr!(voice, "this is a game of Go, not Gomoku", "这是围棋棋谱，不是五子棋")
            }
            Cause::OtherGame(name) => tr!(
                voice,
                "{} is a game or variant that qipan does not play",
                "不支持 {} 这种棋或规则",
                quote(name)
            ),
            Cause::NotASize(text) => {
                tr!(voice, "{} is not a board size", "{} 不是棋盘大小", quote(text))
            }
            Cause::NotSquare(columns, rows) => tr!(
                voice,
                "the board is {columns}x{rows}, and only square boards are played on",
                "棋盘是 {columns}x{rows}，但只支持正方形棋盘"
            ),
            Cause::Size(size) => size.say(voice),
            Cause::NotAPosition(text) => {
                tr!(voice, "{} is not a start position", "{} 不是有效的初始局面", quote(text))
            }
            Cause::NotOnBoard(text) => {
                tr!(voice, "{} is not a square of the board", "{} 不是棋盘上的位置", quote(text))
            }
            Cause::LateSetUp => {
                tr!(voice, "pieces are set up after the first move", "第一手之后不能再摆子")
            }
            Cause::NotAMove(text) => tr!(voice, "{} is not a move", "{} 不是着法", quote(text)),
            Cause::OutOfTurn(side) => tr!(
                voice,
                "it is {}'s turn, not {}'s",
                "现在轮到{}，而不是{}",
                (!*side).say(voice),
                side.say(voice)
            ),
            Cause::NeedlessPass(side) => {
                tr!(
                    voice,
                    "{} has a move and may not pass",
                    "{}有棋可下，不能跳过",
                    side.say(voice)
                )
            }
            Cause::Reversi(illegal) => illegal.say(voice),
            Cause::Gomoku(illegal) => illegal.say(voice),
        }
    }
}

impl Say for CannotHold {
    fn say(&self, voice: Voice) -> String {
        match self {
            CannotHold::Reversi(format) => tr!(
                voice,
                "{} is for Gomoku and cannot hold Reversi; use .ggf or .pgn",
                "{} 用于五子棋，不能保存黑白棋；请改用 .ggf 或 .pgn",
                format.name()
            ),
            CannotHold::Gomoku(format) => tr!(
                voice,
                "{} is for Reversi and cannot hold Gomoku; use .sgf or .psq",
                "{} 用于黑白棋，不能保存五子棋；请改用 .sgf 或 .psq",
                format.name()
            ),
            CannotHold::Size(size) => tr!(
                voice,
                "PGN cannot hold a {size}x{size} board, only 8x8; use .ggf",
                "PGN 只能保存 8x8 的棋盘，不能保存 {size}x{size}；请改用 .ggf"
            ),
            CannotHold::SetUp => tr!(
                voice,
                "PSQ cannot hold stones that are set up before the first move; use .sgf",
                "PSQ 不能保存开局前摆好的棋子；请改用 .sgf"
            ),
            CannotHold::WhiteFirst => tr!(
                voice,
                "PSQ cannot hold a game that white starts; use .sgf",
                "PSQ 不能保存白方先行的对局；请改用 .sgf"
            ),
        }
    }
}
