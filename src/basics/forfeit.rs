//! Losing a game by failing to move: what went wrong, and its words.

use std::time::Duration;

use super::language::{Locale, Say, tr, words};
use crate::system::process::Exit;

/// Why a player loses a game that the rules have not ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// The player gave up, or found no move.
    Resigned,
    /// The referee refused the player's move, for this reason.
    Illegal(String),
    /// The player is another program, and broke down.
    #[doc(hidden)]
    Engine(EngineBreakdown),
}

/// How another program failed to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineBreakdown {
    pub(crate) fault: EngineFault,
    /// The command that the program should have answered, unless it was only given a position.
    pub(crate) asked: Option<String>,
    /// The last line that the program wrote after that command, if it wrote any.
    pub(crate) last_line: Option<String>,
}

/// What another program did in place of answering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EngineFault {
    /// The system could not start the program of this name.
    CannotStart(String, std::io::ErrorKind),
    /// The protocol has no way to give the program the start position.
    CannotBeSetUp,
    /// The program ended or crashed.
    Ended(Exit),
    /// The program gave no answer for this long.
    Hung(Duration),
    /// The program wrote more than this many bytes.
    Flooded(usize),
    /// The program answered with the protocol's word for an error.
    Refused,
    /// The program answered with something that is not a square.
    NoSquare,
    /// The program passed, though it had a move.
    Passed,
}

impl Forfeit {
    /// What went wrong, if the player is another program that broke down.
    pub(crate) fn fault(&self) -> Option<&EngineFault> {
        match self {
            Forfeit::Engine(breakdown) => Some(&breakdown.fault),
            _ => None,
        }
    }
}

/// A fault that comes before any question.
impl From<EngineFault> for Forfeit {
    fn from(fault: EngineFault) -> Forfeit {
        Forfeit::Engine(EngineBreakdown { fault, asked: None, last_line: None })
    }
}

words! { Forfeit, locale,
    Forfeit::Resigned => ("it resigned or gave no move", "认输或没有给出着法"),
    Forfeit::Illegal(why) => ("illegal move: {why}", "着法不合规则：{why}"),
    Forfeit::Engine(breakdown) => { breakdown.say(locale) },
}

impl Say for EngineBreakdown {
    fn say(&self, locale: Locale) -> String {
        let fault = self.fault_in_words(locale);
        let Some(line) = &self.last_line else { return fault };
        tr!(locale, "{fault}; it last wrote {}", "{fault}；最后的输出是 {}", locale.quote(line))
    }
}

impl EngineBreakdown {
    fn fault_in_words(&self, locale: Locale) -> String {
        let asked = match &self.asked {
            Some(command) => tr!(locale, "{}", "命令 {} ", locale.quote(command)),
            None => tr!(locale, "the position", "局面"),
        };
        let words = match &self.fault {
            EngineFault::CannotStart(program, why) => {
                let why = std::io::Error::from(*why).say(locale);
                cannot_start(program, &why, locale)
            }
            EngineFault::CannotBeSetUp => tr!(
                locale,
                "its protocol knows only the usual start, and this game began elsewhere",
                "它的协议只支持标准的初始局面，而这局棋是从摆好的局面开始的"
            ),
            EngineFault::Ended(exit) if exit.is_crash() => tr!(
                locale,
                "it crashed ({}) before answering {asked}",
                "程序收到{asked}后崩溃（{}）",
                exit.say(locale)
            ),
            EngineFault::Ended(exit) => tr!(
                locale,
                "it crashed or exited ({}) before answering {asked}",
                "程序收到{asked}后没有给出回答就退出了（{}）",
                exit.say(locale)
            ),
            EngineFault::Hung(timeout) => tr!(
                locale,
                "it timed out, with no answer to {asked} in {} s",
                "程序超时，收到{asked}后 {} 秒内没有回答",
                timeout.as_secs_f32()
            ),
            EngineFault::Flooded(bytes) => tr!(
                locale,
                "it flooded its output, with over {} MiB and no answer to {asked}",
                "程序输出过多，收到{asked}后输出超过 {} MiB 仍没有回答",
                bytes / (1024 * 1024)
            ),
            EngineFault::Refused => tr!(locale, "it refused {asked}", "程序拒绝执行{asked}"),
            EngineFault::NoSquare => tr!(
                locale,
                "illegal move: its answer to {asked} is not a square of the board",
                "着法不合规则：对{asked}的回答不是棋盘上的坐标"
            ),
            EngineFault::Passed => tr!(
                locale,
                "illegal move: it passed, though it could move",
                "着法不合规则：有棋可下却停了一手"
            ),
        };
        // In Chinese a command is followed by a space, which must not end the sentence.
        words.trim_end().to_owned()
    }
}

pub(crate) fn cannot_start(program: &str, cause: &str, locale: Locale) -> String {
    tr!(locale, "cannot start {}: {cause}", "无法启动{}：{cause}", locale.quote(program))
}
