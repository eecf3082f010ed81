//! Squares as people type them.

use std::str::FromStr;

use crate::Square;

/// Where the numbers of rows and columns start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// Rows from 1 and columns from `a`: `3c`.
    #[default]
    FromOne,
    /// Both from 0, as in the Gomoku coursework: `2,2`.
    FromZero,
}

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
    /// How `square` is written.
    pub fn write(self, square: Square) -> String {
        match self {
            Numbering::FromOne => square.to_string(),
            Numbering::FromZero => format!("{},{}", square.row, square.column),
        }
    }

    /// Reads one square: `3e`, `e3`, `3 e`, `3,e`, or row and column as in `3 5` and `(3, 5)`.
    pub fn read(self, text: &str) -> Result<Square, BadSquare> {
        let text = plain(text);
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
        let text = plain(text);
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
        let text = plain(text);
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
            | (Part::Letter(column), Part::Number(row)) => {
                Ok(Square::new(self.index(row)?, column))
            }
            (Part::Number(row), Part::Number(column)) => {
                Ok(Square::new(self.index(row)?, self.index(column)?))
            }
            (Part::Letter(_), Part::Letter(_)) => Err(BadSquare::Unreadable),
        }
    }

    fn index(self, number: i64) -> Result<u8, BadSquare> {
        let index = match self {
            Numbering::FromOne if number == 0 => return Err(BadSquare::Zero),
            Numbering::FromOne => number.saturating_sub(1),
            Numbering::FromZero => number,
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
pub(crate) fn plain(text: &str) -> String {
    text.chars().map(|c| narrow(c).to_ascii_lowercase()).collect()
}

/// The ASCII twin of a full-width character or a blank; any other character as it is.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '\t' | '\u{a0}' | '\u{3000}' => ' ',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const THREE_E: Square = Square::new(2, 4);

    #[test]
    fn every_form_gives_the_same_square() {
        let forms = ["3e", "e3", "3 e", "E3", "3,e", "3 5", "3,5", "(3, 5)", " 3\t5 ", "３Ｅ"];
        for form in forms.into_iter().chain(["（３，５）", "3\u{3000}5", "3、5", "【3，5】"])
        {
            assert_eq!(form.parse(), Ok(THREE_E), "{form}");
        }
    }

    #[test]
    fn anything_left_over_rejects_the_whole_text() {
        for text in
            ["", "3", "e", "35", "3e4", "3e 3f", "3ee", "3e!", "3,,5", "3,5,", "(3,5", "3.5"]
        {
            assert_eq!(text.parse::<Square>(), Err(BadSquare::Unreadable), "{text}");
        }
    }

    #[test]
    fn huge_and_negative_numbers_do_not_wrap_onto_the_board() {
        for text in ["259e", "4294967299 5", "3 99999999999999999999999", "-1 3", "3,-5"] {
            assert_eq!(text.parse::<Square>(), Err(BadSquare::OutOfRange), "{text}");
        }
    }

    #[test]
    fn zero_is_a_number_only_when_counting_from_it() {
        assert_eq!(Numbering::FromOne.read("0 2"), Err(BadSquare::Zero));
        assert_eq!(Numbering::FromZero.read("0 2"), Ok(Square::new(0, 2)));
        assert_eq!(Numbering::FromZero.write(THREE_E), "2,4");
    }

    #[test]
    fn lists_are_read_apart_or_run_together_in_one_order() {
        let both = Ok(vec![THREE_E, Square::new(9, 5)]);
        for text in ["3e 10f", "e3f10", "3e10f", "3e, f10"] {
            assert_eq!(Numbering::FromOne.read_many(text), both, "{text}");
        }
        assert_eq!(Numbering::FromZero.read_many("2,4 9,5"), both);
        for text in ["3ef10", "3 5", "3,5", "3e 4"] {
            assert_eq!(Numbering::FromOne.read_many(text), Err(BadSquare::Unreadable), "{text}");
        }
    }
}
