//! Fitting the weights to the samples, by stochastic gradient descent on the squared error.

use crate::engine::bitboard::Cell;
use crate::engine::patterns::{
    Features, PATTERNS, STAGE_WEIGHTS, STAGES, first_weight, images, same_squares,
};
use crate::engine::score::DISC;
use crate::games::Sample;

/// The share of a sample's error by which a weight moves, before it slows down.
const RATE: f32 = 0.1;
/// A weight starts as slow as if it had been moved this many times.
const CAUTION: f32 = 400.0;

/// A number being learnt. The more often it has moved, the smaller its steps, so that common
/// weights settle while rare ones still learn.
#[derive(Clone, Copy, Default)]
struct Term {
    discs: f32,
    steps: f32,
}

impl Term {
    fn correct(&mut self, error: f32) {
        self.steps += 1.0;
        self.discs += RATE * error / (self.steps + CAUTION).sqrt();
    }
}

/// One weight in every stage: a part that the stages share, and a part for each.
/// The shared part lets a stage learn about rare arrangements from the others.
#[derive(Clone, Copy, Default)]
struct Weight {
    shared: Term,
    by_stage: [Term; STAGES],
}

impl Weight {
    fn discs(&self, stage: usize) -> f32 {
        self.shared.discs + self.by_stage[stage].discs
    }
}

/// The weights while they are learnt.
pub struct Model {
    weights: Vec<Weight>,
    /// Which weight each place uses. An arrangement and its mirror image use the same one.
    twins: Vec<usize>,
}

impl Model {
    /// A model that knows nothing: every weight is 0.
    pub fn new() -> Model {
        let mut twins: Vec<usize> = (0..STAGE_WEIGHTS).collect();
        for (pattern, squares) in PATTERNS.into_iter().enumerate() {
            let places = first_weight(pattern)..first_weight(pattern + 1);
            for image in images(squares).filter(|image| same_squares(image, squares)) {
                for (code, place) in places.clone().enumerate() {
                    twins[place] = twins[place].min(places.start + recode(code, squares, &image));
                }
            }
        }
        Model { weights: vec![Weight::default(); STAGE_WEIGHTS], twins }
    }

    /// Goes once through `samples`, and gives the root of the mean squared error, in discs.
    pub fn learn(&mut self, features: &Features, samples: &[Sample]) -> f64 {
        let mut squared_errors = 0.0;
        let mut used = Vec::new();
        for sample in samples {
            let stage = features.stage(sample.position);
            used.clear();
            features.for_each(sample.position, |place| used.push(self.twins[place]));
            let guess: f32 = used.iter().map(|&index| self.weights[index].discs(stage)).sum();
            let error = sample.lead - guess;
            for &index in &used {
                self.weights[index].shared.correct(error);
                self.weights[index].by_stage[stage].correct(error);
            }
            squared_errors += f64::from(error * error);
        }
        (squared_errors / samples.len() as f64).sqrt()
    }

    /// The weights as the engine reads them: one signed byte each, stage after stage.
    pub fn to_bytes(&self) -> Vec<u8> {
        let byte = |stage, index: usize| {
            (self.weights[index].discs(stage) * DISC as f32).round() as i8 as u8
        };
        (0..STAGES)
            .flat_map(|stage| self.twins.iter().map(move |&twin| byte(stage, twin)))
            .collect()
    }
}

/// The number of an arrangement on `squares` when they are read in the order of `image`.
fn recode(code: usize, squares: &[Cell], image: &[Cell]) -> usize {
    let mut digits = [0; 64];
    for (place, &cell) in (0..).zip(squares) {
        digits[usize::from(cell)] = code / 3_usize.pow(place) % 3;
    }
    image.iter().rev().fold(0, |code, &cell| 3 * code + digits[usize::from(cell)])
}
