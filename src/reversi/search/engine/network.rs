//! The evaluation: a small neural network over the [features](super::patterns) of a position.
//!
//! Each feature has a few learnt numbers, its *traits*. They are added up over all the features,
//! and what is negative is dropped. The score is a weighted sum of the squares of what is left.
//! Squaring multiplies features together, so an edge can count for more when moves are scarce.

use super::bitboard::{Bits, Position};
use super::patterns::{FEATURES, Features};
use super::score::DISC;
use crate::system::vectors::{Aligned, add_rows};

/// How many traits a feature has. A processor adds this many at once.
pub const TRAITS: usize = 16;
/// A trait of 1 is stored as this.
pub const ONE: i32 = 192;
/// A sum of traits counts for no more than this.
pub const HIGHEST: i16 = 2 * ONE as i16;
/// A weight of one disc is stored as this.
pub const WEIGHT_OF_DISC: i32 = 16;

/// There is a stage for each number of empty squares.
pub const STAGES: usize = 64;
/// The size of the weights: a byte for each trait of each feature, and then the stages.
pub const BYTES: usize = FEATURES * TRAITS + STAGES * STAGE_BYTES;
/// The numbers of a [`Stage`] in order, in two bytes each, the low one first.
const STAGE_BYTES: usize = 2 * (2 * TRAITS + 1);

/// What matters changes as the board fills, so each stage weighs the traits in its own way.
struct Stage {
    /// What the sums of traits start from.
    start: [i16; TRAITS],
    weights: [i16; TRAITS],
    /// What is added to the score.
    bonus: i32,
}

/// The evaluation for one size of board.
pub struct Network<'a> {
    /// How many squares the board has.
    pub squares: u32,
    features: Features,
    traits: &'a [[u8; TRAITS]],
    stages: Vec<Stage>,
}

impl Network<'_> {
    /// A board of `size` rows is at the stage where an 8×8 one is as full.
    pub fn new(size: u8, weights: &Aligned<BYTES>) -> Network<'_> {
        let squares = usize::from(size * size);
        let (traits, stages) = weights.0.split_at(FEATURES * TRAITS);
        let stage = |empties: usize| {
            let bytes = &stages[(empties * 64 / squares).min(STAGES - 1) * STAGE_BYTES..];
            let number = |nth: usize| i16::from_le_bytes([bytes[2 * nth], bytes[2 * nth + 1]]);
            Stage {
                start: std::array::from_fn(number),
                weights: std::array::from_fn(|nth| number(TRAITS + nth)),
                bonus: number(2 * TRAITS).into(),
            }
        };
        let stages = (0..=squares).map(stage).collect();
        let traits = pulp::bytemuck::cast_slice(traits);
        Network { squares: squares as u32, features: Features::new(size), traits, stages }
    }

    /// The final lead that the side to move, which has these `moves`, can expect.
    #[inline(always)]
    pub fn evaluate(&self, position: Position, moves: Bits) -> i32 {
        let stage = &self.stages[position.empties() as usize];
        let sums = add_rows(stage.start, self.traits, &self.features.of(position, moves));
        let mut score = 0;
        for (&sum, &weight) in sums.iter().zip(&stage.weights) {
            let sum = i32::from(sum.clamp(0, HIGHEST));
            score += sum * sum * i32::from(weight);
        }
        let score = score / (ONE * ONE * WEIGHT_OF_DISC / DISC) + stage.bonus;
        // A guess never counts for as much as really taking every disc.
        score.clamp(-63 * DISC, 63 * DISC) * self.squares as i32 / 64
    }
}
