//! The evaluation: a sum of learnt weights, one for what stands on each of 46 groups of squares.
//!
//! A group's squares are the digits of a number in base 3 (empty 0, own 1, other 2), and that
//! number picks a weight. Turned and mirrored copies of a pattern share their weights.

use super::bitboard::{Cell, Position, cells};
use super::score::DISC;

/// Each pattern's squares at the top left of the board, in octal: `0o12` is row 1, column 2.
pub const PATTERNS: [&[Cell]; 11] = [
    // An edge with the squares diagonal to its corners, and two blocks in a corner.
    &[0o11, 0o00, 0o01, 0o02, 0o03, 0o04, 0o05, 0o06, 0o07, 0o16],
    &[0o00, 0o01, 0o02, 0o03, 0o04, 0o10, 0o11, 0o12, 0o13, 0o14],
    &[0o00, 0o01, 0o02, 0o10, 0o11, 0o12, 0o20, 0o21, 0o22],
    // The inner rows.
    &[0o10, 0o11, 0o12, 0o13, 0o14, 0o15, 0o16, 0o17],
    &[0o20, 0o21, 0o22, 0o23, 0o24, 0o25, 0o26, 0o27],
    &[0o30, 0o31, 0o32, 0o33, 0o34, 0o35, 0o36, 0o37],
    // The diagonals.
    &[0o00, 0o11, 0o22, 0o33, 0o44, 0o55, 0o66, 0o77],
    &[0o01, 0o12, 0o23, 0o34, 0o45, 0o56, 0o67],
    &[0o02, 0o13, 0o24, 0o35, 0o46, 0o57],
    &[0o03, 0o14, 0o25, 0o36, 0o47],
    &[0o04, 0o15, 0o26, 0o37],
];

/// How many different groups of squares the patterns cover when turned and mirrored.
const GROUPS: usize = 46;

/// Three counts pick a weight too: each side's moves, and the empty squares. Each is below this.
const COUNT_LIMIT: usize = 64;

/// The weights of one stage: those of the three counts, then those of each pattern in turn.
pub const STAGE_WEIGHTS: usize = first_weight(PATTERNS.len());

/// What matters changes as the board fills, so each stage of the game has its own weights.
pub const STAGES: usize = 5;

/// The last stage ends with this many squares empty. With fewer, a search solves the game.
pub const FEWEST_EMPTIES: u32 = 8;

/// How many moves a stage lasts. The opening takes what is left over.
const STAGE_LENGTH: u32 = 9;

/// One number in base 3 for each group, padded to a length that the processor adds quickly.
type Codes = [u16; CODES];
const CODES: usize = GROUPS.next_multiple_of(8);

/// Finds the weights that apply to a position.
pub struct Features {
    /// How many squares the board has.
    pub squares: u32,
    /// For each row and each set of own discs in it, what they add to every group's number.
    row_codes: Vec<[Codes; 256]>,
    /// Where each group's weights start.
    starts: [usize; GROUPS],
}

impl Features {
    /// The features of a board with `size` rows.
    pub fn new(size: u8) -> Features {
        let mut digits = [[0; CODES]; 64];
        let mut starts = [0; GROUPS];
        for (group, (pattern, squares)) in groups().into_iter().enumerate() {
            starts[group] = first_weight(pattern);
            for (place, cell) in (0..).zip(squares) {
                digits[usize::from(shrink(cell, size))][group] += 3_u16.pow(place);
            }
        }
        let mut row_codes = vec![[[0; CODES]; 256]; usize::from(size)];
        for (row, row_codes) in row_codes.iter_mut().enumerate() {
            for (discs, codes) in (0..).zip(row_codes) {
                cells(discs << (8 * row)).for_each(|cell| add(codes, &digits[usize::from(cell)]));
            }
        }
        Features { squares: u32::from(size * size), row_codes, starts }
    }

    /// The stage of the game that a position belongs to.
    pub fn stage(&self, position: Position) -> usize {
        let stage = self.empties(position).saturating_sub(FEWEST_EMPTIES) / STAGE_LENGTH;
        (stage as usize).min(STAGES - 1)
    }

    /// Calls `visit` with the place, within the stage, of each weight that applies to a position.
    #[inline(always)]
    pub fn for_each(&self, position: Position, mut visit: impl FnMut(usize)) {
        let (mut own, mut other) = ([0; CODES], [0; CODES]);
        for (row, row_codes) in self.row_codes.iter().enumerate() {
            add(&mut own, &row_codes[usize::from(position.own.to_le_bytes()[row])]);
            add(&mut other, &row_codes[usize::from(position.other.to_le_bytes()[row])]);
        }
        let codes: Codes = std::array::from_fn(|group| own[group] + 2 * other[group]);
        visit(position.moves().count_ones() as usize);
        visit(position.pass().moves().count_ones() as usize + COUNT_LIMIT);
        visit(self.empties(position) as usize + 2 * COUNT_LIMIT);
        for (start, code) in self.starts.iter().zip(&codes) {
            visit(start + usize::from(*code));
        }
    }

    /// The final lead that the side to move can expect. Each byte of `weights` is an `i8`.
    #[inline(always)]
    pub fn evaluate(&self, position: Position, weights: &[u8]) -> i32 {
        let weights = &weights[self.stage(position) * STAGE_WEIGHTS..][..STAGE_WEIGHTS];
        let mut sum = 0;
        self.for_each(position, |place| sum += i32::from(weights[place] as i8));
        // A guess never counts for as much as really taking every disc.
        sum.clamp(-63 * DISC, 63 * DISC) * self.squares as i32 / 64
    }

    /// How many squares would be empty on an 8×8 board that was as full.
    fn empties(&self, position: Position) -> u32 {
        position.empties() * 64 / self.squares
    }
}

#[inline(always)]
fn add(sum: &mut Codes, more: &Codes) {
    *sum = std::array::from_fn(|group| sum[group] + more[group]);
}

/// Where a pattern's weights start within a stage.
pub const fn first_weight(pattern: usize) -> usize {
    match pattern.checked_sub(1) {
        Some(before) => first_weight(before) + 3_usize.pow(PATTERNS[before].len() as u32),
        None => 3 * COUNT_LIMIT,
    }
}

/// Where `squares` go under each of the board's eight symmetries.
pub fn images(squares: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    // Inverting a cell's row bits turns the board over; inverting its column bits mirrors it.
    [0o00, 0o07, 0o70, 0o77].into_iter().flat_map(move |inverted| {
        let image: Vec<Cell> = squares.iter().map(|cell| cell ^ inverted).collect();
        let transposed = image.iter().map(|cell| cell % 8 * 8 + cell / 8).collect();
        [image, transposed]
    })
}

/// Whether two lists hold the same squares, in any order.
pub fn same_squares(some: &[Cell], others: &[Cell]) -> bool {
    some.len() == others.len() && some.iter().all(|cell| others.contains(cell))
}

/// Each group's pattern and squares.
fn groups() -> Vec<(usize, Vec<Cell>)> {
    let mut groups: Vec<(usize, Vec<Cell>)> = Vec::new();
    for (pattern, squares) in PATTERNS.into_iter().enumerate() {
        for image in images(squares) {
            if !groups.iter().any(|(_, known)| same_squares(known, &image)) {
                groups.push((pattern, image));
            }
        }
    }
    groups
}

/// The square of a smaller board that stands for `cell` of the 8×8 board. Corners stay corners,
/// and the middle rows and columns are read more than once, so the same weights serve.
fn shrink(cell: Cell, size: u8) -> Cell {
    let middle = size / 2;
    let line = |n: u8| if n < 4 { n.min(middle - 1) } else { (n + size - 8).max(middle) };
    8 * line(cell / 8) + line(cell % 8)
}
