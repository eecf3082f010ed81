//! Cells as single numbers, so that a step along a line is one addition.

use std::ops::{Index, IndexMut};

use crate::basics::Square;

/// A stone can share a five with cells this many steps away, and no further.
pub const REACH: usize = 4;
/// The widest board, and a margin that keeps a step off one row from landing on the next.
const ROW: usize = 26 + REACH;
/// The number of the top left cell. It leaves room to step off the board upwards.
const FIRST: usize = REACH * (ROW + 1);
/// The widest board with its margins needs exactly this many numbers.
const CELLS: usize = 1024;

/// What one step adds to a cell's number along a row, a column and the two diagonals.
const STEPS: [usize; 4] = [1, ROW, ROW + 1, ROW - 1];
/// The four lines through a cell, as places in [`STEPS`].
pub const LINES: std::ops::Range<usize> = 0..STEPS.len();

/// The `nth` of the eight numbers that are up to four `step`s either side of `centre`.
pub fn nth_neighbour(centre: usize, step: usize, nth: usize) -> usize {
    centre + (nth + usize::from(nth >= REACH)) * step - REACH * step
}

/// The `nth` of the two numbers that are five `step`s either side of `centre`.
pub fn nth_beyond(centre: usize, step: usize, nth: usize) -> usize {
    centre + 2 * nth * (REACH + 1) * step - (REACH + 1) * step
}

/// A place on the board or in its margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    pub fn of(square: Square) -> Cell {
        Cell((FIRST + usize::from(square.row) * ROW + usize::from(square.column)) as u16)
    }

    pub fn square(self) -> Square {
        let place = self.number() - FIRST;
        Square::new((place / ROW) as u8, (place % ROW) as u8)
    }

    /// The remainder changes nothing, but it spares the compiler a check on every index.
    pub fn number(self) -> usize {
        usize::from(self.0) % CELLS
    }

    /// One of the eight cells within reach along `line`: 0 to 3 lie behind, 4 to 7 ahead.
    pub fn neighbour(self, line: usize, nth: usize) -> Cell {
        Cell(nth_neighbour(self.number(), STEPS[line], nth) as u16)
    }

    /// The cell one step out of reach along `line`: 0 lies behind, and 1 ahead.
    pub fn beyond(self, line: usize, nth: usize) -> Cell {
        Cell(nth_beyond(self.number(), STEPS[line], nth) as u16)
    }

    /// All eight cells within reach along `line`.
    pub fn neighbours(self, line: usize) -> impl Iterator<Item = Cell> {
        (0..2 * REACH).map(move |nth| self.neighbour(line, nth))
    }

    /// Whether `other` is within reach along some line.
    pub fn is_neighbour(self, other: Cell) -> bool {
        let apart = self.number().abs_diff(other.number());
        STEPS.iter().any(|step| apart % step == 0 && apart / step <= REACH)
    }
}

/// One value for each cell.
pub struct ByCell<T>([T; CELLS]);

impl<T: Copy> ByCell<T> {
    pub fn all(value: T) -> ByCell<T> {
        ByCell([value; CELLS])
    }
}

impl<T> Index<Cell> for ByCell<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.number()]
    }
}

impl<T> IndexMut<Cell> for ByCell<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.number()]
    }
}

/// A set of cells, with one bit for each.
#[derive(Clone, Copy, Default)]
pub struct CellSet([u64; CELLS / 64]);

impl CellSet {
    /// Adds a cell that is not in the set, or removes one that is.
    pub fn toggle(&mut self, cell: Cell) {
        self.0[cell.number() / 64] ^= 1 << (cell.number() % 64);
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.number() / 64] >> (cell.number() % 64) & 1 == 1
    }

    pub fn union(mut self, other: &CellSet) -> CellSet {
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
        self
    }

    /// The cells, by row and then column.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let cell = Cell((word * 64) as u16 + bits.trailing_zeros() as u16);
            bits &= bits - 1;
            Some(cell)
        })
    }
}
