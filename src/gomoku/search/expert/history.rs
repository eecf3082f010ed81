//! The history heuristic: a move that refutes one line often refutes the next.

use super::cell::{ByCell, CellIndex};
use crate::basics::{BySide, Side};

/// A bonus for each side on each cell, which is added to the network's policy in move ordering.
pub struct HistoryTable {
    bonuses: ByCell<BySide<i32>>,
}

impl HistoryTable {
    /// No bonus is higher than this, or lower than its negative.
    const LIMIT: i32 = 300;
    /// For each unit of depth searched, a bonus moves this many 300ths of the way to a limit.
    const STEP: i32 = 2;
    /// No search moves a bonus more than a quarter of the way.
    const MAX_STEP: i32 = HistoryTable::LIMIT / 4;

    pub fn new() -> HistoryTable {
        HistoryTable { bonuses: ByCell::filled_with(BySide::default()) }
    }

    pub fn bonus(&self, cell: CellIndex, side: Side) -> i32 {
        self.bonuses[cell][side]
    }

    /// Notes that `refutation` caused a beta cutoff, after the `failed` moves had not.
    pub fn record_cutoff(
        &mut self,
        side: Side,
        refutation: CellIndex,
        failed: impl Iterator<Item = CellIndex>,
        depth: i32,
    ) {
        let step = (HistoryTable::STEP * depth).min(HistoryTable::MAX_STEP);
        self.move_towards(refutation, side, HistoryTable::LIMIT, step);
        for cell in failed {
            self.move_towards(cell, side, -HistoryTable::LIMIT, step);
        }
    }

    fn move_towards(&mut self, cell: CellIndex, side: Side, goal: i32, step: i32) {
        let bonus = &mut self.bonuses[cell][side];
        *bonus += (goal - *bonus) * step / HistoryTable::LIMIT;
    }
}
