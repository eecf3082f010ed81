//! Squares and names as people type them.

use std::str::FromStr;

use super::language::{Language, Locale, Say, errors_in_english, words};
use super::reading::characters::normalise;
use super::reading::cursor::Cursor;
use super::reading::tokens::{MoveToken, next_token};
use super::square::{Numbering, Square};

/// Why some text is not a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadSquare {
    /// The text does not have the form of a square.
    Unreadable,
    /// The text holds a 0, and numbers start at 1.
    Zero,
    /// The text holds a number that is negative or too large for any board.
    OutOfRange,
}

words! { BadSquare, locale,
    BadSquare::Unreadable => ("not a square", "不是坐标"),
    BadSquare::Zero => ("numbers start at 1, not 0", "编号从 1 开始，没有 0"),
    BadSquare::OutOfRange => ("off the board", "超出棋盘"),
}

errors_in_english!(BadSquare);

impl FromStr for Square {
    type Err = BadSquare;

    /// Reads a square in any form that the prompt takes: `3e`, `e3`, `3 5`, `(3, 5)`.
    fn from_str(text: &str) -> Result<Square, BadSquare> {
        Numbering::FromOne.read(text)
    }
}

impl Numbering {
    /// Reads one square: `3e`, `e3`, `3 e`, `3,e`, or row and column as in `3 5` and `(3, 5)`.
    pub fn read(self, text: &str) -> Result<Square, BadSquare> {
        let text = normalise(text);
        let text = without_brackets(text.trim());
        if text.starts_with(',') || text.ends_with(',') || text.matches(',').count() > 1 {
            return Err(BadSquare::Unreadable);
        }
        self.square(&coordinates(text)?)
    }

    /// Reads squares that stand apart, as in `3e 3f`, or are run together, as in `f5d6`.
    /// Two numbers could pair up wrongly, so they are taken only as [`Numbering::write`] gives them.
    pub fn read_many(self, text: &str) -> Result<Vec<Square>, BadSquare> {
        let text = normalise(text);
        let mut squares = Vec::new();
        if self == Numbering::FromZero && text.split_whitespace().all(|word| word.contains(',')) {
            for word in text.split_whitespace() {
                squares.push(self.read(word)?);
            }
            return Ok(squares);
        }
        for pair in coordinates(&text)?.chunks(2) {
            if let [MoveToken::Number(_), MoveToken::Number(_)] = pair {
                return Err(BadSquare::Unreadable);
            }
            squares.push(self.square(pair)?);
        }
        Ok(squares)
    }

    /// Reads a few squares in any form, pairs of numbers included: `(12, 7) (11, 7)`.
    pub fn read_all(self, text: &str) -> Result<Vec<Square>, BadSquare> {
        let text = normalise(text);
        if text.matches('(').count() != text.matches(')').count() {
            return Err(BadSquare::Unreadable);
        }
        let mut squares = Vec::new();
        for pair in coordinates(&text.replace(['(', ')'], " "))?.chunks(2) {
            squares.push(self.square(pair)?);
        }
        Ok(squares)
    }

    /// The square that two coordinates name.
    fn square(self, coordinates: &[MoveToken]) -> Result<Square, BadSquare> {
        match *coordinates {
            [MoveToken::Number(row), MoveToken::Letter(column)]
            | [MoveToken::Letter(column), MoveToken::Number(row)] => {
                Ok(Square::new(self.row_index(row)?, column))
            }
            [MoveToken::Number(row), MoveToken::Number(column)] => {
                Ok(Square::new(self.row_index(row)?, self.index(column)?))
            }
            _ => Err(BadSquare::Unreadable),
        }
    }

    /// The row that has this number, counted from 0 at the top.
    fn row_index(self, number: usize) -> Result<u8, BadSquare> {
        let index = self.index(number)?;
        match self {
            Numbering::ClubFromBottom(rows) if index >= rows => Err(BadSquare::OutOfRange),
            Numbering::ClubFromBottom(rows) => Ok(rows - 1 - index),
            _ => Ok(index),
        }
    }

    /// A typed number, counted from 0. No board has more columns than there are letters.
    fn index(self, number: usize) -> Result<u8, BadSquare> {
        let first = if self == Numbering::FromZero { 0 } else { 1 };
        if number < first {
            Err(BadSquare::Zero)
        } else if number - first >= 26 {
            Err(BadSquare::OutOfRange)
        } else {
            Ok((number - first) as u8)
        }
    }
}

/// What is inside `(3, 5)` or `[3, 5]`; any other text as it is.
fn without_brackets(text: &str) -> &str {
    for (open, close) in [('(', ')'), ('[', ']')] {
        if text.starts_with(open) && text.ends_with(close) {
            return text[1..text.len() - 1].trim();
        }
    }
    text
}

/// The numbers and single letters of a text. Only spaces and commas may stand between them.
fn coordinates(text: &str) -> Result<Vec<MoveToken>, BadSquare> {
    let is_separator = |token| matches!(token, MoveToken::Space | MoveToken::Punctuation(','));
    let mut coordinates = Vec::new();
    let mut cursor = Cursor::new(text);
    let mut previous = MoveToken::Space;
    while let Some(token) = next_token(&mut cursor) {
        match token {
            MoveToken::Number(_) => coordinates.push(token),
            // Two letters in a row are a word.
            MoveToken::Letter(_) if !matches!(previous, MoveToken::Letter(_)) => {
                coordinates.push(token)
            }
            MoveToken::Punctuation('-') if is_separator(previous) => {
                // A negative number is off every board, as the largest number is.
                cursor.number().ok_or(BadSquare::Unreadable)?;
                coordinates.push(MoveToken::Number(usize::MAX));
            }
            _ if is_separator(token) => {}
            _ => return Err(BadSquare::Unreadable),
        }
        previous = token;
    }
    Ok(coordinates)
}

/// The one of `all` whose English or Chinese name is `word`.
pub(crate) fn read_name<T: Say>(word: &str, all: impl IntoIterator<Item = T>) -> Option<T> {
    let word = normalise(word);
    let english = Locale { language: Language::English, ..Locale::default() };
    let chinese = Locale { language: Language::Chinese, ..Locale::default() };
    all.into_iter().find(|item| item.say(english) == word || item.say(chinese) == word)
}
