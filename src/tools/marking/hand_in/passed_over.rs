//! The limits on a hand-in, and the reasons for which a file is not used.

use std::io;

use crate::basics::{Locale, Say, tr};
use crate::system::text::escape;

/// The most bytes in one student's files when they are unpacked, less litter and reports.
pub(super) const LARGEST_HAND_IN: u64 = 64 << 20;
/// The most bytes in the zips that one student has inside other zips.
pub(super) const LARGEST_ARCHIVE: u64 = 256 << 20;
/// The most files and folders of one student.
pub(super) const MOST_HAND_IN_ENTRIES: usize = 5_000;
/// The most files and folders that lie directly in a class's folder.
pub(super) const MOST_CLASS_ENTRIES: usize = 5_000;
/// The most files and folders in any zip, which may be a whole class's.
pub(super) const MOST_ARCHIVE_ENTRIES: usize = 200_000;
/// How many of one student's zips may lie one inside another.
pub(super) const DEEPEST_ARCHIVE: usize = 3;
/// How many of one student's folders may lie one inside another.
pub(super) const DEEPEST_FOLDER: usize = 24;

/// The most names that a student's page gives for one reason.
const MOST_NAMES_SHOWN: usize = 20;

/// A file or folder that is not used.
#[derive(Clone, Debug)]
pub(crate) struct PassedOver {
    /// Its path, as the student or the teacher knows it.
    pub name: String,
    pub reason: PassReason,
}

impl PassedOver {
    pub fn new(name: &str, reason: PassReason) -> PassedOver {
        PassedOver { name: name.to_owned(), reason }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PassReason {
    // It is not the program.
    Litter,
    Document,
    NotSource,
    ReadsNoInput,
    NamedAsPlayer,
    NotNamedAsPlayer,
    OtherGame,
    TestOrCopy,
    SameText,
    NotNamedAsMain,
    Unused,
    // It belongs to no row of the class.
    NoOwner,
    SeveralOwners,
    BesideClass,
    OwnOutput,
    // It cannot be read.
    NotPlain,
    LeadsOutside,
    ClosedArchive,
    DamagedZip,
    Password,
    UnknownCompression,
    Unreadable(io::ErrorKind),
    // It is past a limit.
    LargerThan(u64),
    MoreEntriesThan(usize),
    MoreSourcesThan(usize),
    TooDeep,
}

impl PassReason {
    /// Whether the file could not be read, and so may have been the program.
    pub fn is_unreadable(&self) -> bool {
        use PassReason::{ClosedArchive, DamagedZip, LeadsOutside, NotPlain, Unreadable};
        matches!(self, NotPlain | LeadsOutside | ClosedArchive | DamagedZip | Unreadable(_))
    }
}

impl From<io::Error> for PassReason {
    fn from(error: io::Error) -> PassReason {
        match error.kind() {
            // The zip crate gives these for a wrong checksum, and for data that cannot be inflated.
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => PassReason::DamagedZip,
            kind => PassReason::Unreadable(kind),
        }
    }
}

impl Say for PassReason {
    fn say(&self, locale: Locale) -> String {
        match self {
            PassReason::Litter => {
                tr!(locale, "left by a system or an editor", "系统或编辑器留下的文件")
            }
            PassReason::Document => tr!(locale, "a document, not a program", "是文档，不是程序"),
            PassReason::NotSource => tr!(locale, "not a source", "不是源文件"),
            PassReason::ReadsNoInput => tr!(locale, "it reads no input", "它不读取输入"),
            PassReason::NamedAsPlayer => {
                tr!(locale, "named as the tournament player", "从名字看是参赛程序")
            }
            PassReason::NotNamedAsPlayer => {
                tr!(locale, "not named as the tournament player", "从名字看不是参赛程序")
            }
            PassReason::OtherGame => tr!(locale, "named after another game", "从名字看是另一种棋"),
            PassReason::TestOrCopy => tr!(
                locale,
                "named as a test, an example or an old copy",
                "从名字看是测试、示例或旧副本"
            ),
            PassReason::SameText => tr!(locale, "a copy with the same text", "内容相同的副本"),
            PassReason::NotNamedAsMain => {
                tr!(locale, "another file is named as the main program", "另有文件从名字看是主程序")
            }
            PassReason::Unused => tr!(locale, "the program does not use it", "程序没有用到它"),
            PassReason::NoOwner => tr!(
                locale,
                "not a program, and not named after a student",
                "不是程序，名字也不属于任何学生"
            ),
            PassReason::SeveralOwners => {
                tr!(locale, "its name fits several students", "它的名字对得上不止一名学生")
            }
            PassReason::BesideClass => {
                tr!(
                    locale,
                    "it lies outside the class's top folder",
                    "它在全班作业的顶层文件夹之外"
                )
            }
            PassReason::OwnOutput => {
                tr!(locale, "a sheet, feedback or saved games", "是表格、反馈或保存的棋谱")
            }
            PassReason::NotPlain => tr!(
                locale,
                "a link, a FIFO or a device, not a plain file",
                "是链接、管道或设备，不是普通文件"
            ),
            PassReason::LeadsOutside => tr!(
                locale,
                "refused, because its path leads outside the archive",
                "它的路径指向压缩包之外，已拒绝"
            ),
            PassReason::ClosedArchive => tr!(
                locale,
                "an archive that cannot be opened; unpack it, or ask for a .zip",
                "无法打开这种压缩包；请先解压，或者改交 .zip"
            ),
            PassReason::DamagedZip => tr!(
                locale,
                "the archive cannot be opened, as it is damaged or is no zip",
                "压缩包无法打开：已损坏，或者不是 zip 格式"
            ),
            PassReason::Password => {
                tr!(locale, "the archive needs a password; unpack it", "压缩包有密码；请先解压")
            }
            PassReason::UnknownCompression => tr!(
                locale,
                "the archive is compressed by an unusual method; unpack it",
                "压缩包用了不常见的压缩算法；请先解压"
            ),
            PassReason::Unreadable(kind) => io::Error::from(*kind).say(locale),
            PassReason::LargerThan(limit) => {
                let limit = match limit >> 20 {
                    0 => format!("{} KiB", limit >> 10),
                    mebibytes => format!("{mebibytes} MiB"),
                };
                tr!(locale, "larger than the limit of {limit}", "超过了 {limit} 的上限")
            }
            PassReason::MoreEntriesThan(limit) => tr!(
                locale,
                "more than the limit of {limit} files and folders",
                "文件和文件夹超过了 {limit} 个的上限"
            ),
            PassReason::MoreSourcesThan(limit) => tr!(
                locale,
                "more than the limit of {limit} sources and headers",
                "源文件和头文件超过了 {limit} 个的上限"
            ),
            PassReason::TooDeep => tr!(
                locale,
                "nested past the limit of {DEEPEST_ARCHIVE} archives or {DEEPEST_FOLDER} folders",
                "嵌套超过了 {DEEPEST_ARCHIVE} 层压缩包或 {DEEPEST_FOLDER} 层文件夹的上限"
            ),
        }
    }
}

impl Say for PassedOver {
    fn say(&self, locale: Locale) -> String {
        tr!(locale, "{} ({})", "{}（{}）", escape(&self.name), self.reason.say(locale))
    }
}

/// For each reason, its files and then the reason: `a.o, b.o (left by a system or an editor)`.
pub(super) fn group_by_reason(files: &[PassedOver], locale: Locale) -> Vec<String> {
    let mut groups: Vec<(&PassReason, Vec<String>)> = Vec::new();
    for file in files {
        match groups.iter_mut().find(|(reason, _)| **reason == file.reason) {
            Some((_, names)) => names.push(file.name.clone()),
            None => groups.push((&file.reason, vec![file.name.clone()])),
        }
    }
    let mut texts = Vec::new();
    for (reason, names) in groups {
        texts.push(PassedOver::new(&list_names(&names, locale), reason.clone()).say(locale));
    }
    texts
}

/// Names in a list, safe to print. Of very many, only the first are given.
pub(super) fn list_names(names: &[String], locale: Locale) -> String {
    let shown = names.len().min(MOST_NAMES_SHOWN);
    let list = escape(&names[..shown].join(&tr!(locale, ", ", "、")));
    match names.len() - shown {
        0 => list,
        more => tr!(locale, "{list} and {more} more", "{list}，另有 {more} 个"),
    }
}
