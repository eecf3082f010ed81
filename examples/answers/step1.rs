//! A worked answer to step 1's exercise.

use qipan::Game;

use crate::*;

pub fn footer(game: &Reversi) -> String {
    let black = game.board().count(Side::Black);
    let white = game.board().count(Side::White);
    let mut text = format!("Score: black {black}, white {white}\nMoves:");
    for square in game.moves() {
        text += &format!(" {square}");
    }
    text + "\n"
}
