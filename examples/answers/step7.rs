//! A worked answer to step 7's exercise.

use crate::*;

/// Corners are good, the squares that give one away are bad, and so is leaving many replies.
fn worth(game: &Reversi, square: Square) -> i32 {
    let last = game.board().size() - 1;
    let corners =
        [Square::new(0, 0), Square::new(0, last), Square::new(last, 0), Square::new(last, last)];
    let mut next = game.clone();
    if next.play(square).is_err() {
        return i32::MIN;
    }
    // If it is our turn again, the other side has had to pass.
    let replies = if next.turn() == game.turn() { Vec::new() } else { next.moves() };

    let mut sum = -3 * replies.len() as i32;
    for corner in corners {
        if game.board().at(corner).is_some() {
            continue;
        }
        let rows_away = square.row.abs_diff(corner.row);
        let columns_away = square.column.abs_diff(corner.column);
        match (rows_away, columns_away) {
            (0, 0) => sum += 100,         // the corner itself
            (1, 1) => sum -= 40,          // diagonally next to it
            (0, 1) | (1, 0) => sum -= 15, // next to it along an edge
            _ => {}
        }
        if replies.contains(&corner) {
            sum -= 60;
        }
    }
    sum
}

pub fn my_opponent(game: &Reversi, _dice: &mut Dice) -> Option<Square> {
    let mut best = None;
    let mut highest = i32::MIN;
    for square in game.moves() {
        let value = worth(game, square);
        if value >= highest {
            highest = value;
            best = Some(square);
        }
    }
    best
}
