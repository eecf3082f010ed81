//! A worked answer to step 9's exercise.

use crate::*;

pub fn computer(game: &ConnectFour, dice: &mut Dice) -> Option<u8> {
    if let Some(column) = winning_column(game, game.turn) {
        return Some(column);
    }
    if let Some(column) = winning_column(game, !game.turn) {
        return Some(column);
    }

    // A column is safe if the other side has no win after it.
    let mut safe = Vec::new();
    for column in game.moves() {
        let mut copy = game.clone();
        if copy.play(column).is_ok() && winning_column(&copy, copy.turn).is_none() {
            safe.push(column);
        }
    }
    if safe.is_empty() { dice.pick(&game.moves()) } else { dice.pick(&safe) }
}
