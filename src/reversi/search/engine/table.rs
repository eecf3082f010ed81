//! The transposition table: a hash table of what earlier searches learnt. Many orders of moves
//! meet in one position, and the best move of a shallow search is the one to try first in a
//! deeper one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bitboard::{BitIndex, BitPosition};
use super::network::INFINITY;
use crate::system::vectors::prefetch;

/// The best move that a search of one position saw, and its score.
#[derive(Clone, Copy)]
pub struct BestMove {
    pub bit: BitIndex,
    pub score: i32,
}

/// An entry of the table: what is known about one position. It packs into 64 bits.
#[derive(Clone, Copy)]
pub struct StoredBounds {
    /// The score is at least `lower` and at most `upper`, when searched to `depth`.
    lower: i16,
    upper: i16,
    depth: u8,
    pub best_move: BitIndex,
    /// How many moves ahead the search went, which tells what losing the entry would cost.
    cost: u8,
    /// The table's age when the entry was made.
    age: u8,
}

impl StoredBounds {
    /// The score, if this entry makes a search to `depth` between `alpha` and `beta` needless.
    #[inline(always)]
    pub fn cutoff(&self, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        let lower = i32::from(self.lower);
        let upper = i32::from(self.upper);
        if u32::from(self.depth) < depth {
            None
        } else if lower >= beta || lower == upper {
            Some(lower)
        } else if upper <= alpha {
            Some(upper)
        } else {
            None
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        let [a, b] = self.lower.to_le_bytes();
        let [c, d] = self.upper.to_le_bytes();
        u64::from_le_bytes([a, b, c, d, self.depth, self.best_move, self.cost, self.age])
    }

    #[inline(always)]
    fn unpack(packed: u64) -> StoredBounds {
        let [a, b, c, d, depth, best_move, cost, age] = packed.to_le_bytes();
        let lower = i16::from_le_bytes([a, b]);
        let upper = i16::from_le_bytes([c, d]);
        StoredBounds { lower, upper, depth, best_move, cost, age }
    }
}

/// The place of one entry. Threads share it by *lockless hashing*: the position's key is stored
/// XORed with the entry. If two threads write at once, the two halves then fit no position.
#[derive(Default)]
struct TableSlot {
    key_xor_entry: AtomicU64,
    entry: AtomicU64,
}

/// As many slots as fill one cache line, which the processor fetches from memory in one go.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([TableSlot; 4]);

/// A transposition table that threads can share. Each position has one bucket, which it shares
/// with other positions.
pub struct SharedTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl SharedTable {
    /// An empty table with room for at least this many `entries`.
    pub fn new(entries: usize) -> SharedTable {
        let mut buckets = Vec::new();
        buckets.resize_with((entries / 4).next_power_of_two(), Bucket::default);
        SharedTable { buckets, age: 0 }
    }

    /// How many entries the table has room for.
    pub fn entries(&self) -> usize {
        4 * self.buckets.len()
    }

    /// Ages the table, so that all that it now holds is the first to be replaced.
    pub fn start_new_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// What is known about `position`.
    #[inline(always)]
    pub fn get(&self, position: BitPosition) -> Option<StoredBounds> {
        let (bucket, key) = self.bucket_and_key(position);
        for slot in &bucket.0 {
            let packed = slot.entry.load(Relaxed);
            if slot.key_xor_entry.load(Relaxed) ^ packed == key {
                return Some(StoredBounds::unpack(packed));
            }
        }
        None
    }

    /// Starts to bring a position's bucket from memory, so that other work can fill the wait.
    #[inline(always)]
    pub fn prefetch(&self, position: BitPosition) {
        let (bucket, _) = self.bucket_and_key(position);
        prefetch(bucket);
    }

    /// Records the result of a search to `depth` between `alpha` and `beta`. A score outside that
    /// window is only a bound. If the position has no slot yet, it replaces the entry of its
    /// bucket that is cheapest to find again.
    #[inline(always)]
    pub fn put(&self, position: BitPosition, depth: u32, alpha: i32, beta: i32, best: BestMove) {
        let lower = if best.score > alpha { best.score } else { -INFINITY };
        let upper = if best.score < beta { best.score } else { INFINITY };
        let mut new = StoredBounds {
            lower: lower as i16,
            upper: upper as i16,
            depth: depth as u8,
            best_move: best.bit,
            cost: depth.min(position.empties()) as u8,
            age: self.age,
        };
        let (bucket, key) = self.bucket_and_key(position);
        let mut chosen_slot = &bucket.0[0];
        let mut lowest_cost = u8::MAX;
        for slot in &bucket.0 {
            let packed = slot.entry.load(Relaxed);
            let old = StoredBounds::unpack(packed);
            let is_same_position = slot.key_xor_entry.load(Relaxed) ^ packed == key;
            if is_same_position {
                if old.depth > new.depth {
                    return;
                }
                // Bounds of the same depth narrow each other, unless they contradict each other.
                if old.depth == new.depth && old.lower <= new.upper && new.lower <= old.upper {
                    new.lower = new.lower.max(old.lower);
                    new.upper = new.upper.min(old.upper);
                }
                // When every move failed low, none was shown to be the best.
                if best.score <= alpha {
                    new.best_move = old.best_move;
                }
                chosen_slot = slot;
                break;
            }
            let cost = if old.age == self.age { old.cost } else { 0 };
            if cost < lowest_cost {
                chosen_slot = slot;
                lowest_cost = cost;
            }
        }
        chosen_slot.key_xor_entry.store(key ^ new.pack(), Relaxed);
        chosen_slot.entry.store(new.pack(), Relaxed);
    }

    /// A position's bucket, and the key that tells it from the others there. The key does not
    /// follow from the bucket, so two positions are confused about once in 2<sup>62</sup> looks.
    #[inline(always)]
    fn bucket_and_key(&self, position: BitPosition) -> (&Bucket, u64) {
        let [own_hash, other_hash] = hash_discs(position);
        let index = (own_hash.wrapping_add(other_hash.rotate_left(21)) >> 20) as usize;
        (&self.buckets[index & (self.buckets.len() - 1)], own_hash ^ other_hash)
    }
}

/// A hash of each side's discs.
#[inline(always)]
pub fn hash_discs(position: BitPosition) -> [u64; 2] {
    let own_hash = multiply_and_fold(!position.own, 0x9E37_79B9_7F4A_7C15);
    let other_hash = multiply_and_fold(!position.other, 0xD6E8_FEB8_6659_FD93);
    [own_hash, other_hash]
}

/// Multiplicative hashing: in a product with a large odd number, every bit changes many others.
#[inline(always)]
fn multiply_and_fold(bits: u64, large_odd: u64) -> u64 {
    let product = u128::from(bits) * u128::from(large_odd);
    (product >> 64) as u64 ^ product as u64
}
