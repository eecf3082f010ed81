//! Which move to try first. Alpha-beta skips the most when the best move comes first.

use super::bitboard::{Bits, Cell, Position, cells};
use super::score::{DISC, INFINITY};
use super::{Searcher, Spent};

/// The corners of the 8×8 board.
const CORNERS: Bits = 0x8100_0000_0000_0081;

/// What one reply left to the other side counts for, beside the score of a shallow search.
const REPLY: i32 = 3 * DISC;

/// How much work goes into ordering a position's moves.
#[derive(Clone, Copy)]
pub enum Care {
    /// Prefer moves that leave few replies: they are often good, and always quick to search.
    Replies,
    /// Also search each move to this depth.
    Search(u32),
}

/// The moves of one position that are still to be tried.
pub struct Queue {
    position: Position,
    care: Care,
    /// The table's move. It often ends the search, so the rest are ranked only after it.
    hint: Option<Cell>,
    unranked: Bits,
    /// The first `length` are moves with what each concedes to the other side.
    ranked: [(i16, Cell); 64],
    length: usize,
}

impl Queue {
    /// A queue of `moves`, which must include `hint`.
    #[inline]
    pub fn new(position: Position, moves: Bits, hint: Option<Cell>, care: Care) -> Queue {
        let unranked = moves & !hint.map_or(0, |cell| 1 << cell);
        Queue { position, care, hint, unranked, ranked: [(0, 0); 64], length: 0 }
    }

    /// Takes out the most promising move that is left.
    #[inline]
    pub fn next(&mut self, searcher: &mut Searcher) -> Result<Option<Cell>, Spent> {
        if let Some(hint) = self.hint.take() {
            return Ok(Some(hint));
        }
        let unranked = std::mem::take(&mut self.unranked);
        if unranked.is_power_of_two() {
            return Ok(cells(unranked).next());
        }
        for cell in cells(unranked) {
            let conceded = searcher.conceded(self.position.play(cell), self.care)?;
            self.ranked[self.length] = (conceded as i16, cell);
            self.length += 1;
        }
        let Some(least) = (0..self.length).min_by_key(|&i| self.ranked[i].0) else {
            return Ok(None);
        };
        self.length -= 1;
        self.ranked.swap(least, self.length);
        Ok(Some(self.ranked[self.length].1))
    }
}

impl Searcher<'_> {
    /// A quick guess at how much the move that led to `after` leaves to the other side.
    #[inline]
    fn conceded(&mut self, after: Position, care: Care) -> Result<i32, Spent> {
        self.budget.visit();
        let replies = after.moves();
        // A reply in a corner counts twice.
        let freedom = (replies.count_ones() + (replies & CORNERS).count_ones()) as i32;
        Ok(match care {
            Care::Replies => freedom,
            Care::Search(depth) => {
                REPLY * freedom + self.search(after, depth, -INFINITY, INFINITY)?
            }
        })
    }
}
