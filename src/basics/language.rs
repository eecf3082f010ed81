//! English and Chinese. Each message stands once, in a [`tr!`] that needs both.

use std::fmt::Display;

use super::square::{Direction, Numbering, Square};
use crate::system::text::escape;

/// The language of all output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// The language of a name such as `zh`, `zh-CN` or `zh_CN.UTF-8`.
    pub fn named(name: &str) -> Option<Language> {
        match name.split(['_', '-', '.']).next()?.to_lowercase().as_str() {
            "en" => Some(Language::English),
            "zh" => Some(Language::Chinese),
            _ => None,
        }
    }
}

/// How things are put into words: in which language, and with squares numbered how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Locale {
    pub language: Language,
    pub numbering: Numbering,
}

/// Formats one message in a locale's language: `tr!(locale, "{n} moves", "{n} 步")`.
macro_rules! tr {
    ($locale:expr, $english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        match $locale.language {
            $crate::basics::Language::English => format!($english $(, $argument)*),
            $crate::basics::Language::Chinese => format!($chinese $(, $argument)*),
        }
    };
}
pub(crate) use tr;

/// A message that is put into words later.
pub(crate) type Phrase = fn(Locale) -> String;

/// Makes a [`Phrase`]: `phrase!("show the board", "显示棋盘")`.
macro_rules! phrase {
    ($english:literal, $chinese:literal $(,)?) => {
        |locale: $crate::basics::Locale| $crate::basics::tr!(locale, $english, $chinese)
    };
}
pub(crate) use phrase;

/// A value that can be put into words in either language, as `Display` does for one.
/// An error's words name its cause, and start in lower case.
pub(crate) trait Say {
    fn say(&self, locale: Locale) -> String;
}

/// Implements [`Say`] from a table. Each case of the type has its English, its Chinese and the
/// values that fill them in, as for [`tr!`]; or else a block that gives the words.
///
/// ```text
/// words! { Outcome, locale,
///     Outcome::Win(side) => ("{} wins", "{}获胜", side.say(locale)),
///     Outcome::Draw => ("draw", "和棋"),
/// }
/// ```
macro_rules! words {
    ($type:ty, $locale:ident, $($case:pat => $words:tt,)+) => {
        impl $crate::basics::Say for $type {
            fn say(&self, $locale: $crate::basics::Locale) -> String {
                match self.clone() {
                    $($case => words!(@one $locale, $words),)+
                }
            }
        }
    };
    (@one $locale:ident, ($($texts:tt)+)) => { $crate::basics::tr!($locale, $($texts)+) };
    (@one $locale:ident, { $words:expr }) => { $words };
}
pub(crate) use words;

/// Makes errors usable as [`std::error::Error`]s, which display their English words.
macro_rules! errors_in_english {
    ($($error:ty),+) => {$(
        impl std::fmt::Display for $error {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(&$crate::basics::Say::say(self, Default::default()))
            }
        }

        impl std::error::Error for $error {}
    )+};
}
pub(crate) use errors_in_english;

impl Say for Square {
    fn say(&self, locale: Locale) -> String {
        if *self == Square::PASS {
            return tr!(locale, "pass", "停着");
        }
        locale.numbering.write(*self)
    }
}

// A direction is called after the line that it runs along.
words! { Direction, locale,
    Direction { down: 0, .. } => ("row", "横向"),
    Direction { right: 0, .. } => ("column", "纵向"),
    Direction { down: 1, right: 1 } | Direction { down: -1, right: -1 } => ("diagonal \\", "斜向 \\"),
    _ => ("diagonal /", "斜向 /"),
}

impl<T: Say> Say for [T] {
    fn say(&self, locale: Locale) -> String {
        self.iter().map(|item| item.say(locale)).collect::<Vec<_>>().join(" ")
    }
}

impl Locale {
    /// Text from outside, escaped, cut short and in quotation marks, for use in a message.
    pub fn quote(self, text: &str) -> String {
        const LONGEST: usize = 60;
        match text.char_indices().nth(LONGEST) {
            Some((end, _)) => tr!(self, "\"{}...\"", "“{}……”", escape(&text[..end])),
            None => tr!(self, "\"{}\"", "“{}”", escape(text)),
        }
    }
}

/// A fault, with the line of a file or script that has it.
pub(crate) fn on_line(line: impl Display, cause: &str, locale: Locale) -> String {
    tr!(locale, "line {line}: {cause}", "第 {line} 行：{cause}")
}

pub(crate) fn did_you_mean(name: &str, locale: Locale) -> String {
    tr!(locale, "did you mean {name}?", "是不是想输入“{name}”？")
}

/// Names with commas between them.
pub(crate) fn list_of(items: &[impl Say], locale: Locale) -> String {
    items.iter().map(|item| item.say(locale)).collect::<Vec<_>>().join(&tr!(locale, ", ", "、"))
}
