//! Piskvork's `.rec`: a line for each player, `column,row,milliseconds` lines from 0, and a code.

use super::errors::BadRecord;
use super::psq::{is_person, player_name, read_column_and_row};
use super::record::Assumed;
use super::referee::{ParseResult, RecordReferee};
use crate::basics::reading::{Cursor, FormatMark, MoveOrPass};
use crate::basics::{Square, normalise};
use crate::gomoku::Gomoku;

/// The file gives no size, and Piskvork opens it on a board of at least this one.
const SMALLEST_SIZE: u8 = 20;

/// How the name of an engine's file ends.
const PROGRAMS: [&str; 5] = [".exe", ".zip", ".jar", ".bat", ".com"];

/// The game, if the text has this format's form.
pub(super) fn read(text: &str, assumed: &Assumed) -> Option<ParseResult> {
    let mut cursor = Cursor::new(text);
    let (first_line, black) = cursor.next_line()?;
    let (_, white) = cursor.next_line()?;
    let moves = cursor;
    let (mut last_line, first_move) = cursor.next_line()?;
    let is_name = |line: &str| {
        line.contains(char::is_alphabetic)
            && !line.contains(',')
            && FormatMark::at(Cursor::new(line)).is_none()
    };
    if !is_name(black) || !is_name(white) || read_column_and_row(first_move, 0).is_err() {
        return None;
    }
    let mut last_text = first_move;
    while let Some((line, text)) = cursor.next_line() {
        last_line = line;
        last_text = text;
    }
    // Any table of numbers under two titles looks like this, so there must be more evidence.
    let code = normalise(last_text).parse::<i32>().ok();
    if code != Some(-1) && !(is_player(black) && is_player(white)) {
        return None;
    }
    let code_line = if code.is_some() { Some(last_line) } else { None };
    let mut referee = RecordReferee::for_gomoku(Gomoku::start(board_size(moves)), None, assumed);
    if let Err(bad) = play_moves(moves, code_line, &mut referee) {
        return Some(Err(bad));
    }
    referee.info.players.0 = [player_name(black), player_name(white)];
    Some(Ok(referee.finish(first_line)))
}

fn is_player(line: &str) -> bool {
    is_person(line) || PROGRAMS.iter().any(|ending| normalise(line).ends_with(ending))
}

/// The size of a board that holds all the moves from the cursor on.
fn board_size(mut cursor: Cursor) -> u8 {
    let mut size = SMALLEST_SIZE;
    while let Some((_, text)) = cursor.next_line() {
        if let Ok(MoveOrPass::Play(Square { row, column })) = read_column_and_row(text, 0) {
            size = size.max(row + 1).max(column + 1);
        }
    }
    size
}

fn play_moves(
    mut cursor: Cursor,
    code_line: Option<usize>,
    referee: &mut RecordReferee<Gomoku>,
) -> Result<(), BadRecord> {
    while let Some((line, text)) = cursor.next_line() {
        if Some(line) != code_line {
            referee.take_move(line, None, read_column_and_row(text, 0))?;
        }
    }
    Ok(())
}
