//! The transposition table: what earlier searches learnt, since many move orders meet in one
//! position, and since the best move of a shallow search is the one to try first in a deeper one.

use super::bitboard::{Bits, Cell, Position};
use super::score::INFINITY;

/// The depth of an entry whose bounds are proved, not estimated.
pub const PROVED: u32 = u8::MAX as u32;

/// What is known about one position. The whole position is kept, so two are never confused.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    own: Bits,
    other: Bits,
    /// The score is at least `lower` and at most `upper`, when searched to `depth`.
    lower: i16,
    upper: i16,
    depth: u8,
    /// How many moves ahead the search went, which tells what losing the entry would cost.
    cost: u8,
    pub best: Cell,
}

impl Entry {
    /// The score, if this entry makes a search to `depth` between `alpha` and `beta` needless.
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

    fn is_of(&self, position: Position) -> bool {
        self.own == position.own && self.other == position.other
    }
}

/// A fixed number of entries. Each position has a pair of places that it shares with others.
pub struct Transpositions {
    pairs: Vec<[Entry; 2]>,
}

impl Transpositions {
    /// An empty table of at least so many entries.
    pub fn new(entries: usize) -> Transpositions {
        Transpositions { pairs: vec![Default::default(); (entries / 2).next_power_of_two()] }
    }

    /// What is known about `position`.
    #[inline]
    pub fn get(&self, position: Position) -> Option<Entry> {
        self.pairs[self.index(position)].iter().find(|entry| entry.is_of(position)).copied()
    }

    /// Records the best move and its score, from a search to `depth` between `alpha` and `beta`.
    /// A score outside that window is only a bound.
    pub fn put(
        &mut self,
        position: Position,
        depth: u32,
        (alpha, beta): (i32, i32),
        (best, score): (Cell, i32),
    ) {
        let mut new = Entry {
            own: position.own,
            other: position.other,
            lower: if score > alpha { score } else { -INFINITY } as i16,
            upper: if score < beta { score } else { INFINITY } as i16,
            depth: depth as u8,
            cost: depth.min(position.empties()) as u8,
            best,
        };
        let index = self.index(position);
        let [dear, recent] = &mut self.pairs[index];
        if let Some(old) = [&mut *dear, &mut *recent].into_iter().find(|old| old.is_of(position)) {
            if old.depth == new.depth && old.lower <= new.upper && new.lower <= old.upper {
                (new.lower, new.upper) = (new.lower.max(old.lower), new.upper.min(old.upper));
            }
            // When every move fell short, none was shown to be the best.
            if score <= alpha {
                new.best = old.best;
            }
            if new.depth >= old.depth {
                *old = new;
            }
        } else if new.cost >= dear.cost {
            *recent = std::mem::replace(dear, new);
        } else {
            *recent = new;
        }
    }

    fn index(&self, position: Position) -> usize {
        // Multiplying by large odd numbers lets every disc change the upper half.
        let stir = |bits: Bits, odd: u64| (bits ^ (bits >> 32)).wrapping_mul(odd);
        let hash =
            stir(position.own, 0x9E37_79B9_7F4A_7C15) ^ stir(position.other, 0xD6E8_FEB8_6659_FD93);
        (hash >> 32) as usize & (self.pairs.len() - 1)
    }
}
