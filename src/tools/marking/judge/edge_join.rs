//! The lines that a Reversi sees if it does not stop at the edge of its board.

use crate::basics::{Board, Direction, Side, Square};

/// Where a line goes on if a program follows it past an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeJoin {
    /// In a C array, the end of one row is followed by the start of the next.
    NextRow,
    /// The same for columns, in an array whose first index is the column.
    NextColumn,
    /// In Python, index -1 is the last of its row or column.
    NegativeIndex,
}

impl EdgeJoin {
    pub const ALL: [EdgeJoin; 3] =
        [EdgeJoin::NextRow, EdgeJoin::NextColumn, EdgeJoin::NegativeIndex];

    /// Whether a step over the edge in this direction leads back onto the board.
    pub fn joins(self, direction: Direction) -> bool {
        match self {
            EdgeJoin::NextRow => direction.down == 0,
            EdgeJoin::NextColumn => direction.right == 0,
            EdgeJoin::NegativeIndex => direction.down + direction.right < 0,
        }
    }

    /// The square that the program reads in place of the one that is some `steps` from a square.
    pub fn square_beyond(
        self,
        from: Square,
        direction: Direction,
        steps: i32,
        size: u8,
    ) -> Option<Square> {
        let row = i32::from(from.row) + steps * i32::from(direction.down);
        let column = i32::from(from.column) + steps * i32::from(direction.right);
        let size = i32::from(size);
        let (row, column) = match self {
            EdgeJoin::NextRow => (row + column.div_euclid(size), column.rem_euclid(size)),
            EdgeJoin::NextColumn => (row.rem_euclid(size), column + row.div_euclid(size)),
            EdgeJoin::NegativeIndex if row >= size || column >= size => return None,
            EdgeJoin::NegativeIndex => (row.rem_euclid(size), column.rem_euclid(size)),
        };
        let is_on_board = (0..size).contains(&row) && (0..size).contains(&column);
        if is_on_board { Some(Square::new(row as u8, column as u8)) } else { None }
    }

    /// Whether a disc of `side` on `square` would close a line, with the edges joined like this.
    pub fn closes_line(self, board: &Board, square: Square, side: Side) -> bool {
        for direction in Direction::ALL {
            for steps in 1..i32::from(board.size()) {
                let beyond = self.square_beyond(square, direction, steps, board.size());
                let disc = beyond.and_then(|at| board.at(at));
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
