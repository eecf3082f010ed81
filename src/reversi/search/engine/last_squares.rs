//! The last few empty squares, where most of a solver's positions are. Here there is no ranking
//! of moves and no table: each square is simply tried.
//!
//! Each function asks whether the final lead, in discs, is above `threshold`. A result above it
//! is a lower bound on the lead, and a result below it is an upper bound. Leads are even and the
//! threshold is odd.

use super::Searcher;
use super::bitboard::{BitIndex, BitPosition, Bitboard, CORNERS, RAYS, neighbours, prefer};
use crate::system::vectors::with_avx2;

/// Less than any lead.
const NO_MOVE: i32 = -100;

impl Searcher<'_> {
    /// Chooses the function for this number of empty squares. For speed, the functions for four
    /// or fewer are compiled into this one, and call nothing unless a side must pass.
    #[inline(always)]
    pub(super) fn solve_last_squares(&mut self, position: BitPosition, threshold: i32) -> i32 {
        with_avx2(
            #[inline(always)]
            move || match position.empties() {
                0 => position.final_lead(),
                1 => self.last_one(position),
                2 => self.last_two(position, threshold),
                3 => self.last_three(position, threshold),
                4 => self.last_four(position, threshold),
                _ => self.last_five_or_six(position, threshold),
            },
        )
    }

    #[inline(always)]
    fn last_five_or_six(&mut self, position: BitPosition, threshold: i32) -> i32 {
        if let Some(highest_lead) = self.stability_cutoff(position, threshold) {
            return highest_lead;
        }
        self.try_squares(position, position.moves(), threshold, Self::solve_last_squares)
    }

    #[inline(always)]
    fn last_four(&mut self, position: BitPosition, threshold: i32) -> i32 {
        let candidates = position.empty & neighbours(position.other);
        self.try_squares(
            position,
            candidates,
            threshold,
            #[inline(always)]
            |searcher, after, threshold| searcher.last_three(after, threshold),
        )
    }

    #[inline(always)]
    fn last_three(&mut self, position: BitPosition, threshold: i32) -> i32 {
        let candidates = position.empty & neighbours(position.other);
        self.try_squares(
            position,
            candidates,
            threshold,
            #[inline(always)]
            |searcher, after, threshold| searcher.last_two(after, threshold),
        )
    }

    /// Tries a move on each of the `candidates`, and calls `solve_rest` on what follows.
    ///
    /// The order is by *parity*. The last move in a region is usually a gain, and it goes to
    /// whoever starts a region with an odd number of empty squares. So the odd quarters of the
    /// board come first, and within those the corners.
    #[inline(always)]
    fn try_squares(
        &mut self,
        position: BitPosition,
        mut candidates: Bitboard,
        threshold: i32,
        solve_rest: impl Fn(&mut Self, BitPosition, i32) -> i32,
    ) -> i32 {
        self.budget.visit();
        let odd_quarters = odd_quarters(position.empty);
        let mut best_lead = NO_MOVE;
        while candidates != 0 && best_lead < threshold {
            let first_choices = prefer(prefer(candidates, odd_quarters), CORNERS);
            let bit = first_choices.trailing_zeros() as BitIndex;
            candidates ^= 1 << bit;
            let flips = position.flips(bit);
            if flips != 0 {
                let lead = -solve_rest(self, position.play_with_flips(bit, flips), -threshold);
                best_lead = best_lead.max(lead);
            }
        }
        if best_lead == NO_MOVE { self.pass_or_end(position, threshold) } else { best_lead }
    }

    #[inline(always)]
    fn last_two(&mut self, position: BitPosition, threshold: i32) -> i32 {
        self.budget.visit();
        let first = position.empty.trailing_zeros() as BitIndex;
        let second = 63 - position.empty.leading_zeros() as BitIndex;
        let mut best_lead = NO_MOVE;
        for bit in [first, second] {
            let flips = position.flips(bit);
            if flips != 0 {
                let lead = -self.last_one(position.play_with_flips(bit, flips));
                best_lead = best_lead.max(lead);
                if best_lead > threshold {
                    break;
                }
            }
        }
        if best_lead == NO_MOVE { self.pass_or_end(position, threshold) } else { best_lead }
    }

    /// The last square leaves nothing to choose, so its flips are only counted. The new disc
    /// changes the lead by one, and each flip by two.
    #[inline(always)]
    fn last_one(&mut self, position: BitPosition) -> i32 {
        self.budget.visit();
        let bit = position.empty.trailing_zeros() as BitIndex;
        let lead = position.own.count_ones() as i32 - position.other.count_ones() as i32;
        let won = count_last_flips(position.own, bit);
        if won != 0 {
            return lead + 2 * won + 1;
        }
        let lost = count_last_flips(position.other, bit);
        if lost != 0 {
            return lead - 2 * lost - 1;
        }
        // Neither side can play there, and the empty square goes to the winner.
        lead + lead.signum()
    }

    /// The lead of a side that has no move.
    #[inline(always)]
    fn pass_or_end(&mut self, position: BitPosition, threshold: i32) -> i32 {
        if position.pass().moves() == 0 {
            position.final_lead()
        } else {
            -self.solve_last_squares(position.pass(), -threshold)
        }
    }
}

/// The quarters of the board that hold an odd number of the `empty` squares.
#[inline(always)]
fn odd_quarters(empty: Bitboard) -> Bitboard {
    const TOP_LEFT_QUARTER: Bitboard = 0x0F0F_0F0F;
    const FIRST_SQUARES: Bitboard = (1 << 0) | (1 << 4) | (1 << 32) | (1 << 36);
    // Folding each quarter in half four times leaves its parity in its first square.
    let mut parity = empty;
    for fold in [1, 2, 8, 16] {
        parity ^= parity >> fold;
    }
    // The product copies a whole quarter to each first square whose bit is set.
    (parity & FIRST_SQUARES) * TOP_LEFT_QUARTER
}

/// How many discs the side that has `own` flips by a move on `bit`, the only empty square.
///
/// On a board that is otherwise full, what is not one side's is the other's. So each of the four
/// lines is known from one side's discs on it. They fit in a byte, which indexes a table.
#[inline(always)]
pub fn count_last_flips(own: Bitboard, bit: BitIndex) -> i32 {
    const FIRST_COLUMN: Bitboard = 0x0101_0101_0101_0101;
    /// Multiplying the first column by this lays it along the last row.
    const COLUMN_TO_LAST_ROW: Bitboard = 0x0102_0408_1020_4080;
    let row = usize::from(bit / 8 % 8);
    let column = usize::from(bit % 8);
    let [backward, forward] = &RAYS[usize::from(bit % 64)];

    // Each line is moved into the last row, which is the highest byte. A diagonal has one square
    // in each column, and multiplying by the first column drops them all straight down.
    let on_row = own << (56 - 8 * row);
    let on_column = ((own >> column) & FIRST_COLUMN).wrapping_mul(COLUMN_TO_LAST_ROW);
    let on_rising = (own & (backward[1] | forward[1])).wrapping_mul(FIRST_COLUMN);
    let on_falling = (own & (backward[3] | forward[3])).wrapping_mul(FIRST_COLUMN);
    let flips = LINE_FLIPS[column][(on_row >> 56) as usize]
        + LINE_FLIPS[row][(on_column >> 56) as usize]
        + LINE_FLIPS[column][(on_rising >> 56) as usize]
        + LINE_FLIPS[column][(on_falling >> 56) as usize];
    i32::from(flips)
}

/// For each place on a line and each set of own discs on it, how many discs a move there flips.
static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let place = index / 256;
        let own = index % 256;
        let own_ahead = own >> (place + 1);
        let own_behind = own % (1 << place);
        // All that lies between the move and the nearest own disc is flipped.
        if own_ahead != 0 {
            flips[place][own] += own_ahead.trailing_zeros() as u8;
        }
        if own_behind != 0 {
            flips[place][own] += place as u8 - 1 - own_behind.ilog2() as u8;
        }
        index += 1;
    }
    flips
};
