//! A list of moves that is sorted only as far as it is used. Most searches need just the first few.

use super::cell::Cell;

/// Moves that come out most promising first.
pub struct Moves {
    /// The moves already given, in order, and then the rest.
    cells: Vec<(Cell, i32)>,
    given: usize,
}

impl Moves {
    /// Few positions have more sensible moves than this.
    const USUAL: usize = 128;

    pub fn new() -> Moves {
        Moves { cells: Vec::with_capacity(Moves::USUAL), given: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell, promise: i32) {
        self.cells.push((cell, promise));
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Adds a bonus to each move's promise.
    pub fn favouring(mut self, bonus: impl Fn(Cell) -> i32) -> Moves {
        self.cells.iter_mut().for_each(|(cell, promise)| *promise += bonus(*cell));
        self
    }

    /// The moves that came out before the latest one.
    pub fn earlier(&self) -> impl Iterator<Item = Cell> {
        self.cells[..self.given.saturating_sub(1)].iter().map(|&(cell, _)| cell)
    }
}

impl Iterator for Moves {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let rest = &mut self.cells[self.given..];
        let best = rest.iter().map(|&(_, promise)| promise).max()?;
        let place = rest.iter().position(|&(_, promise)| promise == best)?;
        rest.swap(0, place);
        self.given += 1;
        Some(rest[0].0)
    }
}
