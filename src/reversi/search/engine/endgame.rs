//! The endgame solver: every line is played to the end of the game.
//!
//! Each search here is a null-window search. It only asks whether the score is above a
//! `threshold`. A result above the threshold is a lower bound on the score, and a result below
//! it is an upper bound.

use super::bitboard::{BitIndex, BitPosition, Bitboard, bits_of};
use super::network::{DISC, INFINITY};
use super::ordering::{MovePicker, OrderingEffort};
use super::stability::stable_discs;
use super::table::{BestMove, SharedTable};
use super::{PROVED, SearchStopped, Searcher};
use crate::system::vectors::with_avx2;

/// With this many empty squares or fewer, `last_squares.rs` takes over.
const LAST_SQUARES: u32 = 6;
/// With fewer empty squares than this, searching again is quicker than asking a table.
const MIN_EMPTIES_FOR_TABLE: u32 = 8;
/// With fewer empty squares than this, only the small table is quick enough.
const MIN_EMPTIES_FOR_LARGE_TABLE: u32 = 11;
/// With fewer empty squares than this, proving is about as quick as guessing by ProbCut.
const MIN_EMPTIES_FOR_PROBCUT: u32 = 12;
/// From this many empty squares, the table is asked about every move before any is searched.
const MIN_EMPTIES_FOR_TRANSPOSITION_CUTOFF: u32 = 13;
/// From this many empty squares, threads share out the moves.
const MIN_EMPTIES_FOR_TEAM: u32 = 14;

impl Searcher<'_> {
    /// The score at the end of the game, or a bound if that is outside the window from `alpha` to
    /// `beta`. Unless `depth` is [`PROVED`], unlikely lines are skipped.
    ///
    /// The method is MTD(f). Asking "is the score above this?" is far cheaper than asking "what
    /// is the score?". It asks, starting at `guess`, until the bounds close in on one score.
    pub(super) fn solve(
        &mut self,
        position: BitPosition,
        depth: u32,
        alpha: i32,
        beta: i32,
        mut guess: i32,
    ) -> Result<i32, SearchStopped> {
        let mut lower = alpha.max(-INFINITY);
        let mut upper = beta.min(INFINITY);
        while lower < upper {
            let near_guess = guess.clamp(lower, upper - 1);
            // A final lead is even, so none can equal a threshold of an odd number of discs.
            let threshold = (near_guess.div_euclid(DISC) | 1) * DISC;
            guess = self.null_window_search(position, depth, threshold)?;
            if guess > threshold {
                lower = guess.max(alpha);
            } else {
                upper = guess.min(beta);
            }
        }
        Ok(guess)
    }

    /// A bound on the score, which tells on which side of `threshold` it lies.
    #[inline(always)]
    fn null_window_search(
        &mut self,
        position: BitPosition,
        depth: u32,
        threshold: i32,
    ) -> Result<i32, SearchStopped> {
        if position.empties() <= LAST_SQUARES {
            return Ok(DISC * self.solve_last_squares(position, threshold / DISC));
        }
        with_avx2(
            #[inline(always)]
            move || self.search_with_cutoffs(position, depth, threshold),
        )
    }

    /// Tries each way of answering without a search, the cheapest first, and then searches.
    #[inline(always)]
    fn search_with_cutoffs(
        &mut self,
        position: BitPosition,
        depth: u32,
        threshold: i32,
    ) -> Result<i32, SearchStopped> {
        self.budget.visit();
        if let Some(highest_lead) = self.stability_cutoff(position, threshold / DISC) {
            return Ok(DISC * highest_lead);
        }
        let moves = position.moves();
        if moves == 0 {
            if position.pass().moves() == 0 {
                return Ok(DISC * position.final_lead());
            }
            return Ok(-self.null_window_search(position.pass(), depth, -threshold)?);
        }
        if position.empties() < MIN_EMPTIES_FOR_TABLE {
            return Ok(self.try_moves(position, moves, None, depth, threshold)?.score);
        }

        self.check_budget()?;
        let depth = if position.empties() < MIN_EMPTIES_FOR_PROBCUT { PROVED } else { depth };
        let mut table_move = None;
        if let Some(stored) = self.table_for(position).get(position) {
            if let Some(score) = stored.cutoff(depth, threshold, threshold) {
                return Ok(score);
            }
            table_move = Some(stored.best_move);
        }
        if let Some(is_above) = self.probcut(position, moves, depth, threshold)? {
            return Ok(if is_above { threshold + DISC } else { threshold - DISC });
        }
        let best = match self.transposition_cutoff(position, moves, depth, threshold) {
            Some(best) => best,
            None => self.try_moves(position, moves, table_move, depth, threshold)?,
        };
        self.table_for(position).put(position, depth, threshold, threshold, best);
        Ok(best.score)
    }

    #[inline(always)]
    fn table_for(&self, position: BitPosition) -> &SharedTable {
        if position.empties() < MIN_EMPTIES_FOR_LARGE_TABLE {
            &self.small_table
        } else {
            self.table
        }
    }

    /// Searches moves until one scores above `threshold`. Returns the best that it saw.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: BitPosition,
        moves: Bitboard,
        table_move: Option<BitIndex>,
        depth: u32,
        threshold: i32,
    ) -> Result<BestMove, SearchStopped> {
        let team = if position.empties() >= MIN_EMPTIES_FOR_TEAM { self.team } else { None };
        let effort = effort_at(position.empties());
        let mut picker = MovePicker::new(position, moves, table_move, effort, threshold);
        let mut best = BestMove { bit: 0, score: -INFINITY };
        while let Some(bit) = picker.next(self)? {
            let after = position.play(bit);
            // The first move often ends the search, so all threads work on that one together.
            let is_first = best.score == -INFINITY;
            let sharing_team = if is_first { None } else { team };
            if let Some(team) = sharing_team {
                if team.is_busy(after) && picker.defer(bit) {
                    continue;
                }
                team.set_busy(after, true);
            }
            let score = -self.null_window_search(after, depth, -threshold)?;
            if let Some(team) = sharing_team {
                team.set_busy(after, false);
            }
            if score > best.score {
                best = BestMove { bit, score };
            }
            if best.score > threshold {
                break;
            }
        }
        Ok(best)
    }

    /// Enhanced transposition cutoff: a move that the table already shows to score above
    /// `threshold`.
    #[inline(always)]
    fn transposition_cutoff(
        &self,
        position: BitPosition,
        moves: Bitboard,
        depth: u32,
        threshold: i32,
    ) -> Option<BestMove> {
        if position.empties() < MIN_EMPTIES_FOR_TRANSPOSITION_CUTOFF {
            return None;
        }
        for bit in bits_of(moves) {
            self.table.prefetch(position.play(bit));
        }
        for bit in bits_of(moves) {
            let Some(stored) = self.table.get(position.play(bit)) else { continue };
            let Some(reply_score) = stored.cutoff(depth, -threshold, -threshold) else { continue };
            if -reply_score > threshold {
                return Some(BestMove { bit, score: -reply_score });
            }
        }
        None
    }

    /// Stability cutoff: the highest lead that the other side's stable discs leave to be won, if
    /// that is below `threshold`. Both are in discs. With 20 stable discs against it, a side can
    /// win at most 44 to 20, so its lead is at most 24.
    #[inline(always)]
    pub(super) fn stability_cutoff(&self, position: BitPosition, threshold: i32) -> Option<i32> {
        let squares = self.network.squares as i32;
        // Finding stable discs takes time, which is seldom repaid unless the threshold is high.
        if threshold + 4 < 2 * position.empties() as i32 {
            return None;
        }
        let lead_if_all_were_stable = squares - 2 * position.other.count_ones() as i32;
        if lead_if_all_were_stable > threshold {
            return None;
        }
        let highest_lead = squares - 2 * stable_discs(position.pass()).count_ones() as i32;
        if highest_lead < threshold { Some(highest_lead) } else { None }
    }
}

/// The more empty squares, the more a good move order saves, and the more it may cost.
#[inline(always)]
fn effort_at(empties: u32) -> OrderingEffort {
    if empties <= 12 {
        OrderingEffort::CountReplies
    } else {
        OrderingEffort::Search { depth: (empties - 13) * 3 / 10, cost_of_reply: 4 * DISC }
    }
}
