//! Moves and passes, run together or among numbers and punctuation: `f5d6`, `1. 5f-6d 2. pass`.

use super::cursor::Cursor;
use super::tokens::{MoveToken, letter_follows, next_token};
use crate::basics::square::Square;

/// The ways to write a pass. Each stands before any shorter one that it starts with.
const PASSES: [&str; 6] = ["pass", "pa", "ps", "@@@@", "@@", "停着"];

/// No board has more rows or columns, since the columns are named by letters.
const LARGEST_SIZE: usize = 26;

/// An entry in a list of moves. A square's row is its written number less 1, whichever way the
/// rows run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveOrPass {
    Play(Square),
    Pass,
}

/// Text that stands where a move should.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NotAMove(pub String);

/// Reads the entries of a list one at a time, so that a caller can stop early in a long text.
pub(crate) struct MoveReader<'a> {
    cursor: Cursor<'a>,
    /// The text of the entry that was read last.
    pub last_text: &'a str,
}

/// The moves and passes in `text`. Numbers that stand apart are move numbers or scores.
pub(crate) fn read_moves(text: &str) -> MoveReader<'_> {
    MoveReader { cursor: Cursor::new(text), last_text: "" }
}

impl Iterator for MoveReader<'_> {
    type Item = Result<MoveOrPass, NotAMove>;

    fn next(&mut self) -> Option<Result<MoveOrPass, NotAMove>> {
        skip_to_move(&mut self.cursor);
        if self.cursor.is_at_end() {
            return None;
        }
        let start = self.cursor;
        let entry = take_move(&mut self.cursor);
        self.last_text = self.cursor.since(start);
        Some(entry.ok_or_else(|| NotAMove(start.peek_word())))
    }
}

/// Reads `text` as exactly one move or pass.
pub(crate) fn read_one_move(text: &str) -> Result<MoveOrPass, NotAMove> {
    let mut entries = read_moves(text);
    match (entries.next(), entries.next()) {
        (Some(Ok(entry)), None) => Ok(entry),
        _ => Err(NotAMove(text.to_owned())),
    }
}

/// Whether a move or a pass comes first, after any numbers and punctuation.
pub(crate) fn starts_with_move(text: &str) -> bool {
    matches!(read_moves(text).next(), Some(Ok(_)))
}

/// How many moves and passes a text has, or `None` if it has any other word.
pub(crate) fn count_if_only_moves(text: &str) -> Option<usize> {
    let mut count = 0;
    for entry in read_moves(text) {
        if entry.is_err() {
            return None;
        }
        count += 1;
    }
    Some(count)
}

/// Moves past blanks, remarks, punctuation, and numbers that are no part of a square.
pub(super) fn skip_to_move(cursor: &mut Cursor) {
    loop {
        cursor.skip_blanks_and_remarks();
        let mut ahead = *cursor;
        let is_skipped = match next_token(&mut ahead) {
            Some(MoveToken::Punctuation(_)) => true,
            Some(MoveToken::Number(_)) => !letter_follows(ahead) || eat_hour(&mut ahead),
            _ => false,
        };
        if !is_skipped {
            return;
        }
        *cursor = ahead;
    }
}

/// Moves past the `T10` of a date such as `2020-01-01T10:00`, where `01T` looks like a square.
fn eat_hour(cursor: &mut Cursor) -> bool {
    if !cursor.eat("t") {
        return false;
    }
    let digits = cursor.take_while(|c| c.is_ascii_digit());
    digits.len() == 2 && !letter_follows(*cursor)
}

/// Reads a pass, `5f`, `f5` or `f 5`. Even if the text is none of these, the cursor moves on.
pub(super) fn take_move(cursor: &mut Cursor) -> Option<MoveOrPass> {
    let may_be_pass = matches!(cursor.peek(), Some('p' | '@' | '停'));
    if may_be_pass && PASSES.iter().any(|pass| cursor.eat(pass)) {
        return Some(MoveOrPass::Pass);
    }
    let first = next_token(cursor)?;
    let (row, letter) = if let MoveToken::Number(row) = first {
        (row, next_token(cursor)?)
    } else {
        cursor.take_while(|c| c == ' ');
        (cursor.number()?, first)
    };
    let MoveToken::Letter(column) = letter else { return None };
    let square = square_from_one(row, usize::from(column) + 1)?;
    Some(MoveOrPass::Play(square))
}

/// The square at a row and column counted from 1, if any board has it.
pub(crate) fn square_from_one(row: usize, column: usize) -> Option<Square> {
    let numbers = 1..=LARGEST_SIZE;
    if numbers.contains(&row) && numbers.contains(&column) {
        Some(Square::new(row as u8 - 1, column as u8 - 1))
    } else {
        None
    }
}
