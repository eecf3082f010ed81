//! The search behind `expert`.
//!
//! The trainer in `examples/train_reversi` compiles this folder too, so it uses nothing from the
//! rest of the crate but a [`Budget`].

pub mod bitboard;
mod endgame;
mod midgame;
mod ordering;
pub mod patterns;
pub mod score;
pub mod stability;
pub mod table;

use bitboard::{Cell, Position, cells};
use patterns::Features;
use score::INFINITY;
use table::{PROVED, Transpositions};

use crate::basics::Budget;

/// The budget ran out, and the search under way has no result.
struct Spent;

/// All that a search works with.
pub struct Searcher<'a> {
    pub features: &'a Features,
    pub weights: &'a [u8],
    pub table: Transpositions,
    pub budget: Budget,
}

/// A move and its score. `depth` is that of the last search to finish, and may be [`PROVED`].
#[derive(Clone, Copy)]
pub struct Finding {
    pub best: Cell,
    pub score: i32,
    pub depth: u32,
}

impl Searcher<'_> {
    /// The best move, or `None` if the side to move has none.
    pub fn think(&mut self, position: Position, depths: &[u32]) -> Option<Finding> {
        self.best_moves(position, depths, 1).first().copied()
    }

    /// The `wanted` best moves, best first. It searches to each of `depths` in turn, until the
    /// budget is spent. Each search fills the table with good moves for the next.
    pub fn best_moves(
        &mut self,
        position: Position,
        depths: &[u32],
        wanted: usize,
    ) -> Vec<Finding> {
        let mut moves: Vec<Finding> =
            cells(position.moves()).map(|best| Finding { best, score: 0, depth: 0 }).collect();
        let wanted = wanted.min(moves.len());
        for &depth in depths {
            // The second best move is the best of all but the first, and so on.
            let mut deeper = moves.clone();
            let finished = (0..wanted)
                .all(|nth| self.bring_best_to_front(position, &mut deeper[nth..], depth).is_ok());
            // Scores of different depths cannot be compared.
            if finished || wanted == 1 {
                moves = deeper;
            }
            if !finished {
                break;
            }
        }
        moves.truncate(wanted);
        moves.sort_by_key(|finding| -finding.score);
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
            PROVED => self.solve(after, -beta, -alpha, -earlier.score)?,
            _ => self.search(after, depth - 1, -beta, -alpha)?,
        })
    }

    fn check_budget(&mut self) -> Result<(), Spent> {
        if self.budget.is_spent() { Err(Spent) } else { Ok(()) }
    }
}
