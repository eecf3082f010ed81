//! The rules again, on bitboards: one `u64` is a set of squares, and one shift moves them all.
//!
//! Bit `8 * row + column` stands for a square. A smaller board lies in the top left corner.

use crate::basics::Square;

/// A set of squares.
pub type Bits = u64;

/// The number of a square's bit.
pub type Cell = u8;

/// The cell of a square.
pub fn cell_of(square: Square) -> Cell {
    8 * square.row + square.column
}

/// The square of a cell.
pub fn square(cell: Cell) -> Square {
    Square::new(cell / 8, cell % 8)
}

/// All squares but those of the first and last columns, where a sideways step would wrap round.
const INNER_COLUMNS: Bits = 0x7E7E_7E7E_7E7E_7E7E;

/// The corners of the 8×8 board.
pub const CORNERS: Bits = 0x8100_0000_0000_0081;

/// How far one step shifts a bit, along each of the four lines through a square.
pub const STEPS: [u64; 4] = [1, 7, 8, 9];

/// The squares that a run along each of those lines can cross without wrapping round.
pub const INNER: [Bits; 4] = [INNER_COLUMNS, INNER_COLUMNS, Bits::MAX, INNER_COLUMNS];

/// A position as the side to move sees it. A square in none of the sets is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub own: Bits,
    pub other: Bits,
    pub empty: Bits,
}

impl Position {
    /// How many squares are empty.
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty.count_ones()
    }

    /// The squares where the side to move may play.
    #[inline(always)]
    pub fn moves(self) -> Bits {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return avx2::moves(avx2, self);
        }
        self.moves_line_by_line()
    }

    /// The same on any processor.
    pub fn moves_line_by_line(self) -> Bits {
        let mut ends = 0;
        for (step, inner) in STEPS.into_iter().zip(INNER) {
            let (own, other) = (self.own, self.other & inner);
            ends |= spread(other & (own << step), other, |bits, n| bits << (n * step)) << step;
            ends |= spread(other & (own >> step), other, |bits, n| bits >> (n * step)) >> step;
        }
        ends & self.empty
    }

    /// The discs that a move on `cell` flips: none if it is not legal.
    #[inline(always)]
    pub fn flips(self, cell: Cell) -> Bits {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return avx2::flips(avx2, self, cell);
        }
        self.flips_line_by_line(cell)
    }

    /// The same on any processor.
    pub fn flips_line_by_line(self, cell: Cell) -> Bits {
        let [backward, forward] = &RAYS[usize::from(cell % 64)];
        let mut flips = 0;
        // A run of the other side's discs stops at the nearest square that is not theirs, and is
        // flipped if that square is ours. Nearest is lowest going forward, highest going back.
        for ray in forward {
            let stops = ray & !self.other;
            let own_stop = stops & stops.wrapping_neg() & self.own;
            flips |= ray & own_stop.saturating_sub(1);
        }
        for ray in backward {
            let stops = ray & !self.other;
            let own_stop = (1 << (stops | 1).ilog2()) & stops & self.own;
            flips |= ray & (own_stop.wrapping_neg() << 1);
        }
        flips
    }

    /// The position after a legal move, as the other side sees it.
    #[inline(always)]
    pub fn play(self, cell: Cell) -> Position {
        self.place(cell, self.flips(cell))
    }

    /// The same as [`play`](Position::play), when the flips are known already.
    pub fn place(self, cell: Cell, flips: Bits) -> Position {
        let disc = 1 << cell;
        Position {
            own: self.other ^ flips,
            other: self.own | flips | disc,
            empty: self.empty ^ disc,
        }
    }

    /// The same discs as the other side sees them.
    pub fn pass(self) -> Position {
        Position { own: self.other, other: self.own, empty: self.empty }
    }

    /// The lead in discs if the game ends here. Empty squares go to the winner.
    #[inline(always)]
    pub fn final_lead(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }
}

/// Extends `start` by up to five steps through `path`. `shift` moves a set by so many steps.
#[inline(always)]
fn spread(start: Bits, path: Bits, shift: impl Fn(Bits, u64) -> Bits) -> Bits {
    let pairs = path & shift(path, 1);
    let mut run = start | (path & shift(start, 1));
    run |= pairs & shift(run, 2);
    run | (pairs & shift(run, 2))
}

/// A set, and the squares next to it.
#[inline(always)]
pub fn neighbours(set: Bits) -> Bits {
    let wider = set | (set << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (set >> 1 & 0x7F7F_7F7F_7F7F_7F7F);
    wider | wider << 8 | wider >> 8
}

/// The squares of a set, by row and then column.
pub fn cells(mut set: Bits) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as Cell);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// From each square, the four rays towards lower bits and the four towards higher bits, in the
/// order of [`STEPS`].
pub static RAYS: [[[Bits; 4]; 2]; 64] = {
    let mut rays = [[[0; 4]; 2]; 64];
    let mut cell = 0;
    while cell < 64 {
        rays[cell] = [
            [ray(cell, 0, -1), ray(cell, -1, 1), ray(cell, -1, 0), ray(cell, -1, -1)],
            [ray(cell, 0, 1), ray(cell, 1, -1), ray(cell, 1, 0), ray(cell, 1, 1)],
        ];
        cell += 1;
    }
    rays
};

/// The squares from `cell`, which is left out, to the edge.
const fn ray(cell: usize, down: i32, right: i32) -> Bits {
    let (mut row, mut column) = (cell as i32 / 8 + down, cell as i32 % 8 + right);
    let mut ray = 0;
    while 0 <= row && row < 8 && 0 <= column && column < 8 {
        ray |= 1 << (8 * row + column);
        row += down;
        column += right;
    }
    ray
}

/// Moves and flips with AVX2, which follows all four lines through a square at once.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use pulp::x86::V3;
    use pulp::{cast, u64x4};

    use super::{Bits, Cell, INNER, Position, RAYS, STEPS};

    /// One set of squares for each line.
    #[derive(Clone, Copy)]
    struct Lanes(V3, u64x4);

    /// Gives [`Lanes`] an operator, which works on each lane.
    macro_rules! operator {
    ($($name:ident $method:ident $instruction:ident,)*) => {$(
        impl std::ops::$name for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                Lanes(self.0, self.0.$instruction(self.1, other.1))
            }
        }
    )*};
}

    operator! {
        BitAnd bitand and_u64x4,
        BitOr bitor or_u64x4,
        BitXor bitxor xor_u64x4,
        Add add wrapping_add_u64x4,
        Shl shl shl_dyn_u64x4,
        Shr shr shr_dyn_u64x4,
    }

    impl Lanes {
        #[inline(always)]
        fn each(avx2: V3, sets: [Bits; 4]) -> Lanes {
            Lanes(avx2, cast(sets))
        }

        #[inline(always)]
        fn all(avx2: V3, set: Bits) -> Lanes {
            Lanes(avx2, avx2.splat_u64x4(set))
        }

        /// Empties each lane in which `needed` is empty.
        #[inline(always)]
        fn provided(self, needed: Lanes) -> Lanes {
            let avx2 = self.0;
            let lacking = avx2.cmp_eq_u64x4(needed.1, avx2.splat_u64x4(0));
            Lanes(avx2, avx2.andnot_u64x4(cast(lacking), self.1))
        }

        /// The squares that are in any lane.
        #[inline(always)]
        fn union(self) -> Bits {
            let [low, high] = cast(self.1);
            let halves = self.0.sse2._mm_or_si128(low, high);
            let swapped = self.0.sse2._mm_unpackhi_epi64(halves, halves);
            let [union, _]: [Bits; 2] = cast(self.0.sse2._mm_or_si128(halves, swapped));
            union
        }
    }

    #[inline(always)]
    pub fn moves(avx2: V3, position: Position) -> Bits {
        let step = Lanes::each(avx2, STEPS);
        let twice = step + step;
        let own = Lanes::all(avx2, position.own);
        let path = Lanes::all(avx2, position.other) & Lanes::each(avx2, INNER);
        let pairs = path & path << step;

        let mut forward = path & own << step;
        forward = forward | path & forward << step;
        forward = forward | pairs & forward << twice;
        forward = forward | pairs & forward << twice;

        let mut backward = path & own >> step;
        backward = backward | path & backward >> step;
        backward = backward | pairs >> step & backward >> twice;
        backward = backward | pairs >> step & backward >> twice;

        (forward << step | backward >> step).union() & position.empty
    }

    #[inline(always)]
    pub fn flips(avx2: V3, position: Position, cell: Cell) -> Bits {
        let step = Lanes::each(avx2, STEPS);
        let twice = step + step;
        let (own, other) = (Lanes::all(avx2, position.own), Lanes::all(avx2, position.other));
        let everything = Lanes::all(avx2, Bits::MAX);
        let [backward, forward] = RAYS[usize::from(cell % 64)];
        let (backward, forward) = (Lanes::each(avx2, backward), Lanes::each(avx2, forward));

        // Taking one away changes every bit up to the lowest, which is the nearest stop.
        let stops = forward & (other ^ everything);
        let up_to_stop = forward & (stops ^ (stops + everything));
        let ahead = (up_to_stop & other).provided(up_to_stop & own);

        // Going back there is no such trick, so the stops are smeared to the end of the ray.
        let mut beyond = backward & (other ^ everything);
        beyond = beyond | beyond >> step;
        beyond = beyond | beyond >> twice;
        beyond = beyond | beyond >> (twice + twice);
        let run = backward & (beyond ^ everything);
        let behind = run.provided(run >> step & (backward & own));

        (ahead | behind).union()
    }
}
