//! PlayOK's Gomoku, which is PGN with `[GameType "61,15"]`: `1. c12 d13 2. f12 white 3. -- e11`.
//!
//! The players choose their colours after the opening stones. `white` or `black` is that choice,
//! and `--` is a turn on which nothing is done. The tags and the result are about the two seats,
//! which take these turns strictly in order, so the first seat may end up with the white stones.

use super::game::{PgnGame, Word};
use crate::basics::reading::{Cursor, MoveOrPass, read_moves, squeezed};
use crate::basics::{Game, Side};
use crate::gomoku::{Gomoku, Rule};
use crate::tools::records::claim::Claim;
use crate::tools::records::errors::{BadRecord, Cause};
use crate::tools::records::referee::Referee;
use crate::tools::records::transcript::flipped;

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
    cursor.eat_next(",");
    cursor.skip_blanks();
    Some(cursor.number().unwrap_or(USUAL_SIZE))
}

/// Plays a game in which exactly five win, and rows count from the bottom.
pub(super) fn play(game: &PgnGame, size: usize) -> Result<Referee<Gomoku>, BadRecord> {
    let start = Gomoku::new(size).map_err(|bad| Cause::Size(bad).at(game.line))?;
    let size = start.board().size();
    let mut referee = Referee::new(start.under(Rule::Standard));
    // The seat whose turn it is, by the name of its tag.
    let mut seat = Side::Black;
    let mut seats_are_exchanged = false;
    for &Word { line, text } in &game.words {
        let without_number = squeezed(text.rsplit('.').next().unwrap_or(text));
        if EMPTY_TURNS.contains(&without_number.as_str()) {
            // A seat that chooses a colour has it, even if no more stones are played.
            if let Some(colour) = Side::read(&without_number) {
                seats_are_exchanged = colour != seat;
            }
            seat = !seat;
            continue;
        }
        for deed in read_moves(text) {
            let from_the_bottom = match deed {
                Ok(MoveOrPass::Play(square)) => flipped(square, size).map(MoveOrPass::Play),
                other => other.map_err(Cause::from),
            };
            seats_are_exchanged = referee.history.now().turn() != seat;
            referee.take(line, None, from_the_bottom)?;
            seat = !seat;
        }
    }
    referee.info = game.info();
    if seats_are_exchanged {
        referee.info.players.0.swap(0, 1);
    }
    for result in game.results() {
        let claim = Claim::read(result.text, game.reason());
        let claim = if seats_are_exchanged { claim.with_sides_exchanged() } else { claim };
        referee.take_result(result.line, result.text, claim);
    }
    Ok(referee)
}
