//! A sweep of Reversi's flipless squares. A faulty test of a line may take only a few of them, which
//! one square of each kind would miss. So all those beside a disc are typed, move after move.

use std::io;

use super::exam::Exam;
use super::mistakes::MistakeKind;
use super::proof::ProvenFault;
use super::reaction::accepted_cause;
use super::reversi::GamePlan;
use crate::basics::{Direction, Square};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::rules::edge_count;
use crate::tools::marking::screen::PrintedCell;

const GAMES: u64 = 3;
/// After this many moves only the edges are swept, and only where no computer has to think.
const OPENING_MOVES: usize = 12;

/// The fault, if the program puts a disc on some square that flips nothing.
pub(super) fn find_accepted_square(exam: &Exam) -> io::Result<Option<ProvenFault>> {
    for seed in 0..GAMES {
        let plan = GamePlan::at_random(seed);
        let mut game = exam.new_game()?;
        let size = game.board.size();
        let most_moves = if game.has_computer() { OPENING_MOVES } else { usize::MAX };
        for moves in 0..most_moves {
            if !play_plain_move(&mut game, plan) || !exam.may_go_on() {
                break;
            }
            let mut squares = flipless_squares(&game);
            if moves >= OPENING_MOVES {
                squares.retain(|&square| edge_count(square, size) > 0);
            }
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

/// The empty squares beside a disc that are no legal move. Those that are typed with a 0 are left
/// out, since that may be a command.
fn flipless_squares(game: &TestGame) -> Vec<Square> {
    let board = &game.board;
    let legal = game.legal_moves();
    let mut squares = Vec::new();
    for square in board.empty_squares() {
        let has_disc = |direction| board.step(square, direction).and_then(|at| board.at(at));
        let is_beside_disc = Direction::ALL.into_iter().any(|way| has_disc(way).is_some());
        let may_be_command = game.conventions.write(square).contains('0');
        if is_beside_disc && !legal.contains(&square) && !may_be_command {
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
    if !flipless_squares(&game).contains(&square) || !accepts(&mut game, square) {
        return Ok(None);
    }
    let line = game.conventions.write(square);
    let cause = accepted_cause(exam, MistakeKind::NothingToFlip, &line);
    Ok(Some(ProvenFault::with_last_board(&game, cause, &game.board, exam.locale)))
}
