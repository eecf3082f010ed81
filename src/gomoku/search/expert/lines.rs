//! The stones, kept as bits along every row, column and diagonal.

use super::cell::{ByCell, Cell, LINES, REACH};
use super::shape_table::Around;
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
    /// The eight [neighbours](Cell::neighbour) of the cell that is this far `along` the line.
    fn eight(bits: u64, along: usize) -> u8 {
        // Nine bits with the cell in the middle, and then eight without it.
        let nine = bits >> along;
        (nine & 0x0F | nine >> 1 & 0xF0) as u8
    }

    /// The two cells one step out of that cell's reach: bit 0 behind it, and bit 1 ahead.
    fn two_beyond(bits: u64, along: usize) -> u8 {
        let eleven = bits << 1 >> along;
        (eleven & 1 | eleven >> 9 & 2) as u8
    }

    fn empty(self) -> u64 {
        self.on_board & !(self.stones[Side::Black] | self.stones[Side::White])
    }

    pub fn empty_neighbours(self, along: usize) -> u8 {
        Line::eight(self.empty(), along)
    }

    pub fn empty_beyond(self, along: usize) -> u8 {
        Line::two_beyond(self.empty(), along)
    }

    /// What `side` sees round a cell. Stones out of reach matter only if a five must be `exact`.
    #[inline(always)]
    pub fn around(self, along: usize, side: Side, exact: bool) -> Around {
        Around {
            own: Line::eight(self.stones[side], along),
            blocked: Line::eight(self.stones[!side] | !self.on_board, along),
            beyond: if exact { Line::two_beyond(self.stones[side], along) } else { 0 },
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

    /// The same, as if `side` had stones on the `added` cells too.
    pub fn through_with(
        &self,
        cell: Cell,
        line: usize,
        side: Side,
        added: &[Cell],
    ) -> (Line, usize) {
        let (mut stones, along) = self.through(cell, line);
        for place in added.iter().map(|&stone| self.places[stone][line]) {
            if place.line == self.places[cell][line].line {
                stones.stones[side] |= place.bit();
            }
        }
        (stones, along)
    }
}
