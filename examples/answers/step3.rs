//! A worked answer to step 3's exercise.

use crate::*;

pub fn greediest(board: &Board, side: Side) -> Option<Square> {
    let mut best = None;
    let mut most = 0;
    for square in valid_moves(board, side) {
        let count = flips(board, square, side).len();
        // With `>=`, the last of several equal moves would be chosen.
        if count > most {
            most = count;
            best = Some(square);
        }
    }
    best
}
