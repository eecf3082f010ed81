//! A place in a text, for reading it one character at a time.

use super::characters::{normalise_char, to_half_width};

/// The text still to be read, and the line that it starts on. To look ahead, read from a copy.
///
/// Characters are compared in their normal form: lower case, and ASCII for full-width ones.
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

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// The text that has been read since the cursor was at `earlier`.
    pub fn since(&self, earlier: Cursor<'a>) -> &'a str {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// The next character in its normal form.
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(normalise_char)
    }

    /// The rest of this line, without moving past it.
    pub fn peek_line(&self) -> &'a str {
        let mut ahead = *self;
        ahead.rest_of_line()
    }

    /// The start of the next word, for a message.
    pub fn peek_word(&self) -> String {
        const LONGEST: usize = 20;
        self.rest.chars().take_while(|c| !c.is_whitespace()).take(LONGEST).collect()
    }

    /// Whether `word`, which is in lower case, comes next.
    pub fn starts_with(&self, word: &str) -> bool {
        let mut ahead = *self;
        ahead.eat(word)
    }

    /// Moves past the next character, and gives it as the file has it.
    pub fn take(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        if next == '\n' {
            self.line += 1;
        }
        Some(next)
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let start = *self;
        while self.peek().is_some_and(&is_wanted) {
            self.take();
        }
        self.since(start)
    }

    /// Moves past `word`, which is in lower case, if it comes next.
    pub fn eat(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        for c in word.chars() {
            if ahead.peek() != Some(c) {
                return false;
            }
            ahead.take();
        }
        *self = ahead;
        true
    }

    /// Moves past any blanks, and then past `word` if it comes next.
    pub fn eat_after_blanks(&mut self, word: &str) -> bool {
        self.skip_blanks();
        self.eat(word)
    }

    /// Moves past spaces and line ends, and the end-of-file marks of old systems.
    pub fn skip_blanks(&mut self) {
        self.take_while(|c| c.is_whitespace() || c == '\0' || c == '\u{1a}');
    }

    /// Moves past blanks, and past remarks that run from `#` to the end of a line.
    pub fn skip_blanks_and_remarks(&mut self) {
        while self.eat_after_blanks("#") {
            self.rest_of_line();
        }
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        self.take_while(|c| c != '\n')
    }

    /// Takes the next line that is neither blank nor a remark. Gives its number and its text.
    pub fn next_line(&mut self) -> Option<(usize, &'a str)> {
        self.skip_blanks_and_remarks();
        if self.is_at_end() {
            return None;
        }
        Some((self.line, self.rest_of_line().trim_end()))
    }

    pub fn letters(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_lowercase())
    }

    /// Reads a whole number. One too large to hold is read as the largest, which fits no board.
    pub fn number(&mut self) -> Option<usize> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            return None;
        }
        let mut number: usize = 0;
        for c in digits.chars() {
            let digit = to_half_width(c).to_digit(10)?;
            number = number.saturating_mul(10).saturating_add(digit as usize);
        }
        Some(number)
    }
}
