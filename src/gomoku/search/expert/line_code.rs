//! What lies round a cell on one line, as a single number that indexes the tables. A new stone
//! changes that number by one addition.
//!
//! The line has two halves, behind the cell and ahead of it. Each cell of a half is a digit in
//! base 3: empty 0, black 1, white 2. Near an edge a half has fewer digits, and those shorter
//! halves are numbered first.

use super::cell::REACH;
use crate::basics::Side;

/// The first number of a half, by how many of its cells are on the board.
const FIRST_HALF: [u32; REACH + 1] = [0, 1, 4, 13, 40];
/// How many different halves there are: 1 + 3 + 9 + 27 + 81.
const HALVES: u32 = 121;
/// The two cells just out of reach are two more digits, above all the rest. This is their unit.
const BEYOND: u32 = (HALVES * HALVES).next_power_of_two();

/// What a black stone adds to a code, by where it lies: from five steps behind to five ahead.
const PLACE_VALUES: [u32; 2 * REACH + 3] =
    [BEYOND, 27 * HALVES, 9 * HALVES, 3 * HALVES, HALVES, 0, 1, 3, 9, 27, 3 * BEYOND];

/// The stones and edges within five steps of a cell, on one of its lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCode(u32);

impl LineCode {
    /// Every code's [`number`](LineCode::number) is below this.
    pub const LIMIT: usize = 9 * BEYOND as usize;
    /// Every code's [`near_number`](LineCode::near_number) is below this.
    pub const NEAR_LIMIT: usize = BEYOND as usize;

    /// A line without stones, with this many cells between the cell and each edge.
    pub fn empty(cells_behind: u8, cells_ahead: u8) -> LineCode {
        let behind = FIRST_HALF[usize::from(cells_behind).min(REACH)];
        let ahead = FIRST_HALF[usize::from(cells_ahead).min(REACH)];
        LineCode(behind * HALVES + ahead)
    }

    /// Every code that there is. The fifth steps are left empty unless a five must be `exact`.
    pub fn all(exact: bool) -> Vec<LineCode> {
        let beyond_count = if exact { 9 } else { 1 };
        let mut codes = Vec::new();
        for beyond in 0..beyond_count {
            for near in 0..HALVES * HALVES {
                codes.push(LineCode(beyond * BEYOND + near));
            }
        }
        codes
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 as usize
    }

    /// A number for only what lies within four steps.
    #[inline(always)]
    pub fn near_number(self) -> usize {
        self.0 as usize % LineCode::NEAR_LIMIT
    }

    /// This line with a new stone of `side`, this many `steps` ahead.
    #[inline(always)]
    pub fn with_stone(self, steps: isize, side: Side) -> LineCode {
        let place = (steps + REACH as isize + 1) as usize;
        LineCode(self.0 + digit_of(side) * PLACE_VALUES[place])
    }

    /// Decodes the line, as `side` sees it.
    pub fn bits_for(self, side: Side) -> LineBits {
        let near = self.0 % BEYOND;
        let (own_behind, blocked_behind) = decode_half(near / HALVES, side);
        let (own_ahead, blocked_ahead) = decode_half(near % HALVES, side);
        let beyond = self.0 / BEYOND;
        let is_own_beyond_behind = beyond % 3 == digit_of(side);
        let is_own_beyond_ahead = beyond / 3 == digit_of(side);
        // The bits run from behind to ahead, so the half behind is turned round.
        LineBits {
            own: (own_behind.reverse_bits() >> REACH) | (own_ahead << REACH),
            blocked: (blocked_behind.reverse_bits() >> REACH) | (blocked_ahead << REACH),
            own_beyond: u8::from(is_own_beyond_behind) | (u8::from(is_own_beyond_ahead) << 1),
        }
    }
}

#[inline(always)]
fn digit_of(side: Side) -> u32 {
    side.index() as u32 + 1
}

/// Which cells of a half hold `side`'s stones, and which are blocked. The nearest is bit 0.
fn decode_half(half: u32, side: Side) -> (u8, u8) {
    let mut cells_on_board = REACH;
    while FIRST_HALF[cells_on_board] > half {
        cells_on_board -= 1;
    }
    let mut digits = half - FIRST_HALF[cells_on_board];
    let mut own = 0;
    let mut blocked = 0;
    for step in 0..REACH {
        let digit = digits % 3;
        if digit == digit_of(side) {
            own |= 1 << step;
        } else if digit != 0 || step >= cells_on_board {
            blocked |= 1 << step;
        }
        digits /= 3;
    }
    (own, blocked)
}

/// What lies round a cell on one line, as one side sees it. Bits 0 to 3 are the cells behind it,
/// the furthest first, and bits 4 to 7 are the cells ahead.
#[derive(Clone, Copy)]
pub struct LineBits {
    /// The side's own stones.
    pub own: u8,
    /// The other side's stones, and the cells that are off the board.
    pub blocked: u8,
    /// Own stones just out of reach, behind (bit 0) and ahead (bit 1). They turn a five into six.
    pub own_beyond: u8,
}

impl LineBits {
    /// How many stones would stand in an unbroken row with a new one on the cell.
    pub fn row_length(self) -> u32 {
        let behind = (self.own << REACH) | ((self.own_beyond & 1) << (REACH - 1));
        let ahead = (self.own >> REACH) | ((self.own_beyond >> 1) << REACH);
        behind.leading_ones() + 1 + ahead.trailing_ones()
    }
}
