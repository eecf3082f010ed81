//! A worked answer to step 3's exercise.

use crate::*;

pub fn greediest(board: &Board, side: Side) -> Option<Square> {
    let (mut best, mut most) = (None, 0);
    for square in valid_moves(board, side) {
        let count = flips(board, square, side).len();
        // With `>=`, the last of equals would win.
        if count > most {
            (best, most) = (Some(square), count);
        }
    }
    best
}
