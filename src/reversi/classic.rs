//! The coursework's opponent: minimax by score, two moves deep.

use super::rules::{Reversi, get_score, make_move, valid_moves};
use crate::basics::{Board, Game, Side, Square};

/// One of the computer's moves, and the worst that the user can do to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub square: Square,
    /// The user's best reply and the user's lead after it, unless the user must pass.
    pub reply: Option<(Square, i32)>,
}

impl Candidate {
    /// The user's lead, counted from 0 as the coursework counts it: having no reply, staying
    /// level and falling behind all look alike. This quirk changes the computer's moves.
    pub fn value(&self) -> i32 {
        match self.reply {
            Some((_, lead)) if lead > 0 => lead,
            _ => 0,
        }
    }
}

/// The first of `side`'s moves that gives it the highest score, and that score.
fn best_move(board: &Board, side: Side) -> Option<(Square, i32)> {
    let mut best = None;
    for square in valid_moves(board, side) {
        let mut after = board.clone();
        make_move(&mut after, square, side);
        let score = get_score(&after, side);
        if best.is_none_or(|(_, highest)| score > highest) {
            best = Some((square, score));
        }
    }
    best
}

/// Each of the computer's moves, by row and then column, with the user's best reply.
pub(crate) fn candidates(game: &Reversi) -> Vec<Candidate> {
    let computer = game.turn();
    let mut candidates = Vec::new();
    for square in valid_moves(game.board(), computer) {
        let mut after = game.board().clone();
        make_move(&mut after, square, computer);
        candidates.push(Candidate { square, reply: best_move(&after, !computer) });
    }
    candidates
}

/// The first move that leaves the user the lowest value.
pub(crate) fn computer_move(game: &Reversi) -> Option<Square> {
    let mut best = None;
    let mut lowest = i32::MAX;
    for candidate in candidates(game) {
        if candidate.value() < lowest {
            lowest = candidate.value();
            best = Some(candidate.square);
        }
    }
    best
}
