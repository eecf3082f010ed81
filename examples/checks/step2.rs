//! The check of step 2's exercise.

use qipan::reversi::Reversi;
use qipan::{Board, Side, Square};

#[path = "../answers/step2.rs"]
mod answer;

fn check(read_move: fn(&str, &Board) -> Result<Square, String>) {
    let game = Reversi::new(Side::White);
    for (line, row, column) in [("3e", 2, 4), ("e3", 2, 4), (" A 8 ", 7, 0)] {
        let square = Ok(Square::new(row, column));
        assert_eq!(read_move(line, game.board()), square, "accept (应当接受) {line:?}");
    }
    for line in ["", "e", "e0", "e9", "i3", "d4", "e3e", "e259", "e三", "三e", "hello"] {
        assert!(read_move(line, game.board()).is_err(), "refuse (应当拒绝) {line:?}");
    }
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::read_move);
}

#[test]
fn worked_answer() {
    check(answer::read_move);
}
