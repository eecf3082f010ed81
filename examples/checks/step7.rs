//! The check of step 7's exercise.

use qipan::arena::Match;
use qipan::reversi::Reversi;
use qipan::{Dice, Level, Side, Square};

#[path = "../answers/step7.rs"]
mod answer;

fn check(my_opponent: fn(&Reversi, &mut Dice) -> Option<Square>) {
    let tally = Match::new(Reversi::new(Side::Black)).games(200).play(my_opponent, Level::Classic);
    assert!(tally.wins >= 180, "win 180 games of 200 (200 局要赢 180 局):\n{tally}");
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::my_opponent);
}

#[test]
fn worked_answer() {
    check(answer::my_opponent);
}
