//! The lines that a Reversi sees if it does not stop at the edge of its board.

use crate::basics::{Board, Direction, Side, Square};

/// Where a line goes on if a program follows it past an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeJoin {
    /// In a C array, the end of one row is followed by the start of the next.
    NextRow,
    /// In Python, index -1 is the last of its row or column.
    NegativeIndex,
}

impl EdgeJoin {
    /// The square that the program reads for a row and a column which may be off the board.
    fn square(self, row: i32, column: i32, size: u8) -> Option<Square> {
        let size = i32::from(size);
        let (row, column) = match self {
            EdgeJoin::NextRow => (row + column.div_euclid(size), column.rem_euclid(size)),
            EdgeJoin::NegativeIndex if row >= size || column >= size => return None,
            EdgeJoin::NegativeIndex => (row.rem_euclid(size), column.rem_euclid(size)),
        };
        if (0..size).contains(&row) { Some(Square::new(row as u8, column as u8)) } else { None }
    }

    /// Whether a disc of `side` on `square` would close a line, with the edges joined like this.
    pub fn closes_line(self, board: &Board, square: Square, side: Side) -> bool {
        for direction in Direction::ALL {
            for steps in 1..i32::from(board.size()) {
                let row = i32::from(square.row) + steps * i32::from(direction.down);
                let column = i32::from(square.column) + steps * i32::from(direction.right);
                let disc = self.square(row, column, board.size()).and_then(|at| board.at(at));
                if disc == Some(side) && steps > 1 {
                    return true;
                } else if disc != Some(!side) {
                    break;
                }
            }
        }
        false
    }
}
