//! A worked answer to step 4's exercise.

use crate::*;

pub fn opportunist(game: &Gomoku, dice: &mut Dice) -> Option<Square> {
    for square in game.moves() {
        let mut copy = game.clone();
        if copy.play(square).is_ok() && copy.outcome() == Some(Outcome::Win(game.turn())) {
            return Some(square);
        }
    }
    at_random(game, dice)
}
