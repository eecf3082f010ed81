//! Stable discs: those that can never be flipped. They limit the score without any search.

use super::bitboard::{BitPosition, Bitboard, INNER, STEPS};

/// All squares but those of the first and last rows.
const INNER_ROWS: Bitboard = 0x00FF_FFFF_FFFF_FF00;

/// Discs that the side to move will keep whatever happens. Some such discs may be missed.
///
/// A disc is safe along a line if the line is full, or ends at the disc, or has a stable disc of
/// the same side next to it. A disc is stable if it is safe along all four lines. So a corner is
/// stable, and then its neighbour on the edge, and so on.
#[inline(always)]
pub fn stable_discs(position: BitPosition) -> Bitboard {
    let mut safe = [0; 4];
    for line in 0..4 {
        safe[line] = full_or_ending(position, STEPS[line], INNER[line]);
    }
    let mut stable = 0;
    loop {
        let mut now_stable = position.own;
        for line in 0..4 {
            now_stable &= safe[line] | (stable << STEPS[line]) | (stable >> STEPS[line]);
        }
        if now_stable == stable {
            return stable;
        }
        stable = now_stable;
    }
}

/// The squares whose line, with this `step`, is full or ends at them.
#[inline(always)]
fn full_or_ending(position: BitPosition, step: u64, inner: Bitboard) -> Bitboard {
    let inner = if step == 1 { inner } else { inner & INNER_ROWS };
    // Each empty square spreads along its line, which has at most six inner squares.
    let mut on_open_line = position.empty;
    for _ in 0..6 {
        on_open_line |= inner & ((on_open_line << step) | (on_open_line >> step));
    }
    !(on_open_line & inner)
}
