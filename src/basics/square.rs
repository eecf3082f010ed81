//! Squares, and the directions that lead from one to the next.

use std::fmt;
use std::ops::Neg;

/// A place on a board. Squares sort by row and then column, and print row first: `3e`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted from 0 at the top.
    pub row: u8,
    /// Counted from 0 at the left.
    pub column: u8,
}

impl Square {
    /// A pass that a player chooses to make, as Renju allows. No board has this square.
    pub(crate) const PASS: Square = Square::new(u8::MAX, u8::MAX);

    /// The square at a row and column, both counted from 0: `Square::new(2, 4)` is `3e`.
    pub const fn new(row: u8, column: u8) -> Square {
        Square { row, column }
    }

    /// The next square in a direction, which may be off the board.
    /// A step off the top or the left wraps round to 255, which no board has.
    pub(crate) fn next(self, direction: Direction) -> Square {
        Square::new(
            self.row.wrapping_add_signed(direction.down),
            self.column.wrapping_add_signed(direction.right),
        )
    }

    /// The letter above a column, or `?` beyond `z`.
    pub(crate) fn letter(column: u8) -> char {
        if column < 26 { char::from(b'a' + column) } else { '?' }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Square::PASS {
            return f.pad("pass");
        }
        f.pad(&format!("{}{}", u16::from(self.row) + 1, Square::letter(self.column)))
    }
}

/// One step across a board. `-direction` is the opposite one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub(crate) down: i8,
    pub(crate) right: i8,
}

impl Direction {
    /// One direction for each line through a square: its row, its column and both diagonals.
    pub(crate) const LINES: [Direction; 4] =
        [direction(0, 1), direction(1, 0), direction(1, 1), direction(1, -1)];

    /// The directions to all eight neighbours.
    pub const ALL: [Direction; 8] = [
        direction(-1, -1),
        direction(-1, 0),
        direction(-1, 1),
        direction(0, -1),
        direction(0, 1),
        direction(1, -1),
        direction(1, 0),
        direction(1, 1),
    ];
}

const fn direction(down: i8, right: i8) -> Direction {
    Direction { down, right }
}

impl Neg for Direction {
    type Output = Direction;

    fn neg(self) -> Direction {
        direction(-self.down, -self.right)
    }
}

/// How rows and columns are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// Rows from 1 and columns from `a`: `3c`.
    #[default]
    FromOne,
    /// Both from 0, as in the Gomoku coursework: `2,2`.
    FromZero,
    /// The letter first, as clubs write: `c3`.
    Club,
    /// The letter first, and the rows of a board of this size counted from the bottom.
    ClubFromBottom(u8),
}

impl Numbering {
    /// How `square` is written.
    pub fn write(self, square: Square) -> String {
        if square == Square::PASS {
            return square.to_string();
        }
        match self {
            Numbering::FromOne => square.to_string(),
            Numbering::FromZero => format!("{},{}", square.row, square.column),
            Numbering::Club | Numbering::ClubFromBottom(_) => {
                format!("{}{}", Square::letter(square.column), self.row_number(square.row))
            }
        }
    }

    /// The number that a row goes by.
    pub fn row_number(self, row: u8) -> i16 {
        match self {
            Numbering::FromZero => row.into(),
            Numbering::FromOne | Numbering::Club => i16::from(row) + 1,
            Numbering::ClubFromBottom(rows) => i16::from(rows) - i16::from(row),
        }
    }
}
