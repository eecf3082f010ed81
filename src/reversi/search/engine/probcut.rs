//! ProbCut: a shallow search predicts a deep one well. If it lands far from the score that
//! matters, the deep one almost surely would too, and is skipped.

use super::bitboard::{Bits, Position};
use super::score::{DISC, PROVED, TO_THE_END};
use super::{Searcher, Spent};

/// How many tenths of its usual error a prediction must be clear by: in a search to a fixed depth,
/// and in each search to the end but the proof.
const CLEAR_BY: i32 = 12;
const CLEAR_BY_TO_THE_END: [i32; (PROVED - TO_THE_END) as usize] = [9, 15];

/// A shallow search, and by how much it must pass a bar to be trusted.
struct Prediction {
    depth: u32,
    margin: i32,
}

impl Prediction {
    /// The prediction of a search to `depth`. Where it can, it ends on the same side's move.
    ///
    /// The errors are straight lines fitted to the root mean square of the difference between the
    /// two searches, by depth and by stage, over positions from the engine's own games.
    #[inline(always)]
    fn of(depth: u32, empties: u32) -> Prediction {
        let (shallow, error, clear_by) = if depth >= TO_THE_END {
            let shallow = empties.saturating_sub(8) / 6 * 2 + empties % 2;
            // From 7.5 discs with no search, down to 4.25.
            let error = (120 - 7 * shallow as i32).max(68) * DISC / 16;
            (shallow, error, CLEAR_BY_TO_THE_END[(depth - TO_THE_END) as usize])
        } else {
            let shallow = depth / 5 * 2 + depth % 2;
            let gap = (depth - shallow) as i32 + if shallow == 0 { 2 } else { 0 };
            // With four moves between the two, from 2 discs in the opening to 4.5 near the end.
            (shallow, (84 - empties as i32) * (14 + gap) * DISC / (16 * 18), CLEAR_BY)
        };
        Prediction { depth: shallow, margin: error * clear_by / 10 }
    }
}

impl Searcher<'_> {
    /// Whether a search to `depth` would score above `bar`, if that can be told without making it.
    #[inline(always)]
    pub(super) fn probably_above(
        &mut self,
        position: Position,
        moves: Bits,
        depth: u32,
        bar: i32,
    ) -> Result<Option<bool>, Spent> {
        if depth == PROVED {
            return Ok(None);
        }
        let Prediction { depth, margin } = Prediction::of(depth, position.empties());
        let guess = self.network.evaluate(position, moves);
        // The evaluation tells which way is worth trying.
        let is_above = guess > bar;
        let goal = if is_above { bar + margin } else { bar - margin };
        let score = if depth == 0 { guess } else { self.search(position, depth, goal, goal + 1)? };
        Ok(((score > goal) == is_above).then_some(is_above))
    }
}
