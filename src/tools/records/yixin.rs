//! Yixin's `.sav`: a line each for the rows, the columns and the number of moves, and then a line
//! for each move, with its row and column from 0.

use super::errors::Cause;
use super::record::Assumed;
use super::referee::{ParseResult, RecordReferee};
use crate::basics::normalise;
use crate::basics::reading::{Cursor, MoveOrPass, square_from_one};
use crate::gomoku::Gomoku;

/// The game, if the text has this format's form.
pub(super) fn read(text: &str, assumed: &Assumed) -> Option<ParseResult> {
    let mut cursor = Cursor::new(text);
    let (first_line, rows) = cursor.next_line()?;
    let rows = number(rows)?;
    let columns = number(cursor.next_line()?.1)?;
    let stated = number(cursor.next_line()?.1)?;
    let mut ahead = cursor;
    let has_moves_or_none = match ahead.next_line() {
        Some((_, first_move)) => read_move(first_move).is_ok(),
        None => stated == 0 && rows == columns,
    };
    let start = Gomoku::new(rows).ok()?;
    if !has_moves_or_none || !Gomoku::SIZES.contains(&columns) {
        return None;
    } else if rows != columns {
        return Some(Err(Cause::NotSquare(columns, rows).at(first_line)));
    }
    let mut referee = RecordReferee::for_gomoku(start, None, assumed);
    let mut found = 0;
    while let Some((line, text)) = cursor.next_line() {
        if let Err(bad) = referee.take_move(line, None, read_move(text)) {
            return Some(Err(bad));
        }
        found += 1;
    }
    if found != stated {
        return Some(Err(Cause::MoveCount { stated, found }.at(first_line)));
    }
    Some(Ok(referee.finish(first_line)))
}

/// The number that is all of a text.
fn number(text: &str) -> Option<usize> {
    let mut cursor = Cursor::new(text);
    let number = cursor.number()?;
    if cursor.is_at_end() { Some(number) } else { None }
}

fn read_move(line: &str) -> Result<MoveOrPass, Cause> {
    let text = normalise(line);
    let numbers: Vec<Option<usize>> = text.split_whitespace().take(3).map(number).collect();
    let [Some(row), Some(column)] = numbers[..] else {
        return Err(Cause::NotAMove(line.to_owned()));
    };
    let square = square_from_one(row.saturating_add(1), column.saturating_add(1));
    square.map(MoveOrPass::Play).ok_or_else(|| Cause::NotOnBoard(line.to_owned()))
}
