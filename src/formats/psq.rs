//! PSQ, the format of Piskvork and Gomocup: a header, `column,row,milliseconds` lines, a footer.

use super::cursor::{Cursor, squeezed};
use super::errors::{BadRecord, CannotHold, Cause};
use super::record::Record;
use super::referee::{Deed, Referee, square_from_one};
use crate::basics::{Game, History, Side};
use crate::gomoku::Gomoku;

const HEADER: &str = "piskvorky";

pub(super) fn starts(mut cursor: Cursor) -> bool {
    cursor.eat(HEADER)
}

/// Reads from one header up to the next.
pub(super) fn read(cursor: &mut Cursor) -> Option<Result<Record, BadRecord>> {
    cursor.skip_blanks_and_remarks();
    cursor.peek()?;
    let (line, header) = (cursor.line, cursor.rest_of_line());
    let mut lines = std::iter::from_fn(|| {
        cursor.skip_blanks_and_remarks();
        let in_game = cursor.peek().is_some() && !starts_game(*cursor);
        in_game.then(|| (cursor.line, cursor.rest_of_line().trim_end()))
    });
    let start = read_header(header).map_err(|cause| cause.at(line));
    let game = start.and_then(|start| read_moves(start, &mut lines));
    lines.for_each(drop);
    Some(game)
}

/// A footer may name a player `piskvorky.exe`, so within a file a header needs its size too.
fn starts_game(mut cursor: Cursor) -> bool {
    cursor.eat(HEADER) && squeezed(cursor.rest_of_line()).contains(',')
}

/// Reads `Piskvorky 20x20, 11:11, 0`. What follows the size is about the players.
fn read_header(header: &str) -> Result<Gomoku, Cause> {
    let text = squeezed(header);
    let mut cursor = Cursor::new(&text);
    if !cursor.eat(HEADER) {
        return Err(Cause::Unexpected(Cursor::new(header).word()));
    }
    match (cursor.number(), cursor.eat("x") || cursor.eat("×"), cursor.number()) {
        (Some(columns), true, Some(rows)) if columns == rows => {
            Gomoku::new(rows).map_err(Cause::Size)
        }
        (Some(columns), true, Some(rows)) => Err(Cause::NotSquare(columns, rows)),
        _ => Err(Cause::NotASize(header.to_owned())),
    }
}

/// The footer starts at the first line that is not meant as a move, unless moves follow it.
fn read_moves<'a>(
    start: Gomoku,
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<Record, BadRecord> {
    let mut referee = Referee::new(start);
    while let Some((line, text)) = lines.next() {
        if !is_meant_as_move(text) && !lines.any(|(_, later)| is_timed_move(later)) {
            break;
        }
        referee.take(line, None, read_move(text))?;
    }
    Ok(Record::Gomoku(referee.history))
}

/// Numbers with commas, or three fields led by a number. A footer's `2,Freestyle` is neither.
fn is_meant_as_move(line: &str) -> bool {
    let line = squeezed(line);
    let numeric = |c: char| c.is_ascii_digit() || matches!(c, ',' | '-');
    match line.matches(',').count() {
        0 => false,
        1 => line.chars().all(numeric),
        _ => line.starts_with(numeric),
    }
}

fn is_timed_move(line: &str) -> bool {
    squeezed(line).matches(',').count() == 2 && read_move(line).is_ok()
}

/// Reads `column,row` from 1, with or without a time after it.
fn read_move(line: &str) -> Result<Deed, Cause> {
    let text = squeezed(line);
    let numbers: Result<Vec<i64>, _> = text.splitn(4, ',').map(str::parse).collect();
    let Ok([column, row] | [column, row, _]) = numbers.as_deref() else {
        return Err(Cause::NotAMove(line.to_owned()));
    };
    let index = |number: &i64| usize::try_from(*number).unwrap_or(0);
    let square = square_from_one(index(row), index(column));
    square.map(Deed::Play).ok_or_else(|| Cause::NotOnBoard(format!("{column},{row}")))
}

/// Writes a game between two people (`0:0`), with no times, to be shown at its end (`-1`).
pub(super) fn write(game: &History<Gomoku>) -> Result<String, CannotHold> {
    let board = game.start().board();
    if board.squares().any(|square| board.at(square).is_some()) {
        return Err(CannotHold::SetUp);
    } else if game.start().turn() != Side::Black {
        return Err(CannotHold::WhiteFirst);
    }
    let mut text = format!("Piskvorky {0}x{0}, 0:0, 0\n", board.size());
    for square in game.moves() {
        text += &format!("{},{},0\n", square.column + 1, square.row + 1);
    }
    Ok(text + "-1\n")
}
