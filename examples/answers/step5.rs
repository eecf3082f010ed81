//! A worked answer to step 5's exercise.

use crate::*;

fn best_move_without_floor(game: &Reversi, side: Side) -> i32 {
    // Having no reply is now the worst that can happen to `side`.
    let mut highest = -64;
    // If `side` had no move, it has already passed, and it is not its turn.
    if game.turn() != side {
        return highest;
    }
    for square in game.moves() {
        let score = get_score(&after(game, square), side);
        if score > highest {
            highest = score;
        }
    }
    highest
}

pub fn without_floor(game: &Reversi, _dice: &mut Dice) -> Option<Square> {
    let other = !game.turn();
    let mut best = None;
    let mut lowest = i32::MAX;
    for square in game.moves() {
        let score = best_move_without_floor(&after(game, square), other);
        if score < lowest {
            lowest = score;
            best = Some(square);
        }
    }
    best
}
