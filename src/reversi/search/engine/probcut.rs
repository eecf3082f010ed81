//! ProbCut: a shallow search predicts a deep one well. If the shallow search lands far from the
//! score that matters, the deep one almost surely would too, and is skipped.
//!
//! The errors below are straight lines fitted to the root mean square of the difference between
//! the two searches, by depth and by stage, over positions from the engine's own games.

use super::bitboard::{BitPosition, Bitboard};
use super::network::DISC;
use super::{PROVED, SearchStopped, Searcher, TO_THE_END};

/// The margin of a midgame prediction, in tenths of its usual error.
const MIDGAME_CONFIDENCE: i32 = 12;
/// The margin for each search to the end of the game but the proof, in the same unit.
const ENDGAME_CONFIDENCE: [i32; (PROVED - TO_THE_END) as usize] = [9, 15];

/// A shallow search that stands in for a deep one. Where it can, it ends on the same side's move.
struct ShallowSearch {
    depth: u32,
    /// By how much its score must clear the threshold to be trusted.
    margin: i32,
}

impl ShallowSearch {
    #[inline(always)]
    fn for_midgame(deep: u32, empties: u32) -> ShallowSearch {
        let depth = deep / 5 * 2 + deep % 2;
        let mut gap = (deep - depth) as i32;
        if depth == 0 {
            gap += 2;
        }
        // With a gap of four moves, from 2 discs in the opening to 4.5 near the end.
        let error = (84 - empties as i32) * (14 + gap) * DISC / (16 * 18);
        ShallowSearch { depth, margin: error * MIDGAME_CONFIDENCE / 10 }
    }

    #[inline(always)]
    fn for_endgame(deep: u32, empties: u32) -> ShallowSearch {
        let depth = empties.saturating_sub(8) / 6 * 2 + empties % 2;
        // From 7.5 discs with no search, down to 4.25.
        let error = (120 - 7 * depth as i32).max(68) * DISC / 16;
        let confidence = ENDGAME_CONFIDENCE[(deep - TO_THE_END) as usize];
        ShallowSearch { depth, margin: error * confidence / 10 }
    }
}

impl Searcher<'_> {
    /// Predicts whether a search to `depth` would score above `threshold`. Returns `None` if it
    /// is too close to tell, so that the search must be made.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        position: BitPosition,
        moves: Bitboard,
        depth: u32,
        threshold: i32,
    ) -> Result<Option<bool>, SearchStopped> {
        if depth == PROVED {
            return Ok(None);
        }
        let shallow = if depth >= TO_THE_END {
            ShallowSearch::for_endgame(depth, position.empties())
        } else {
            ShallowSearch::for_midgame(depth, position.empties())
        };
        // The evaluation tells which of the two cuts is worth trying.
        let estimate = self.network.evaluate(position, moves);
        let seems_above = estimate > threshold;
        let goal =
            if seems_above { threshold + shallow.margin } else { threshold - shallow.margin };
        let score = if shallow.depth == 0 {
            estimate
        } else {
            self.negamax(position, shallow.depth, goal, goal + 1)?
        };
        let is_confirmed = (score > goal) == seems_above;
        Ok(if is_confirmed { Some(seems_above) } else { None })
    }
}
