//! The rules of Reversi again, on bitboards: one `u64` is a set of squares, and one shift moves
//! all of them a step. A property test holds this file to the plain rules in `rules.rs`.
//!
//! Bit `8 * row + column` stands for a square. A smaller board lies in the top left corner.

use crate::basics::Square;

/// A set of squares.
pub type Bitboard = u64;

/// The number of a square's bit, from 0 to 63.
pub type BitIndex = u8;

/// The bit that stands for `square`.
pub fn bit_of(square: Square) -> BitIndex {
    8 * square.row + square.column
}

/// The square that `bit` stands for.
pub fn square_of(bit: BitIndex) -> Square {
    Square::new(bit / 8, bit % 8)
}

/// All squares but those of the first and last columns, where a sideways step would wrap round.
const INNER_COLUMNS: Bitboard = 0x7E7E_7E7E_7E7E_7E7E;

/// The corners of the 8×8 board.
pub const CORNERS: Bitboard = 0x8100_0000_0000_0081;

/// How far one step shifts a bit along a row, a rising diagonal, a column and a falling diagonal.
pub const STEPS: [u64; 4] = [1, 7, 8, 9];

/// For each line of [`STEPS`], the squares that a run of discs can cross without wrapping round.
pub const INNER: [Bitboard; 4] = [INNER_COLUMNS, INNER_COLUMNS, Bitboard::MAX, INNER_COLUMNS];

/// A position as the side to move sees it. A square in none of the sets is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitPosition {
    /// The discs of the side to move.
    pub own: Bitboard,
    /// The discs of the other side.
    pub other: Bitboard,
    pub empty: Bitboard,
}

impl BitPosition {
    /// How many squares are empty.
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty.count_ones()
    }

    /// The squares where the side to move may play.
    #[inline(always)]
    pub fn moves(self) -> Bitboard {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = pulp::x86::V3::try_new() {
            return cpu.vectorize(
                #[inline(always)]
                move || avx2::moves(cpu, self),
            );
        }
        self.moves_without_avx2()
    }

    /// The legal moves, found one line at a time. Any processor can run this.
    pub fn moves_without_avx2(self) -> Bitboard {
        let mut ends = 0;
        for line in 0..4 {
            let step = STEPS[line];
            let path = self.other & INNER[line];
            // Runs of the other side's discs that start next to an own disc: at most six long.
            let mut forward = path & (self.own << step);
            let mut backward = path & (self.own >> step);
            for _ in 0..5 {
                forward |= path & (forward << step);
                backward |= path & (backward >> step);
            }
            ends |= (forward << step) | (backward >> step);
        }
        ends & self.empty
    }

    /// The discs that a move on `bit` flips. There are none if the move is not legal.
    #[inline(always)]
    pub fn flips(self, bit: BitIndex) -> Bitboard {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = pulp::x86::V3::try_new() {
            return cpu.vectorize(
                #[inline(always)]
                move || avx2::flips(cpu, self, bit),
            );
        }
        self.flips_without_avx2(bit)
    }

    /// The discs that a move flips, found one ray at a time. Any processor can run this.
    pub fn flips_without_avx2(self, bit: BitIndex) -> Bitboard {
        let [backward_rays, forward_rays] = &RAYS[usize::from(bit % 64)];
        let mut flips = 0;
        // A run of the other side's discs stops at the nearest square that is not theirs, and is
        // flipped if that square is ours. Nearest is lowest going forward, highest going back.
        for ray in forward_rays {
            let stops = ray & !self.other;
            let lowest_stop = stops & stops.wrapping_neg();
            let below_own_stop = (lowest_stop & self.own).saturating_sub(1);
            flips |= ray & below_own_stop;
        }
        for ray in backward_rays {
            let stops = ray & !self.other;
            let highest_stop = (1 << (stops | 1).ilog2()) & stops;
            let above_own_stop = (highest_stop & self.own).wrapping_neg() << 1;
            flips |= ray & above_own_stop;
        }
        flips
    }

    /// The position after a legal move, as the other side sees it.
    #[inline(always)]
    pub fn play(self, bit: BitIndex) -> BitPosition {
        self.play_with_flips(bit, self.flips(bit))
    }

    /// The position after a legal move whose `flips` are already known.
    #[inline]
    pub fn play_with_flips(self, bit: BitIndex, flips: Bitboard) -> BitPosition {
        let disc = 1 << bit;
        BitPosition {
            own: self.other ^ flips,
            other: self.own | flips | disc,
            empty: self.empty ^ disc,
        }
    }

    /// The position after a pass: the same discs, as the other side sees them.
    #[inline]
    pub fn pass(self) -> BitPosition {
        BitPosition { own: self.other, other: self.own, empty: self.empty }
    }

    /// The lead in discs if the game ends here. Empty squares go to the winner.
    #[inline(always)]
    pub fn final_lead(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }
}

/// The squares of `set`, and the squares next to them.
#[inline(always)]
pub fn neighbours(set: Bitboard) -> Bitboard {
    const NOT_FIRST_COLUMN: Bitboard = 0xFEFE_FEFE_FEFE_FEFE;
    const NOT_LAST_COLUMN: Bitboard = 0x7F7F_7F7F_7F7F_7F7F;
    let wider = set | ((set << 1) & NOT_FIRST_COLUMN) | ((set >> 1) & NOT_LAST_COLUMN);
    wider | (wider << 8) | (wider >> 8)
}

/// The `preferred` squares of `set`, or all of `set` if it has none of them.
#[inline(always)]
pub fn prefer(set: Bitboard, preferred: Bitboard) -> Bitboard {
    if set & preferred == 0 { set } else { set & preferred }
}

/// The squares of `set`, by row and then column: `for bit in bits_of(set)`.
#[inline]
pub fn bits_of(set: Bitboard) -> SetBits {
    SetBits(set)
}

/// The squares of a set that a loop has not yet visited.
pub struct SetBits(Bitboard);

impl Iterator for SetBits {
    type Item = BitIndex;

    #[inline]
    fn next(&mut self) -> Option<BitIndex> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as BitIndex;
        // `x & (x - 1)` clears the lowest set bit.
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// From each square, the four rays towards lower bits and the four towards higher bits, in the
/// order of [`STEPS`]. The compiler fills the table, and it allows only `while` loops for that.
pub static RAYS: [[[Bitboard; 4]; 2]; 64] = {
    let mut rays = [[[0; 4]; 2]; 64];
    let mut bit = 0;
    while bit < 64 {
        rays[bit] = [
            [ray(bit, 0, -1), ray(bit, -1, 1), ray(bit, -1, 0), ray(bit, -1, -1)],
            [ray(bit, 0, 1), ray(bit, 1, -1), ray(bit, 1, 0), ray(bit, 1, 1)],
        ];
        bit += 1;
    }
    rays
};

/// The squares from `bit`, which is left out, to the edge.
const fn ray(bit: usize, down: i32, right: i32) -> Bitboard {
    let mut row = bit as i32 / 8 + down;
    let mut column = bit as i32 % 8 + right;
    let mut ray = 0;
    while 0 <= row && row < 8 && 0 <= column && column < 8 {
        ray |= 1 << (8 * row + column);
        row += down;
        column += right;
    }
    ray
}

/// Moves and flips with AVX2 vector instructions, which follow all four lines through a square
/// at once. A first reading can skip this: the results are those of the functions above.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use pulp::x86::V3;
    use pulp::{cast, u64x4};

    use super::{BitIndex, BitPosition, Bitboard, INNER, RAYS, STEPS};

    /// Four bitboards in one register: a *lane* for each line.
    #[derive(Clone, Copy)]
    struct Lanes {
        /// The proof that the processor has AVX2. It takes no memory.
        cpu: V3,
        sets: u64x4,
    }

    /// Gives [`Lanes`] an operator, which works on each lane.
    macro_rules! operator {
        ($name:ident, $method:ident, $instruction:ident) => {
            impl std::ops::$name for Lanes {
                type Output = Lanes;

                #[inline(always)]
                fn $method(self, other: Lanes) -> Lanes {
                    Lanes { cpu: self.cpu, sets: self.cpu.$instruction(self.sets, other.sets) }
                }
            }
        };
    }

    operator!(BitAnd, bitand, and_u64x4);
    operator!(BitOr, bitor, or_u64x4);
    operator!(BitXor, bitxor, xor_u64x4);
    operator!(Add, add, wrapping_add_u64x4);
    operator!(Shl, shl, shl_dyn_u64x4);
    operator!(Shr, shr, shr_dyn_u64x4);

    impl Lanes {
        #[inline(always)]
        fn new(cpu: V3, sets: [Bitboard; 4]) -> Lanes {
            Lanes { cpu, sets: cast(sets) }
        }

        /// `set` in every lane.
        #[inline(always)]
        fn splat(cpu: V3, set: Bitboard) -> Lanes {
            Lanes { cpu, sets: cpu.splat_u64x4(set) }
        }

        /// Empties each lane in which `condition` is empty.
        #[inline(always)]
        fn only_if(self, condition: Lanes) -> Lanes {
            let cpu = self.cpu;
            let is_empty = cpu.cmp_eq_u64x4(condition.sets, cpu.splat_u64x4(0));
            Lanes { cpu, sets: cpu.andnot_u64x4(cast(is_empty), self.sets) }
        }

        /// The squares that are in any lane.
        #[inline(always)]
        fn union(self) -> Bitboard {
            let sse2 = self.cpu.sse2;
            let [low, high] = cast(self.sets);
            let halves = sse2._mm_or_si128(low, high);
            let swapped = sse2._mm_unpackhi_epi64(halves, halves);
            let [union, _]: [Bitboard; 2] = cast(sse2._mm_or_si128(halves, swapped));
            union
        }
    }

    /// A parallel prefix (Kogge-Stone) fill: a run grows by one step, one more, and then by two
    /// steps at a time, through `pairs` of the other side's discs.
    #[inline(always)]
    pub fn moves(cpu: V3, position: BitPosition) -> Bitboard {
        let step = Lanes::new(cpu, STEPS);
        let two_steps = step + step;
        let own = Lanes::splat(cpu, position.own);
        let path = Lanes::splat(cpu, position.other) & Lanes::new(cpu, INNER);
        let forward_pairs = path & (path << step);
        let backward_pairs = forward_pairs >> step;

        let mut forward = path & (own << step);
        forward = forward | (path & (forward << step));
        forward = forward | (forward_pairs & (forward << two_steps));
        forward = forward | (forward_pairs & (forward << two_steps));

        let mut backward = path & (own >> step);
        backward = backward | (path & (backward >> step));
        backward = backward | (backward_pairs & (backward >> two_steps));
        backward = backward | (backward_pairs & (backward >> two_steps));

        ((forward << step) | (backward >> step)).union() & position.empty
    }

    /// A *stop* is a square of a ray that does not hold a disc of the other side.
    #[inline(always)]
    pub fn flips(cpu: V3, position: BitPosition, bit: BitIndex) -> Bitboard {
        let step = Lanes::new(cpu, STEPS);
        let two_steps = step + step;
        let own = Lanes::splat(cpu, position.own);
        let other = Lanes::splat(cpu, position.other);
        // `x ^ all_ones` is `!x`, and `x + all_ones` is `x - 1`.
        let all_ones = Lanes::splat(cpu, Bitboard::MAX);
        let [backward_rays, forward_rays] = RAYS[usize::from(bit % 64)];
        let backward = Lanes::new(cpu, backward_rays);
        let forward = Lanes::new(cpu, forward_rays);

        // Subtracting one changes every bit up to the lowest set bit, which is the nearest stop.
        let stops = forward & (other ^ all_ones);
        let up_to_stop = forward & (stops ^ (stops + all_ones));
        let forward_flips = (up_to_stop & other).only_if(up_to_stop & own);

        // Going back there is no such trick, so the stops are smeared to the end of the ray.
        let mut beyond = backward & (other ^ all_ones);
        beyond = beyond | (beyond >> step);
        beyond = beyond | (beyond >> two_steps);
        beyond = beyond | (beyond >> (two_steps + two_steps));
        let run = backward & (beyond ^ all_ones);
        let backward_flips = run.only_if((run >> step) & (backward & own));

        (forward_flips | backward_flips).union()
    }
}
