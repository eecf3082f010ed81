//! Cells as single numbers, so that a step along a line is one addition.

use std::ops::{Index, IndexMut};

use crate::basics::Square;

/// A stone can share a five with cells this many steps away, and no further.
pub const REACH: usize = 4;
/// The steps to the cells that one cell sees on a line. The first and the last are just out of
/// reach, and matter only if a five must be exact: a stone there would turn it into six.
const SEEN: [isize; 2 * REACH + 2] = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
/// No cell is seen by more cells than this.
pub const MOST_SEERS: usize = 4 * SEEN.len();

/// The steps to the cells that matter on a line, by whether a five must be `exact`.
#[inline(always)]
pub fn steps_seen(exact: bool) -> &'static [isize] {
    if exact { &SEEN } else { &SEEN[1..SEEN.len() - 1] }
}

/// The widest board, and a margin that keeps five steps off one row from landing on the next.
const ROW: isize = 26 + 5;
/// Numbers wrap round here. A step off the top or the bottom lands past the widest board's end.
pub const CELLS: usize = 1024;

/// What one step adds to a cell's number along a row, a column and the two diagonals.
const STEPS: [isize; 4] = [1, ROW, ROW + 1, ROW - 1];
/// The four lines through a cell, as places in [`STEPS`].
pub const LINES: std::ops::Range<usize> = 0..STEPS.len();

/// A place on the board or in its margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    pub fn of(square: Square) -> Cell {
        Cell(u16::from(square.row) * ROW as u16 + u16::from(square.column))
    }

    pub fn square(self) -> Square {
        Square::new((self.0 / ROW as u16) as u8, (self.0 % ROW as u16) as u8)
    }

    /// The remainder changes nothing, but it spares the compiler a check on every index.
    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0) % CELLS
    }

    /// The cell so many `steps` ahead along `line`.
    #[inline(always)]
    pub fn along(self, line: usize, steps: isize) -> Cell {
        Cell((self.number().wrapping_add_signed(steps * STEPS[line]) % CELLS) as u16)
    }

    /// Calls `visit` with each cell that sees this one: the line it sees it on, and how many
    /// steps ahead.
    #[inline(always)]
    pub fn for_each_seer(self, exact: bool, mut visit: impl FnMut(Cell, usize, isize)) {
        for &steps in steps_seen(exact) {
            // Written out, so that each call is compiled for its own line.
            visit(self.along(0, -steps), 0, steps);
            visit(self.along(1, -steps), 1, steps);
            visit(self.along(2, -steps), 2, steps);
            visit(self.along(3, -steps), 3, steps);
        }
    }

    /// Whether `other` is within reach along some line.
    #[inline(always)]
    pub fn is_neighbour(self, other: Cell) -> bool {
        let apart = self.number().abs_diff(other.number()) as isize;
        STEPS.iter().any(|step| apart % step == 0 && apart / step <= REACH as isize)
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
pub struct CellSet(pub [u64; CELLS / 64]);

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
