//! Piskvork's `.rec`: a line for each player, `column,row,milliseconds` lines from 0, and a code.

use super::errors::BadRecord;
use super::psq::{is_person, player_name, read_column_and_row};
use super::record::Assumed;
use super::referee::{Read, Referee};
use crate::basics::reading::{Cursor, MoveOrPass, Start};
use crate::basics::{Square, normalise};
use crate::gomoku::Gomoku;

/// The file gives no size, and Piskvork opens it on a board of at least this one.
const SMALLEST_SIZE: u8 = 20;

/// How the name of an engine's file ends.
const PROGRAMS: [&str; 5] = [".exe", ".zip", ".jar", ".bat", ".com"];

/// The game, if the text has this format's form.
pub(super) fn read(text: &str, assumed: &Assumed) -> Option<Read> {
    let mut lines = Cursor::new(text).lines();
    let (first_line, black) = lines.next()?;
    let (_, white) = lines.next()?;
    let (_, first_move) = lines.clone().next()?;
    let is_name = |line: &str| {
        line.contains(char::is_alphabetic)
            && !line.contains(',')
            && Start::at(Cursor::new(line)).is_none()
    };
    if !is_name(black) || !is_name(white) || read_column_and_row(first_move, 0).is_err() {
        return None;
    }
    // Any table of numbers under two titles looks like this, so there must be more evidence.
    let (last_line, last) = lines.clone().last()?;
    let code = normalise(last).parse::<i32>().ok();
    if code != Some(-1) && !(is_player(black) && is_player(white)) {
        return None;
    }
    let moves = lines.filter(|&(line, _)| code.is_none() || line != last_line);
    Some(play(moves, assumed).map(|mut referee| {
        referee.info.players.0 = [player_name(black), player_name(white)];
        referee.finish(first_line)
    }))
}

fn is_player(line: &str) -> bool {
    is_person(line) || PROGRAMS.iter().any(|ending| normalise(line).ends_with(ending))
}

fn play<'a>(
    moves: impl Iterator<Item = (usize, &'a str)> + Clone,
    assumed: &Assumed,
) -> Result<Referee<Gomoku>, BadRecord> {
    let mut size = SMALLEST_SIZE;
    for (_, text) in moves.clone() {
        if let Ok(MoveOrPass::Play(Square { row, column })) = read_column_and_row(text, 0) {
            size = size.max(row + 1).max(column + 1);
        }
    }
    let mut referee = Referee::under(Gomoku::start(size), None, assumed);
    for (line, text) in moves {
        referee.take(line, None, read_column_and_row(text, 0))?;
    }
    Ok(referee)
}
