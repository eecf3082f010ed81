//! Squares as people type them.

use std::str::FromStr;

use super::language::{Language, Locale, Say, errors_in_english, words};
use super::square::{Numbering, Square};

/// Why some text is not a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadSquare {
    /// It does not have the form of a square.
    Unreadable,
    /// It holds a 0, and numbers start at 1.
    Zero,
    /// It holds a number that is negative or too large for any board.
    OutOfRange,
}

/// Half of a square.
#[derive(Clone, Copy)]
enum Part {
    Number(i64),
    Letter(u8),
}

impl Numbering {
    /// Reads one square: `3e`, `e3`, `3 e`, `3,e`, or row and column as in `3 5` and `(3, 5)`.
    pub fn read(self, text: &str) -> Result<Square, BadSquare> {
        let text = normalise(text);
        let text = text.trim();
        let bracketed = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        let inside =
            [('(', ')'), ('[', ']')].into_iter().find_map(bracketed).unwrap_or(text).trim();
        if inside.starts_with(',') || inside.ends_with(',') || inside.matches(',').count() > 1 {
            return Err(BadSquare::Unreadable);
        }
        match parts(inside)?[..] {
            [first, second] => self.square(first, second),
            _ => Err(BadSquare::Unreadable),
        }
    }

    /// Reads squares that stand apart, as in `3e 3f`, or are run together, as in `f5d6`.
    /// Two numbers could pair up wrongly, so they are taken only as [`Numbering::write`] gives them.
    pub fn read_many(self, text: &str) -> Result<Vec<Square>, BadSquare> {
        let text = normalise(text);
        if self == Numbering::FromZero && text.split_whitespace().all(|word| word.contains(',')) {
            return text.split_whitespace().map(|word| self.read(word)).collect();
        }
        let square = |pair: &[Part]| match *pair {
            [Part::Number(_), Part::Number(_)] => Err(BadSquare::Unreadable),
            [first, second] => self.square(first, second),
            _ => Err(BadSquare::Unreadable),
        };
        parts(&text)?.chunks(2).map(square).collect()
    }

    /// Reads a few squares in any form, pairs of numbers included: `(12, 7) (11, 7)`.
    pub fn read_all(self, text: &str) -> Result<Vec<Square>, BadSquare> {
        let text = normalise(text);
        if text.matches('(').count() != text.matches(')').count() {
            return Err(BadSquare::Unreadable);
        }
        let parts = parts(&text.replace(['(', ')'], " "))?;
        let square = |pair: &[Part]| match *pair {
            [first, second] => self.square(first, second),
            _ => Err(BadSquare::Unreadable),
        };
        parts.chunks(2).map(square).collect()
    }

    fn square(self, first: Part, second: Part) -> Result<Square, BadSquare> {
        match (first, second) {
            (Part::Number(row), Part::Letter(column))
            | (Part::Letter(column), Part::Number(row)) => Ok(Square::new(self.row(row)?, column)),
            (Part::Number(row), Part::Number(column)) => {
                Ok(Square::new(self.row(row)?, self.index(column)?))
            }
            (Part::Letter(_), Part::Letter(_)) => Err(BadSquare::Unreadable),
        }
    }

    fn row(self, number: i64) -> Result<u8, BadSquare> {
        let index = self.index(number)?;
        match self {
            Numbering::ClubFromBottom(rows) => {
                rows.checked_sub(index + 1).ok_or(BadSquare::OutOfRange)
            }
            _ => Ok(index),
        }
    }

    fn index(self, number: i64) -> Result<u8, BadSquare> {
        let index = match self {
            Numbering::FromZero => number,
            _ if number == 0 => return Err(BadSquare::Zero),
            _ => number.saturating_sub(1),
        };
        u8::try_from(index).ok().filter(|&index| index < 26).ok_or(BadSquare::OutOfRange)
    }
}

impl FromStr for Square {
    type Err = BadSquare;

    /// Reads a square in any form that the prompt takes: `3e`, `e3`, `3 5`, `(3, 5)`.
    fn from_str(text: &str) -> Result<Square, BadSquare> {
        Numbering::FromOne.read(text)
    }
}

/// Splits plain text into numbers and single letters, dropping spaces and commas.
fn parts(text: &str) -> Result<Vec<Part>, BadSquare> {
    let mut parts = Vec::new();
    for mut word in text.split([' ', ',']) {
        let mut at_start = true;
        while let Some(first) = word.chars().next() {
            let sign = usize::from(at_start && first == '-');
            let digits = word[sign..].bytes().take_while(u8::is_ascii_digit).count();
            if digits > 0 {
                let (number, rest) = word.split_at(sign + digits);
                parts.push(Part::Number(number.parse().unwrap_or(i64::MAX)));
                word = rest;
            } else if word.bytes().take_while(u8::is_ascii_lowercase).count() == 1 {
                parts.push(Part::Letter(first as u8 - b'a'));
                word = &word[1..];
            } else {
                return Err(BadSquare::Unreadable);
            }
            at_start = false;
        }
    }
    Ok(parts)
}

/// Text in lower case, with what a Chinese input method types changed to its ASCII twin.
pub(crate) fn normalise(text: &str) -> String {
    text.chars().map(|c| to_half_width(c).to_ascii_lowercase()).collect()
}

/// The ASCII twin of a full-width character or a blank; any other character as it is.
pub(crate) fn to_half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '\t' | '\u{a0}' | '\u{3000}' => ' ',
        _ => c,
    }
}

words! { BadSquare, locale,
    BadSquare::Unreadable => ("not a square", "不是坐标"),
    BadSquare::Zero => ("numbers start at 1, not 0", "编号从 1 开始，没有 0"),
    BadSquare::OutOfRange => ("off the board", "超出棋盘"),
}

errors_in_english!(BadSquare);

/// The one of `all` whose English or Chinese name is `word`.
pub(crate) fn read_name<T: Say>(word: &str, all: impl IntoIterator<Item = T>) -> Option<T> {
    let locales = [Language::English, Language::Chinese]
        .map(|language| Locale { language, ..Locale::default() });
    let word = normalise(word);
    all.into_iter().find(|item| locales.iter().any(|&locale| item.say(locale) == word))
}
