//! Losing a game by failing to move: what went wrong, and its words.

use std::time::Duration;

use super::language::{Locale, Say, tr, words};
use crate::system::signals::Exit;

/// Why a player loses a game that the rules have not ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// It gave up, or found no move.
    Resigned,
    /// The referee refused its move, for this reason.
    Illegal(String),
    /// It is another program, and broke down.
    #[doc(hidden)]
    Engine(Breakdown),
}

/// How another program failed to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakdown {
    pub(crate) fault: Fault,
    /// The command that it should have answered, unless it was only given a position.
    pub(crate) asked: Option<String>,
    /// The last line that it wrote after that, if it wrote any.
    pub(crate) last_words: Option<String>,
}

/// What another program did in place of answering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The system could not start the program of this name.
    Unstarted(String, std::io::ErrorKind),
    /// Its protocol has no way to give it the position.
    CannotBeSetUp,
    Ended(Exit),
    /// It gave no answer for this long.
    Hung(Duration),
    /// It wrote more than this many bytes.
    Flooded(usize),
    /// It answered with the protocol's word for an error.
    Refused,
    /// It answered with something that is not a square.
    NoSquare,
    /// It passed, though it had a move.
    Passed,
}

impl Forfeit {
    /// What went wrong, if the player is another program that broke down.
    pub(crate) fn fault(&self) -> Option<&Fault> {
        match self {
            Forfeit::Engine(breakdown) => Some(&breakdown.fault),
            _ => None,
        }
    }
}

/// A fault that comes before any question.
impl From<Fault> for Forfeit {
    fn from(fault: Fault) -> Forfeit {
        Forfeit::Engine(Breakdown { fault, asked: None, last_words: None })
    }
}

words! { Forfeit, locale,
    Forfeit::Resigned => ("it resigned or gave no move", "认输或没有给出着法"),
    Forfeit::Illegal(why) => ("illegal move: {why}", "着法不合规则：{why}"),
    Forfeit::Engine(breakdown) => { breakdown.say(locale) },
}

impl Say for Breakdown {
    fn say(&self, locale: Locale) -> String {
        let fault = self.fault_in_words(locale);
        match self.last_words.as_deref().map(|text| locale.quote(text)) {
            Some(last) => {
                tr!(locale, "{fault}; it last wrote {last}", "{fault}；最后的输出是 {last}")
            }
            None => fault,
        }
    }
}

impl Breakdown {
    fn fault_in_words(&self, locale: Locale) -> String {
        let asked = match self.asked.as_deref().map(|text| locale.quote(text)) {
            Some(command) => tr!(locale, "{command}", "命令 {command} "),
            None => tr!(locale, "the position", "局面"),
        };
        let words = match &self.fault {
            Fault::Unstarted(program, why) => {
                let why = std::io::Error::from(*why).say(locale);
                cannot_start(program, &why, locale)
            }
            Fault::CannotBeSetUp => tr!(
                locale,
                "its protocol knows only the usual start, and this game began elsewhere",
                "它的协议只支持标准的初始局面，而这局棋是从摆好的局面开始的"
            ),
            Fault::Ended(exit) if exit.is_crash() => tr!(
                locale,
                "it crashed ({}) before answering {asked}",
                "程序收到{asked}后崩溃（{}）",
                exit.say(locale)
            ),
            Fault::Ended(exit) => tr!(
                locale,
                "it crashed or exited ({}) before answering {asked}",
                "程序收到{asked}后没有给出回答就退出了（{}）",
                exit.say(locale)
            ),
            Fault::Hung(timeout) => tr!(
                locale,
                "it timed out, with no answer to {asked} in {} s",
                "程序超时，收到{asked}后 {} 秒内没有回答",
                timeout.as_secs_f32()
            ),
            Fault::Flooded(bytes) => tr!(
                locale,
                "it flooded its output, with over {} MiB and no answer to {asked}",
                "程序输出过多，收到{asked}后输出超过 {} MiB 仍没有回答",
                bytes >> 20
            ),
            Fault::Refused => tr!(locale, "it refused {asked}", "程序拒绝执行{asked}"),
            Fault::NoSquare => tr!(
                locale,
                "illegal move: its answer to {asked} is not a square of the board",
                "着法不合规则：对{asked}的回答不是棋盘上的坐标"
            ),
            Fault::Passed => tr!(
                locale,
                "illegal move: it passed, though it could move",
                "着法不合规则：有棋可下却停了一手"
            ),
        };
        words.trim_end().to_owned()
    }
}

pub(crate) fn cannot_start(program: &str, cause: &str, locale: Locale) -> String {
    tr!(locale, "cannot start {}: {cause}", "无法启动{}：{cause}", locale.quote(program))
}
