//! The check of step 10's exercise.

use qipan::arena::Match;
use qipan::gomoku::Gomoku;
use qipan::{Dice, Level, Square};

#[path = "../answers/step10.rs"]
mod answer;

fn check(my_opponent: fn(&Gomoku, &mut Dice) -> Option<Square>) {
    let tally = Match::new(Gomoku::new(15).unwrap()).games(100).play(my_opponent, Level::Classic);
    assert!(tally.wins >= 60, "win 60 games of 100 (100 局要赢 60 局):\n{tally}");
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
