//! The transposition table: a hash table of positions that have been searched. Another order of
//! the same moves, or a deeper search, finds its work there already done or begun.

use super::cell::CellIndex;
use super::position::SearchPosition;
use crate::system::vectors::prefetch;

/// How the true score relates to a stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

/// What a search of one position found.
#[derive(Clone, Copy)]
pub struct TableEntry {
    pub best_move: Option<CellIndex>,
    pub score: i16,
    pub bound: Bound,
    pub depth: i16,
}

/// Each position has one slot, which it shares with many others. A new entry always replaces the
/// old one.
pub struct TranspositionTable {
    /// Each entry comes with the high bits of its position's key, which tell whose it is.
    slots: Vec<Option<(u32, TableEntry)>>,
}

impl TranspositionTable {
    const MIN_SLOTS: u64 = 1 << 10;

    /// An empty table with room for about this many `positions`.
    pub fn new(positions: u64) -> TranspositionTable {
        let slot_count = positions.max(TranspositionTable::MIN_SLOTS).next_power_of_two();
        TranspositionTable { slots: vec![None; slot_count as usize] }
    }

    /// The low bits of a position's key pick its slot.
    #[inline]
    fn slot_of(&self, position: &SearchPosition) -> usize {
        position.key() as usize & (self.slots.len() - 1)
    }

    /// Starts to bring a position's slot from memory, so that other work can fill the wait.
    #[inline]
    pub fn prefetch(&self, position: &SearchPosition) {
        prefetch(&self.slots[self.slot_of(position)]);
    }

    #[inline]
    pub fn get(&self, position: &SearchPosition) -> Option<TableEntry> {
        let (owner, entry) = self.slots[self.slot_of(position)]?;
        if owner == high_bits_of_key(position) { Some(entry) } else { None }
    }

    #[inline]
    pub fn put(&mut self, position: &SearchPosition, entry: TableEntry) {
        let slot = self.slot_of(position);
        self.slots[slot] = Some((high_bits_of_key(position), entry));
    }
}

#[inline]
fn high_bits_of_key(position: &SearchPosition) -> u32 {
    (position.key() >> 32) as u32
}
