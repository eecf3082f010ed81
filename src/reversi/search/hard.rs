//! The `hard` level: the lesson after the classic opponent.
//!
//! `hard` improves on `classic` in two ways. It judges a position by corners and by mobility (the
//! number of legal moves), since a lead in discs means little before the end. And it looks
//! further ahead, which alpha-beta pruning makes affordable.

use std::cmp::Reverse;

use crate::basics::{Board, Budget, Effort, Game, Score, SearchReport, Side, Square};
use crate::reversi::Reversi;
use crate::reversi::rules::{final_lead, valid_moves};

/// What one move may cost.
const EFFORT: Effort = Effort::Positions(5_000);

/// A disc in a corner can never be flipped.
const CORNER: i32 = 40;
/// A disc that touches an empty corner diagonally tends to give the corner away.
const DIAGONAL_TO_EMPTY_CORNER: i32 = -20;
/// A disc beside an empty corner on an edge also gives it away, but less often.
const BESIDE_EMPTY_CORNER: i32 = -8;
/// A disc on an edge can be flipped only along that edge.
const EDGE: i32 = 2;
/// Each legal move: a side with few is soon forced to make a bad one.
const MOBILITY: i32 = 3;
/// Each disc of the lead in a finished game. One outweighs all the guesses above.
const FINAL_DISC: i32 = 1_000;
/// More than any position is worth.
const INFINITY: i32 = 100 * FINAL_DISC;

/// The principal variation: the best play from a position, and what it is worth to the side that moves first.
struct Variation {
    value: i32,
    moves: Vec<Square>,
}

/// The `hard` level's move, or `None` if the game is over.
///
/// Iterative deepening: it looks one move ahead, then two, and so on, and trusts the deepest
/// search that finished.
pub(crate) fn hard(game: &Reversi) -> Option<SearchReport> {
    let empties = game.board().empty_squares().count() as u32;
    let mut budget = Budget::new(EFFORT);
    let mut deepest = None;
    for depth in 1..=empties {
        match alpha_beta(game, depth, -INFINITY, INFINITY, &mut budget) {
            Some(line) => deepest = Some((depth, line)),
            None => break,
        }
    }
    let (depth, line) = deepest?;
    // The lead is 0 unless the line ends in a finished game.
    let lead = line.value / FINAL_DISC;
    let score = if depth == empties {
        Score::Exact(lead)
    } else if lead > 0 {
        Score::WinIn(line.moves.len() as u32)
    } else if lead < 0 {
        Score::LossIn(line.moves.len() as u32)
    } else {
        Score::Points(line.value)
    };
    let (&best, then) = line.moves.split_first()?;
    Some(SearchReport { best, then: then.to_vec(), score, depth, positions: budget.positions() })
}

/// The best line of `depth` moves, or `None` if the budget runs out first.
///
/// This is negamax with alpha-beta pruning. Negamax is minimax in which each score is for the
/// side to move, so one function serves both sides and only the sign changes.
///
/// The side to move can already get `alpha` by playing otherwise earlier, and the other side can
/// already hold it to `beta`. Once a move reaches `beta`, the other side will not let the game
/// come here, so the remaining moves need no search.
fn alpha_beta(
    game: &Reversi,
    depth: u32,
    mut alpha: i32,
    beta: i32,
    budget: &mut Budget,
) -> Option<Variation> {
    budget.visit();
    if depth == 0 || game.outcome().is_some() {
        return Some(Variation { value: evaluate(game), moves: Vec::new() });
    }
    // A search one move deep always finishes, so there is always a move to play.
    if depth > 1 && budget.is_spent() {
        return None;
    }
    let mut best = Variation { value: -INFINITY, moves: Vec::new() };
    for square in likely_best_first(game) {
        let mut after = game.clone();
        after.play(square).ok()?;
        // After a pass the same side moves again. Otherwise one side's gain is the other's loss.
        let mut line = if after.turn() == game.turn() {
            alpha_beta(&after, depth - 1, alpha, beta, budget)?
        } else {
            let reply = alpha_beta(&after, depth - 1, -beta, -alpha, budget)?;
            Variation { value: -reply.value, moves: reply.moves }
        };
        if line.value > best.value {
            line.moves.insert(0, square);
            best = line;
        }
        alpha = alpha.max(best.value);
        if alpha >= beta {
            break;
        }
    }
    Some(best)
}

/// Move ordering: good squares come first. The sooner the best move comes, the more is pruned.
fn likely_best_first(game: &Reversi) -> Vec<Square> {
    let mut moves = game.moves();
    moves.sort_by_key(|&square| Reverse(square_value(game.board(), square)));
    moves
}

/// How well the side to move stands.
fn evaluate(game: &Reversi) -> i32 {
    let board = game.board();
    let side = game.turn();
    match game.outcome() {
        Some(_) => FINAL_DISC * final_lead(board, side),
        None => side_value(board, side) - side_value(board, !side),
    }
}

/// What one side's discs and moves are worth.
fn side_value(board: &Board, side: Side) -> i32 {
    let mut value = MOBILITY * valid_moves(board, side).count() as i32;
    for square in board.squares() {
        if board.at(square) == Some(side) {
            value += square_value(board, square);
        }
    }
    value
}

/// What a disc on `square` is worth, which depends on the nearest corner.
fn square_value(board: &Board, square: Square) -> i32 {
    let nearer_edge = |line| if line < board.size() / 2 { 0 } else { board.size() - 1 };
    let corner = Square::new(nearer_edge(square.row), nearer_edge(square.column));
    let corner_is_empty = board.at(corner).is_none();
    let rows_away = square.row.abs_diff(corner.row);
    let columns_away = square.column.abs_diff(corner.column);
    match (rows_away, columns_away) {
        (0, 0) => CORNER,
        (1, 1) if corner_is_empty => DIAGONAL_TO_EMPTY_CORNER,
        (0, 1) | (1, 0) if corner_is_empty => BESIDE_EMPTY_CORNER,
        (0, _) | (_, 0) => EDGE,
        _ => 0,
    }
}
