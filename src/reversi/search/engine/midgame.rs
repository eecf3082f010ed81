//! The midgame search: negamax with alpha-beta pruning, to a fixed depth, with the network's
//! evaluation at the leaves. `hard.rs` has the same method in its simplest form.

use super::bitboard::{BitIndex, BitPosition, Bitboard, CORNERS, prefer};
use super::network::{DISC, INFINITY};
use super::ordering::{MovePicker, OrderingEffort};
use super::table::BestMove;
use super::{PROVED, SearchStopped, Searcher};
use crate::system::vectors::with_avx2;

/// The squares diagonally next to a corner.
const X_SQUARES: Bitboard = 0x0042_0000_0000_4200;
/// The squares of an edge that are next to a corner.
const C_SQUARES: Bitboard = 0x4281_0000_0000_8142;

impl Searcher<'_> {
    /// The score of `position` for the side to move, looking `depth` moves ahead. A pass is not a
    /// move. A result outside the window from `alpha` to `beta` is only a bound (fail-soft).
    #[inline(always)]
    pub(super) fn negamax(
        &mut self,
        position: BitPosition,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, SearchStopped> {
        with_avx2(
            #[inline(always)]
            move || {
                if depth >= position.empties() {
                    return self.solve(position, PROVED, alpha, beta, (alpha + beta) / 2);
                }
                self.budget.visit();
                let moves = position.moves();
                if moves == 0 {
                    if position.pass().moves() == 0 {
                        return Ok(DISC * position.final_lead());
                    }
                    return Ok(-self.negamax(position.pass(), depth, -beta, -alpha)?);
                }
                match depth {
                    0 => Ok(self.network.evaluate(position, moves)),
                    1 => self.search_one_move_deep(position, moves, beta),
                    _ => self.principal_variation_search(position, moves, depth, alpha, beta),
                }
            },
        )
    }

    /// One move from the leaves, the table and a ranking of the moves cost more than they save.
    /// The moves are only ordered by their squares: corners first, and those beside a corner last.
    #[inline(always)]
    fn search_one_move_deep(
        &mut self,
        position: BitPosition,
        mut moves: Bitboard,
        beta: i32,
    ) -> Result<i32, SearchStopped> {
        let mut best_score = -INFINITY;
        while moves != 0 {
            let safer = prefer(prefer(moves, !X_SQUARES), !C_SQUARES);
            let bit = prefer(safer, CORNERS).trailing_zeros() as BitIndex;
            moves ^= 1 << bit;
            self.budget.visit();
            let after = position.play(bit);
            let replies = after.moves();
            let score = if replies == 0 {
                -self.negamax(after, 0, -INFINITY, INFINITY)?
            } else {
                -self.network.evaluate(after, replies)
            };
            best_score = best_score.max(score);
            if best_score >= beta {
                break;
            }
        }
        Ok(best_score)
    }

    /// Principal variation search. The first move is probably the best, and gets the full window.
    /// Each other move gets a *null window*, from `alpha` to `alpha + 1`, which only asks whether
    /// it is better. That is cheap, and the rare move that is better is searched again in full.
    #[inline(always)]
    fn principal_variation_search(
        &mut self,
        position: BitPosition,
        moves: Bitboard,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, SearchStopped> {
        self.check_budget()?;
        let mut table_move = None;
        if let Some(stored) = self.table.get(position) {
            if let Some(score) = stored.cutoff(depth, alpha, beta) {
                return Ok(score);
            }
            table_move = Some(stored.best_move);
        }
        if beta == alpha + 1 {
            if let Some(is_above) = self.probcut(position, moves, depth, alpha)? {
                return Ok(if is_above { beta } else { alpha });
            }
        }

        // While alpha is still at its lowest, beta is the better guide to what a move must reach.
        let target = if alpha > -INFINITY { alpha } else { beta.min(0) };
        let mut picker = MovePicker::new(position, moves, table_move, effort_at(depth), target);
        let mut best = BestMove { bit: 0, score: -INFINITY };
        while let Some(bit) = picker.next(self)? {
            let after = position.play(bit);
            let low = alpha.max(best.score);
            let is_first = best.score == -INFINITY;
            let high = if is_first { beta } else { low + 1 };
            let mut score = -self.negamax(after, depth - 1, -high, -low)?;
            if high <= score && score < beta {
                score = -self.negamax(after, depth - 1, -beta, -low)?;
            }
            if score > best.score {
                best = BestMove { bit, score };
            }
            if best.score >= beta {
                break;
            }
        }
        self.table.put(position, depth, alpha, beta, best);
        Ok(best.score)
    }
}

/// The deeper the search, the more a good move order saves, and the more it may cost.
#[inline(always)]
fn effort_at(depth: u32) -> OrderingEffort {
    if depth <= 2 {
        OrderingEffort::CountReplies
    } else {
        OrderingEffort::Search { depth: depth.saturating_sub(9) / 3, cost_of_reply: DISC }
    }
}
