//! Reading the values of flags. They are taken as text, so that a bad one is refused in the
//! user's language.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::Failure;
use crate::Level;
use crate::console::read_level;
use crate::console::words::{Voice, quote, tr};
use crate::dice::Seed;
use crate::junqi::BoardKind;
use crate::notation::plain;
use crate::settings::{SECONDS, Style, read_seconds};

/// What a flag was given, if it was given.
type Given = Option<String>;
/// Its value, or why it is refused.
type Value<T> = Result<Option<T>, Failure>;

/// Reads values, and refuses them in this voice.
#[derive(Clone, Copy)]
pub(super) struct Values(pub Voice);

impl Values {
    /// A value that is one of a few `names`.
    pub fn named<T>(
        self,
        flag: &str,
        given: &Given,
        names: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Value<T> {
        self.read(flag, given, self.one_of(names), read)
    }

    /// The same, for the word that must follow a command.
    pub fn argument<T>(
        self,
        command: &str,
        text: &str,
        names: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        self.check(command, text, &self.one_of(names), read)
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        self,
        flag: &str,
        given: &Given,
        range: RangeInclusive<T>,
    ) -> Value<T> {
        let takes = tr!(
            self.0,
            "a whole number from {} to {}",
            "{} 到 {} 之间的整数",
            range.start(),
            range.end()
        );
        self.read(flag, given, takes, |text| {
            text.parse().ok().filter(|number| range.contains(number))
        })
    }

    pub fn seconds(self, flag: &str, given: &Given) -> Value<Duration> {
        self.read(
            flag,
            given,
            tr!(self.0, "{} to {} seconds", "{} 到 {} 秒", SECONDS.start(), SECONDS.end()),
            read_seconds,
        )
    }

    pub fn seed(self, given: &Given) -> Value<Seed> {
        Ok(self.number("--seed", given, 0..=u64::MAX)?.map(Seed))
    }

    /// The game itself says which sizes it has.
    pub fn size(self, given: &Given) -> Value<usize> {
        self.read("--size", given, tr!(self.0, "a number of rows", "行数"), |text| {
            text.parse().ok()
        })
    }

    pub fn game_number(self, given: &Given) -> Value<usize> {
        let takes = tr!(self.0, "a game's number, from 1", "对局的序号（从 1 开始）");
        self.read("--game", given, takes, |text| text.parse().ok().filter(|&number| number > 0))
    }

    pub fn level(self, given: &Given) -> Value<Level> {
        self.named("--level", given, "easy, classic, hard, expert", read_level)
    }

    pub fn style(self, given: &Given) -> Value<Style> {
        self.named("--style", given, "grid, compact, lines", Style::named)
    }

    pub fn board(self, given: &Given) -> Value<BoardKind> {
        self.named("--board", given, "17x17, 12x5", BoardKind::named)
    }

    pub fn draw_after(self, given: &Given) -> Value<u32> {
        self.number("--draw-after", given, 0..=u32::MAX)
    }

    fn read<T>(
        self,
        flag: &str,
        given: &Given,
        takes: String,
        read: impl Fn(&str) -> Option<T>,
    ) -> Value<T> {
        given.as_deref().map(|text| self.check(flag, text, &takes, read)).transpose()
    }

    fn check<T>(
        self,
        flag: &str,
        text: &str,
        takes: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        read(plain(text).trim()).ok_or_else(|| {
            Failure::Usage(tr!(
                self.0,
                "{flag} takes {takes}, not {}",
                "{flag} 的取值应为：{takes}，不能是 {}",
                quote(text)
            ))
        })
    }

    fn one_of(self, names: &str) -> String {
        tr!(self.0, "one of {names}", "{names} 之一")
    }
}
