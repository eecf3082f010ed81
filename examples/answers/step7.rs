//! A worked answer to step 7's exercise.

use crate::*;

/// Corners are good, the squares that give one away are bad, and so is leaving many replies.
fn worth(game: &Reversi, square: Square) -> i32 {
    let last = game.board().size() - 1;
    let corners = [(0, 0), (0, last), (last, 0), (last, last)].map(|(r, c)| Square::new(r, c));
    let mut next = game.clone();
    if next.play(square).is_err() {
        return i32::MIN;
    }
    let replies = if next.turn() == game.turn() { Vec::new() } else { next.moves() };

    let mut sum = -3 * replies.len() as i32;
    for corner in corners.into_iter().filter(|&corner| game.board().at(corner).is_none()) {
        sum += match (square.row.abs_diff(corner.row), square.column.abs_diff(corner.column)) {
            (0, 0) => 100,
            (1, 1) => -40,
            (0, 1) | (1, 0) => -15,
            _ => 0,
        };
        if replies.contains(&corner) {
            sum -= 60;
        }
    }
    sum
}

pub fn my_opponent(game: &Reversi, _dice: &mut Dice) -> Option<Square> {
    game.moves().into_iter().max_by_key(|&square| worth(game, square))
}
