//! What each side's stone would threaten on each cell, in one byte for each.
//!
//! Nothing is counted or listed while moves are made. A question is answered by reading all the
//! bytes, which a processor does 32 at a time.

use super::cell::{CELLS, Cell, CellSet};
use super::shape::Threats;
use crate::basics::{BySide, Side};
use crate::system::vectors::{bytes_with_any, with_avx2};

/// Each side's threat on each cell.
#[repr(C, align(64))]
pub struct ThreatMap {
    blocks: BySide<[[u8; 64]; CELLS / 64]>,
    /// How many of those blocks the board reaches into.
    used: usize,
}

impl ThreatMap {
    /// No threats, on a board that ends at the cell `last`.
    pub fn new(last: Cell) -> ThreatMap {
        ThreatMap { blocks: BySide([[[0; 64]; CELLS / 64]; 2]), used: last.number() / 64 + 1 }
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, threats: BySide<Threats>) {
        for side in [Side::Black, Side::White] {
            self.blocks[side].as_flattened_mut()[cell.number()] = threats[side].0;
        }
    }

    /// The threats that each side can make somewhere.
    #[inline(always)]
    pub fn anywhere(&self) -> BySide<Threats> {
        let mut threats = BySide::default();
        for side in [Side::Black, Side::White] {
            let mut found = [0; 64];
            for block in &self.blocks[side][..self.used] {
                for (found, byte) in found.iter_mut().zip(block) {
                    *found |= byte;
                }
            }
            threats[side] = Threats(found.iter().fold(0, |all, byte| all | byte));
        }
        threats
    }

    /// The cells where `side` can make one of the `wanted` threats.
    pub fn cells(&self, side: Side, wanted: Threats) -> CellSet {
        with_avx2(
            #[inline(always)]
            || {
                let mut cells = CellSet::default();
                for (word, block) in cells.0.iter_mut().zip(&self.blocks[side][..self.used]) {
                    *word = bytes_with_any(block, wanted.0);
                }
                cells
            },
        )
    }
}
