//! The last few empty squares, where most of a solver's positions are. Here nothing is ranked or
//! remembered: each square is simply tried.
//!
//! Each function asks whether the final lead, in discs, is above `bar`. A result above it is a
//! lower bound on the lead, and one below it is an upper bound. Leads are even and `bar` is odd.

use super::Searcher;
use super::bitboard::{Bits, CORNERS, Cell, Position, neighbours};
use super::last_flips::last_flips;
use crate::system::vectors::with_avx2;

/// Less than any lead.
const NO_MOVE: i32 = -100;

impl Searcher<'_> {
    /// The function for so many empty squares. Those for fewer than four are compiled into it.
    #[inline(always)]
    pub(super) fn finish(&mut self, position: Position, bar: i32) -> i32 {
        with_avx2(
            #[inline(always)]
            move || match position.empties() {
                0 => position.final_lead(),
                1 => self.last_one(position),
                2 => self.last_two(position, bar),
                3 => self.last_three(position, bar),
                4 => self.last_four(position, bar),
                _ => match self.out_of_reach(position, bar) {
                    Some(ceiling) => ceiling,
                    None => self.try_squares(position, position.moves(), bar, Self::finish),
                },
            },
        )
    }

    #[inline(always)]
    fn last_four(&mut self, position: Position, bar: i32) -> i32 {
        self.try_squares(
            position,
            position.empty & neighbours(position.other),
            bar,
            #[inline(always)]
            |searcher, after, bar| searcher.last_three(after, bar),
        )
    }

    #[inline(always)]
    fn last_three(&mut self, position: Position, bar: i32) -> i32 {
        self.try_squares(
            position,
            position.empty & neighbours(position.other),
            bar,
            #[inline(always)]
            |searcher, after, bar| searcher.last_two(after, bar),
        )
    }

    /// Tries a move on each of `squares`, and has `reply` score what follows. The odd quarters
    /// come first: the last move in a region is usually a gain, and goes to whoever starts a
    /// region with an odd number of empty squares.
    #[inline(always)]
    fn try_squares(
        &mut self,
        position: Position,
        mut squares: Bits,
        bar: i32,
        reply: impl Fn(&mut Self, Position, i32) -> i32,
    ) -> i32 {
        self.budget.visit();
        let preferring =
            |wanted: Bits, set: Bits| if set & wanted == 0 { set } else { set & wanted };
        let odd = odd_quarters(position.empty);
        let mut highest = NO_MOVE;
        while squares != 0 && highest < bar {
            let cell = preferring(CORNERS, preferring(odd, squares)).trailing_zeros() as Cell;
            squares ^= 1 << cell;
            let flips = position.flips(cell);
            if flips != 0 {
                highest = highest.max(-reply(self, position.place(cell, flips), -bar));
            }
        }
        if highest == NO_MOVE { self.without_a_move(position, bar) } else { highest }
    }

    #[inline(always)]
    fn last_two(&mut self, position: Position, bar: i32) -> i32 {
        self.budget.visit();
        let mut highest = NO_MOVE;
        for cell in [position.empty.trailing_zeros(), 63 - position.empty.leading_zeros()] {
            let flips = position.flips(cell as Cell);
            if flips != 0 {
                highest = highest.max(-self.last_one(position.place(cell as Cell, flips)));
                if highest > bar {
                    break;
                }
            }
        }
        if highest == NO_MOVE { self.without_a_move(position, bar) } else { highest }
    }

    /// The last square leaves nothing to choose, so its flips are only counted.
    #[inline(always)]
    fn last_one(&mut self, position: Position) -> i32 {
        self.budget.visit();
        let cell = position.empty.trailing_zeros() as Cell;
        let lead = position.own.count_ones() as i32 - position.other.count_ones() as i32;
        match last_flips(position.own, cell) {
            0 => match last_flips(position.other, cell) {
                0 => lead + lead.signum(),
                lost => lead - 2 * lost - 1,
            },
            won => lead + 2 * won + 1,
        }
    }

    #[inline(always)]
    fn without_a_move(&mut self, position: Position, bar: i32) -> i32 {
        match position.pass().moves() {
            0 => position.final_lead(),
            _ => -self.finish(position.pass(), -bar),
        }
    }
}

/// The quarters that hold an odd number of the `empty` squares.
#[inline(always)]
fn odd_quarters(empty: Bits) -> Bits {
    const TOP_LEFT_QUARTER: Bits = 0x0F0F_0F0F;
    const FIRST_SQUARES: Bits = 1 << 0o00 | 1 << 0o04 | 1 << 0o40 | 1 << 0o44;
    // Folding each quarter in half four times leaves the answer in its first square.
    let mut odd = empty;
    for fold in [1, 2, 8, 16] {
        odd ^= odd >> fold;
    }
    (odd & FIRST_SQUARES) * TOP_LEFT_QUARTER
}
