//! Pattern features: what stands on each of 46 groups of squares, and how many moves each side
//! has. The [network](super::network) has learnt what each feature is worth.
//!
//! A group's squares are the digits of a number in base 3 (empty 0, own 1, other 2), which is the
//! group's *code*. Turned and mirrored copies of a pattern share their features.

use super::bitboard::{BitIndex, BitPosition, Bitboard, bits_of};

/// Each pattern's squares at the top left of the board, in octal: `0o12` is row 1, column 2.
pub const PATTERNS: [&[BitIndex]; 11] = [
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
const MOBILITY_LIMIT: usize = 64;

/// How many features there are: those of the two mobilities, and then each pattern's in turn.
pub const FEATURES: usize = first_feature(PATTERNS.len());

/// How many features one position has: one for each group, and one for each side's mobility.
pub const ACTIVE_FEATURES: usize = GROUPS + 2;

/// Where each group's features start.
const GROUP_STARTS: [u32; ACTIVE_FEATURES] = {
    let mut starts = [0; ACTIVE_FEATURES];
    let mut group = 0;
    let mut pattern = 0;
    while pattern < PATTERNS.len() {
        let mut copy = 0;
        while copy < COPIES[pattern] {
            starts[group] = first_feature(pattern) as u32;
            group += 1;
            copy += 1;
        }
        pattern += 1;
    }
    starts
};

/// The code of each group. The two spare places make a length that adds quickly.
type GroupCodes = [u16; ACTIVE_FEATURES];

/// Finds the features of a position, by one look in a table for each row and side.
pub struct FeatureFinder {
    /// For each row and each set of own discs in it, what they add to every group's code.
    row_codes: Vec<[GroupCodes; 256]>,
}

impl FeatureFinder {
    /// The finder for a board with `size` rows.
    pub fn new(size: u8) -> FeatureFinder {
        // What one own disc on each square adds to every group's code.
        let mut square_codes = [[0; ACTIVE_FEATURES]; 64];
        for (group, squares) in groups().iter().enumerate() {
            let mut place_value = 1;
            for &bit in squares {
                square_codes[usize::from(on_smaller_board(bit, size))][group] += place_value;
                place_value *= 3;
            }
        }
        let mut row_codes = vec![[[0; ACTIVE_FEATURES]; 256]; 8];
        for (row, codes_of_row) in row_codes.iter_mut().enumerate() {
            for (discs, codes) in codes_of_row.iter_mut().enumerate() {
                for bit in bits_of((discs as Bitboard) << (8 * row)) {
                    add_codes(codes, &square_codes[usize::from(bit)]);
                }
            }
        }
        FeatureFinder { row_codes }
    }

    /// The features of a position, whose side to move has these `moves`.
    #[inline(always)]
    pub fn features(&self, position: BitPosition, moves: Bitboard) -> [u32; ACTIVE_FEATURES] {
        let rows = &self.row_codes[..8];
        // Each byte of a bitboard is one row.
        let own_discs = position.own.to_le_bytes();
        let other_discs = position.other.to_le_bytes();
        let mut codes = [0; ACTIVE_FEATURES];
        for row in 0..8 {
            add_codes(&mut codes, &rows[row][usize::from(other_discs[row])]);
        }
        // The other side's digit is 2, so its discs count twice.
        let once = codes;
        add_codes(&mut codes, &once);
        for row in 0..8 {
            add_codes(&mut codes, &rows[row][usize::from(own_discs[row])]);
        }

        let mut features = GROUP_STARTS;
        for group in 0..ACTIVE_FEATURES {
            features[group] += u32::from(codes[group]);
        }
        features[GROUPS] = moves.count_ones();
        features[GROUPS + 1] = MOBILITY_LIMIT as u32 + position.pass().moves().count_ones();
        features
    }
}

/// No code can overflow. `wrapping_add` only spares a debug build the check, which would keep it
/// from adding 16 numbers at once.
#[inline(always)]
fn add_codes(sums: &mut GroupCodes, codes: &GroupCodes) {
    for group in 0..ACTIVE_FEATURES {
        sums[group] = sums[group].wrapping_add(codes[group]);
    }
}

/// Where a pattern's features start. A pattern of `n` squares has 3 to the power of `n` of them.
pub const fn first_feature(pattern: usize) -> usize {
    if pattern == 0 {
        return 2 * MOBILITY_LIMIT;
    }
    first_feature(pattern - 1) + 3_usize.pow(PATTERNS[pattern - 1].len() as u32)
}

/// Where `squares` go under each of the board's eight symmetries.
pub fn symmetric_images(squares: &[BitIndex]) -> Vec<Vec<BitIndex>> {
    let mut images = Vec::new();
    // Inverting a square's row bits turns the board over; inverting its column bits mirrors it.
    for inverted_bits in [0o00, 0o07, 0o70, 0o77] {
        let mut image = Vec::new();
        let mut transposed = Vec::new();
        for square in squares {
            let bit = square ^ inverted_bits;
            image.push(bit);
            transposed.push(bit % 8 * 8 + bit / 8);
        }
        images.push(image);
        images.push(transposed);
    }
    images
}

/// Whether two lists hold the same squares, in any order.
pub fn same_squares(some: &[BitIndex], others: &[BitIndex]) -> bool {
    some.len() == others.len() && some.iter().all(|bit| others.contains(bit))
}

/// Each group's squares, pattern after pattern.
fn groups() -> Vec<Vec<BitIndex>> {
    let mut groups: Vec<Vec<BitIndex>> = Vec::new();
    for pattern in PATTERNS {
        for image in symmetric_images(pattern) {
            if !groups.iter().any(|group| same_squares(group, &image)) {
                groups.push(image);
            }
        }
    }
    groups
}

/// The square of a board of `size` rows that stands for `bit` of the 8×8 board. Corners stay
/// corners, and the middle rows and columns are read more than once, so the same weights serve.
/// On 6×6, the rows 0 to 7 become 0, 1, 2, 2, 3, 3, 4, 5.
fn on_smaller_board(bit: BitIndex, size: u8) -> BitIndex {
    let middle = size / 2;
    let shrink = |line: u8| {
        if line < 4 { line.min(middle - 1) } else { (line + size - 8).max(middle) }
    };
    8 * shrink(bit / 8) + shrink(bit % 8)
}
