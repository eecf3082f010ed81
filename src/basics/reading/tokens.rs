//! The tokenizer for squares and lists of moves, whether they are typed, saved or in a record.

use super::cursor::Cursor;

/// Marks that may stand between moves, or in move numbers and scores.
const PUNCTUATION: &str = ".,;:-+/)*!?|>\"'…。½–—→";

/// The smallest piece of a move's text. `12. f5` is a number, punctuation, a space, a letter and
/// another number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveToken {
    Number(usize),
    /// A letter, as the column that it names: `a` is 0.
    Letter(u8),
    Space,
    Punctuation(char),
    /// Any other character, which no square has.
    Other,
}

/// Reads the token at the cursor, or gives `None` at the end of the text.
pub(crate) fn next_token(cursor: &mut Cursor) -> Option<MoveToken> {
    if let Some(number) = cursor.number() {
        return Some(MoveToken::Number(number));
    }
    let token = match cursor.peek()? {
        letter @ 'a'..='z' => MoveToken::Letter(letter as u8 - b'a'),
        ' ' => MoveToken::Space,
        mark if PUNCTUATION.contains(mark) => MoveToken::Punctuation(mark),
        _ => MoveToken::Other,
    };
    cursor.take();
    Some(token)
}

/// Whether the next token is a letter.
pub(crate) fn letter_follows(mut cursor: Cursor) -> bool {
    matches!(next_token(&mut cursor), Some(MoveToken::Letter(_)))
}
