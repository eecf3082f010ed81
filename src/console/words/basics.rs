//! Words for sides, squares, files and the rules of Reversi and Gomoku.

use std::fmt::Display;
use std::io::ErrorKind;

use super::{Say, Voice, errors_in_english, tr};
use crate::file::FileError;
use crate::notation::Numbering;
use crate::{BadSize, BadSquare, Level, Outcome, Side, Square, gomoku, reversi};

errors_in_english!(BadSize, BadSquare, reversi::Illegal, gomoku::Illegal);

impl Say for Side {
    fn say(&self, voice: Voice) -> String {
        match self {
            Side::Black => tr!(voice, "black", "黑方"),
            Side::White => tr!(voice, "white", "白方"),
            Side::Red => tr!(voice, "red", "红方"),
            Side::Green => tr!(voice, "green", "绿方"),
        }
    }
}

impl Say for Outcome {
    fn say(&self, voice: Voice) -> String {
        match self {
            Outcome::Win(side) => tr!(voice, "{} wins", "{}获胜", side.say(voice)),
            Outcome::Draw => tr!(voice, "draw", "和棋"),
        }
    }
}

impl Say for Level {
    fn say(&self, voice: Voice) -> String {
        match self {
            Level::Easy => tr!(voice, "easy", "简单"),
            Level::Classic => tr!(voice, "classic", "经典"),
            Level::Hard => tr!(voice, "hard", "困难"),
            Level::Expert => tr!(voice, "expert", "专家"),
        }
    }
}

impl Say for BadSize {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadSize::Reversi(size) => tr!(
                voice,
                "a Reversi board has size 4, 6 or 8, not {size}",
                "黑白棋的棋盘大小只能是 4、6 或 8，不能是 {size}"
            ),
            BadSize::Gomoku(size) => tr!(
                voice,
                "a Gomoku board has size 5 to 26, not {size}",
                "五子棋的棋盘大小只能是 5 到 26，不能是 {size}"
            ),
        }
    }
}

impl Say for BadSquare {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadSquare::Unreadable => tr!(voice, "not a square", "不是坐标"),
            BadSquare::Zero => tr!(voice, "numbers start at 1, not 0", "编号从 1 开始，没有 0"),
            BadSquare::OutOfRange => tr!(voice, "off the board", "超出棋盘"),
        }
    }
}

impl Say for reversi::Illegal {
    fn say(&self, voice: Voice) -> String {
        match *self {
            reversi::Illegal::GameOver => game_over(voice),
            reversi::Illegal::OffBoard(square, size) => {
                off_board(&square.say(voice), size, size, voice)
            }
            reversi::Illegal::Occupied(square) => occupied(square, voice),
            reversi::Illegal::FlipsNothing(square) => {
                tr!(voice, "{} flips nothing", "下在 {} 不能翻转任何棋子", square.say(voice))
            }
        }
    }
}

impl Say for gomoku::Illegal {
    fn say(&self, voice: Voice) -> String {
        match *self {
            gomoku::Illegal::GameOver => game_over(voice),
            gomoku::Illegal::OffBoard(square, size) => {
                off_board(&square.say(voice), size, size, voice)
            }
            gomoku::Illegal::Occupied(square) => occupied(square, voice),
        }
    }
}

pub(crate) fn game_over(voice: Voice) -> String {
    tr!(voice, "the game is over", "对局已经结束")
}

/// A fault, with the line of a file or script that has it.
pub(crate) fn on_line(line: impl Display, cause: &str, voice: Voice) -> String {
    tr!(voice, "line {line}: {cause}", "第 {line} 行：{cause}")
}

pub(crate) fn not_your_turn(voice: Voice) -> String {
    tr!(voice, "it is not your turn", "现在没有轮到你")
}

pub(crate) fn did_you_mean(name: &str, voice: Voice) -> String {
    tr!(voice, "did you mean {name}?", "是不是想输入“{name}”？")
}

fn occupied(square: Square, voice: Voice) -> String {
    tr!(voice, "{} is occupied", "{} 已经有棋子了", square.say(voice))
}

/// Says that `square` is off a board of so many rows and columns, and gives the range.
pub(crate) fn off_board(square: &str, rows: u8, columns: u8, voice: Voice) -> String {
    let (rows, columns) = match voice.numbering {
        Numbering::FromOne => (format!("1-{rows}"), format!("a-{}", Square::letter(columns - 1))),
        Numbering::FromZero => (format!("0-{}", rows - 1), format!("0-{}", columns - 1)),
    };
    tr!(
        voice,
        "{square} is off the board: rows are {rows}, columns {columns}",
        "{square} 超出棋盘：行号为 {rows}，列号为 {columns}"
    )
}

impl Say for FileError {
    fn say(&self, voice: Voice) -> String {
        match self {
            FileError::NotPlain => {
                tr!(voice, "it is a folder or device, not a file", "这是文件夹或设备，不是文件")
            }
            FileError::TooBig(limit) => {
                let limit = match limit >> 20 {
                    0 => format!("{} KiB", limit >> 10),
                    mebibytes => format!("{mebibytes} MiB"),
                };
                tr!(voice, "it is larger than the limit of {limit}", "文件超过了 {limit} 的上限")
            }
            FileError::Io(error) => error.say(voice),
        }
    }
}

impl Say for std::io::Error {
    fn say(&self, voice: Voice) -> String {
        match self.kind() {
            ErrorKind::NotFound => tr!(voice, "no such file or folder", "文件或文件夹不存在"),
            ErrorKind::PermissionDenied => tr!(voice, "permission denied", "没有权限"),
            ErrorKind::NotADirectory => {
                tr!(voice, "part of its path is not a folder", "路径中有一部分不是文件夹")
            }
            ErrorKind::StorageFull => tr!(voice, "the disk is full", "磁盘已满"),
            _ => tr!(voice, "{}", "系统报告：{}", self),
        }
    }
}
