//! What a cell sees along one line, as a single number that a new stone changes by one addition.
//!
//! Each cell in sight is a digit in base 3: empty 0, black 1, white 2. Near an edge there are
//! fewer digits, and those shorter numbers are counted first.

use super::cell::REACH;
use super::shape_table::Around;
use crate::basics::Side;

/// The first number of a half of the line, by how many of its cells are on the board.
const FIRST: [u32; REACH + 1] = [0, 1, 4, 13, 40];
/// How many different halves there are: 1 + 3 + 9 + 27 + 81.
const HALVES: u32 = 121;
/// The two cells one step out of reach are counted above all the rest, in steps of this.
const BEYOND: u32 = (HALVES * HALVES).next_power_of_two();

/// What a black stone adds to a sight, by where it lies: from five steps behind to five ahead.
const DIGITS: [u32; 2 * REACH + 3] =
    [BEYOND, 27 * HALVES, 9 * HALVES, 3 * HALVES, HALVES, 0, 1, 3, 9, 27, 3 * BEYOND];

/// The stones and edges within five steps of a cell, on one of its lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight(u32);

impl Sight {
    /// Every sight's [`number`](Sight::number) is below this.
    pub const LIMIT: usize = 9 * BEYOND as usize;
    /// Every sight's [`near`](Sight::near) is below this.
    pub const NEAR_LIMIT: usize = BEYOND as usize;

    /// A line without stones, with so many cells between this one and the edges.
    pub fn clear(behind: u8, ahead: u8) -> Sight {
        let first = |cells: u8| FIRST[usize::from(cells).min(REACH)];
        Sight(first(behind) * HALVES + first(ahead))
    }

    /// Every sight that there is. The fifth step is left empty unless a five must be `exact`.
    pub fn all(exact: bool) -> impl Iterator<Item = Sight> {
        let ends = 0..if exact { 9 } else { 1 };
        ends.flat_map(|ends| (0..HALVES * HALVES).map(move |near| Sight(ends * BEYOND + near)))
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 as usize
    }

    /// A number for what lies within four steps.
    #[inline(always)]
    pub fn near(self) -> usize {
        self.0 as usize % Sight::NEAR_LIMIT
    }

    /// The same with `side`'s stone so many `steps` ahead.
    #[inline(always)]
    pub fn with(self, steps: isize, side: Side) -> Sight {
        Sight(self.0 + (side.index() as u32 + 1) * DIGITS[(steps + REACH as isize + 1) as usize])
    }

    /// The same line as `side` reads it.
    pub fn around(self, side: Side) -> Around {
        let own_digit = side.index() as u32 + 1;
        let mut around = Around { own: 0, blocked: 0, beyond: 0 };
        let near = self.0 % BEYOND;
        for (end, half) in [near / HALVES, near % HALVES].into_iter().enumerate() {
            let cells = FIRST.iter().rposition(|&first| first <= half).unwrap_or(0);
            let mut digits = half - FIRST[cells];
            for step in 0..REACH {
                let bit = 1 << if end == 0 { REACH - 1 - step } else { REACH + step };
                match digits % 3 {
                    0 if step < cells => {}
                    digit if digit == own_digit => around.own |= bit,
                    _ => around.blocked |= bit,
                }
                digits /= 3;
            }
        }
        let ends = self.0 / BEYOND;
        around.beyond = u8::from(ends % 3 == own_digit) | u8::from(ends / 3 == own_digit) << 1;
        around
    }
}
