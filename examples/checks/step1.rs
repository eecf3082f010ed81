//! The check of step 1's exercise.

use qipan::reversi::Reversi;
use qipan::{Game, Side};

#[path = "../answers/step1.rs"]
mod answer;

fn check(footer: fn(&Reversi) -> String) {
    let mut game = Reversi::new(Side::White);
    let start = "Score: black 2, white 2\nMoves: 3e 4f 5c 6d";
    assert_eq!(footer(&game).trim_end(), start, "at the start (开局时)");
    game.play("3e".parse().unwrap()).unwrap();
    let later = "Score: black 1, white 4\nMoves: 3d 3f 5f";
    assert_eq!(footer(&game).trim_end(), later, "after 3e (下了 3e 之后)");
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::footer);
}

#[test]
fn worked_answer() {
    check(answer::footer);
}
