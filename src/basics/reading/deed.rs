//! Moves and passes, run together or among numbers and punctuation: `f5d6`, `1. 5f-6d 2. pass`.

use super::cursor::Cursor;
use crate::basics::square::Square;

/// The ways to write a pass. Each stands before any other that it starts with.
const PASSES: [&str; 6] = ["pass", "pa", "ps", "@@@@", "@@", "停着"];

/// Marks that stand between moves, or in move numbers and scores, and mean nothing.
const PUNCTUATION: &str = ".,;:-+/)*!?|>\"'…。½–—→";

/// What a player did. A square's row is its written number less 1, whichever way rows run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveOrPass {
    Play(Square),
    Pass,
}

/// Text that stands where a move should.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NotAMove(pub String);

/// The moves and passes in `text`. Numbers that stand apart are move numbers or scores.
pub(crate) fn read_moves(text: &str) -> impl Iterator<Item = Result<MoveOrPass, NotAMove>> {
    let mut cursor = Cursor::new(text);
    std::iter::from_fn(move || {
        skip_to_deed(&mut cursor);
        cursor.peek()?;
        let start = cursor;
        Some(deed(&mut cursor).ok_or_else(|| NotAMove(start.word())))
    })
}

/// Reads `text` as exactly one move or pass.
pub(crate) fn read_one_move(text: &str) -> Result<MoveOrPass, NotAMove> {
    let mut deeds = read_moves(text);
    match (deeds.next(), deeds.next()) {
        (Some(Ok(deed)), None) => Ok(deed),
        _ => Err(NotAMove(text.to_owned())),
    }
}

pub(super) fn skip_to_deed(cursor: &mut Cursor) {
    while !cursor.peek().is_some_and(|c| c.is_ascii_lowercase()) {
        cursor.skip_blanks_and_remarks();
        let mut ahead = *cursor;
        let lone_number =
            ahead.number().is_some() && (column(ahead).is_none() || eat_hour(&mut ahead));
        if lone_number {
            *cursor = ahead;
        } else if cursor.take_while(|c| !c.is_alphabetic() && PUNCTUATION.contains(c)).is_empty() {
            return;
        }
    }
}

/// Moves past the `T10` of a date such as `2020-01-01T10:00`.
fn eat_hour(cursor: &mut Cursor) -> bool {
    cursor.eat("t")
        && cursor.take_while(|c| c.is_ascii_digit()).len() == 2
        && column(*cursor).is_none()
}

/// Reads a pass, `f5` or `5f`. Even if it is none of these, the cursor moves on.
pub(super) fn deed(cursor: &mut Cursor) -> Option<MoveOrPass> {
    if matches!(cursor.peek(), Some('p' | '@' | '停')) && PASSES.iter().any(|pass| cursor.eat(pass))
    {
        return Some(MoveOrPass::Pass);
    }
    let row_first = cursor.number();
    let column = column(*cursor);
    cursor.take();
    let row = row_first.or_else(|| {
        cursor.take_while(|c| c == ' ');
        cursor.number()
    });
    square_from_one(row?, column?).map(MoveOrPass::Play)
}

/// The column, counted from 1, that the next character names.
fn column(cursor: Cursor) -> Option<usize> {
    cursor.peek().filter(char::is_ascii_lowercase).map(|c| usize::from(c as u8 - b'a') + 1)
}

/// The square at a row and column counted from 1, if any board has it.
pub(crate) fn square_from_one(row: usize, column: usize) -> Option<Square> {
    let index = |number: usize| u8::try_from(number).ok().filter(|n| (1..=26).contains(n));
    Some(Square::new(index(row)? - 1, index(column)? - 1))
}
