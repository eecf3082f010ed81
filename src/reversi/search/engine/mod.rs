//! The search behind `expert`.
//!
//! The trainer in `examples/train_reversi` compiles this folder too, so it uses nothing from the
//! rest of the crate but `basics`.

pub mod bitboard;
mod endgame;
pub mod last_flips;
mod last_squares;
mod midgame;
pub mod network;
mod ordering;
pub mod patterns;
mod probcut;
pub mod score;
pub mod stability;
pub mod table;
pub mod team;

use bitboard::{Cell, Position, cells};
use network::Network;
use score::{INFINITY, TO_THE_END};
use table::Transpositions;
use team::Team;

use crate::basics::Budget;

/// Once this share of the budget is gone, a deeper search would seldom finish, and none is begun.
const ENOUGH: f64 = 0.7;
/// The same if so many searches running have agreed on the best move, which then seldom changes.
const ENOUGH_IF_AGREED: f64 = 0.25;
const AGREEING: u32 = 3;

/// The budget ran out, and the search under way has no result.
struct Spent;

/// All that a search works with.
pub struct Searcher<'a> {
    pub network: &'a Network<'a>,
    pub table: &'a Transpositions,
    /// A table for positions near the end. It is small enough to stay inside the processor.
    near_table: Transpositions,
    /// The other threads, if there are any.
    pub team: Option<&'a Team>,
    pub budget: Budget,
}

/// A move and its score. `depth` is that of the last search to finish, and may be [`score::PROVED`].
#[derive(Clone, Copy)]
pub struct Finding {
    pub best: Cell,
    pub score: i32,
    pub depth: u32,
}

/// The moves of a position, before any search.
pub fn all_moves(position: Position) -> Vec<Finding> {
    cells(position.moves()).map(|best| Finding { best, score: 0, depth: 0 }).collect()
}

impl<'a> Searcher<'a> {
    /// A searcher that works alone.
    pub fn new(network: &'a Network, table: &'a Transpositions, budget: Budget) -> Searcher<'a> {
        const NEAR_ENTRIES: usize = 1 << 12;
        let near_table = Transpositions::new(NEAR_ENTRIES.min(table.entries()));
        Searcher { network, table, near_table, team: None, budget }
    }

    /// The best move, or `None` if the side to move has none.
    pub fn think(&mut self, position: Position, depths: &[u32]) -> Option<Finding> {
        self.sort(position, all_moves(position), depths, 1).first().copied()
    }

    /// Brings the `wanted` best of the `moves` to the front, best first; of two equal ones, the
    /// earlier. It searches to each of `depths` in turn, until the budget is spent. Each search
    /// fills the table with good moves for the next.
    pub fn sort(
        &mut self,
        position: Position,
        mut moves: Vec<Finding>,
        depths: &[u32],
        wanted: usize,
    ) -> Vec<Finding> {
        let wanted = wanted.min(moves.len());
        let mut agreeing = 0;
        for &depth in depths {
            // The second best move is the best of all but the first, and so on.
            let mut deeper = moves.clone();
            let finished = (0..wanted)
                .all(|nth| self.bring_best_to_front(position, &mut deeper[nth..], depth).is_ok());
            let same_best = deeper.first().map(|it| it.best) == moves.first().map(|it| it.best);
            agreeing = if same_best { agreeing + 1 } else { 0 };
            // Scores of different depths cannot be compared.
            if finished || wanted == 1 {
                moves = deeper;
            }
            // A search to the end of the game may prove the result, so it gets all that is left.
            let enough = if agreeing < AGREEING { ENOUGH } else { ENOUGH_IF_AGREED };
            let may_rest = wanted == 1 && depth < TO_THE_END;
            if !finished || may_rest && self.budget.share_used() > enough {
                break;
            }
        }
        moves[..wanted].sort_by_key(|finding| -finding.score);
        moves
    }

    /// One search of all the moves. A move comes to the front as soon as it is shown to be
    /// better, so a search that is cut short still counts.
    fn bring_best_to_front(
        &mut self,
        position: Position,
        moves: &mut [Finding],
        depth: u32,
    ) -> Result<(), Spent> {
        let mut highest = -INFINITY;
        for index in 0..moves.len() {
            // Any move but the first must beat the best so far before it gets a full search.
            if index > 0 {
                let at_least = self.score(position, moves[index], depth, highest, highest + 1)?;
                if at_least <= highest {
                    continue;
                }
                moves[index] = Finding { score: at_least, depth: moves[0].depth, ..moves[index] };
                moves[..=index].rotate_right(1);
            }
            highest = highest.max(self.score(position, moves[0], depth, highest, INFINITY)?);
            moves[0].score = highest;
        }
        if let Some(first) = moves.first_mut() {
            first.depth = depth;
        }
        Ok(())
    }

    /// The score of one move, or a bound if that is outside the window from `alpha` to `beta`.
    fn score(
        &mut self,
        position: Position,
        earlier: Finding,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        let after = position.play(earlier.best);
        Ok(-match depth {
            TO_THE_END.. => self.solve(after, depth, (-beta, -alpha), -earlier.score)?,
            _ => self.search(after, depth - 1, -beta, -alpha)?,
        })
    }

    #[inline(always)]
    fn check_budget(&mut self) -> Result<(), Spent> {
        let must_stop = self.budget.is_spent() || self.team.is_some_and(Team::has_finished);
        if must_stop { Err(Spent) } else { Ok(()) }
    }
}
