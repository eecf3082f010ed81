//! Lines become commands: a verb, in either language, and what follows it.

use std::path::PathBuf;

use super::words::{Lang, Say, Voice, quote, tr};
use crate::notation::{narrow, plain};
use crate::settings::Program;
use crate::{Level, Side};

/// What a line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    /// No command's name, so a move or a choice from a menu.
    Other,
    Help,
    Rules,
    Board,
    Quit,
    Moves,
    Hint,
    Undo,
    Redo,
    Resign,
    New,
    Level,
    Play,
    Pass,
    Record,
    Position,
    Explain,
    Review,
    Save,
    Load,
    Script,
    Expect,
    Yes,
    No,
    Swap,
    Shuffle,
    Layout,
    Start,
}

/// What follows a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Takes {
    Nothing,
    Optional,
    Words,
    /// The rest of the line as it stands, so no comment can follow.
    Text,
    /// The same, for a file's name.
    File,
}

/// Each verb's English and Chinese names, the usual one first.
const VERBS: [(Verb, Takes, &[&str], &[&str]); 27] = [
    (Verb::Help, Takes::Nothing, &["help", "?"], &["帮助"]),
    (Verb::Rules, Takes::Nothing, &["rules"], &["规则"]),
    (Verb::Board, Takes::Nothing, &["board"], &["棋盘"]),
    (Verb::Quit, Takes::Nothing, &["quit", "exit"], &["退出"]),
    (Verb::Moves, Takes::Optional, &["moves"], &["走法", "着法"]),
    (Verb::Hint, Takes::Nothing, &["hint"], &["提示"]),
    (Verb::Undo, Takes::Nothing, &["undo"], &["悔棋", "撤销"]),
    (Verb::Redo, Takes::Nothing, &["redo"], &["重做", "恢复"]),
    (Verb::Resign, Takes::Nothing, &["resign"], &["认输", "投降"]),
    (Verb::New, Takes::Nothing, &["new"], &["新局", "重来", "重新开始", "新游戏"]),
    (Verb::Level, Takes::Words, &["level"], &["难度", "级别"]),
    (Verb::Play, Takes::Words, &["play"], &["连走", "摆棋"]),
    (Verb::Pass, Takes::Nothing, &["pass"], &["停着", "跳过", "弃权"]),
    (Verb::Record, Takes::Nothing, &["record"], &["棋谱", "记录"]),
    (Verb::Position, Takes::Optional, &["position"], &["局面"]),
    (Verb::Explain, Takes::Optional, &["explain"], &["解释", "讲解"]),
    (Verb::Review, Takes::Nothing, &["review"], &["复盘"]),
    (Verb::Save, Takes::File, &["save"], &["保存", "存档", "存盘"]),
    (Verb::Load, Takes::File, &["load"], &["读取", "载入", "读档", "加载"]),
    (Verb::Script, Takes::File, &["script"], &["脚本"]),
    (Verb::Expect, Takes::Text, &["expect"], &["期望"]),
    (Verb::Yes, Takes::Nothing, &["y", "yes"], &["是", "是的", "好"]),
    (Verb::No, Takes::Nothing, &["n", "no"], &["否", "不", "不是"]),
    (Verb::Swap, Takes::Words, &["swap"], &["交换"]),
    (Verb::Shuffle, Takes::Nothing, &["shuffle"], &["随机", "打乱"]),
    (Verb::Layout, Takes::File, &["layout"], &["布局", "布阵"]),
    (Verb::Start, Takes::Nothing, &["start"], &["开始"]),
];

impl Verb {
    /// The verb's usual name.
    pub fn name(self, voice: Voice) -> &'static str {
        let names = VERBS.iter().find(|entry| entry.0 == self);
        names.map_or("", |(_, _, english, chinese)| match voice.lang {
            Lang::English => english[0],
            Lang::Chinese => chinese[0],
        })
    }

    /// The names of `verbs` that Tab offers: English always, and Chinese to those who read it.
    pub fn completions(verbs: &[Verb], voice: Voice) -> Vec<String> {
        let names = verbs.iter().flat_map(|verb| [verb.name(Voice::default()), verb.name(voice)]);
        let mut names: Vec<String> = names.map(str::to_owned).collect();
        names.dedup();
        names
    }
}

/// One line, understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Command {
    pub verb: Verb,
    /// What follows the verb; for [`Verb::Other`], the whole line without its comment.
    pub argument: String,
    /// The line as it was typed.
    pub line: String,
}

/// A verb with the wrong thing after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadCommand {
    LeftOver(Verb, String),
    Missing(Verb),
}

impl Command {
    pub fn read(line: &str) -> Result<Command, BadCommand> {
        let line = line.trim();
        let command = |verb, argument: &str| Command {
            verb,
            argument: argument.to_owned(),
            line: line.to_owned(),
        };
        let (word, rest) = split_word(without_comment(line));
        let Some((verb, takes)) = lookup(word) else {
            return Ok(command(Verb::Other, without_comment(line)));
        };
        let rest =
            if matches!(takes, Takes::Text | Takes::File) { split_word(line).1 } else { rest };
        match takes {
            // `n 3` and `y 5` are squares.
            _ if word.chars().count() == 1
                && matches!(verb, Verb::Yes | Verb::No)
                && !rest.is_empty() =>
            {
                Ok(command(Verb::Other, without_comment(line)))
            }
            Takes::Nothing if !rest.is_empty() => Err(BadCommand::LeftOver(verb, rest.to_owned())),
            Takes::Words | Takes::Text | Takes::File if rest.is_empty() => {
                Err(BadCommand::Missing(verb))
            }
            _ => Ok(command(verb, rest)),
        }
    }

    /// The argument as a file's name. Quotation marks are optional, and `~/` is the home folder.
    pub fn path(&self) -> PathBuf {
        let quoted = |(open, close)| self.argument.strip_prefix(open)?.strip_suffix(close);
        let name = [('"', '"'), ('\'', '\''), ('“', '”')]
            .into_iter()
            .find_map(quoted)
            .unwrap_or(&self.argument);
        let at_home = name.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
        at_home.unwrap_or_else(|| PathBuf::from(name))
    }
}

impl Say for BadCommand {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadCommand::LeftOver(verb, rest) => tr!(
                voice,
                "{} takes nothing after it, but {} follows",
                "“{}”后面不能有别的内容，却多了 {}",
                verb.name(voice),
                quote(rest)
            ),
            BadCommand::Missing(verb) => tr!(
                voice,
                "{} needs more after it: {}",
                "“{}”后面还缺内容：{}",
                verb.name(voice),
                super::words::help::usage(*verb, voice)
            ),
        }
    }
}

/// Whether a line holds nothing but blanks and a comment.
pub(super) fn is_blank(line: &str) -> bool {
    without_comment(line).is_empty()
}

/// Whether a line being typed has come to a file's name.
pub(super) fn names_a_file(typed: &str) -> bool {
    let verb = typed.trim_start().split_once(' ').and_then(|(word, _)| lookup(word));
    matches!(verb, Some((_, Takes::File)))
}

/// The name among `verbs` that a mistyped line most nearly starts with, if any is near.
pub(super) fn nearest(line: &str, verbs: &[Verb]) -> Option<&'static str> {
    let word: String = plain(split_word(line).0).chars().take(20).collect();
    let entries = VERBS.iter().filter(|entry| verbs.contains(&entry.0));
    let names = entries.flat_map(|(_, _, english, chinese)| [english[0], chinese[0]]);
    let likeness = |name: &str| {
        let shortened = word.len() > 1 && name.starts_with(&word);
        strsim::normalized_damerau_levenshtein(&word, name).max(if shortened { 0.5 } else { 0.0 })
    };
    let near = names.filter(|name| likeness(name) >= 0.5);
    near.reduce(|best, name| if likeness(name) > likeness(best) { name } else { best })
}

/// The one of `all` whose English or Chinese name is `word`.
fn read_name<T: Say>(word: &str, all: impl IntoIterator<Item = T>) -> Option<T> {
    let voices = [Lang::English, Lang::Chinese].map(|lang| Voice { lang, ..Voice::default() });
    let word = plain(word);
    all.into_iter().find(|item| voices.iter().any(|&voice| item.say(voice) == word))
}

pub(crate) fn read_level(word: &str) -> Option<Level> {
    read_name(word, Level::ALL)
}

pub(crate) fn read_program(word: &str) -> Option<Program> {
    read_name(word, Program::ALL)
}

/// Black is 黑方, 黑棋 or just 黑.
pub(crate) fn read_side(word: &str) -> Option<Side> {
    let sides = [Side::Black, Side::White, Side::Red, Side::Green];
    read_name(word, sides)
        .or_else(|| read_name(&format!("{}方", word.trim_end_matches('棋')), sides))
}

fn lookup(word: &str) -> Option<(Verb, Takes)> {
    let word = plain(word);
    let entry = VERBS
        .iter()
        .find(|(_, _, english, chinese)| english.contains(&&*word) || chinese.contains(&&*word));
    entry.map(|&(verb, takes, ..)| (verb, takes))
}

fn without_comment(line: &str) -> &str {
    line.split(|c| narrow(c) == '#').next().unwrap_or_default().trim()
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> (Verb, String) {
        Command::read(line).map(|command| (command.verb, command.argument)).unwrap()
    }

    #[test]
    fn verbs_ignore_case_width_and_language() {
        for line in ["undo", "UNDO", " Undo  # oops", "ｕｎｄｏ", "悔棋", "悔棋＃下错了"]
        {
            assert_eq!(read(line), (Verb::Undo, String::new()), "{line}");
        }
    }

    #[test]
    fn a_hash_is_part_of_a_file_name_or_an_expectation() {
        assert_eq!(read("save My Game #2.txt"), (Verb::Save, "My Game #2.txt".into()));
        assert_eq!(read("expect Black #1"), (Verb::Expect, "Black #1".into()));
        assert_eq!(read("play 3e 3f # the opening"), (Verb::Play, "3e 3f".into()));
    }

    #[test]
    fn columns_n_and_y_are_not_answers() {
        assert_eq!(read("n 3"), (Verb::Other, "n 3".into()));
        assert_eq!(read("Y").0, Verb::Yes);
    }

    #[test]
    fn too_much_or_too_little_after_a_verb_is_refused() {
        assert_eq!(Command::read("quit now"), Err(BadCommand::LeftOver(Verb::Quit, "now".into())));
        assert_eq!(Command::read("play # nothing"), Err(BadCommand::Missing(Verb::Play)));
    }

    #[test]
    fn a_near_miss_finds_its_command() {
        let verbs = [Verb::Help, Verb::Hint, Verb::Undo, Verb::Position];
        assert_eq!(nearest("udno", &verbs), Some("undo"));
        assert_eq!(nearest("pos", &verbs), Some("position"));
        assert_eq!(nearest("xyzzy", &verbs), None);
    }

    #[test]
    fn no_name_belongs_to_two_verbs() {
        for (verb, _, english, chinese) in VERBS {
            for name in english.iter().chain(chinese) {
                assert_eq!(lookup(name).map(|found| found.0), Some(verb), "{name}");
            }
        }
    }
}
