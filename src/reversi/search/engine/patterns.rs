//! The features of a position: what stands on each of 46 groups of squares, and how many moves
//! each side has. The [network](super::network) has learnt what each feature is worth.
//!
//! A group's squares are the digits of a number in base 3 (empty 0, own 1, other 2). Turned and
//! mirrored copies of a pattern share their features.

use super::bitboard::{Bits, Cell, Position, cells};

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

/// How many different groups of squares each pattern covers when it is turned and mirrored.
const COPIES: [usize; PATTERNS.len()] = [4, 8, 4, 4, 4, 4, 2, 4, 4, 4, 4];
const GROUPS: usize = 46;

/// Each side's number of moves is a feature too, and is below this.
const MOVES_LIMIT: usize = 64;

/// How many features there are: those of the two numbers of moves, then each pattern's in turn.
pub const FEATURES: usize = first_feature(PATTERNS.len());

/// Where each group's features start.
const STARTS: [u32; CODES] = {
    let (mut starts, mut group, mut pattern, mut copy) = ([0; CODES], 0, 0, 0);
    while group < GROUPS {
        starts[group] = first_feature(pattern) as u32;
        (pattern, copy) =
            if copy + 1 == COPIES[pattern] { (pattern + 1, 0) } else { (pattern, copy + 1) };
        group += 1;
    }
    starts
};

/// A position has one feature for each group, and one for each side's moves.
pub const CODES: usize = GROUPS + 2;

/// One number in base 3 for each group. The two spare places make a length that adds quickly.
type Codes = [u16; CODES];

/// Finds the features of a position.
pub struct Features {
    /// For each row and each set of own discs in it, what they add to every group's number.
    row_codes: Vec<[Codes; 256]>,
}

impl Features {
    /// The features of a board with `size` rows.
    pub fn new(size: u8) -> Features {
        let mut digits = [[0; CODES]; 64];
        for (group, squares) in groups().into_iter().enumerate() {
            for (place, cell) in (0..).zip(squares) {
                digits[usize::from(shrink(cell, size))][group] += 3_u16.pow(place);
            }
        }
        let mut row_codes = vec![[[0; CODES]; 256]; 8];
        for (row, row_codes) in row_codes.iter_mut().enumerate() {
            for (discs, codes) in (0..).zip(row_codes) {
                cells(discs << (8 * row)).for_each(|cell| add(codes, &digits[usize::from(cell)]));
            }
        }
        Features { row_codes }
    }

    /// The features of a position, whose side to move has these `moves`.
    #[inline(always)]
    pub fn of(&self, position: Position, moves: Bits) -> [u32; CODES] {
        let (mut codes, rows) = ([0; CODES], &self.row_codes[..8]);
        for (row_codes, discs) in rows.iter().zip(position.other.to_le_bytes()) {
            add(&mut codes, &row_codes[usize::from(discs)]);
        }
        // The other side's digit is 2.
        let once = codes;
        add(&mut codes, &once);
        for (row_codes, discs) in rows.iter().zip(position.own.to_le_bytes()) {
            add(&mut codes, &row_codes[usize::from(discs)]);
        }
        let mut features = STARTS;
        for (feature, &code) in features.iter_mut().zip(&codes) {
            *feature += u32::from(code);
        }
        features[GROUPS] = moves.count_ones();
        features[GROUPS + 1] = MOVES_LIMIT as u32 + position.pass().moves().count_ones();
        features
    }
}

#[inline(always)]
fn add(sum: &mut Codes, more: &Codes) {
    for (sum, more) in sum.iter_mut().zip(more) {
        *sum += more;
    }
}

/// Where a pattern's features start.
pub const fn first_feature(pattern: usize) -> usize {
    match pattern.checked_sub(1) {
        Some(before) => first_feature(before) + 3_usize.pow(PATTERNS[before].len() as u32),
        None => 2 * MOVES_LIMIT,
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

/// Each group's squares, pattern after pattern.
fn groups() -> Vec<Vec<Cell>> {
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for image in PATTERNS.into_iter().flat_map(images) {
        if !groups.iter().any(|known| same_squares(known, &image)) {
            groups.push(image);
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
