//! A worked answer to step 5's exercise.

use crate::*;

fn true_best_move(game: &Reversi, side: Side) -> i32 {
    // Having no reply is now the worst that can happen to `side`.
    let mut highest = -64;
    if game.turn() == side {
        for next in game.moves().into_iter().filter_map(|square| after(game, square)) {
            highest = highest.max(get_score(&next, side));
        }
    }
    highest
}

pub fn without_floor(game: &Reversi, _dice: &mut Dice) -> Option<Square> {
    let other = !game.turn();
    game.moves()
        .into_iter()
        .min_by_key(|&square| after(game, square).map(|next| true_best_move(&next, other)))
}
