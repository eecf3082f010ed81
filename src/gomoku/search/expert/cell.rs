//! Cells as single numbers, so that a step along a line is one addition.
//!
//! This is a *mailbox* board: the rows lie end to end in one array, with a margin between them,
//! so a step off the board lands on a cell that is never empty and needs no test.

use std::ops::{Index, IndexMut};

use crate::basics::Square;

/// A stone can share a five with cells this many steps away, and no further.
pub const REACH: usize = 4;
/// The steps from a cell to its neighbours on one line. The first and the last are just out of
/// reach, and matter only if a five must be exact: a stone there would turn it into six.
const NEIGHBOUR_STEPS: [isize; 2 * REACH + 2] = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
/// No cell has more neighbours than this on its four lines.
pub const MAX_NEIGHBOURS: usize = LINES * NEIGHBOUR_STEPS.len();

/// The steps to the cells that matter on a line, which depend on whether a five must be `exact`.
#[inline(always)]
pub fn neighbour_steps(exact: bool) -> &'static [isize] {
    if exact { &NEIGHBOUR_STEPS } else { &NEIGHBOUR_STEPS[1..NEIGHBOUR_STEPS.len() - 1] }
}

/// The widest board, and a margin that keeps five steps off one row from landing on the next.
const ROW_LENGTH: isize = 26 + 5;
/// Numbers wrap round here. A step off the top or the bottom lands past the widest board's end.
pub const CELLS: usize = 1024;

/// How many lines go through a cell: its row, its column and two diagonals, numbered from 0.
pub const LINES: usize = 4;
/// What one step along each line adds to a cell's number.
const LINE_STEPS: [isize; LINES] = [1, ROW_LENGTH, ROW_LENGTH + 1, ROW_LENGTH - 1];

/// A place on the board or in its margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellIndex(u16);

impl CellIndex {
    pub fn of(square: Square) -> CellIndex {
        CellIndex(u16::from(square.row) * ROW_LENGTH as u16 + u16::from(square.column))
    }

    pub fn square(self) -> Square {
        let row = self.0 / ROW_LENGTH as u16;
        let column = self.0 % ROW_LENGTH as u16;
        Square::new(row as u8, column as u8)
    }

    /// The remainder changes nothing, but it spares the compiler a check on every index.
    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0) % CELLS
    }

    /// The cell that is this many `steps` ahead along `line`.
    #[inline(always)]
    pub fn along(self, line: usize, steps: isize) -> CellIndex {
        let number = self.number().wrapping_add_signed(steps * LINE_STEPS[line]);
        CellIndex((number % CELLS) as u16)
    }

    /// Calls `visit(neighbour, line, steps)` for each cell whose shapes a stone here would change.
    /// This cell is `steps` ahead of the `neighbour` along `line`.
    #[inline(always)]
    pub fn for_each_neighbour(self, exact: bool, mut visit: impl FnMut(CellIndex, usize, isize)) {
        for &steps in neighbour_steps(exact) {
            // The loop over the lines is unrolled, so that each call is compiled for its own line.
            visit(self.along(0, -steps), 0, steps);
            visit(self.along(1, -steps), 1, steps);
            visit(self.along(2, -steps), 2, steps);
            visit(self.along(3, -steps), 3, steps);
        }
    }

    /// Whether `other` is within [`REACH`] along some line.
    #[inline(always)]
    pub fn is_within_reach(self, other: CellIndex) -> bool {
        let apart = self.number().abs_diff(other.number()) as isize;
        LINE_STEPS.iter().any(|step| apart % step == 0 && apart / step <= REACH as isize)
    }
}

/// An array with one value for each cell.
pub struct ByCell<T>([T; CELLS]);

impl<T: Copy> ByCell<T> {
    pub fn filled_with(value: T) -> ByCell<T> {
        ByCell([value; CELLS])
    }
}

impl<T> Index<CellIndex> for ByCell<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: CellIndex) -> &T {
        &self.0[cell.number()]
    }
}

impl<T> IndexMut<CellIndex> for ByCell<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: CellIndex) -> &mut T {
        &mut self.0[cell.number()]
    }
}

/// A bit set of cells. `for cell in set` visits them by row and then column.
#[derive(Clone, Copy, Default)]
pub struct CellSet(pub [u64; CELLS / 64]);

impl CellSet {
    /// Adds a cell that is not in the set, or removes one that is.
    #[inline]
    pub fn toggle(&mut self, cell: CellIndex) {
        self.0[cell.number() / 64] ^= 1 << (cell.number() % 64);
    }

    #[inline]
    pub fn contains(&self, cell: CellIndex) -> bool {
        (self.0[cell.number() / 64] >> (cell.number() % 64)) & 1 == 1
    }

    #[inline]
    pub fn union(mut self, other: &CellSet) -> CellSet {
        for word in 0..CELLS / 64 {
            self.0[word] |= other.0[word];
        }
        self
    }
}

impl IntoIterator for CellSet {
    type Item = CellIndex;
    type IntoIter = CellsLeft;

    #[inline]
    fn into_iter(self) -> CellsLeft {
        CellsLeft { set: self, word: 0, bits: self.0[0] }
    }
}

/// The cells of a set that a loop has not yet visited: the `bits` of this `word`, and later words.
pub struct CellsLeft {
    set: CellSet,
    word: usize,
    bits: u64,
}

impl Iterator for CellsLeft {
    type Item = CellIndex;

    #[inline]
    fn next(&mut self) -> Option<CellIndex> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.set.0.get(self.word)?;
        }
        let cell = CellIndex((self.word * 64) as u16 + self.bits.trailing_zeros() as u16);
        // `x & (x - 1)` clears the lowest set bit.
        self.bits &= self.bits - 1;
        Some(cell)
    }
}
