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
            return super::wide::moves(avx2, self);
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
            return super::wide::flips(avx2, self, cell);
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
