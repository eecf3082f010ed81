//! Fits the network of `src/reversi/search/engine/network.rs` to the samples, by stochastic
//! gradient descent: after each sample, every weight that took part moves a little towards a
//! smaller error.

use qipan::Dice;
use qipan::internals::reversi_engine::bitboard::BitIndex;
use qipan::internals::reversi_engine::network::{
    DISC, EMBEDDING_SCALE, EMBEDDING_SIZE, MAX_SUM, STAGES, WEIGHT_SCALE,
};
use qipan::internals::reversi_engine::patterns::{
    FEATURES, FeatureFinder, PATTERNS, first_feature, same_squares, symmetric_images,
};

use crate::games::{Sample, samples};
use crate::training::{Fit, SelfPlayGame, add_scaled, random_weight};

/// Leads are learnt in units of this many discs, and no error counts for more than one unit.
const UNIT: f32 = 16.0;
/// The learning rates at the start. Both fall to 0 by the end.
const EMBEDDING_RATE: f32 = 0.5;
const OUTPUT_RATE: f32 = 0.003;
/// The largest number of an embedding that a byte holds.
const MAX_EMBEDDING: f32 = i8::MAX as f32 / EMBEDDING_SCALE as f32;
/// The largest output weight whose sum cannot overflow.
const MAX_WEIGHT: f32 = 1.75;
/// Each sum is clipped to between 0 and this.
const CLIP: f32 = MAX_SUM as f32 / EMBEDDING_SCALE as f32;
/// A stage's output weights are the sum of three parts, which it shares with this many stages.
const SHARED_BY: [usize; 3] = [STAGES, 16, 4];

type Vector = [f32; EMBEDDING_SIZE];

/// The embedding of one feature. The more often it has been updated, the smaller its steps, so
/// that common features settle while rare ones still learn.
#[derive(Clone, Copy)]
struct Embedding {
    numbers: Vector,
    updates: f32,
}

impl Embedding {
    fn update(&mut self, direction: &Vector, pace: f32) {
        self.updates = (self.updates + 1.0).min(1e5);
        let rate = pace * EMBEDDING_RATE / (self.updates + 400.0).sqrt();
        for (number, step) in self.numbers.iter_mut().zip(direction) {
            *number = (*number + rate * step).clamp(-MAX_EMBEDDING, MAX_EMBEDDING);
        }
    }
}

/// The network while it is learnt, in floating-point numbers.
struct Model {
    feature_finder: FeatureFinder,
    /// Whose embedding each feature uses. An arrangement and its mirror image use the same one.
    canonical: Vec<u32>,
    embeddings: Vec<Embedding>,
    sum_biases: [Vector; STAGES],
    weight_parts: [[Vector; STAGES]; SHARED_BY.len()],
    score_biases: [f32; STAGES],
}

/// The weights that fit the `training_games`, and their error on the `test_games`.
pub fn fit(training_games: &[SelfPlayGame], test_games: &[SelfPlayGame], epochs: usize) -> Fit {
    let mut training: Vec<Sample> = training_games.iter().flat_map(samples).collect();
    let tests: Vec<Sample> = test_games.iter().flat_map(samples).collect();
    let mut dice = Dice::new(1);
    let mut model = Model::new(&mut dice);
    for epoch in 0..epochs {
        dice.shuffle(&mut training);
        for (index, sample) in training.iter().enumerate() {
            let done = (epoch as f32 + index as f32 / training.len() as f32) / epochs as f32;
            model.learn(sample, 1.0 - done);
        }
    }

    // At a pace of 0, nothing is learnt from the test samples.
    let mut squared_errors = 0.0;
    for sample in &tests {
        squared_errors += f64::from(model.learn(sample, 0.0)).powi(2);
    }
    let error = format!("error {:.3} discs", (squared_errors / tests.len() as f64).sqrt());
    Fit { weights: model.to_bytes(), error }
}

impl Model {
    fn new(dice: &mut Dice) -> Model {
        let blank = Embedding { numbers: [0.0; EMBEDDING_SIZE], updates: 0.0 };
        let mut embeddings = vec![blank; FEATURES];
        for mobility in &mut embeddings[..first_feature(0)] {
            for number in &mut mobility.numbers {
                *number = random_weight(dice, 0.02);
            }
        }
        // Half of the sums start by counting for the side to move, and half against it.
        let mut weight_parts = [[[0.0; EMBEDDING_SIZE]; STAGES]; SHARED_BY.len()];
        for (index, weight) in weight_parts[0][0].iter_mut().enumerate() {
            let start = if index % 2 == 0 { 0.2 } else { -0.2 };
            *weight = start + random_weight(dice, 0.1);
        }
        let mut biases = [0.0; EMBEDDING_SIZE];
        for bias in &mut biases {
            *bias = 0.25 + random_weight(dice, 0.2);
        }
        Model {
            feature_finder: FeatureFinder::new(8),
            canonical: canonical_features(),
            embeddings,
            sum_biases: [biases; STAGES],
            weight_parts,
            score_biases: [0.0; STAGES],
        }
    }

    fn output_weights(&self, stage: usize) -> Vector {
        let mut weights = [0.0; EMBEDDING_SIZE];
        for (part, shared_by) in self.weight_parts.iter().zip(SHARED_BY) {
            add_scaled(&mut weights, 1.0, &part[stage / shared_by]);
        }
        weights
    }

    /// Learns from one sample, at a `pace` from 0 to 1. Returns the error before that, in discs.
    fn learn(&mut self, sample: &Sample, pace: f32) -> f32 {
        let position = sample.position;
        let stage = position.empties() as usize;
        let features = self.feature_finder.features(position, position.moves());
        let used = features.map(|feature| self.canonical[feature as usize] as usize);

        // The forward pass, as the engine makes it.
        let mut sums = self.sum_biases[stage];
        for feature in used {
            add_scaled(&mut sums, 1.0, &self.embeddings[feature].numbers);
        }
        let sums = sums.map(|sum| sum.clamp(0.0, CLIP));
        let squares = sums.map(|sum| sum * sum);
        let weights = self.output_weights(stage);
        let mut estimate = 0.0;
        for index in 0..EMBEDDING_SIZE {
            estimate += squares[index] * weights[index];
        }
        let full_error = sample.lead / UNIT - estimate - self.score_biases[stage];

        // Backpropagation: the direction in which each sum should move.
        let error = full_error.clamp(-1.0, 1.0);
        let mut direction = [0.0; EMBEDDING_SIZE];
        for index in 0..EMBEDDING_SIZE {
            let slope = if sums[index] < CLIP { 2.0 * sums[index] } else { 0.0 };
            direction[index] = error * weights[index] * slope;
        }
        for feature in used {
            self.embeddings[feature].update(&direction, pace);
        }
        let rate = pace * OUTPUT_RATE;
        add_scaled(&mut self.sum_biases[stage], rate, &direction);
        for (part, shared_by) in self.weight_parts.iter_mut().zip(SHARED_BY) {
            add_scaled(&mut part[stage / shared_by], rate * error, &squares);
        }
        self.score_biases[stage] += rate * error;
        full_error * UNIT
    }

    /// The weights, quantised to whole numbers as the engine reads them.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for &feature in &self.canonical {
            for number in self.embeddings[feature as usize].numbers {
                bytes.push((number * EMBEDDING_SCALE as f32).round() as i8 as u8);
            }
        }
        for stage in 0..STAGES {
            for bias in self.sum_biases[stage] {
                push_i16(&mut bytes, bias * EMBEDDING_SCALE as f32);
            }
            for weight in self.output_weights(stage) {
                let weight = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
                push_i16(&mut bytes, weight * UNIT * WEIGHT_SCALE as f32);
            }
            push_i16(&mut bytes, self.score_biases[stage] * UNIT * DISC as f32);
        }
        bytes
    }
}

fn push_i16(bytes: &mut Vec<u8>, number: f32) {
    bytes.extend((number.round() as i16).to_le_bytes());
}

/// For each feature, the lowest number among itself and its mirror images.
fn canonical_features() -> Vec<u32> {
    let mut canonical: Vec<u32> = (0..FEATURES as u32).collect();
    for (pattern, squares) in PATTERNS.into_iter().enumerate() {
        let first = first_feature(pattern);
        let code_count = first_feature(pattern + 1) - first;
        for image in symmetric_images(squares) {
            // Only a symmetry that maps the pattern onto itself makes two of its codes alike.
            if !same_squares(&image, squares) {
                continue;
            }
            for code in 0..code_count {
                let mirrored = first + mirrored_code(code, squares, &image);
                canonical[first + code] = canonical[first + code].min(mirrored as u32);
            }
        }
    }
    canonical
}

/// The code of an arrangement on `squares` when they are read in the order of `image`.
fn mirrored_code(mut code: usize, squares: &[BitIndex], image: &[BitIndex]) -> usize {
    let mut digits = [0; 64];
    for &bit in squares {
        digits[usize::from(bit)] = code % 3;
        code /= 3;
    }
    let mut mirrored = 0;
    for &bit in image.iter().rev() {
        mirrored = 3 * mirrored + digits[usize::from(bit)];
    }
    mirrored
}
