//! The search behind `expert`. This file searches the root position by iterative deepening: to
//! depth 1, then 2, and so on until the budget is spent.

pub mod bitboard;
mod endgame;
pub mod last_squares;
mod midgame;
pub mod network;
mod ordering;
pub mod patterns;
mod probcut;
pub mod stability;
pub mod table;
pub mod team;

use bitboard::{BitIndex, BitPosition, bits_of};
use network::{INFINITY, PatternNetwork};
use table::SharedTable;
use team::ThreadTeam;

use crate::basics::Budget;

/// Depths below this count moves. From this depth on, a search goes to the end of the game, and
/// each further depth skips fewer unlikely lines.
pub const TO_THE_END: u32 = 64;
/// The depth of a search that goes to the end and skips nothing, so that its score is exact.
pub const PROVED: u32 = TO_THE_END + 2;

/// Once this share of the budget is gone, a deeper search would seldom finish, and none is begun.
const STOP_SHARE: f64 = 0.7;
/// The share at which to stop when the best move is stable, since it then seldom changes.
const STOP_SHARE_IF_STABLE: f64 = 0.25;
/// The best move is stable when this many searches in a row have kept it.
const STABLE_SEARCHES: u32 = 3;

/// The budget ran out, and the search under way has no result. `?` passes this up to the root.
struct SearchStopped;

/// All that a search works with. Its methods are spread over the files of this folder.
pub struct Searcher<'a> {
    pub network: &'a PatternNetwork<'a>,
    pub table: &'a SharedTable,
    /// A table for positions near the end of the game. It fits in the processor's cache.
    small_table: SharedTable,
    /// The other threads, if there are any.
    pub team: Option<&'a ThreadTeam>,
    pub budget: Budget,
}

/// A move of the position that the search starts from, with its score.
#[derive(Clone, Copy)]
pub struct RootMove {
    pub bit: BitIndex,
    pub score: i32,
    /// The depth of the last search to finish, which may be [`PROVED`].
    pub depth: u32,
}

/// The moves of a position, before any search.
pub fn root_moves(position: BitPosition) -> Vec<RootMove> {
    let mut moves = Vec::new();
    for bit in bits_of(position.moves()) {
        moves.push(RootMove { bit, score: 0, depth: 0 });
    }
    moves
}

impl<'a> Searcher<'a> {
    /// A searcher that works alone.
    pub fn new(network: &'a PatternNetwork, table: &'a SharedTable, budget: Budget) -> Self {
        const SMALL_TABLE_ENTRIES: usize = 1 << 12;
        let small_table = SharedTable::new(SMALL_TABLE_ENTRIES.min(table.entries()));
        Searcher { network, table, small_table, team: None, budget }
    }

    /// The best move after a search to each of `depths`, or `None` if there is no legal move.
    pub fn best_move(&mut self, position: BitPosition, depths: &[u32]) -> Option<RootMove> {
        self.iterative_deepening(position, root_moves(position), depths, 1).first().copied()
    }

    /// Searches to each of `depths` in turn, until the budget is spent. Each search fills the
    /// table with good moves for the next. Returns the `moves` with the `wanted` best in front,
    /// best first. Of two equal moves, the earlier stays in front.
    pub fn iterative_deepening(
        &mut self,
        position: BitPosition,
        mut moves: Vec<RootMove>,
        depths: &[u32],
        wanted: usize,
    ) -> Vec<RootMove> {
        let wanted = wanted.min(moves.len());
        if wanted == 0 {
            return moves;
        }
        let mut stable_searches = 0;
        for &depth in depths {
            let mut deeper = moves.clone();
            let finished = self.search_best_moves(position, &mut deeper, depth, wanted).is_ok();
            if deeper[0].bit == moves[0].bit {
                stable_searches += 1;
            } else {
                stable_searches = 0;
            }
            // Scores of different depths cannot be compared, so a search that was cut short is
            // of use only when a single move is wanted.
            if finished || wanted == 1 {
                moves = deeper;
            }
            if !finished {
                break;
            }
            // A search to the end of the game may prove the result, so it gets all that is left.
            let may_stop_early = wanted == 1 && depth < TO_THE_END;
            let stop_share =
                if stable_searches < STABLE_SEARCHES { STOP_SHARE } else { STOP_SHARE_IF_STABLE };
            if may_stop_early && self.budget.share_used() > stop_share {
                break;
            }
        }
        moves[..wanted].sort_by_key(|root_move| -root_move.score);
        moves
    }

    /// Multi-PV search: the second best move is the best of all but the first, and so on.
    fn search_best_moves(
        &mut self,
        position: BitPosition,
        moves: &mut [RootMove],
        depth: u32,
        wanted: usize,
    ) -> Result<(), SearchStopped> {
        for rank in 0..wanted {
            self.search_root(position, &mut moves[rank..], depth)?;
        }
        Ok(())
    }

    /// One search of all the `moves`. A move comes to the front as soon as it is shown to be the
    /// best so far, so a search that is cut short still counts.
    fn search_root(
        &mut self,
        position: BitPosition,
        moves: &mut [RootMove],
        depth: u32,
    ) -> Result<(), SearchStopped> {
        let mut alpha = -INFINITY;
        for index in 0..moves.len() {
            // Any move but the first must beat the best so far in a null-window search.
            if index > 0 {
                let at_least = self.score_move(position, moves[index], depth, alpha, alpha + 1)?;
                if at_least <= alpha {
                    continue;
                }
                moves[index].score = at_least;
                moves[index].depth = moves[0].depth;
                moves[..=index].rotate_right(1);
            }
            let score = self.score_move(position, moves[0], depth, alpha, INFINITY)?;
            alpha = alpha.max(score);
            moves[0].score = alpha;
        }
        moves[0].depth = depth;
        Ok(())
    }

    /// The score of one move, or a bound if that is outside the window from `alpha` to `beta`.
    fn score_move(
        &mut self,
        position: BitPosition,
        root_move: RootMove,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, SearchStopped> {
        let after = position.play(root_move.bit);
        let reply_score = if depth >= TO_THE_END {
            self.solve(after, depth, -beta, -alpha, -root_move.score)?
        } else {
            self.negamax(after, depth - 1, -beta, -alpha)?
        };
        Ok(-reply_score)
    }

    /// Fails if the budget is spent, or if another thread has found the answer.
    #[inline(always)]
    fn check_budget(&mut self) -> Result<(), SearchStopped> {
        if self.budget.is_spent() || self.team.is_some_and(ThreadTeam::has_finished) {
            return Err(SearchStopped);
        }
        Ok(())
    }
}
