//! Words for programs, their settings and saved games.

use std::path::Path;

use super::{Say, Voice, file_name, on_line, quote, tr};
use crate::Level;
use crate::record::BadFile;
use crate::record::rows::BadRows;
use crate::record::save::{BadSave, Fault, VERSION};
use crate::settings::{BadSetting, Program};

impl Say for Program {
    fn say(&self, voice: Voice) -> String {
        match self {
            Program::Reversi => tr!(voice, "reversi", "黑白棋"),
            Program::Gomoku => tr!(voice, "gomoku", "五子棋"),
            Program::Duel => tr!(voice, "duel", "双人五子棋"),
            Program::Easy => tr!(voice, "easy", "简易五子棋"),
            Program::Junqi => tr!(voice, "junqi", "军棋"),
        }
    }
}

impl Say for BadSetting {
    fn say(&self, voice: Voice) -> String {
        match *self {
            BadSetting::Flag(program, flag) => {
                tr!(voice, "{} has no use for {flag}", "{}不能使用 {flag}", program.say(voice))
            }
            BadSetting::Level(program, level) => {
                no_such_level(level.name(), program.levels(), voice)
            }
            BadSetting::Side(program, side) => {
                let [first, second] = program.sides();
                tr!(
                    voice,
                    "the sides in {} are {first} and {second}, not {side}",
                    "{}的双方是 {first} 和 {second}，没有 {side}",
                    program.say(voice)
                )
            }
            BadSetting::Size(bad) => bad.say(voice),
        }
    }
}

pub(crate) fn no_such_level(name: &str, levels: &[Level], voice: Voice) -> String {
    tr!(
        voice,
        "{} is not a level of this game: choose from {}",
        "这种棋没有 {} 这个难度，可以选择：{}",
        quote(name),
        list_of(levels, voice)
    )
}

/// Names with commas between them.
pub(super) fn list_of(levels: &[Level], voice: Voice) -> String {
    levels.iter().map(|level| level.say(voice)).collect::<Vec<_>>().join(&tr!(voice, ", ", "、"))
}

pub(crate) fn cannot_read(path: &Path, cause: &str, voice: Voice) -> String {
    tr!(voice, "cannot read {}: {cause}", "无法读取 {}：{cause}", file_name(path))
}

pub(crate) fn cannot_write(path: &Path, cause: &str, voice: Voice) -> String {
    tr!(voice, "cannot write {}: {cause}", "无法写入 {}：{cause}", file_name(path))
}

impl Say for BadRows {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadRows::Size(bad) => bad.say(voice),
            BadRows::Ragged { row, cells, rows } => tr!(
                voice,
                "row {row} has {cells} cells, but the board has {rows} rows and must be square",
                "第 {row} 行有 {cells} 格，但棋盘有 {rows} 行，行数和列数必须相同"
            ),
            BadRows::Cell { row, cell, pieces } => tr!(
                voice,
                "row {row} holds {}, but a cell is {}, {} or .",
                "第 {row} 行里有 {}，但每一格只能是 {}、{} 或 .",
                quote(&cell.to_string()),
                pieces.0[0],
                pieces.0[1]
            ),
            BadRows::TwoWinners => tr!(voice, "both sides have five in a row", "双方都已连成五子"),
            BadRows::Junqi(bad) => bad.say(voice),
            BadRows::Layout(bad) => bad.say(voice),
        }
    }
}

impl Say for BadFile {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadFile::Save(bad) => bad.say(voice),
            BadFile::Foreign(bad) => bad.say(voice),
        }
    }
}

impl Say for BadSave {
    fn say(&self, voice: Voice) -> String {
        let cause = match &self.fault {
            Fault::Version(version) => tr!(
                voice,
                "it is a save of version {}, and this qipan reads version {VERSION}",
                "存档的版本是 {}，而这个 qipan 只能读取版本 {VERSION}",
                quote(version)
            ),
            Fault::UnknownKey(key) => {
                tr!(voice, "{} does not belong in a save", "存档里不应该有 {}", quote(key))
            }
            Fault::Repeated(key) => tr!(voice, "{} is given twice", "{} 出现了两次", quote(key)),
            Fault::Missing(key) => tr!(
                voice,
                "the line \"{key}\" is missing; the file may be cut short",
                "缺少“{key}”这一行，文件可能不完整"
            ),
            Fault::Value(key, value) => {
                tr!(voice, "{} is not a value for {key}", "{} 不是 {key} 的有效值", quote(value))
            }
            Fault::Setting(bad) => bad.say(voice),
            Fault::Start(bad) => bad.say(voice),
            Fault::Move(number, illegal) => {
                tr!(voice, "move {number}: {}", "第 {number} 手：{}", illegal.say(voice))
            }
        };
        on_line(self.line, &cause, voice)
    }
}

impl Say for crate::record::save::AnyIllegal {
    fn say(&self, voice: Voice) -> String {
        match self {
            Self::Reversi(illegal) => illegal.say(voice),
            Self::Gomoku(illegal) => illegal.say(voice),
            Self::Junqi(illegal) => illegal.say(voice),
        }
    }
}
