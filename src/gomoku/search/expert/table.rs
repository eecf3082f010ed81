//! The transposition table: what is known of positions that another order of moves reached.

use super::cell::Cell;
use super::position::Position;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

/// What a search of one position found.
#[derive(Clone, Copy)]
pub struct Entry {
    pub best: Option<Cell>,
    pub score: i16,
    pub bound: Bound,
    pub depth: i16,
}

/// Each position has one slot, which it shares with many others. The latest to be stored stays.
pub struct SearchTable(Vec<Option<(u32, Entry)>>);

impl SearchTable {
    const FEWEST_SLOTS: u64 = 1 << 10;

    /// An empty table with room for about this many positions.
    pub fn new(positions: u64) -> SearchTable {
        let slots = positions.max(SearchTable::FEWEST_SLOTS).next_power_of_two();
        SearchTable(vec![None; slots as usize])
    }

    /// The low bits of a key pick the slot, and the high bits tell whose it is.
    fn slot_and_check(&self, position: &Position) -> (usize, u32) {
        (position.key() as usize & (self.0.len() - 1), (position.key() >> 32) as u32)
    }

    pub fn get(&self, position: &Position) -> Option<Entry> {
        let (slot, check) = self.slot_and_check(position);
        self.0[slot].filter(|&(owner, _)| owner == check).map(|(_, entry)| entry)
    }

    pub fn put(&mut self, position: &Position, entry: Entry) {
        let (slot, check) = self.slot_and_check(position);
        self.0[slot] = Some((check, entry));
    }
}
