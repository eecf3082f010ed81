//! Flags and their values. A value arrives as text, so that a bad one can be refused in the
//! user's language.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::basics::{Game, Level, Locale, Phrase, Seed, Side, list_levels, normalise, phrase, tr};

/// The seconds that may be given for one move.
const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

/// Where an option applies besides the command line and saves: in `match`, in a script's first
/// line, or after `load`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// An option of this game, which a script's first line has too.
    Game,
    /// The board and its rules: `match` takes the option too, and a record brings its own.
    Rules,
    /// The user's way of seeing and typing, which also stays in force after `load`.
    Display,
    /// An option that depends on this machine, as a clock or a file does: no script repeats it.
    Machine,
    /// An option that opens a socket. No script repeats it, and it needs its game to be named.
    Network,
}

/// What `--help` and the command line need to know of a flag.
#[derive(Clone, Copy)]
pub(crate) struct FlagInfo {
    pub name: &'static str,
    /// What `--help` calls the flag's value. It is empty for a switch, which has none.
    pub value: &'static str,
    pub help: Phrase,
    pub scope: Scope,
}

/// `--seed`, for games, matches and engines alike. [`FlagValue::seed`] reads it.
pub(crate) const SEED_FLAG: FlagInfo = FlagInfo {
    name: "seed",
    value: "N",
    help: phrase!(
        "Fixes all chance (default 0; fresh if you type)",
        "随机种子（默认 0；在终端里下棋时每次不同）"
    ),
    scope: Scope::Game,
};

/// `--time`, for games, matches and engines alike. [`FlagValue::seconds`] reads it.
pub(crate) const TIME_FLAG: FlagInfo = FlagInfo {
    name: "time",
    value: "SECONDS",
    help: phrase!("Time for a move, for expert and for engines", "“专家”和外部引擎每步思考的秒数"),
    scope: Scope::Machine,
};

/// `--level`, for games and engines. A game's own help lists only the levels that it has.
pub(crate) const LEVEL_FLAG: FlagInfo = FlagInfo {
    name: "level",
    value: "NAME",
    help: |locale| level_help(Level::ALL, locale),
    scope: Scope::Game,
};

pub(super) fn level_help(levels: &[Level], locale: Locale) -> String {
    tr!(locale, "The opponent: {}", "对手的难度：{}", list_levels(levels, locale))
}

/// Flags by name, each with its text. The text of a switch is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FlagValues(pub Vec<(&'static str, OsString)>);

impl FlagValues {
    pub fn one(name: &'static str, text: impl Into<OsString>) -> FlagValues {
        FlagValues(vec![(name, text.into())])
    }

    /// The text of the flag called `name`, if that flag is among these.
    pub fn text(&self, name: &str) -> Option<&OsStr> {
        let (_, text) = self.0.iter().find(|(given, _)| *given == name)?;
        Some(text)
    }

    /// The flags as they would be typed, each with a space before it.
    pub fn command_line(&self) -> String {
        let mut line = String::new();
        for (name, text) in &self.0 {
            line += &format!(" --{name}");
            if !text.is_empty() {
                line += &format!(" {}", text.to_string_lossy());
            }
        }
        line
    }
}

/// Why a flag cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadFlag {
    /// No game could take this value.
    Unreadable(String),
    /// The value is well formed, but this game does not accept it.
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
pub(crate) struct FlagValue<'a> {
    /// What errors call the flag: `--size`.
    pub flag: String,
    pub text: &'a OsStr,
    pub locale: Locale,
    pub source: Source,
    /// The name of the program that the flag is for.
    pub program: String,
    /// All the flags that were given with this one.
    pub others: Option<&'a FlagValues>,
}

impl<'a> FlagValue<'a> {
    pub fn new(flag: &str, text: &'a (impl AsRef<OsStr> + ?Sized), locale: Locale) -> Self {
        FlagValue {
            flag: flag.to_owned(),
            text: text.as_ref(),
            locale,
            source: Source::NewGame,
            program: String::new(),
            others: None,
        }
    }

    /// The text of the flag called `name`, if that was given too.
    pub fn other_flag(&self, name: &str) -> Option<&OsStr> {
        self.others?.text(name)
    }

    /// Reads the value with `read`. If that fails, the error says what the flag `takes`.
    pub fn read<T>(&self, takes: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, BadFlag> {
        let text = self.text.to_string_lossy();
        if let Some(value) = read(normalise(&text).trim()) {
            return Ok(value);
        }
        let flag = &self.flag;
        Err(BadFlag::Unreadable(tr!(
            self.locale,
            "{flag} takes {takes}, not {}",
            "{flag} 的取值应为：{takes}，不能是{}",
            self.locale.quote(&text)
        )))
    }

    /// Reads a value that is one of a few `names`.
    pub fn one_of<T>(&self, names: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, BadFlag> {
        self.read(&tr!(self.locale, "one of {names}", "{names} 之一"), read)
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, BadFlag> {
        let least = range.start();
        let most = range.end();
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
        Ok(Duration::from_secs_f64(self.read(&takes, read)?))
    }

    pub fn seed(&self) -> Result<Seed, BadFlag> {
        Ok(Seed(self.number(0..=u64::MAX)?))
    }

    pub fn level(&self) -> Result<Level, BadFlag> {
        self.level_among(Level::ALL)
    }

    /// Reads any level's name. Other text is refused with the names of the levels `offered`.
    pub fn level_among(&self, offered: &[Level]) -> Result<Level, BadFlag> {
        self.one_of(&list_levels(offered, Locale::default()), Level::read)
    }

    /// Reads the size of a board. The game itself then says whether it has that size.
    pub fn size(&self) -> Result<usize, BadFlag> {
        self.read(&tr!(self.locale, "a number of rows", "行数"), |text| text.parse().ok())
    }

    /// Checks that a switch has no value. In a save, words could follow its name.
    pub fn check_switch(&self) -> Result<(), BadFlag> {
        let takes = tr!(self.locale, "no value", "空");
        self.read(&takes, |text| if text.is_empty() { Some(()) } else { None })
    }

    /// Refuses a side that the game does not have.
    pub fn check_side<G: Game>(&self, side: Side) -> Result<(), BadFlag> {
        if G::SIDES.contains(&side) {
            return Ok(());
        }
        let [first, second] = G::SIDES;
        let program = &self.program;
        Err(BadFlag::Refused(tr!(
            self.locale,
            "the sides in {program} are {first} and {second}, not {side}",
            "{program}的双方是 {first} 和 {second}，没有 {side}"
        )))
    }
}

/// The value of a switch for a save or a script: an empty text if it is on, and none if it is off.
pub(crate) fn switch(is_on: bool) -> Option<String> {
    if is_on { Some(String::new()) } else { None }
}

/// Reads the value of a flag that need not be given.
pub(crate) fn optional<'a, T>(
    flag: &str,
    text: &'a Option<String>,
    locale: Locale,
    read: impl Fn(&FlagValue<'a>) -> Result<T, BadFlag>,
) -> Result<Option<T>, BadFlag> {
    match text {
        Some(text) => Ok(Some(read(&FlagValue::new(flag, text, locale))?)),
        None => Ok(None),
    }
}

pub(crate) fn cannot_go_with(flag: &str, other: &str, locale: Locale) -> String {
    tr!(locale, "{flag} cannot go with {other}", "{flag} 不能和 {other} 一起使用")
}
