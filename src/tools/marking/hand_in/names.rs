//! What a file's name says: its kind, and the words in it.

use std::path::Path;

use crate::system::file;
use crate::tools::marking::source_language::{SourceLanguage, is_header};

/// Files and folders that systems, editors and compilers leave behind, in lower case.
const LITTER_NAMES: [&str; 9] = [
    "__macosx",
    "thumbs.db",
    "desktop.ini",
    "__pycache__",
    "venv",
    "site-packages",
    "node_modules",
    "cmakefiles",
    "ipch",
];
const LITTER_PREFIXES: [&str; 4] = [".", "~$", "cmake-build-", "tempcoderunnerfile"];
const LITTER_EXTENSIONS: [&str; 19] = [
    "o", "obj", "pyc", "class", "pdb", "idb", "ilk", "pch", "gch", "ipch", "sdf", "ncb", "suo",
    "opt", "plg", "tlog", "layout", "bak", "swp",
];

const CLOSED_ARCHIVE_EXTENSIONS: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];
const EXECUTABLE_EXTENSIONS: [&str; 6] = ["", "exe", "out", "sh", "bat", "cmd"];
const DOCUMENT_EXTENSIONS: [&str; 13] =
    ["doc", "docx", "pdf", "wps", "odt", "rtf", "pages", "ppt", "pptx", "mp4", "avi", "mov", "mkv"];
const DATA_EXTENSIONS: [&str; 22] = [
    "txt", "md", "csv", "xls", "xlsx", "html", "htm", "xml", "json", "ini", "log", "dat", "png",
    "jpg", "jpeg", "gif", "bmp", "dev", "sln", "vcxproj", "flags", "qipan",
];

/// The most bytes in a name that qipan gives to a file. Most systems allow 255.
const LONGEST_FILE_NAME: usize = 200;

/// What an entry is, judged by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EntryKind {
    Litter,
    Folder,
    Zip,
    /// An archive of a kind that qipan cannot open, such as `.rar`.
    ClosedArchive,
    Source,
    Header,
    /// What may be a program that is already built, or a shell script.
    Executable,
    /// A report, slides or a video. No program needs these.
    Document,
    /// Text, a picture, a sheet or a project's settings.
    Data,
    Other,
}

impl EntryKind {
    pub fn of(name: &str, is_folder: bool) -> EntryKind {
        let name = without_txt(name).to_lowercase();
        let extension = file::extension(Path::new(&name));
        let extension = extension.as_str();
        let has_litter_prefix = LITTER_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        if has_litter_prefix || LITTER_NAMES.contains(&name.as_str()) {
            EntryKind::Litter
        } else if is_folder {
            EntryKind::Folder
        } else if LITTER_EXTENSIONS.contains(&extension) || name.ends_with('~') {
            EntryKind::Litter
        } else if SourceLanguage::of(Path::new(&name)).is_some() {
            EntryKind::Source
        } else if is_header(Path::new(&name)) {
            EntryKind::Header
        } else if extension == "zip" {
            EntryKind::Zip
        } else if CLOSED_ARCHIVE_EXTENSIONS.contains(&extension) {
            EntryKind::ClosedArchive
        } else if EXECUTABLE_EXTENSIONS.contains(&extension) {
            EntryKind::Executable
        } else if DOCUMENT_EXTENSIONS.contains(&extension) {
            EntryKind::Document
        } else if DATA_EXTENSIONS.contains(&extension) {
            EntryKind::Data
        } else {
            EntryKind::Other
        }
    }
}

/// `game.c` for `game.c.txt`, which is how Notepad saves a source. Other names stay as they are.
pub(super) fn without_txt(name: &str) -> &str {
    let Some((rest, extension)) = name.rsplit_once('.') else { return name };
    let path = Path::new(rest);
    let is_code = is_header(path) || SourceLanguage::of(path).is_some();
    if is_code && extension.eq_ignore_ascii_case("txt") { rest } else { name }
}

/// A file's name less its extension: `game` for `game.c`, `game.c.txt` and `game.tar.gz`.
pub(super) fn stem(name: &str) -> &str {
    match without_txt(name).rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem.trim_end_matches(".tar"),
        _ => name,
    }
}

/// A name that the system will accept for a file. A long one is cut, and keeps its extension.
pub(crate) fn safe_file_name(name: &str) -> String {
    let mut safe = String::new();
    for letter in name.chars() {
        let is_forbidden = letter.is_control() || "/\\:*?\"<>|".contains(letter);
        safe.push(if is_forbidden { '_' } else { letter });
    }
    if cfg!(windows) && is_device_name(&safe) {
        safe.insert(0, '_');
    }
    if safe.len() > LONGEST_FILE_NAME {
        let extension = file::extension(Path::new(&safe));
        let is_extension = (1..=4).contains(&extension.len());
        while safe.len() > LONGEST_FILE_NAME {
            safe.pop();
        }
        if is_extension {
            safe = format!("{safe}.{extension}");
        }
    }
    safe
}

/// Whether Windows takes a file of this name for a device, as it does `con.c` or `com1.txt`.
fn is_device_name(name: &str) -> bool {
    let start = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_port = start.len() == 4
        && (start.starts_with("com") || start.starts_with("lpt"))
        && start.ends_with(|last: char| last.is_ascii_digit());
    is_port || ["con", "prn", "aux", "nul"].contains(&start.as_str())
}

// The words that say what a file is for, and not whose it is.

pub(super) const REVERSI_WORDS: &[&str] = &["reversi", "othello", "heibaiqi", "黑白棋", "翻转棋"];
pub(super) const GOMOKU_WORDS: &[&str] = &["gomoku", "gobang", "renju", "wuziqi", "五子棋"];
pub(super) const GAME_WORDS: &[&str] = &["game", "游戏"];
pub(super) const PLAYER_WORDS: &[&str] =
    &["player", "tournament", "contest", "参赛", "比赛", "选手"];
/// These may name a tournament player, but also a game against the computer.
pub(super) const COMPUTER_WORDS: &[&str] = &["ai", "bot", "engine"];
/// These mark a test, an example or an earlier copy.
pub(super) const SIDE_WORDS: &[&str] = &[
    "test", "tests", "testing", "tester", "example", "examples", "sample", "samples", "demo",
    "starter", "template", "old", "backup", "backups", "bak", "copy", "draft", "temp", "tmp",
    "测试", "示例", "例子", "模板", "旧版", "旧", "备份", "副本", "复件", "草稿",
];
/// These mark a version that may be the later one.
pub(super) const VERSION_WORDS: &[&str] =
    &["final", "new", "latest", "fixed", "v", "最终版", "最终", "最新", "新版", "修改版", "修改"];
const WORK_WORDS: &[&str] = &[
    "main",
    "src",
    "include",
    "source",
    "code",
    "board",
    "project",
    "program",
    "debug",
    "release",
    "report",
    "readme",
    "makefile",
    "license",
    "homework",
    "hw",
    "lab",
    "assignment",
    "实验报告",
    "报告",
    "课程设计",
    "课设",
    "大作业",
    "作业",
    "实验",
    "源代码",
    "源码",
    "代码",
    "程序",
    "说明",
    "文档",
    "要求",
    "的",
];
const GENERAL_WORDS: [&[&str]; 8] = [
    REVERSI_WORDS,
    GOMOKU_WORDS,
    GAME_WORDS,
    PLAYER_WORDS,
    COMPUTER_WORDS,
    SIDE_WORDS,
    VERSION_WORDS,
    WORK_WORDS,
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum LetterClass {
    Digit,
    Lower,
    Upper,
    /// Chinese, or any other script that has no capitals.
    Caseless,
    Separator,
}

impl LetterClass {
    fn of(letter: char) -> LetterClass {
        if letter.is_ascii_digit() {
            LetterClass::Digit
        } else if letter.is_lowercase() {
            LetterClass::Lower
        } else if letter.is_uppercase() {
            LetterClass::Upper
        } else if letter.is_alphabetic() {
            LetterClass::Caseless
        } else {
            LetterClass::Separator
        }
    }
}

/// The words of a name or a path, in lower case. `0071张三报告_TestBoard` has five.
pub(crate) fn name_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = LetterClass::Separator;
    let mut rest = name;
    while let Some(letter) = rest.chars().next() {
        // Chinese has no spaces, so the words that are known are picked out.
        if let Some(word) = chinese_word_at_start(rest) {
            spaced += &format!(" {word} ");
            rest = &rest[word.len()..];
            continue;
        }
        let class = LetterClass::of(letter);
        let follows_capital = previous == LetterClass::Upper && class == LetterClass::Lower;
        if class != previous && !follows_capital {
            spaced.push(' ');
        }
        if class != LetterClass::Separator {
            spaced.extend(letter.to_lowercase());
        }
        previous = class;
        rest = &rest[letter.len_utf8()..];
    }
    spaced.split_whitespace().map(String::from).collect()
}

fn chinese_word_at_start(text: &str) -> Option<&'static str> {
    if text.starts_with(|letter: char| letter.is_ascii()) {
        return None;
    }
    GENERAL_WORDS.concat().into_iter().find(|word| text.starts_with(word))
}

/// How many of the words of a name are in `list`.
pub(super) fn count_words(name: &str, list: &[&str]) -> usize {
    let mut count = 0;
    let mut previous = String::new();
    let has_opponent = name_words(name).iter().any(|word| word.starts_with("vs"));
    for word in name_words(name) {
        // `two_player` or `PlayerVsPlayer` is a kind of game, and not the tournament player.
        let is_two_player = word == "player" && (previous == "two" || has_opponent);
        if list.contains(&word.as_str()) && !is_two_player {
            count += 1;
        }
        previous = word;
    }
    count
}

/// The words of a name that may say whose it is: `0071` and `张三` in `0071张三报告 v2 (1)`.
pub(crate) fn personal_words(name: &str) -> Vec<String> {
    let general = GENERAL_WORDS.concat();
    let mut personal = Vec::new();
    let mut is_version = false;
    for word in name_words(name) {
        let is_copy_number = word.len() == 1 && name.ends_with(&format!("({word})"));
        let is_version_number = is_version && word.len() == 1;
        is_version = word == "v";
        if !general.contains(&word.as_str()) && !is_copy_number && !is_version_number {
            personal.push(word);
        }
    }
    personal
}

/// Whether a word may be a student's number: it has three digits or more, and is no year.
pub(crate) fn is_student_number(word: &str) -> bool {
    let is_year = word.len() == 4 && word.starts_with("20");
    word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_digit()) && !is_year
}

/// Whether a Chinese `name` is a part of a longer `word`, since Chinese has no spaces.
/// `张三期末总结` names `张三`, though `张三丰` is somebody else.
pub(crate) fn holds_chinese_name(word: &str, name: &str) -> bool {
    let length = name.chars().count();
    let is_chinese = length >= 2 && name.chars().all(|letter| !letter.is_ascii());
    is_chinese && word.contains(name) && word.chars().count() >= length + 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_into_words_in_either_language() {
        assert_eq!(name_words("0071张三报告_TestBoard"), ["0071", "张三", "报告", "test", "board"]);
        assert_eq!(personal_words("0071张三实验报告 v2 (1)"), ["0071", "张三"]);
    }

    #[test]
    fn a_safe_name_is_short_and_stays_in_its_folder() {
        assert_eq!(safe_file_name("a/b\\c:\n.c"), "a_b_c__.c");
        let long = safe_file_name(&format!("{}.cpp", "张".repeat(120)));
        assert_eq!(long, format!("{}.cpp", "张".repeat(66)));
    }
}
