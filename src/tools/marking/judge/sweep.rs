//! A sweep of Reversi's flipless squares. A faulty test of a line may take only a few of them, which
//! one square of each kind would miss. So all those beside a disc are typed, move after move.

use std::io;

use super::exam::Exam;
use super::mistakes::{MistakeKind, TypedMistake};
use super::proof::ProvenFault;
use super::reaction::{MistakeTest, Reaction, cause};
use super::reversi::GamePlan;
use crate::basics::{Direction, Square};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::screen::PrintedCell;

const GAMES: u64 = 3;
const MOVES_IN_A_GAME: usize = 12;

/// The fault, if the program puts a disc on some square that flips nothing.
pub(super) fn find_accepted_square(exam: &Exam) -> io::Result<Option<ProvenFault>> {
    for seed in 0..GAMES {
        let plan = GamePlan::at_random(seed);
        let mut game = exam.new_game()?;
        for moves in 0..MOVES_IN_A_GAME {
            if !play_plain_move(&mut game, plan) || !exam.may_go_on() {
                break;
            }
            let squares = flipless_squares(&game);
            let accepted = squares.into_iter().find(|&square| accepts(&mut game, square));
            let Some(square) = accepted else { continue };
            if let Some(fault) = confirm(exam, plan, moves + 1, square)? {
                return Ok(Some(fault));
            }
            break;
        }
    }
    Ok(None)
}

/// Plays the plan's next move. Returns false unless the turn is then certain: nobody has passed,
/// and any computer has replied.
fn play_plain_move(game: &mut TestGame, plan: GamePlan) -> bool {
    let played = game.play_unchecked(|game| plan.choose(&game.board, game.turn, false));
    let Some(played) = played else { return false };
    let is_turn_certain = if game.has_computer() {
        played.expected.replies.len() == 1 && !played.expected.awaits_reply
    } else {
        game.board.at(played.square) == Some(!game.turn)
    };
    is_turn_certain && game.state().is_listening()
}

/// The empty squares beside a disc that are no legal move. The first row and column are left out,
/// since they may be typed as 0, which may be a command.
fn flipless_squares(game: &TestGame) -> Vec<Square> {
    let board = &game.board;
    let legal = game.legal_moves();
    let mut squares = Vec::new();
    for square in board.empty_squares() {
        let has_disc = |direction| board.step(square, direction).and_then(|at| board.at(at));
        let is_beside_disc = Direction::ALL.into_iter().any(|way| has_disc(way).is_some());
        if is_beside_disc && !legal.contains(&square) && square.row > 0 && square.column > 0 {
            squares.push(square);
        }
    }
    squares
}

/// Types a square, and tells whether the mover's disc appears on it.
fn accepts(game: &mut TestGame, square: Square) -> bool {
    if !game.state().is_listening() {
        return false;
    }
    game.start_new_answer();
    game.type_line(&game.conventions.write(square));
    let boards = game.answer().boards;
    boards.iter().any(|printed| printed.at(square) == PrintedCell::Stone(game.turn))
}

/// The sweep's other lines may have put the program out of step. So the fault counts only if a
/// fresh game shows it with legal moves and this one square.
fn confirm(
    exam: &Exam,
    plan: GamePlan,
    moves: usize,
    square: Square,
) -> io::Result<Option<ProvenFault>> {
    let mut game = exam.new_game()?;
    for _ in 0..moves {
        if !play_plain_move(&mut game, plan) {
            return Ok(None);
        }
    }
    let Some(&legal) = game.legal_moves().first() else { return Ok(None) };
    if !flipless_squares(&game).contains(&square) || !accepts(&mut game, square) {
        return Ok(None);
    }
    let line = game.conventions.write(square);
    let mistake = TypedMistake { line, recoveries: Vec::new(), may_be_command: false };
    let test = MistakeTest { game, mistake, legal };
    let cause = cause(exam, &test, MistakeKind::NothingToFlip, Reaction::Accepts);
    Ok(Some(ProvenFault::with_last_board(&test.game, cause, &test.game.board, exam.locale)))
}
