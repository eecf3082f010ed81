//! The exact endgame: every line is played to the end, and nothing is guessed but the order.

use super::bitboard::{Bits, Cell, Position, cells};
use super::ordering::{Care, Queue};
use super::score::{DISC, INFINITY};
use super::stability::stable_discs;
use super::table::PROVED;
use super::{Searcher, Spent};

/// With this many empty squares or fewer, moves are ordered only by where they lie.
const LAST_FEW: u32 = 6;
/// With fewer empty squares than this, searching again is quicker than asking the table.
const WORTH_REMEMBERING: u32 = 9;
/// From this many empty squares, the table is asked about every move before any is searched.
const WORTH_LOOKING_AHEAD: u32 = 12;

/// The four quarters of the 8×8 board.
const QUARTERS: [Bits; 4] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32];

impl Searcher<'_> {
    /// The score with perfect play, or a bound if that is outside the window.
    ///
    /// Asking "is it more than this?" is far cheaper than asking "what is it?". So it asks that,
    /// starting at `guess`, until the answers close in on one score.
    pub(super) fn solve(
        &mut self,
        position: Position,
        alpha: i32,
        beta: i32,
        mut guess: i32,
    ) -> Result<i32, Spent> {
        let (mut lower, mut upper) = (-INFINITY, INFINITY);
        while lower.max(alpha) < upper.min(beta) {
            let bar = guess.clamp(lower.max(alpha), upper.min(beta) - 1);
            guess = self.prove(position, position.empties(), bar)?;
            if guess > bar {
                lower = guess;
            } else {
                upper = guess;
            }
        }
        Ok(guess)
    }

    /// Whether the score is above `bar`. A result above it is a lower bound on the score, and
    /// any other result is an upper bound.
    fn prove(&mut self, position: Position, empties: u32, bar: i32) -> Result<i32, Spent> {
        if empties <= LAST_FEW {
            return Ok(self.finish(position, empties, odd_quarters(position.empty), bar));
        }
        self.budget.visit();
        self.check_budget()?;
        if let Some(ceiling) = self.out_of_reach(position, empties, bar) {
            return Ok(ceiling);
        }
        let moves = position.moves();
        if moves == 0 {
            return match position.pass().moves() {
                0 => Ok(DISC * position.final_lead()),
                _ => Ok(-self.prove(position.pass(), empties, -bar - 1)?),
            };
        }
        if empties < WORTH_REMEMBERING {
            return Ok(self.try_moves(position, moves, None, empties, bar)?.1);
        }
        let known = self.table.get(position);
        if let Some(score) = known.and_then(|entry| entry.settles(PROVED, bar, bar + 1)) {
            return Ok(score);
        }
        let found = match self.known_above(position, moves, empties, bar) {
            Some(found) => found,
            None => self.try_moves(position, moves, known.map(|entry| entry.best), empties, bar)?,
        };
        self.table.put(position, PROVED, (bar, bar + 1), found);
        Ok(found.1)
    }

    /// Searches moves until one scores above `bar`. Gives the best that it saw, and its score.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: Position,
        moves: Bits,
        hint: Option<Cell>,
        empties: u32,
        bar: i32,
    ) -> Result<(Cell, i32), Spent> {
        let mut queue = Queue::new(position, moves, hint, care(empties));
        let (mut best, mut highest) = (0, -INFINITY);
        while let Some(cell) = queue.next(self)? {
            let score = -self.prove(position.play(cell), empties - 1, -bar - 1)?;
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
    fn known_above(
        &self,
        position: Position,
        moves: Bits,
        empties: u32,
        bar: i32,
    ) -> Option<(Cell, i32)> {
        if empties < WORTH_LOOKING_AHEAD {
            return None;
        }
        cells(moves).find_map(|cell| {
            let score = -self.table.get(position.play(cell))?.settles(PROVED, -bar - 1, -bar)?;
            (score > bar).then_some((cell, score))
        })
    }

    /// The most that the side to move can get, if the other side's stable discs hold it to `bar`.
    fn out_of_reach(&self, position: Position, empties: u32, bar: i32) -> Option<i32> {
        let without = |lost: Bits| -self.score_of_full_board(lost);
        // Finding stable discs takes time, which is seldom repaid unless the bar is high.
        if bar < DISC * empties as i32 || without(position.other) > bar {
            return None;
        }
        Some(without(stable_discs(position.pass()))).filter(|&ceiling| ceiling <= bar)
    }

    /// The same as [`prove`](Searcher::prove) for the last few squares, where nearly all the
    /// positions are. Moves in the `odd` quarters come first: the last move in a region is
    /// usually a gain, and goes to whoever starts a region with an odd number of empty squares.
    fn finish(&mut self, position: Position, empties: u32, odd: Bits, bar: i32) -> i32 {
        self.budget.visit();
        let mut highest = -INFINITY;
        for candidates in [position.empty & odd, position.empty & !odd] {
            for cell in cells(candidates) {
                let flips = position.flips(cell);
                if flips != 0 {
                    let (after, odd) = (position.place(cell, flips), odd ^ quarter(cell));
                    // The last square is played directly, since it leaves nothing to choose.
                    let reply = match empties {
                        2 => self.last_square(after),
                        _ => self.finish(after, empties - 1, odd, -bar - 1),
                    };
                    highest = highest.max(-reply);
                    if highest > bar {
                        return highest;
                    }
                }
            }
        }
        if highest > -INFINITY {
            highest
        } else if position.pass().moves() == 0 {
            DISC * position.final_lead()
        } else {
            -self.finish(position.pass(), empties, odd, -bar - 1)
        }
    }

    /// The score when one square is empty.
    #[inline(always)]
    fn last_square(&mut self, position: Position) -> i32 {
        self.budget.visit();
        let cell = position.empty.trailing_zeros() as Cell;
        match position.flips(cell) {
            0 => match position.pass().flips(cell) {
                0 => DISC * position.final_lead(),
                lost => self.score_of_full_board(position.own ^ lost),
            },
            won => self.score_of_full_board(position.own | won | position.empty),
        }
    }

    /// The score of the side that ends with `discs`, when the other side has all the rest.
    fn score_of_full_board(&self, discs: Bits) -> i32 {
        DISC * (2 * discs.count_ones() as i32 - self.features.squares as i32)
    }
}

/// The more empty squares, the more a good order saves, and the more it may cost.
fn care(empties: u32) -> Care {
    match empties {
        ..=11 => Care::Replies,
        12..=15 => Care::Search(0),
        _ => Care::Search((empties - 13) / 3),
    }
}

/// The quarter of the board that holds `cell`.
fn quarter(cell: Cell) -> Bits {
    QUARTERS[usize::from(cell / 32 % 2 * 2 + cell / 4 % 2)]
}

/// The quarters that hold an odd number of the `empty` squares.
fn odd_quarters(empty: Bits) -> Bits {
    cells(empty).fold(0, |odd, cell| odd ^ quarter(cell))
}
