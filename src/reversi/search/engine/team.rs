//! Parallel search: several threads solve one position, by the method called ABDADA.
//!
//! Each thread makes the whole search, with one transposition table between them. A thread defers
//! a move that another is already searching, and by the time it comes back to that move the
//! answer is usually in the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::bitboard::BitPosition;
use super::table::hash_discs;

/// How many positions can be marked as busy. Two that share a mark only cost a little time.
const MARKS: usize = 4096;

/// What the threads tell each other.
pub struct ThreadTeam {
    /// The keys of the positions that are being searched. A free mark holds 0.
    busy_keys: Vec<AtomicU64>,
    finished: AtomicBool,
}

impl ThreadTeam {
    pub(crate) fn new() -> ThreadTeam {
        let mut busy_keys = Vec::new();
        busy_keys.resize_with(MARKS, AtomicU64::default);
        ThreadTeam { busy_keys, finished: AtomicBool::new(false) }
    }

    /// Whether some thread is searching `position`.
    pub fn is_busy(&self, position: BitPosition) -> bool {
        let (mark, key) = self.mark_and_key(position);
        mark.load(Relaxed) == key
    }

    /// Notes that this thread has begun to search `position`, or has ended.
    pub fn set_busy(&self, position: BitPosition, is_busy: bool) {
        let (mark, key) = self.mark_and_key(position);
        mark.store(if is_busy { key } else { 0 }, Relaxed);
    }

    /// Tells the other threads that the answer is known.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn has_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    fn mark_and_key(&self, position: BitPosition) -> (&AtomicU64, u64) {
        let [own_hash, other_hash] = hash_discs(position);
        let key = own_hash ^ other_hash;
        (&self.busy_keys[key as usize % MARKS], key)
    }
}
