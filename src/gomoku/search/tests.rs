//! What both searching levels must do.

use super::*;
use crate::thinking::Score;
use crate::{Board, Game, Side, Square};

/// A board of `size` with a diagram in its top left corner, and black (`x`) to move.
pub(super) fn diagram(size: u8, rows: &[&str]) -> Gomoku {
    let mut board = Board::empty(size);
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells.chars()) {
            match cell {
                'x' => board.put(Square::new(row, column), Side::Black),
                'o' => board.put(Square::new(row, column), Side::White),
                _ => {}
            }
        }
    }
    Gomoku::from_board(board, Side::Black).unwrap()
}

#[test]
fn a_five_is_taken_before_one_is_blocked() {
    let report = hard(&diagram(9, &["oooo.", "xx.xx"])).unwrap();
    assert_eq!((report.best, report.score), (Square::new(1, 2), Score::WinIn(1)));
}

#[test]
fn a_five_or_six_is_blocked_in_its_gap() {
    assert_eq!(hard(&diagram(9, &["ooo.oo", "", ".xxx."])).unwrap().best, Square::new(0, 3));
}
