//! Trying the guess that two people play Gomoku, and that the board comes only after both have moved.

use std::io;

use super::try_moves::gomoku_trial_squares;
use crate::basics::{Board, Side, Square};
use crate::tools::marking::drive::{IoConventions, TestGame, TestedProgram};
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

/// Plays three rounds as `guess` says. Gives it back, with the stones learnt, only if at least two
/// showed nothing after Black's move, and both stones after White's. The third is in the corners,
/// which a faulty program may refuse.
pub(super) fn try_rounds(
    program: &TestedProgram,
    guess: &IoConventions,
) -> io::Result<Option<IoConventions>> {
    let mut conventions = IoConventions { plays_in_rounds: true, ..guess.clone() };
    let mut game = TestGame::start(program, &conventions)?;
    let squares = gomoku_trial_squares(conventions.size());
    let mut boards = Vec::new();
    for round in squares.chunks(2) {
        let Some(printed) = play_round(&mut game, round[0], round[1]) else { break };
        boards.push(printed);
    }
    if boards.len() < 2 {
        return Ok(None);
    }

    // On the last board the first two stones are free of any mark on the last move. A faulty
    // program may have lost them by then.
    let (black, white) = (squares[0], squares[1]);
    let Some(shown) = boards.iter().rfind(|printed| shows_both(printed, black, white)) else {
        return Ok(None);
    };
    conventions.legend.learn_stones(game.first_grid.as_ref(), &shown.grid, black, white);

    // With all that is now known, a first round must give two stones of two colours, and no more.
    let mut game = TestGame::start(program, &conventions)?;
    let Some(printed) = play_round(&mut game, black, white) else { return Ok(None) };
    let has_two_stones = printed.additions(&Board::empty(conventions.size())).len() == 2;
    let knows_colours =
        conventions.legend.knows_stone(Side::Black) && conventions.legend.knows_stone(Side::White);
    Ok(if has_two_stones && knows_colours { Some(conventions) } else { None })
}

/// The board that follows two moves, if it is the first to show them.
fn play_round(game: &mut TestGame, black: Square, white: Square) -> Option<PrintedBoard> {
    game.turn = Side::Black;
    let early_boards = game.type_move(black).boards;
    if early_boards.iter().any(|printed| printed.at(black) != PrintedCell::Empty) {
        return None;
    }
    game.turn = Side::White;
    let printed = game.type_move(white).boards.pop()?;
    if shows_both(&printed, black, white) { Some(printed) } else { None }
}

fn shows_both(printed: &PrintedBoard, black: Square, white: Square) -> bool {
    printed.at(black) != PrintedCell::Empty && printed.at(white) != PrintedCell::Empty
}
