//! Playing a fresh game up to a position in which a mistake can be made.

use std::io;

use super::edge_join::EdgeJoin;
use super::exam::{Exam, safe_move_away_from};
use super::mistakes::MistakeKind;
use super::reaction::MistakeTest;
use crate::basics::Square;
use crate::tools::marking::drive::{State, TestGame};
use crate::tools::marking::rules::edge_count;

/// The most moves played in search of a position that allows a mistake.
const MOST_MOVES: usize = 16;
/// The same for a mistake that needs discs on two opposite edges.
const MOST_MOVES_TO_BOTH_EDGES: usize = 44;
/// A test whose legal moves go wrong is begun again on other squares, until this many have.
const MOST_BAD_SQUARES: usize = 4;

/// When in a game a mistake is typed.
#[derive(Clone, Copy)]
pub(super) enum MistakeMoment {
    /// After at least this many moves.
    AfterMoves(usize),
    /// When both sides could play the same square, so that its disc shows whose turn it was.
    AtSharedSquare,
}

/// Plays a fresh game until the `moment` has come, and its position allows the mistake.
pub(super) fn set_up<'a>(
    exam: &Exam<'a>,
    kind: MistakeKind,
    moment: MistakeMoment,
) -> io::Result<Option<MistakeTest<'a>>> {
    let bad_squares = exam.bad_squares.borrow().clone();
    let mut game = exam.new_game()?;
    let is_round_edge = matches!(kind, MistakeKind::ClosedRoundEdge(_));
    let most_moves = if is_round_edge { MOST_MOVES_TO_BOTH_EDGES } else { MOST_MOVES };
    for moves in 0..=most_moves {
        let legal = match moment {
            MistakeMoment::AfterMoves(fewest) if moves < fewest => None,
            MistakeMoment::AfterMoves(_) => safe_move_away_from(&game, &bad_squares),
            MistakeMoment::AtSharedSquare => shared_square(&game, &bad_squares),
        };
        if let Some(legal) = legal {
            if let Some(mistake) = kind.in_game(&game, legal) {
                return Ok(Some(MistakeTest { game, mistake, legal }));
            }
        }
        if exam.moves_to_hang.get() == Some(moves + 1) {
            break;
        }
        let mover = game.turn;
        let played = game.play_unchecked(|game| move_towards(kind, game, &bad_squares));
        if game.state() == &State::Stuck {
            exam.moves_to_hang.set(Some(moves + 1));
        }
        let Some(played) = played else {
            // Neither a rare mistake nor a hang is worth the time of another game.
            if let Some(square) = move_towards(kind, &game, &bad_squares) {
                if !kind.is_rare() && game.state() != &State::Stuck {
                    note_bad_square(exam, square);
                }
            }
            break;
        };
        // After a pass, a program may wait for a word, or differ on whose turn it is.
        let has_passed = if game.has_computer() {
            played.expected.replies.len() != 1
        } else {
            game.turn == mover && moves > 0
        };
        if has_passed && is_round_edge {
            break;
        }
        // A program that waits before its computer's move would take any line for an Enter.
        if !game.state().is_listening() || (played.expected.awaits_reply && kind.needs_edges()) {
            break;
        }
    }
    Ok(None)
}

/// The next move on the way to a position that allows the mistake.
fn move_towards(kind: MistakeKind, game: &TestGame, bad_squares: &[Square]) -> Option<Square> {
    let direction = match kind {
        MistakeKind::OffBoardButFlips(direction) => direction,
        MistakeKind::OffBoardButWraps(direction, _) => -direction,
        MistakeKind::ClosedRoundEdge(_) => return move_towards_both_edges(kind, game),
        _ => return safe_move_away_from(game, bad_squares),
    };
    let steps_to_edge = |&square: &Square| game.board.ray(square, direction).count();
    game.legal_moves().into_iter().min_by_key(steps_to_edge)
}

/// A move that allows the mistake at the next typed move, or else one near the edges that
/// it joins.
fn move_towards_both_edges(kind: MistakeKind, game: &TestGame) -> Option<Square> {
    let next_side = if game.has_computer() { game.turn } else { !game.turn };
    let last = game.board.size() - 1;
    game.legal_moves().into_iter().min_by_key(|&square| {
        let after = game.board_after(square);
        let allows_mistake = after.empty_squares().any(|at| kind.is_made_on(&after, at, next_side));
        let joins_columns = kind == MistakeKind::ClosedRoundEdge(EdgeJoin::NextColumn);
        let index = if joins_columns { square.row } else { square.column };
        (!allows_mistake, index.min(last - index))
    })
}

/// A square off the edges that is a legal move for both sides. It is off the main diagonal too,
/// where a program that has mixed up the row and the column would play it all the same.
fn shared_square(game: &TestGame, bad_squares: &[Square]) -> Option<Square> {
    let other_moves = game.kind().legal_moves(&game.board, !game.turn);
    let mut moves = game.legal_moves();
    moves.retain(|square| other_moves.contains(square) && !bad_squares.contains(square));
    moves.retain(|square| square.row != square.column);
    moves.into_iter().find(|&square| edge_count(square, game.board.size()) == 0)
}

pub(super) fn note_bad_square(exam: &Exam, square: Square) {
    let mut bad_squares = exam.bad_squares.borrow_mut();
    if bad_squares.len() < MOST_BAD_SQUARES && !bad_squares.contains(&square) {
        bad_squares.push(square);
    }
}
