//! The evaluation: an NNUE, or efficiently updatable neural network, with learnt weights.
//!
//! Each line through an empty cell has a row of learnt numbers for each side, its *embedding*.
//! The cell's *activations* are the sums of its four lines' embeddings, with what is negative
//! dropped (a clipped ReLU). So an activation can come to mean "two good lines cross here".
//!
//! The network has two outputs. The *policy* tells from one cell's activations how promising a
//! move there is. The *value* tells who stands better, from the sums of all cells' activations
//! and one hidden layer.

use super::cell::LINES;
use super::line_code::LineCode;
use super::shape::{THREAT_KINDS, ThreatSet};
use crate::basics::{BySide, Side};
use crate::system::vectors::{CacheAligned, add_weighted_rows, dot};

/// How many numbers a line's embedding has for each side.
pub const EMBEDDING_SIZE: usize = 16;
/// How many numbers the hidden layer has.
pub const HIDDEN_SIZE: usize = 32;
/// A 1 in an embedding is stored as this.
pub const EMBEDDING_SCALE: f32 = 128.0;
/// No activation is higher, so that those of one stone's neighbours can be added up in 16 bits.
pub const MAX_ACTIVATION: i16 = 511;
/// What the sums over the board are multiplied by on their way to the hidden layer.
pub const SUM_SCALE: f32 = 0.02;
/// A lead of this many points makes a win `e` times as likely as a loss.
pub const VALUE_SCALE: f32 = 200.0;
/// No value is higher than this, or lower than its negative.
const MAX_VALUE: i32 = 5000;
/// A move whose policy is this much higher than another's is `e` times as likely to be the best.
const POLICY_SCALE: f32 = 100.0;
/// The policy's weights are whole numbers, this many times finer than the policy itself.
const POLICY_PRECISION: i32 = 1024;

/// Black's numbers, and then white's. A line's embedding has the same form.
pub type Activations = [i16; 2 * EMBEDDING_SIZE];
type HiddenLayer = [f32; HIDDEN_SIZE];

/// `weights.bin` begins with the embedding of each line's near number, in two bytes a number.
const EMBEDDING_BYTES: usize = LineCode::NEAR_LIMIT * size_of::<Activations>();
// Then come these lists of weights, in four bytes a number. Each constant tells where its list
// starts. Within a list, the side to move comes before the other side.
/// From each sum of activations to the hidden layer.
pub const SUMS_TO_HIDDEN: usize = 0;
/// From each threat that a side can make somewhere to the hidden layer. `Threat::None` always
/// counts, so its weights are the layer's biases.
pub const THREATS_TO_HIDDEN: usize = SUMS_TO_HIDDEN + 2 * EMBEDDING_SIZE * HIDDEN_SIZE;
/// From the hidden layer to the value.
pub const HIDDEN_TO_VALUE: usize = THREATS_TO_HIDDEN + 2 * THREAT_KINDS * HIDDEN_SIZE;
/// From a cell's activations to its policy.
pub const ACTIVATIONS_TO_POLICY: usize = HIDDEN_TO_VALUE + HIDDEN_SIZE;
/// From a cell's threat to its policy.
pub const THREAT_TO_POLICY: usize = ACTIVATIONS_TO_POLICY + 2 * EMBEDDING_SIZE;
/// How many weights those lists have together.
pub const LAYER_WEIGHTS: usize = THREAT_TO_POLICY + 2 * THREAT_KINDS;
/// The size of `weights.bin`. The low byte of each number comes first.
pub const WEIGHT_BYTES: usize = EMBEDDING_BYTES + 4 * LAYER_WEIGHTS;

/// The weights, arranged for speed. In each pair, the first is for the side to move.
pub struct LineNetwork<'a> {
    embeddings: &'a [Activations],
    sums_to_hidden: [[HiddenLayer; EMBEDDING_SIZE]; 2],
    /// The weights of each whole [`ThreatSet`], already added up.
    threats_to_hidden: [Vec<HiddenLayer>; 2],
    hidden_to_value: HiddenLayer,
    /// By the side to move.
    activations_to_policy: BySide<Activations>,
    threat_to_policy: [[i32; THREAT_KINDS]; 2],
}

impl LineNetwork<'_> {
    pub fn new(bytes: &CacheAligned<WEIGHT_BYTES>) -> LineNetwork<'_> {
        let (embeddings, lists) = bytes.0.split_at(EMBEDDING_BYTES);
        let mut weights = Vec::new();
        for four in lists.chunks_exact(4) {
            weights.push(f32::from_le_bytes([four[0], four[1], four[2], four[3]]));
        }
        let mut network = LineNetwork {
            embeddings: pulp::bytemuck::cast_slice(embeddings),
            sums_to_hidden: [[[0.0; HIDDEN_SIZE]; EMBEDDING_SIZE]; 2],
            threats_to_hidden: [Vec::new(), Vec::new()],
            hidden_to_value: [0.0; HIDDEN_SIZE],
            activations_to_policy: BySide([[0; 2 * EMBEDDING_SIZE]; 2]),
            threat_to_policy: [[0; THREAT_KINDS]; 2],
        };
        network.read_value_weights(&weights);
        network.read_policy_weights(&weights);
        network
    }

    fn read_value_weights(&mut self, weights: &[f32]) {
        for role in 0..2 {
            for sum in 0..EMBEDDING_SIZE {
                let start = SUMS_TO_HIDDEN + (role * EMBEDDING_SIZE + sum) * HIDDEN_SIZE;
                for unit in 0..HIDDEN_SIZE {
                    self.sums_to_hidden[role][sum][unit] =
                        weights[start + unit] * SUM_SCALE / EMBEDDING_SCALE;
                }
            }
            for set in 0..=u8::MAX {
                let mut total = [0.0; HIDDEN_SIZE];
                for threat in ThreatSet(set).numbers() {
                    let start = THREATS_TO_HIDDEN + (role * THREAT_KINDS + threat) * HIDDEN_SIZE;
                    for unit in 0..HIDDEN_SIZE {
                        total[unit] += weights[start + unit];
                    }
                }
                self.threats_to_hidden[role].push(total);
            }
        }
        for unit in 0..HIDDEN_SIZE {
            self.hidden_to_value[unit] = weights[HIDDEN_TO_VALUE + unit] * VALUE_SCALE;
        }
    }

    fn read_policy_weights(&mut self, weights: &[f32]) {
        for index in 0..2 * EMBEDDING_SIZE {
            let weight = weights[ACTIVATIONS_TO_POLICY + index];
            let scaled = (weight * POLICY_SCALE * POLICY_PRECISION as f32 / EMBEDDING_SCALE) as i16;
            // Activations always have black's first, so for white to move the halves change places.
            let swapped_index = (index + EMBEDDING_SIZE) % (2 * EMBEDDING_SIZE);
            self.activations_to_policy[Side::Black][index] = scaled;
            self.activations_to_policy[Side::White][swapped_index] = scaled;
        }
        for role in 0..2 {
            for threat in 0..THREAT_KINDS {
                let weight = weights[THREAT_TO_POLICY + role * THREAT_KINDS + threat];
                self.threat_to_policy[role][threat] = (weight * POLICY_SCALE) as i32;
            }
        }
    }

    /// The activations of a cell with these `lines`. None is above its `limit`.
    ///
    /// The sums cannot overflow. `wrapping_add` only spares a debug build the check, which would
    /// keep it from adding 16 numbers at once.
    #[inline(always)]
    pub fn activations(&self, lines: &[LineCode; LINES], limit: &Activations) -> Activations {
        let embeddings = &self.embeddings[..LineCode::NEAR_LIMIT];
        let row = &embeddings[lines[0].near_number()];
        let column = &embeddings[lines[1].near_number()];
        let falling = &embeddings[lines[2].near_number()];
        let rising = &embeddings[lines[3].near_number()];
        let mut activations = [0; 2 * EMBEDDING_SIZE];
        for (index, activation) in activations.iter_mut().enumerate() {
            let sum = i16::from_le(row[index])
                .wrapping_add(i16::from_le(column[index]))
                .wrapping_add(i16::from_le(falling[index]))
                .wrapping_add(i16::from_le(rising[index]));
            *activation = sum.max(0).min(limit[index]);
        }
        activations
    }

    /// How promising a move by `turn` is, on a cell with these activations and threats.
    #[inline(always)]
    pub fn policy(&self, turn: Side, activations: &Activations, threats: BySide<ThreatSet>) -> i32 {
        dot(activations, &self.activations_to_policy[turn]) / POLICY_PRECISION
            + self.threat_to_policy[0][threats[turn].strongest()]
            + self.threat_to_policy[1][threats[!turn].strongest()]
    }

    /// How well `turn` stands, given the `sums` of all cells' activations and each side's
    /// `threats`.
    #[inline(always)]
    pub fn value(
        &self,
        turn: Side,
        sums: &[i32; 2 * EMBEDDING_SIZE],
        threats: BySide<ThreatSet>,
    ) -> i32 {
        let mut inputs = [0.0; 2 * EMBEDDING_SIZE];
        for index in 0..2 * EMBEDDING_SIZE {
            inputs[index] = sums[index] as f32;
        }
        let (blacks, whites) = inputs.split_at(EMBEDDING_SIZE);
        let (own, other) = if turn == Side::Black { (blacks, whites) } else { (whites, blacks) };
        let own_threats = self.threats_to_hidden[0][usize::from(threats[turn].0)];
        let other_threats = self.threats_to_hidden[1][usize::from(threats[!turn].0)];
        let from_own = add_weighted_rows(own_threats, own, &self.sums_to_hidden[0]);
        let from_other = add_weighted_rows(other_threats, other, &self.sums_to_hidden[1]);

        let mut outputs = [0.0; HIDDEN_SIZE];
        for unit in 0..HIDDEN_SIZE {
            let hidden = from_own[unit] + from_other[unit];
            let rectified = if hidden > 0.0 { hidden } else { 0.0 };
            outputs[unit] = rectified * self.hidden_to_value[unit];
        }
        // Eight running totals can be added to at once.
        let mut totals = [0.0; 8];
        for index in 0..8 {
            totals[index] =
                outputs[index] + outputs[index + 8] + outputs[index + 16] + outputs[index + 24];
        }
        let value: f32 = totals.iter().sum();
        (value as i32).clamp(-MAX_VALUE, MAX_VALUE)
    }
}
