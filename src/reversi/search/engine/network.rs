//! The evaluation: a small neural network over the [features](super::patterns) of a position.
//!
//! Each feature has a row of learnt numbers, its *embedding*. The rows of all the position's
//! features are added up, and each sum is clipped and squared (a squared clipped ReLU). The score
//! is a weighted sum of those squares. Squaring multiplies features together, so an edge can
//! count for more when moves are scarce.
//!
//! The network is quantised: every number is stored as a whole number, at a fixed scale.

use super::bitboard::{BitPosition, Bitboard};
use super::patterns::{FEATURES, FeatureFinder};
use crate::system::vectors::{CacheAligned, add_rows};

/// The unit of scores. A score is a final lead, counted in sixteenths of a disc.
pub const DISC: i32 = 16;
/// More than any score.
pub const INFINITY: i32 = 100 * DISC;

/// How many numbers an embedding has. They come from memory in one fetch.
pub const EMBEDDING_SIZE: usize = 32;
/// A 1 in an embedding is stored as this.
pub const EMBEDDING_SCALE: i32 = 192;
/// Each sum is clipped to between 0 and this.
pub const MAX_SUM: i16 = 2 * EMBEDDING_SCALE as i16;
/// A weight of one disc is stored as this.
pub const WEIGHT_SCALE: i32 = 16;

/// There is a stage of the game for each number of empty squares.
pub const STAGES: usize = 64;
/// The size of `weights.bin`: each feature's embedding in a byte a number, and then the stages.
pub const WEIGHT_BYTES: usize = FEATURES * EMBEDDING_SIZE + STAGES * STAGE_BYTES;
/// The numbers of one [`OutputLayer`] in order, in two bytes each, the low byte first.
const STAGE_BYTES: usize = 2 * (2 * EMBEDDING_SIZE + 1);

/// What matters changes as the board fills, so each stage has an output layer of its own.
struct OutputLayer {
    /// What the sums start from.
    sum_biases: [i16; EMBEDDING_SIZE],
    weights: [i16; EMBEDDING_SIZE],
    /// What is added to the score.
    score_bias: i32,
}

impl OutputLayer {
    /// Reads the layer at the start of `bytes`.
    fn read(bytes: &[u8]) -> OutputLayer {
        let number = |index: usize| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        let mut layer = OutputLayer {
            sum_biases: [0; EMBEDDING_SIZE],
            weights: [0; EMBEDDING_SIZE],
            score_bias: i32::from(number(2 * EMBEDDING_SIZE)),
        };
        for index in 0..EMBEDDING_SIZE {
            layer.sum_biases[index] = number(index);
            layer.weights[index] = number(EMBEDDING_SIZE + index);
        }
        layer
    }
}

/// The evaluation for one size of board.
pub struct PatternNetwork<'a> {
    /// How many squares the board has.
    pub squares: u32,
    feature_finder: FeatureFinder,
    embeddings: &'a [[u8; EMBEDDING_SIZE]],
    /// By the number of empty squares.
    output_layers: Vec<OutputLayer>,
}

impl PatternNetwork<'_> {
    /// The network for a board of `size` rows.
    pub fn new(size: u8, weights: &CacheAligned<WEIGHT_BYTES>) -> PatternNetwork<'_> {
        let squares = usize::from(size * size);
        let (embeddings, stages) = weights.0.split_at(FEATURES * EMBEDDING_SIZE);
        let mut output_layers = Vec::new();
        for empties in 0..=squares {
            // A smaller board is at the stage where the 8×8 board is as full.
            let stage = (empties * 64 / squares).min(STAGES - 1);
            output_layers.push(OutputLayer::read(&stages[stage * STAGE_BYTES..]));
        }
        PatternNetwork {
            squares: squares as u32,
            feature_finder: FeatureFinder::new(size),
            embeddings: pulp::bytemuck::cast_slice(embeddings),
            output_layers,
        }
    }

    /// The final lead that the side to move, which has these `moves`, can expect.
    #[inline(always)]
    pub fn evaluate(&self, position: BitPosition, moves: Bitboard) -> i32 {
        let layer = &self.output_layers[position.empties() as usize];
        let features = self.feature_finder.features(position, moves);
        let sums = add_rows(layer.sum_biases, self.embeddings, &features);
        let mut total = 0;
        for (index, &sum) in sums.iter().enumerate() {
            let clipped = i32::from(sum.clamp(0, MAX_SUM));
            total += clipped * clipped * i32::from(layer.weights[index]);
        }
        let scale = EMBEDDING_SCALE * EMBEDDING_SCALE * WEIGHT_SCALE / DISC;
        let score = total / scale + layer.score_bias;
        // An estimate never counts for as much as really taking every disc.
        score.clamp(-63 * DISC, 63 * DISC) * self.squares as i32 / 64
    }
}
