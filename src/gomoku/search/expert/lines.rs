//! The stones, kept as bits along every row, column and diagonal.

use super::cell::{ByCell, Cell, LINES, REACH};
use crate::basics::{Board, BySide, Side, Square};

/// No direction has more lines than this: the widest board has 51 diagonals.
const MOST_LINES: usize = 64;

/// One row, column or diagonal. Its first cell is bit [`REACH`], which leaves a margin.
#[derive(Clone, Copy, Default)]
pub struct Line {
    on_board: u64,
    stones: BySide<u64>,
}

impl Line {
    /// What lies round the cell that is this far `along` the line.
    pub fn round(self, along: usize) -> Neighbours {
        // Nine bits with the cell in the middle, and then eight without it.
        let eight = |bits: u64| {
            let nine = bits >> along;
            (nine & 0x0F | nine >> 1 & 0xF0) as u8
        };
        let BySide([black, white]) = self.stones;
        Neighbours {
            stones: BySide([eight(black), eight(white)]),
            off_board: !eight(self.on_board),
        }
    }
}

/// Which line of one direction a cell is on, and how far along.
#[derive(Clone, Copy, Default)]
struct Place {
    line: u8,
    along: u8,
}

impl Place {
    /// A square's place on its row, its column and its two diagonals.
    fn all(Square { row, column }: Square, size: u8) -> [Place; 4] {
        [(row, column), (column, row), (size + row - column, row), (row + column, row)]
            .map(|(line, along)| Place { line, along })
    }

    fn bit(self) -> u64 {
        1 << (usize::from(self.along) + REACH)
    }
}

/// The eight [neighbours](Cell::neighbour) of a cell along one line, one bit for each.
#[derive(Clone, Copy)]
pub struct Neighbours {
    pub stones: BySide<u8>,
    pub off_board: u8,
}

impl Neighbours {
    pub fn empty(self) -> u8 {
        !(self.stones[Side::Black] | self.stones[Side::White] | self.off_board)
    }
}

/// Every line of a board.
pub struct Lines {
    lines: [[Line; MOST_LINES]; 4],
    places: ByCell<[Place; 4]>,
}

impl Lines {
    pub fn of(board: &Board) -> Lines {
        let mut lines = Lines {
            lines: [[Line::default(); MOST_LINES]; 4],
            places: ByCell::all([Place::default(); 4]),
        };
        for square in board.squares() {
            let places = Place::all(square, board.size());
            lines.places[Cell::of(square)] = places;
            for (direction, place) in lines.lines.iter_mut().zip(places) {
                direction[usize::from(place.line)].on_board |= place.bit();
            }
            if let Some(side) = board.at(square) {
                lines.toggle(Cell::of(square), side);
            }
        }
        lines
    }

    /// Puts `side`'s stone on an empty cell, or takes it off again.
    pub fn toggle(&mut self, cell: Cell, side: Side) {
        for line in LINES {
            let place = self.places[cell][line];
            self.lines[line][usize::from(place.line) % MOST_LINES].stones[side] ^= place.bit();
        }
    }

    /// One of the lines through a cell, and how far along it the cell is.
    pub fn through(&self, cell: Cell, line: usize) -> (Line, usize) {
        let place = self.places[cell][line];
        (self.lines[line][usize::from(place.line) % MOST_LINES], place.along.into())
    }
}
