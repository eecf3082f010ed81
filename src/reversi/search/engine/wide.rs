//! The two busiest functions of [`bitboard`](super::bitboard) again, for a processor with AVX2,
//! which follows all four lines through a square at once. A test holds each pair together.

use pulp::x86::V3;
use pulp::{cast, u64x4};

use super::bitboard::{Bits, Cell, INNER, Position, RAYS, STEPS};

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
