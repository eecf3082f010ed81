//! Which cells have lately proved good. A move that refutes one line often refutes the next.

use super::cell::{ByCell, Cell};
use crate::basics::{BySide, Side};

/// The most that its record can add to a move's promise, or take from it.
const LIMIT: i32 = 300;
/// How much of the way to the limit a record moves, for each unit of depth searched.
const STEP: i32 = 2;
/// No search moves a record more than a quarter of the way.
const LONGEST_STEP: i32 = LIMIT / 4;

/// Each side's record on each cell.
pub struct Merits(ByCell<BySide<i32>>);

impl Merits {
    pub fn new() -> Merits {
        Merits(ByCell::all(BySide::default()))
    }

    /// What to add to the promise of a move.
    pub fn bonus(&self, cell: Cell, side: Side) -> i32 {
        self.0[cell][side]
    }

    /// Notes that `good` refuted a line after the moves in `tried` had failed to.
    pub fn learn(&mut self, side: Side, good: Cell, tried: impl Iterator<Item = Cell>, depth: i32) {
        let step = (STEP * depth).min(LONGEST_STEP);
        let mut move_towards = |cell: Cell, goal: i32| {
            let record = &mut self.0[cell][side];
            *record += (goal - *record) * step / LIMIT;
        };
        move_towards(good, LIMIT);
        tried.for_each(|cell| move_towards(cell, -LIMIT));
    }
}
