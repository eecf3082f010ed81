//! Reversi transcripts: `f5d6c3`, one game a line. PGN and GGF write their moves the same way.

use super::cursor::Cursor;
use super::errors::{BadRecord, Cause};
use super::record::Record;
use super::referee::{Deed, Referee, square_from_one};
use crate::basics::{Side, Square};
use crate::reversi::Reversi;

/// The ways to write a pass. `pass` stands before `pa`, which it starts with.
const PASSES: [&str; 4] = ["pass", "pa", "ps", "@@"];

/// Marks that stand between moves, or in move numbers and scores, and mean nothing.
const PUNCTUATION: &str = ".,;:-+/)*!?…。½";

/// Whether a transcript starts here: with a move, and then another soon after or nothing amiss.
pub(super) fn starts(cursor: Cursor) -> bool {
    const SOON: usize = 4;
    let is_move = |action: &Result<Deed, Cause>| matches!(action, Ok(Deed::Play(_)));
    let opening: Vec<_> = actions(cursor.rest()).take(1 + SOON).collect();
    let Some((first, next)) = opening.split_first() else { return false };
    is_move(first) && (next.iter().any(is_move) || next.iter().all(Result::is_ok))
}

/// Reads one line's game, with the lines that carry it on if it is wrapped.
///
/// A line joins the game above only on evidence: it, or a later line of the same game,
/// must be legal for longer as part of that game than as a game of its own.
/// Once a game is known to be wrapped, it keeps any line that fits both ways.
pub(super) fn read(cursor: &mut Cursor) -> Option<Result<Record, BadRecord>> {
    let mut game = new_game();
    if let Err(bad) = Line::next(cursor)?.play(&mut game) {
        return Some(Err(bad));
    }
    let (mut ahead, mut joined, mut wrapped) = (*cursor, game.clone(), false);
    while let Some(line) = Line::next(&mut ahead).filter(|_| !joined.is_over()) {
        let (as_part, alone) = (line.legal_length(joined.clone()), line.legal_length(new_game()));
        if as_part < alone || (as_part == 0 && !wrapped) {
            break;
        }
        wrapped |= as_part > alone;
        match line.play(&mut joined) {
            Ok(()) if wrapped => (*cursor, game) = (ahead, joined.clone()),
            Ok(()) => {}
            Err(bad) if wrapped => {
                *cursor = ahead;
                skip_to_next_game(cursor);
                return Some(Err(bad));
            }
            Err(_) => break,
        }
    }
    Some(Ok(Record::Reversi(game.history)))
}

/// Moves past the rest of a wrapped game, up to a line that opens with two legal moves.
fn skip_to_next_game(cursor: &mut Cursor) {
    let mut ahead = *cursor;
    while Line::next(&mut ahead).is_some_and(|line| line.legal_length(new_game()) < 2) {
        *cursor = ahead;
    }
}

/// Tournament Reversi: 8×8, and black starts.
pub(super) fn new_game() -> Referee<Reversi> {
    Referee::new(Reversi::new(Side::Black))
}

/// A line that holds more than numbers and punctuation.
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn next(cursor: &mut Cursor<'a>) -> Option<Line<'a>> {
        loop {
            cursor.skip_blanks();
            cursor.peek()?;
            let line = Line { number: cursor.line, text: cursor.rest_of_line() };
            if actions(line.text).next().is_some() {
                return Some(line);
            }
        }
    }

    fn play(&self, game: &mut Referee<Reversi>) -> Result<(), BadRecord> {
        actions(self.text).try_for_each(|action| game.take(self.number, None, action))
    }

    /// How many of the line's moves and passes `game` takes before it refuses one.
    fn legal_length(&self, mut game: Referee<Reversi>) -> usize {
        actions(self.text).map_while(|action| game.take(self.number, None, action).ok()).count()
    }
}

/// The moves and passes in `text`. Numbers that stand apart are move numbers or scores.
pub(super) fn actions(text: &str) -> impl Iterator<Item = Result<Deed, Cause>> {
    let mut cursor = Cursor::new(text);
    std::iter::from_fn(move || {
        skip_to_action(&mut cursor);
        cursor.peek()?;
        if PASSES.iter().any(|pass| cursor.eat(pass)) {
            return Some(Ok(Deed::Pass));
        }
        let start = cursor;
        Some(square(&mut cursor).map(Deed::Play).ok_or_else(|| Cause::NotAMove(start.word())))
    })
}

/// Reads `text` as exactly one move or pass.
pub(super) fn action(text: &str) -> Result<Deed, Cause> {
    let mut actions = actions(text);
    match (actions.next(), actions.next()) {
        (Some(Ok(action)), None) => Ok(action),
        _ => Err(Cause::NotAMove(text.to_owned())),
    }
}

fn skip_to_action(cursor: &mut Cursor) {
    loop {
        cursor.skip_blanks_and_remarks();
        let mut ahead = *cursor;
        let lone_number = ahead.number().is_some() && column(ahead).is_none();
        if lone_number {
            *cursor = ahead;
        } else if cursor.take_while(|c| PUNCTUATION.contains(c)).is_empty() {
            return;
        }
    }
}

/// Reads `f5` or `5f`. Even if it is neither, the cursor moves on.
fn square(cursor: &mut Cursor) -> Option<Square> {
    let row_first = cursor.number();
    let column = column(*cursor);
    cursor.take();
    let row = row_first.or_else(|| {
        cursor.take_while(|c| c == ' ');
        cursor.number()
    });
    square_from_one(row?, column?)
}

/// The column, counted from 1, that the next character names.
fn column(cursor: Cursor) -> Option<usize> {
    cursor.peek().filter(char::is_ascii_lowercase).map(|c| usize::from(c as u8 - b'a') + 1)
}

/// A square as Reversi programs write it: `F5`.
pub(super) fn write_square(square: Square) -> String {
    format!("{}{}", Square::letter(square.column).to_ascii_uppercase(), square.row + 1)
}
