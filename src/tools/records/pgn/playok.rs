//! PlayOK's Gomoku, which is PGN with `[GameType "61,15"]`: `1. c12 d13 2. f12 white 3. -- e11`.
//!
//! The players choose their colours after the opening stones. `white` or `black` is that choice,
//! and `--` is a turn on which nothing is done. The tags and the result are about the two seats,
//! which take these turns strictly in order, so the first seat may end up with the white stones.

use super::game::{PgnGame, PgnWord};
use crate::basics::reading::{Cursor, read_moves, without_blanks};
use crate::basics::{Game, Side};
use crate::gomoku::{Gomoku, Rule};
use crate::tools::records::errors::{BadRecord, Cause};
use crate::tools::records::referee::{RecordReferee, with_rows_from_bottom};
use crate::tools::records::result::StatedResult;

/// PlayOK's number for Gomoku.
const GOMOKU: usize = 61;

const USUAL_SIZE: usize = 15;

/// Turns that place no stone.
const EMPTY_TURNS: [&str; 4] = ["white", "black", "swap", "--"];

/// The size of the board, if a `GameType` is Gomoku's.
pub(super) fn board_size(game_type: &str) -> Option<usize> {
    let mut cursor = Cursor::new(game_type.trim());
    if cursor.number() != Some(GOMOKU) {
        return None;
    }
    cursor.eat_after_blanks(",");
    cursor.skip_blanks();
    Some(cursor.number().unwrap_or(USUAL_SIZE))
}

/// Plays a game in which exactly five win, and rows count from the bottom.
pub(super) fn play(game: &PgnGame, size: usize) -> Result<RecordReferee<Gomoku>, BadRecord> {
    let start = Gomoku::new(size).map_err(|bad| Cause::Size(bad).at(game.line))?;
    let size = start.board().size();
    let mut referee = RecordReferee::new(start.under(Rule::Standard));
    // The seat whose turn it is, by the name of its tag.
    let mut seat = Side::Black;
    let mut seats_are_exchanged = false;
    for &PgnWord { line, text } in &game.words {
        let without_number = without_blanks(text.rsplit('.').next().unwrap_or(text));
        if EMPTY_TURNS.contains(&without_number.as_str()) {
            // A seat that chooses a colour has it, even if no more stones are played.
            if let Some(colour) = Side::read(&without_number) {
                seats_are_exchanged = colour != seat;
            }
            seat = !seat;
            continue;
        }
        for entry in read_moves(text) {
            seats_are_exchanged = referee.history.now().turn() != seat;
            referee.take_move(line, None, with_rows_from_bottom(entry, size))?;
            seat = !seat;
        }
    }
    referee.info = game.info();
    if seats_are_exchanged {
        referee.info.players.0.swap(0, 1);
    }
    for result in game.results() {
        let stated = StatedResult::read(result.text, game.reason());
        let stated = if seats_are_exchanged { stated.with_sides_exchanged() } else { stated };
        referee.take_result(result.line, result.text, stated);
    }
    Ok(referee)
}
