//! Which move to try first. Alpha-beta skips the most when the best move comes first.

use super::bitboard::{Bits, CORNERS, Cell, Position, cells};
use super::score::DISC;
use super::{Searcher, Spent};

/// A move that falls this far short of the bar is tried late, and its true score does not matter.
const HOPELESS: i32 = 10 * DISC;

/// How much work goes into ordering a position's moves.
#[derive(Clone, Copy)]
pub enum Care {
    /// Prefer moves that leave few replies: they are often good, and always quick to search.
    Replies,
    /// Search each move to this depth, and count this much against it for each reply.
    Search { depth: u32, reply: i32 },
}

/// The moves of one position that are still to be tried.
pub struct Queue {
    position: Position,
    care: Care,
    /// The score that a move has to beat.
    bar: i32,
    /// The table's move. It often ends the search, so the rest are ranked only after it.
    hint: Option<Cell>,
    unranked: Bits,
    /// The first `length` are moves: what each concedes, with its cell in the lowest byte.
    ranked: [i32; 64],
    length: usize,
    /// The moves that come after all those.
    late: Bits,
}

impl Queue {
    /// A queue of `moves`, which must include `hint`.
    #[inline(always)]
    pub fn new(position: Position, moves: Bits, hint: Option<Cell>, care: Care, bar: i32) -> Queue {
        let unranked = moves & !hint.map_or(0, |cell| 1 << cell);
        Queue { position, care, bar, hint, unranked, ranked: [0; 64], length: 0, late: 0 }
    }

    /// Takes out the most promising move that is left.
    #[inline(always)]
    pub fn next(&mut self, searcher: &mut Searcher) -> Result<Option<Cell>, Spent> {
        if let Some(hint) = self.hint.take() {
            return Ok(Some(hint));
        }
        let unranked = std::mem::take(&mut self.unranked);
        if unranked.is_power_of_two() {
            return Ok(cells(unranked).next());
        }
        for cell in cells(unranked) {
            self.ranked[self.length % 64] = self.conceded(cell, searcher)? << 8 | i32::from(cell);
            self.length += 1;
        }
        let Some((least, rest)) = self.ranked[..self.length].split_last_mut() else {
            let first = cells(self.late).next();
            self.late &= self.late.wrapping_sub(1);
            return Ok(first);
        };
        for other in rest {
            (*least, *other) = ((*least).min(*other), (*least).max(*other));
        }
        self.length -= 1;
        Ok(Some(*least as Cell))
    }

    /// Puts a move back at the end, if there is another to try first.
    pub fn put_off(&mut self, cell: Cell) -> bool {
        self.late |= u64::from(self.length > 0) << cell;
        self.length > 0
    }

    /// A quick guess at how much a move leaves to the other side.
    #[inline(always)]
    fn conceded(&self, cell: Cell, searcher: &mut Searcher) -> Result<i32, Spent> {
        searcher.budget.visit();
        let after = self.position.play(cell);
        if matches!(self.care, Care::Search { .. }) {
            searcher.table.prefetch(after);
        }
        let replies = after.moves();
        // A reply in a corner counts twice.
        let freedom = (replies.count_ones() + (replies & CORNERS).count_ones()) as i32;
        Ok(match self.care {
            Care::Replies => 2 * freedom - (CORNERS >> cell & 1) as i32,
            Care::Search { depth: 0, reply } => {
                reply * freedom + searcher.network.evaluate(after, replies)
            }
            Care::Search { depth, reply } => {
                let (alpha, beta) = (-self.bar - 2 * HOPELESS, -self.bar + HOPELESS);
                reply * freedom + searcher.search(after, depth, alpha, beta)?
            }
        })
    }
}
