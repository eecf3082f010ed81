//! The endgame solver: every line is played to the end of the game.

use super::bitboard::{Bits, Cell, Position, cells};
use super::ordering::{Care, Queue};
use super::score::{DISC, INFINITY, PROVED};
use super::stability::stable_discs;
use super::table::Transpositions;
use super::{Searcher, Spent};
use crate::system::vectors::with_avx2;

/// With this many empty squares or fewer, [`last_squares`](super::last_squares) takes over.
const LAST_FEW: u32 = 6;
/// With fewer empty squares than this, searching again is quicker than asking the table.
const WORTH_REMEMBERING: u32 = 8;
/// With fewer than this, only the small table is quick enough.
const WORTH_THE_LARGE_TABLE: u32 = 11;
/// With fewer than this, proving is about as quick as guessing.
const WORTH_GUESSING: u32 = 12;
/// From this many, the table is asked about every move before any is searched.
const WORTH_LOOKING_AHEAD: u32 = 13;
/// From this many, threads share out the moves.
const WORTH_SHARING: u32 = 14;

impl Searcher<'_> {
    /// The score at the end of the game, or a bound if that is outside the window. Unless `depth`
    /// is [`PROVED`], unlikely lines are skipped.
    ///
    /// Asking "is it more than this?" is far cheaper than asking "what is it?". So it asks that,
    /// starting at `guess`, until the answers close in on one score.
    pub(super) fn solve(
        &mut self,
        position: Position,
        depth: u32,
        (alpha, beta): (i32, i32),
        mut guess: i32,
    ) -> Result<i32, Spent> {
        let (mut lower, mut upper) = (-INFINITY, INFINITY);
        while lower.max(alpha) < upper.min(beta) {
            let near = guess.clamp(lower.max(alpha), upper.min(beta) - 1);
            // A final lead is even, so none can equal an odd bar.
            let bar = (near.div_euclid(DISC) | 1) * DISC;
            guess = self.prove(position, depth, bar)?;
            if guess > bar {
                lower = guess;
            } else {
                upper = guess;
            }
        }
        Ok(guess)
    }

    /// Whether the score is above `bar`. A result above it is a lower bound on the score, and
    /// one below it is an upper bound.
    #[inline(always)]
    fn prove(&mut self, position: Position, depth: u32, bar: i32) -> Result<i32, Spent> {
        if position.empties() <= LAST_FEW {
            return Ok(DISC * self.finish(position, bar / DISC));
        }
        with_avx2(
            #[inline(always)]
            move || self.prove_by_moves(position, depth, bar),
        )
    }

    #[inline(always)]
    fn prove_by_moves(&mut self, position: Position, depth: u32, bar: i32) -> Result<i32, Spent> {
        self.budget.visit();
        if let Some(ceiling) = self.out_of_reach(position, bar / DISC) {
            return Ok(DISC * ceiling);
        }
        let moves = position.moves();
        if moves == 0 {
            return match position.pass().moves() {
                0 => Ok(DISC * position.final_lead()),
                _ => Ok(-self.prove(position.pass(), depth, -bar)?),
            };
        }
        if position.empties() < WORTH_REMEMBERING {
            return Ok(self.try_moves(position, moves, None, depth, bar)?.1);
        }
        self.check_budget()?;
        let depth = if position.empties() < WORTH_GUESSING { PROVED } else { depth };
        let known = self.table_for(position).get(position);
        if let Some(score) = known.and_then(|entry| entry.settles(depth, bar, bar)) {
            return Ok(score);
        }
        if let Some(is_above) = self.probably_above(position, moves, depth, bar)? {
            return Ok(if is_above { bar + DISC } else { bar - DISC });
        }
        let found = match self.known_above(position, moves, depth, bar) {
            Some(found) => found,
            None => self.try_moves(position, moves, known.map(|entry| entry.best), depth, bar)?,
        };
        self.table_for(position).put(position, depth, (bar, bar), found);
        Ok(found.1)
    }

    #[inline(always)]
    fn table_for(&self, position: Position) -> &Transpositions {
        if position.empties() < WORTH_THE_LARGE_TABLE { &self.near_table } else { self.table }
    }

    /// Searches moves until one scores above `bar`. Gives the best that it saw, and its score.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: Position,
        moves: Bits,
        hint: Option<Cell>,
        depth: u32,
        bar: i32,
    ) -> Result<(Cell, i32), Spent> {
        let team = self.team.filter(|_| position.empties() >= WORTH_SHARING);
        let mut queue = Queue::new(position, moves, hint, care(position.empties()), bar);
        let (mut best, mut highest) = (0, -INFINITY);
        while let Some(cell) = queue.next(self)? {
            let after = position.play(cell);
            // The first move often ends the search, so all threads work on that one together.
            let team = team.filter(|_| highest > -INFINITY);
            if team.is_some_and(|team| team.is_busy(after)) && queue.put_off(cell) {
                continue;
            }
            team.inspect(|team| team.set_busy(after, true));
            let score = -self.prove(after, depth, -bar)?;
            team.inspect(|team| team.set_busy(after, false));
            if score > highest {
                (best, highest) = (cell, score);
            }
            if highest > bar {
                break;
            }
        }
        Ok((best, highest))
    }

    /// A move that the table already shows to score above `bar`, and that score.
    #[inline(always)]
    fn known_above(
        &self,
        position: Position,
        moves: Bits,
        depth: u32,
        bar: i32,
    ) -> Option<(Cell, i32)> {
        if position.empties() < WORTH_LOOKING_AHEAD {
            return None;
        }
        for cell in cells(moves) {
            self.table.prefetch(position.play(cell));
        }
        for cell in cells(moves) {
            let known = self.table.get(position.play(cell));
            match known.and_then(|entry| entry.settles(depth, -bar, -bar)) {
                Some(reply) if -reply > bar => return Some((cell, -reply)),
                _ => {}
            }
        }
        None
    }

    /// The largest lead that the other side's stable discs leave to be won, if it is below `bar`.
    /// Both are in discs.
    #[inline(always)]
    pub(super) fn out_of_reach(&self, position: Position, bar: i32) -> Option<i32> {
        let without = |lost: Bits| self.network.squares as i32 - 2 * lost.count_ones() as i32;
        // Finding stable discs takes time, which is seldom repaid unless the bar is high.
        if bar + 4 < 2 * position.empties() as i32 || without(position.other) > bar {
            return None;
        }
        Some(without(stable_discs(position.pass()))).filter(|&ceiling| ceiling < bar)
    }
}

/// The more empty squares, the more a good order saves, and the more it may cost.
#[inline(always)]
fn care(empties: u32) -> Care {
    match empties {
        ..=12 => Care::Replies,
        _ => Care::Search { depth: empties.saturating_sub(13) * 2 / 5, reply: 4 * DISC },
    }
}
