//! A worked answer to step 9's exercise.

use crate::*;

pub fn computer(game: &ConnectFour, dice: &mut Dice) -> Option<u8> {
    let winning = |game: &ConnectFour, turn| {
        game.moves().into_iter().find(|&column| {
            let mut copy = ConnectFour { turn, ..game.clone() };
            copy.play(column).is_ok() && copy.winner.is_some()
        })
    };
    let mut safe = game.moves();
    safe.retain(|&column| {
        let mut copy = game.clone();
        copy.play(column).is_ok() && winning(&copy, copy.turn).is_none()
    });
    let urgent = winning(game, game.turn).or(winning(game, !game.turn));
    urgent.or(dice.pick(&safe)).or(dice.pick(&game.moves()))
}
