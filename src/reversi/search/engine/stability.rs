//! Discs that can never be flipped. They put a limit on the score without any search.

use super::bitboard::{Bits, INNER_COLUMNS, LINES, Position};

/// All squares but those of the first and last rows.
const INNER_ROWS: Bits = 0x00FF_FFFF_FFFF_FF00;

/// Discs that the side to move will keep whatever happens; not always all of them.
///
/// A disc is safe along a line if the line is full, or ends at the disc, or has a stable disc of
/// the same side next to it. It is stable if it is safe along all four.
pub fn stable_discs(position: Position) -> Bits {
    let safe = LINES.map(|(step, inner)| {
        let inner = if step == 1 { INNER_COLUMNS } else { inner & INNER_ROWS };
        let mut open = position.empty;
        for _ in 0..6 {
            open |= inner & ((open << step) | (open >> step));
        }
        (step, !(open & inner))
    });
    let mut stable = 0;
    loop {
        let held =
            |held, &(step, safe): &(u32, Bits)| held & (safe | (stable << step) | (stable >> step));
        let more = safe.iter().fold(position.own, held);
        if more == stable {
            return stable;
        }
        stable = more;
    }
}
