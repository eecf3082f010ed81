//! Several threads that solve one position.
//!
//! Each makes the whole search, with one table between them. A thread puts off a move that
//! another is already searching, and by the time it comes back the answer is usually in the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::bitboard::Position;
use super::table::stirred;

/// So many positions can be marked. Two that share a mark only cost a little time.
const MARKS: usize = 4096;

/// What the threads tell each other.
pub struct Team {
    busy: Vec<AtomicU64>,
    finished: AtomicBool,
}

impl Team {
    pub fn new() -> Team {
        Team { busy: (0..MARKS).map(|_| AtomicU64::new(0)).collect(), finished: false.into() }
    }

    /// Whether some thread is searching `position`.
    pub fn is_busy(&self, position: Position) -> bool {
        let (mark, key) = self.mark(position);
        mark.load(Relaxed) == key
    }

    /// Notes that this thread has begun to search `position`, or has ended.
    pub fn set_busy(&self, position: Position, is_busy: bool) {
        let (mark, key) = self.mark(position);
        mark.store(if is_busy { key } else { 0 }, Relaxed);
    }

    /// Tells the others that the answer is known.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn has_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    fn mark(&self, position: Position) -> (&AtomicU64, u64) {
        let [own, other] = stirred(position);
        (&self.busy[(own ^ other) as usize % MARKS], own ^ other)
    }
}
