//! Alpha-beta to a fixed depth, with the evaluation at its leaves.

use super::bitboard::{Bits, Position, cells};
use super::ordering::{Care, Queue};
use super::score::{DISC, INFINITY, PROVED};
use super::{Searcher, Spent};
use crate::system::vectors::with_avx2;

impl Searcher<'_> {
    /// The score of `position`, looking `depth` moves ahead. A pass is not a move.
    /// A result outside the window from `alpha` to `beta` is only a bound.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        position: Position,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        with_avx2(
            #[inline(always)]
            move || {
                if depth >= position.empties() {
                    return self.solve(position, PROVED, (alpha, beta), (alpha + beta) / 2);
                }
                self.budget.visit();
                match (position.moves(), depth) {
                    (0, _) if position.pass().moves() == 0 => Ok(DISC * position.final_lead()),
                    (0, _) => Ok(-self.search(position.pass(), depth, -beta, -alpha)?),
                    (moves, 0) => Ok(self.network.evaluate(position, moves)),
                    (moves, 1) => self.search_last_move(position, moves, beta),
                    (moves, _) => self.search_moves(position, moves, depth, alpha, beta),
                }
            },
        )
    }

    /// One move from the leaves, the table and move ordering cost more than they save.
    #[inline(always)]
    fn search_last_move(
        &mut self,
        position: Position,
        moves: Bits,
        beta: i32,
    ) -> Result<i32, Spent> {
        let mut best = -INFINITY;
        for cell in cells(moves) {
            self.budget.visit();
            let after = position.play(cell);
            best = best.max(match after.moves() {
                0 => -self.search(after, 0, -INFINITY, INFINITY)?,
                replies => -self.network.evaluate(after, replies),
            });
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        position: Position,
        moves: Bits,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        self.check_budget()?;
        let known = self.table.get(position);
        if let Some(score) = known.and_then(|entry| entry.settles(depth, alpha, beta)) {
            return Ok(score);
        }
        if beta == alpha + 1 {
            if let Some(is_above) = self.probably_above(position, moves, depth, alpha)? {
                return Ok(if is_above { beta } else { alpha });
            }
        }
        let hint = known.map(|entry| entry.best);
        // With no floor yet, the ceiling is the better guide to what a move has to reach.
        let bar = if alpha > -INFINITY { alpha } else { beta.min(0) };
        let mut queue = Queue::new(position, moves, hint, care(depth), bar);
        let (mut best, mut highest) = (0, -INFINITY);
        while let Some(cell) = queue.next(self)? {
            let (after, floor) = (position.play(cell), alpha.max(highest));
            // The first move is probably the best. It is cheap to show that another is no better,
            // with a window that holds no score, and only one that is better needs a full search.
            let is_first = highest == -INFINITY;
            let ceiling = if is_first { beta } else { floor + 1 };
            let mut score = -self.search(after, depth - 1, -ceiling, -floor)?;
            if ceiling <= score && score < beta {
                score = -self.search(after, depth - 1, -beta, -floor)?;
            }
            if score > highest {
                (best, highest) = (cell, score);
            }
            if highest >= beta {
                break;
            }
        }
        self.table.put(position, depth, (alpha, beta), (best, highest));
        Ok(highest)
    }
}

/// The deeper the search, the more a good order saves, and the more it may cost.
#[inline(always)]
fn care(depth: u32) -> Care {
    match depth {
        ..=2 => Care::Replies,
        _ => Care::Search { depth: depth.saturating_sub(5) / 3, reply: DISC },
    }
}
