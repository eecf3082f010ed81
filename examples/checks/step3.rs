//! The check of step 3's exercise.

use qipan::reversi::Reversi;
use qipan::{Board, Dice, Game, Side, Square};

#[path = "../answers/step3.rs"]
mod answer;

fn name(square: Option<Square>) -> String {
    match square {
        Some(square) => square.to_string(),
        None => String::from("None"),
    }
}

/// Compares `greediest` with qipan's own count of flips, in each position of a random game.
fn check(greediest: fn(&Board, Side) -> Option<Square>) {
    let mut game = Reversi::new(Side::White);
    let mut dice = Dice::new(1);
    let mut record = String::new();
    while let Some(random_move) = dice.pick(&game.moves()) {
        let mut best = game.moves()[0];
        for square in game.moves() {
            if game.flips(square).len() > game.flips(best).len() {
                best = square;
            }
        }
        let chosen = greediest(game.board(), game.turn());
        assert_eq!(name(chosen), best.to_string(), "after (已下的着法){record}");

        game.play(random_move).unwrap();
        record += &format!(" {random_move}");
    }
    assert_eq!(greediest(game.board(), game.turn()), None, "with no move left (无子可下时)");
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::greediest);
}

#[test]
fn worked_answer() {
    check(answer::greediest);
}
