//! A place in a text, for reading it one character at a time.

use crate::basics::notation::{normalise, to_half_width};

/// The text still to be read, and the line that it starts on. To look ahead, read from a copy.
///
/// Characters are compared in lower case, and full-width ones as their ASCII twins.
/// Text that is handed back is as the file has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    rest: &'a str,
    pub line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor { rest: text, line: 1 }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// The text that has been read since the cursor was at `earlier`.
    pub fn since(&self, earlier: Cursor<'a>) -> &'a str {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// The next character in its plain form.
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(|c| to_half_width(c).to_ascii_lowercase())
    }

    /// Moves past the next character, and gives it as the file has it.
    pub fn take(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        self.line += usize::from(next == '\n');
        Some(next)
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = *self;
        while self.peek().is_some_and(&wanted) {
            self.take();
        }
        self.since(start)
    }

    /// Moves past `word`, which is in lower case, if it comes next.
    pub fn eat(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        let found = word.chars().all(|c| ahead.peek() == Some(c) && ahead.take().is_some());
        if found {
            *self = ahead;
        }
        found
    }

    /// Like [`Cursor::eat`], but first moves past any blanks.
    pub fn eat_next(&mut self, word: &str) -> bool {
        self.skip_blanks();
        self.eat(word)
    }

    /// Moves past spaces and line ends, and the end-of-file marks of old systems.
    pub fn skip_blanks(&mut self) {
        self.take_while(|c| c.is_whitespace() || matches!(c, '\0' | '\u{1a}'));
    }

    /// Moves past blanks, and past remarks that run from `#` to the end of a line.
    pub fn skip_blanks_and_remarks(&mut self) {
        while self.eat_next("#") {
            self.rest_of_line();
        }
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        self.take_while(|c| c != '\n')
    }

    /// The remaining lines with their numbers, trimmed, and less those that are blank or remarks.
    pub fn lines(mut self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        std::iter::from_fn(move || {
            self.skip_blanks_and_remarks();
            self.peek()?;
            Some((self.line, self.rest_of_line().trim_end()))
        })
    }

    pub fn letters(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_lowercase())
    }

    /// Reads a whole number. One too large to hold is read as the largest, which fits no board.
    pub fn number(&mut self) -> Option<usize> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        let value = digits.chars().filter_map(|c| to_half_width(c).to_digit(10));
        let add = |sum: usize, digit: u32| sum.saturating_mul(10).saturating_add(digit as usize);
        (!digits.is_empty()).then(|| value.fold(0, add))
    }

    /// The start of the next word, for a message.
    pub fn word(&self) -> String {
        const LONGEST: usize = 20;
        self.rest.chars().take_while(|c| !c.is_whitespace()).take(LONGEST).collect()
    }
}

/// What `c` stands for between `bracket` and its partner. Chinese comments are full of
/// full-width marks, so these count as ASCII only if the bracket is full-width as well.
pub(crate) fn within(bracket: char, c: char) -> char {
    if bracket.is_ascii() { c } else { to_half_width(c) }
}

/// A value in its plain form, with no blanks at all.
pub(crate) fn squeezed(value: &str) -> String {
    let mut value = normalise(value);
    value.retain(|c| !c.is_whitespace());
    value
}
