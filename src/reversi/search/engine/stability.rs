//! Discs that can never be flipped. They put a limit on the score without any search.

use super::bitboard::{Bits, INNER, Position, STEPS};

/// All squares but those of the first and last rows.
const INNER_ROWS: Bits = 0x00FF_FFFF_FFFF_FF00;

/// Discs that the side to move will keep whatever happens; not always all of them.
///
/// A disc is safe along a line if the line is full, or ends at the disc, or has a stable disc of
/// the same side next to it. It is stable if it is safe along all four.
#[inline(always)]
pub fn stable_discs(position: Position) -> Bits {
    let mut safe = [0; 4];
    for (line, safe) in safe.iter_mut().enumerate() {
        *safe = full_or_ending(position, STEPS[line], INNER[line]);
    }
    let mut stable = 0;
    loop {
        let mut more = position.own;
        for (safe, step) in safe.iter().zip(&STEPS) {
            more &= safe | (stable << step) | (stable >> step);
        }
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

/// The squares whose line, with this `step`, is full or ends at them.
#[inline(always)]
fn full_or_ending(position: Position, step: u64, inner: Bits) -> Bits {
    let inner = if step == 1 { inner } else { inner & INNER_ROWS };
    // Emptiness spreads along the line, whose inner squares are at most six.
    let mut open = position.empty;
    for _ in 0..6 {
        open |= inner & ((open << step) | (open >> step));
    }
    !(open & inner)
}
