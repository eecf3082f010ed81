//! The transposition table: what earlier searches learnt, since many move orders meet in one
//! position, and since the best move of a shallow search is the one to try first in a deeper one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bitboard::{Cell, Position};
use super::score::INFINITY;
use crate::system::vectors::prefetch;

/// What is known about one position.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The score is at least `lower` and at most `upper`, when searched to `depth`.
    lower: i16,
    upper: i16,
    depth: u8,
    pub best: Cell,
    /// How many moves ahead the search went, which tells what losing the entry would cost.
    cost: u8,
    /// The table's age when the entry was made.
    age: u8,
}

impl Entry {
    /// The score, if this entry makes a search to `depth` between `alpha` and `beta` needless.
    #[inline(always)]
    pub fn settles(&self, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        if u32::from(self.depth) < depth {
            None
        } else if lower >= beta || lower == upper {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        let ([a, b], [c, d]) = (self.lower.to_le_bytes(), self.upper.to_le_bytes());
        u64::from_le_bytes([a, b, c, d, self.depth, self.best, self.cost, self.age])
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Entry {
        let [a, b, c, d, depth, best, cost, age] = bits.to_le_bytes();
        let (lower, upper) = (i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d]));
        Entry { lower, upper, depth, best, cost, age }
    }
}

/// The place of one entry. Threads share it without a lock: `seal` is the position's key mixed
/// with the entry, so if two of them write at once, the halves fit no position.
#[derive(Default)]
struct Autosave {
    seal: AtomicU64,
    entry: AtomicU64,
}

/// As many slots as the processor fetches from memory in one go.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Autosave; 4]);

/// A fixed number of entries. Each position has one bucket, which it shares with others.
pub struct Transpositions {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Transpositions {
    /// An empty table of at least so many entries.
    pub fn new(entries: usize) -> Transpositions {
        let count = (entries / 4).next_power_of_two();
        Transpositions { buckets: (0..count).map(|_| Bucket::default()).collect(), age: 0 }
    }

    /// How many entries it has room for.
    pub fn entries(&self) -> usize {
        4 * self.buckets.len()
    }

    /// Makes all that the table holds the first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// What is known about `position`.
    #[inline(always)]
    pub fn get(&self, position: Position) -> Option<Entry> {
        let (bucket, key) = self.bucket_and_key(position);
        for slot in &bucket.0 {
            let entry = slot.entry.load(Relaxed);
            if slot.seal.load(Relaxed) ^ entry == key {
                return Some(Entry::unpack(entry));
            }
        }
        None
    }

    /// Starts to bring a position's bucket from memory, so that other work can fill the wait.
    #[inline(always)]
    pub fn prefetch(&self, position: Position) {
        prefetch(self.bucket_and_key(position).0);
    }

    /// Records the best move and its score, from a search to `depth` between `alpha` and `beta`.
    /// A score outside that window is only a bound.
    #[inline(always)]
    pub fn put(
        &self,
        position: Position,
        depth: u32,
        (alpha, beta): (i32, i32),
        (best, score): (Cell, i32),
    ) {
        let mut new = Entry {
            lower: if score > alpha { score } else { -INFINITY } as i16,
            upper: if score < beta { score } else { INFINITY } as i16,
            depth: depth as u8,
            best,
            cost: depth.min(position.empties()) as u8,
            age: self.age,
        };
        let (bucket, key) = self.bucket_and_key(position);
        let (mut chosen, mut least) = (&bucket.0[0], u8::MAX);
        for slot in &bucket.0 {
            let bits = slot.entry.load(Relaxed);
            let old = Entry::unpack(bits);
            if slot.seal.load(Relaxed) ^ bits == key {
                if old.depth > new.depth {
                    return;
                } else if old.depth == new.depth && old.lower <= new.upper && new.lower <= old.upper
                {
                    (new.lower, new.upper) = (new.lower.max(old.lower), new.upper.min(old.upper));
                }
                // When every move fell short, none was shown to be the best.
                new.best = if score <= alpha { old.best } else { best };
                chosen = slot;
                break;
            }
            let loss = if old.age == self.age { old.cost } else { 0 };
            if loss < least {
                (chosen, least) = (slot, loss);
            }
        }
        chosen.seal.store(key ^ new.pack(), Relaxed);
        chosen.entry.store(new.pack(), Relaxed);
    }

    /// The key does not follow from the bucket, so two positions are confused about once in
    /// 2<sup>62</sup> looks.
    #[inline(always)]
    fn bucket_and_key(&self, position: Position) -> (&Bucket, u64) {
        let [own, other] = stirred(position);
        let index = (own.wrapping_add(other.rotate_left(21)) >> 20) as usize;
        (&self.buckets[index & (self.buckets.len() - 1)], own ^ other)
    }
}

/// Each side's discs as a number that looks random.
#[inline(always)]
pub fn stirred(position: Position) -> [u64; 2] {
    // In a product with a large odd number, every bit changes many others.
    let stir = |bits: u64, odd: u64| {
        let product = u128::from(bits) * u128::from(odd);
        (product >> 64) as u64 ^ product as u64
    };
    [stir(!position.own, 0x9E37_79B9_7F4A_7C15), stir(!position.other, 0xD6E8_FEB8_6659_FD93)]
}
