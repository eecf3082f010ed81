//! Move ordering: which move to try first. Alpha-beta prunes the most when the best move comes
//! first.

use super::bitboard::{BitIndex, BitPosition, Bitboard, CORNERS, bits_of};
use super::network::DISC;
use super::{SearchStopped, Searcher};

/// A move that falls this far short of the target is tried late, whatever its true score.
const HOPELESS: i32 = 10 * DISC;

/// How much work goes into ordering a position's moves.
#[derive(Clone, Copy)]
pub enum OrderingEffort {
    /// "Fastest first": moves that leave few replies are often good, and always quick to search.
    CountReplies,
    /// Search each move to this depth, and count `cost_of_reply` against it for each reply.
    Search { depth: u32, cost_of_reply: i32 },
}

/// The moves of one position that are still to be tried.
pub struct MovePicker {
    position: BitPosition,
    effort: OrderingEffort,
    /// The score that a move has to beat.
    target: i32,
    /// The table's best move. It often ends the search, so the rest are ranked only after it.
    table_move: Option<BitIndex>,
    unranked: Bitboard,
    /// The first `ranked_count` of these are moves. Each is its cost times 256 plus its bit, so
    /// the lowest number is the most promising move.
    ranked: [i32; 64],
    ranked_count: usize,
    /// The moves that another thread was searching. They come last.
    deferred: Bitboard,
}

impl MovePicker {
    /// A picker of `moves`, which must include `table_move`.
    #[inline(always)]
    pub fn new(
        position: BitPosition,
        moves: Bitboard,
        table_move: Option<BitIndex>,
        effort: OrderingEffort,
        target: i32,
    ) -> MovePicker {
        let unranked = match table_move {
            Some(bit) => moves & !(1 << bit),
            None => moves,
        };
        MovePicker {
            position,
            effort,
            target,
            table_move,
            unranked,
            ranked: [0; 64],
            ranked_count: 0,
            deferred: 0,
        }
    }

    /// Takes out the most promising move that is left.
    #[inline(always)]
    pub fn next(&mut self, searcher: &mut Searcher) -> Result<Option<BitIndex>, SearchStopped> {
        if let Some(bit) = self.table_move.take() {
            return Ok(Some(bit));
        }
        let unranked = self.unranked;
        self.unranked = 0;
        // A single move needs no ranking.
        if unranked.is_power_of_two() {
            return Ok(Some(unranked.trailing_zeros() as BitIndex));
        }
        for bit in bits_of(unranked) {
            let cost = self.cost(bit, searcher)?;
            // The remainder changes nothing, but it spares the compiler a check of the index.
            self.ranked[self.ranked_count % 64] = (cost << 8) | i32::from(bit);
            self.ranked_count += 1;
        }
        if self.ranked_count > 0 {
            return Ok(Some(self.take_cheapest()));
        }
        let first_deferred = bits_of(self.deferred).next();
        self.deferred &= self.deferred.wrapping_sub(1);
        Ok(first_deferred)
    }

    /// One step of a selection sort. A full sort would be wasted whenever a move cuts off.
    #[inline(always)]
    fn take_cheapest(&mut self) -> BitIndex {
        self.ranked_count -= 1;
        let mut cheapest = self.ranked[self.ranked_count];
        for other in &mut self.ranked[..self.ranked_count] {
            let dearer = cheapest.max(*other);
            cheapest = cheapest.min(*other);
            *other = dearer;
        }
        // The lowest byte is the move.
        cheapest as BitIndex
    }

    /// Puts a move back at the end. Returns false, and does not, if no other move is waiting.
    pub fn defer(&mut self, bit: BitIndex) -> bool {
        if self.ranked_count == 0 {
            return false;
        }
        self.deferred |= 1 << bit;
        true
    }

    /// A quick guess at how much a move leaves to the other side.
    #[inline(always)]
    fn cost(&self, bit: BitIndex, searcher: &mut Searcher) -> Result<i32, SearchStopped> {
        searcher.budget.visit();
        let after = self.position.play(bit);
        if matches!(self.effort, OrderingEffort::Search { .. }) {
            searcher.table.prefetch(after);
        }
        let replies = after.moves();
        // The other side's mobility. A reply in a corner counts twice.
        let mobility = (replies.count_ones() + (replies & CORNERS).count_ones()) as i32;
        match self.effort {
            OrderingEffort::CountReplies => {
                let corner_bonus = ((CORNERS >> bit) & 1) as i32;
                Ok(2 * mobility - corner_bonus)
            }
            OrderingEffort::Search { depth: 0, cost_of_reply } => {
                Ok(cost_of_reply * mobility + searcher.network.evaluate(after, replies))
            }
            OrderingEffort::Search { depth, cost_of_reply } => {
                let alpha = -self.target - 2 * HOPELESS;
                let beta = -self.target + HOPELESS;
                Ok(cost_of_reply * mobility + searcher.negamax(after, depth, alpha, beta)?)
            }
        }
    }
}
