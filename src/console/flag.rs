//! Flags as they are given, and their values. Values arrive as text, so that a bad one is
//! refused in the user's language.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::basics::{Game, Level, Locale, Phrase, Seed, Side, list_levels, plain, tr};

/// The seconds that may be given for one move.
const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

/// What an option belongs to, which decides where it stands beside the command line and saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// This game: a script's first line has it too.
    Game,
    /// The board and its rules: `match` takes it too, and a record brings its own.
    Rules,
    /// The user's way of seeing and typing: it also stays in force after `load`.
    Habit,
    /// This machine, as a clock or a file does: no script can repeat it.
    Machine,
}

/// What `--help` and the command line need to know of an option.
#[derive(Clone, Copy)]
pub(crate) struct FlagWords {
    pub name: &'static str,
    pub value: &'static str,
    pub help: Phrase,
    pub scope: Scope,
}

/// Flags by name, each with its text. A switch has an empty one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Given(pub Vec<(&'static str, OsString)>);

impl Given {
    pub fn one(name: &'static str, text: impl Into<OsString>) -> Given {
        Given(vec![(name, text.into())])
    }

    pub fn text(&self, name: &str) -> Option<&OsStr> {
        self.0.iter().find(|(given, _)| *given == name).map(|(_, text)| text.as_os_str())
    }

    /// The flags as they would be typed, each with a space before it.
    pub fn command_line(&self) -> String {
        let flag = |(name, text): &(_, OsString)| format!(" --{name} {}", text.to_string_lossy());
        self.0.iter().map(|given| flag(given).trim_end().to_owned()).collect()
    }
}

/// Why a flag cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadFlag {
    /// No game could take this value.
    Unreadable(String),
    /// This game cannot.
    Refused(String),
}

impl From<String> for BadFlag {
    fn from(cause: String) -> BadFlag {
        BadFlag::Refused(cause)
    }
}

impl From<BadFlag> for String {
    fn from(bad: BadFlag) -> String {
        match bad {
            BadFlag::Unreadable(cause) | BadFlag::Refused(cause) => cause,
        }
    }
}

/// Where a value comes from, and what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The command line, for a new game.
    NewGame,
    /// The command line, for a game that has been loaded.
    LoadedGame,
    /// A line of a save.
    Save,
}

/// The text that one flag was given, and what is needed to judge it.
#[derive(Clone)]
pub(crate) struct Value<'a> {
    /// What errors call the flag: `--size`.
    pub flag: String,
    pub text: &'a OsStr,
    pub locale: Locale,
    pub source: Source,
    /// The name of the program that it is for.
    pub program: String,
    /// All the flags that came with it.
    pub beside: Option<&'a Given>,
}

impl<'a> Value<'a> {
    pub fn new(flag: &str, text: &'a (impl AsRef<OsStr> + ?Sized), locale: Locale) -> Value<'a> {
        let (flag, text, program) = (flag.to_owned(), text.as_ref(), String::new());
        Value { flag, text, locale, source: Source::NewGame, program, beside: None }
    }

    /// The text of the flag called `name`, if that was given too.
    pub fn beside(&self, name: &str) -> Option<&OsStr> {
        self.beside?.text(name)
    }

    /// Reads the value, or says what the flag `takes`.
    pub fn read<T>(&self, takes: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, BadFlag> {
        let (flag, text) = (&self.flag, self.text.to_string_lossy());
        read(plain(&text).trim()).ok_or_else(|| {
            BadFlag::Unreadable(tr!(
                self.locale,
                "{flag} takes {takes}, not {}",
                "{flag} 的取值应为：{takes}，不能是{}",
                self.locale.quote(&text)
            ))
        })
    }

    /// A value that is one of a few `names`.
    pub fn one_of<T>(&self, names: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, BadFlag> {
        self.read(&tr!(self.locale, "one of {names}", "{names} 之一"), read)
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, BadFlag> {
        let (least, most) = (range.start(), range.end());
        let takes = tr!(
            self.locale,
            "a whole number from {least} to {most}",
            "{least} 到 {most} 之间的整数"
        );
        self.read(&takes, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn seconds(&self) -> Result<Duration, BadFlag> {
        let takes =
            tr!(self.locale, "{} to {} seconds", "{} 到 {} 秒", SECONDS.start(), SECONDS.end());
        let read = |text: &str| text.parse().ok().filter(|seconds| SECONDS.contains(seconds));
        self.read(&takes, read).map(Duration::from_secs_f64)
    }

    pub fn seed(&self) -> Result<Seed, BadFlag> {
        self.number(0..=u64::MAX).map(Seed)
    }

    pub fn level(&self) -> Result<Level, BadFlag> {
        self.level_among(Level::ALL)
    }

    /// Any level's name. Other text is refused with the names of those that are `offered`.
    pub fn level_among(&self, offered: &[Level]) -> Result<Level, BadFlag> {
        self.one_of(&list_levels(offered, Locale::default()), Level::read)
    }

    /// The game itself says which sizes it has.
    pub fn size(&self) -> Result<usize, BadFlag> {
        self.read(&tr!(self.locale, "a number of rows", "行数"), |text| text.parse().ok())
    }

    /// Turns a switch on. In a save, words could follow its name.
    pub fn on(&self) -> Result<bool, BadFlag> {
        self.read(&tr!(self.locale, "no value", "空"), |text| text.is_empty().then_some(true))
    }

    /// Refuses a side that a game does not have.
    pub fn check_side<G: Game>(&self, side: Side) -> Result<Side, BadFlag> {
        let ([first, second], program) = (G::SIDES, &self.program);
        if G::SIDES.contains(&side) {
            return Ok(side);
        }
        Err(BadFlag::Refused(tr!(
            self.locale,
            "the sides in {program} are {first} and {second}, not {side}",
            "{program}的双方是 {first} 和 {second}，没有 {side}"
        )))
    }
}

/// What a switch gives a save or a script: its bare name, if it is on.
pub(crate) fn switch(on: bool) -> Option<String> {
    on.then(String::new)
}

/// Reads the value of a flag that need not be given.
pub(crate) fn optional<'a, T>(
    flag: &str,
    text: &'a Option<String>,
    locale: Locale,
    read: impl Fn(&Value<'a>) -> Result<T, BadFlag>,
) -> Result<Option<T>, BadFlag> {
    text.as_ref().map(|text| read(&Value::new(flag, text, locale))).transpose()
}

pub(crate) fn cannot_go_with(flag: &str, other: &str, locale: Locale) -> String {
    tr!(locale, "{flag} cannot go with {other}", "{flag} 不能和 {other} 一起使用")
}
