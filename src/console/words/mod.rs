//! English and Chinese. Each message stands once, in a [`tr!`] that needs both.

mod basics;
mod engines;
pub(super) mod help;
pub(crate) mod junqi;
mod network;
mod records;
pub(super) mod rules;
mod settings;

use unicode_width::UnicodeWidthStr;

pub(crate) use basics::{did_you_mean, game_over, not_your_turn, off_board, on_line};
pub(crate) use settings::{cannot_read, cannot_write, no_such_level};

use crate::Square;
use crate::notation::Numbering;

/// The language of all output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lang {
    #[default]
    English,
    Chinese,
}

impl Lang {
    /// The language of a name such as `zh`, `zh-CN` or `zh_CN.UTF-8`.
    pub fn named(name: &str) -> Option<Lang> {
        match name.split(['_', '-', '.']).next()?.to_lowercase().as_str() {
            "en" => Some(Lang::English),
            "zh" => Some(Lang::Chinese),
            _ => None,
        }
    }
}

/// How things are put into words: in which language, and with squares numbered how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Voice {
    pub lang: Lang,
    pub numbering: Numbering,
}

/// Formats one message in a voice's language: `tr!(voice, "{n} moves", "{n} 步")`.
macro_rules! tr {
    ($voice:expr, $english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        match $voice.lang {
            $crate::console::words::Lang::English => format!($english $(, $argument)*),
            $crate::console::words::Lang::Chinese => format!($chinese $(, $argument)*),
        }
    };
}
pub(crate) use tr;

/// A value that can be put into words. An error's words name its cause, and start in lower case.
pub(crate) trait Say {
    fn say(&self, voice: Voice) -> String;
}

/// Makes errors usable as [`std::error::Error`]s, which display their English words.
macro_rules! errors_in_english {
    ($($error:ty),+) => {$(
        impl std::fmt::Display for $error {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(&$crate::console::words::Say::say(self, Default::default()))
            }
        }

        impl std::error::Error for $error {}
    )+};
}
pub(crate) use errors_in_english;

impl Say for Square {
    fn say(&self, voice: Voice) -> String {
        voice.numbering.write(*self)
    }
}

impl<T: Say> Say for [T] {
    fn say(&self, voice: Voice) -> String {
        self.iter().map(|item| item.say(voice)).collect::<Vec<_>>().join(" ")
    }
}

/// Text from outside, made safe to print: characters that steer a terminal are shown escaped.
pub(crate) fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Text from outside, escaped, cut short and in quotation marks, for use in a message.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", escape(&text[..end])),
        None => format!("\"{}\"", escape(text)),
    }
}

/// A file's name, safe to print.
pub(crate) fn file_name(path: &std::path::Path) -> String {
    escape(&path.to_string_lossy())
}

/// `text` with spaces added to fill `width` columns. A Chinese character takes two.
pub(crate) fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// `text` with its first letter in upper case, to start a sentence.
pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
