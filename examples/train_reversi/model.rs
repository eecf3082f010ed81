//! Fitting the [network](crate::engine::network) to the samples, by stochastic gradient descent:
//! after each sample, every weight that took part moves a little towards a smaller error.

use std::array::from_fn;

use crate::basics::Dice;
use crate::engine::bitboard::Cell;
use crate::engine::network::{HIGHEST, ONE, STAGES, TRAITS, WEIGHT_OF_DISC};
use crate::engine::patterns::{
    CODES, FEATURES, Features, PATTERNS, first_feature, images, same_squares,
};
use crate::engine::score::DISC;
use crate::games::{Sample, samples};
use crate::training::{Fit, Record, scatter};

/// How often the fit goes through the samples. More often, it learns them by heart.
const PASSES: usize = 5;
/// Leads are learnt in units of this many discs, and no error counts for more than one unit.
const UNIT: f32 = 16.0;
/// How fast traits and the stages' weights move at first. Both slow to a stop by the end.
const TRAIT_RATE: f32 = 0.25;
const WEIGHT_RATE: f32 = 0.002;
/// The largest trait that a byte holds, and the largest weight whose sum cannot overflow.
const LARGEST_TRAIT: f32 = i8::MAX as f32 / ONE as f32;
const LARGEST_WEIGHT: f32 = 3.5;
const HIGHEST_SUM: f32 = HIGHEST as f32 / ONE as f32;
/// A stage's weights are the sum of parts that it shares with this many neighbours each.
const SHARED_BY: [usize; 3] = [STAGES, 16, 4];

type Numbers = [f32; TRAITS];

/// The traits of a feature. The more often they have moved, the smaller their steps, so that
/// common features settle while rare ones still learn.
#[derive(Clone, Copy)]
struct Traits {
    numbers: Numbers,
    moves: f32,
}

impl Traits {
    fn correct(&mut self, wanted: &Numbers, pace: f32) {
        self.moves = (self.moves + 1.0).min(1e5);
        let rate = pace * TRAIT_RATE / (self.moves + 400.0).sqrt();
        for (number, wanted) in self.numbers.iter_mut().zip(wanted) {
            *number = (*number + rate * wanted).clamp(-LARGEST_TRAIT, LARGEST_TRAIT);
        }
    }
}

/// The network while it is learnt.
struct Model {
    features: Features,
    /// Whose traits each feature uses. An arrangement and its mirror image use the same.
    twins: Vec<u32>,
    traits: Vec<Traits>,
    starts: [Numbers; STAGES],
    weights: [[Numbers; STAGES]; SHARED_BY.len()],
    bonuses: [f32; STAGES],
}

/// The weights that fit the `lessons`, and their error on the `tests`.
pub fn fit(lessons: &[Record], tests: &[Record]) -> Fit {
    let all_samples = |records: &[Record]| Vec::from_iter(records.iter().flat_map(samples));
    let (mut lessons, tests) = (all_samples(lessons), all_samples(tests));
    let mut dice = Dice::new(1);
    let mut model = Model::new(&mut dice);
    for pass in 0..PASSES {
        dice.shuffle(&mut lessons);
        for (nth, sample) in lessons.iter().enumerate() {
            let done = (pass as f32 + nth as f32 / lessons.len() as f32) / PASSES as f32;
            model.learn(sample, 1.0 - done);
        }
    }
    let squares: f64 = tests.iter().map(|sample| f64::from(model.learn(sample, 0.0)).powi(2)).sum();
    let error = format!("error {:.3} discs", (squares / tests.len() as f64).sqrt());
    Fit { weights: model.to_bytes(), error }
}

impl Model {
    fn new(dice: &mut Dice) -> Model {
        let mut traits = vec![Traits { numbers: [0.0; TRAITS], moves: 0.0 }; FEATURES];
        for of_moves in &mut traits[..first_feature(0)] {
            of_moves.numbers = from_fn(|_| scatter(dice, 0.02));
        }
        let mut weights = [[[0.0; TRAITS]; STAGES]; SHARED_BY.len()];
        weights[0][0] = from_fn(|nth| if nth % 2 == 0 { 0.2 } else { -0.2 } + scatter(dice, 0.1));
        let starts = [from_fn(|_| 0.5 + scatter(dice, 0.2)); STAGES];
        let (features, bonuses) = (Features::new(8), [0.0; STAGES]);
        Model { features, twins: twins(), traits, starts, weights, bonuses }
    }

    fn weights_of(&self, stage: usize) -> Numbers {
        let parts = || self.weights.iter().zip(SHARED_BY);
        from_fn(|nth| parts().map(|(part, shared_by)| part[stage / shared_by][nth]).sum())
    }

    /// Learns from one sample, at a `pace` from 0 to 1. Gives the error before that, in discs.
    fn learn(&mut self, &Sample { position, lead }: &Sample, pace: f32) -> f32 {
        let stage = position.empties() as usize;
        let features = self.features.of(position, position.moves());
        let used: [usize; CODES] = features.map(|feature| self.twins[feature as usize] as usize);
        let mut sums = self.starts[stage];
        for feature in used {
            add(&mut sums, 1.0, &self.traits[feature].numbers);
        }
        let sums = sums.map(|sum| sum.clamp(0.0, HIGHEST_SUM));
        let (squares, weights) = (sums.map(|sum| sum * sum), self.weights_of(stage));
        let guess: f32 = squares.iter().zip(weights).map(|(square, weight)| square * weight).sum();
        let miss = lead / UNIT - guess - self.bonuses[stage];

        let error = miss.clamp(-1.0, 1.0);
        let slope = |sum: f32| if sum < HIGHEST_SUM { 2.0 * sum } else { 0.0 };
        let wanted: Numbers = from_fn(|nth| error * weights[nth] * slope(sums[nth]));
        for feature in used {
            self.traits[feature].correct(&wanted, pace);
        }
        let rate = pace * WEIGHT_RATE;
        add(&mut self.starts[stage], rate, &wanted);
        for (part, shared_by) in self.weights.iter_mut().zip(SHARED_BY) {
            add(&mut part[stage / shared_by], rate * error, &squares);
        }
        self.bonuses[stage] += rate * error;
        miss * UNIT
    }

    /// The weights as the engine reads them.
    fn to_bytes(&self) -> Vec<u8> {
        let traits = self.twins.iter().flat_map(|&twin| self.traits[twin as usize].numbers);
        let stage = |stage: usize| {
            let starts = self.starts[stage].map(|start| start * ONE as f32);
            let weights = self.weights_of(stage).map(|weight| {
                weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT) * UNIT * WEIGHT_OF_DISC as f32
            });
            starts.into_iter().chain(weights).chain([self.bonuses[stage] * UNIT * DISC as f32])
        };
        let stages = (0..STAGES).flat_map(stage).flat_map(|it| (it.round() as i16).to_le_bytes());
        traits.map(|number| (number * ONE as f32).round() as i8 as u8).chain(stages).collect()
    }
}

fn add(sums: &mut Numbers, times: f32, more: &Numbers) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += times * more);
}

/// For each feature, the first of itself and its mirror images.
fn twins() -> Vec<u32> {
    let mut twins: Vec<u32> = (0..FEATURES as u32).collect();
    for (pattern, squares) in PATTERNS.into_iter().enumerate() {
        let places = first_feature(pattern)..first_feature(pattern + 1);
        for image in images(squares).filter(|image| same_squares(image, squares)) {
            for (code, place) in places.clone().enumerate() {
                let mirrored = places.start + recode(code, squares, &image);
                twins[place] = twins[place].min(mirrored as u32);
            }
        }
    }
    twins
}

/// The number of an arrangement on `squares` when they are read in the order of `image`.
fn recode(code: usize, squares: &[Cell], image: &[Cell]) -> usize {
    let mut digits = [0; 64];
    for (place, &cell) in (0..).zip(squares) {
        digits[usize::from(cell)] = code / 3_usize.pow(place) % 3;
    }
    image.iter().rev().fold(0, |code, &cell| 3 * code + digits[usize::from(cell)])
}
