//! How many discs the last move of a game flips, by four looks in a table.
//!
//! On a board that is otherwise full, what is not one side's is the other's. So a line is known
//! from one side's discs on it, which fit in a byte.

use super::bitboard::{Bits, Cell, RAYS};

const FIRST_COLUMN: Bits = 0x0101_0101_0101_0101;
/// Multiplying the first column by this lays it along the last row.
const TURN: Bits = 0x0102_0408_1020_4080;

/// How many discs the side that has `own` flips by a move on `cell`, the only empty square.
#[inline(always)]
pub fn last_flips(own: Bits, cell: Cell) -> i32 {
    let (row, column) = (usize::from(cell / 8 % 8), usize::from(cell % 8));
    let [backward, forward] = &RAYS[usize::from(cell % 64)];
    let last_row = |bits: Bits| (bits >> 56) as usize;
    // A diagonal has one square in each column, and this drops them all into the last row.
    let diagonal =
        |line: usize| (own & (backward[line] | forward[line])).wrapping_mul(FIRST_COLUMN);
    let flips = FLIPS[column][last_row(own << (56 - 8 * row))]
        + FLIPS[row][last_row((own >> column & FIRST_COLUMN).wrapping_mul(TURN))]
        + FLIPS[column][last_row(diagonal(1))]
        + FLIPS[column][last_row(diagonal(3))];
    flips.into()
}

/// For each place on a line and each set of own discs on it, how many discs a move there flips.
static FLIPS: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut nth = 0;
    while nth < 8 * 256 {
        let (place, own) = (nth / 256, nth % 256);
        let (ahead, behind) = (own >> (place + 1), own % (1 << place));
        let forward = if ahead == 0 { 0 } else { (ahead as u8).trailing_zeros() };
        let backward = if behind == 0 { 0 } else { place as u32 - 1 - (behind as u8).ilog2() };
        flips[place][own] = (forward + backward) as u8;
        nth += 1;
    }
    flips
};
