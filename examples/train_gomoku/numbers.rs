//! A list of numbers that is learnt by the method called Adam: each number moves by the running
//! mean of the pulls on it, divided by their usual size.

/// Pulls that are smaller than this move a number less than a full step.
const WEAK_PULL: f32 = 0.003;

/// The numbers, and the pulls on them since they last moved.
pub struct Numbers {
    pub values: Vec<f32>,
    pub pulls: Vec<f32>,
    mean_pulls: Vec<f32>,
    mean_squares: Vec<f32>,
}

impl Numbers {
    pub fn new(values: Vec<f32>) -> Numbers {
        let zeros = || vec![0.0; values.len()];
        Numbers { pulls: zeros(), mean_pulls: zeros(), mean_squares: zeros(), values }
    }

    /// Moves each number by about `rate` at most, and then the share `decay` of that towards 0.
    pub fn step(&mut self, rate: f32, decay: f32) {
        let means = self.mean_pulls.iter_mut().zip(&mut self.mean_squares);
        for ((value, pull), (mean, square)) in
            self.values.iter_mut().zip(&mut self.pulls).zip(means)
        {
            // The tiny amount keeps the means from becoming so small that they are slow to work with.
            let pull = std::mem::take(pull) + 1e-15;
            *mean += 0.1 * (pull - *mean);
            *square += 0.005 * (pull * pull - *square);
            *value += rate * (*mean / (square.sqrt() + WEAK_PULL) - decay * *value);
        }
    }
}

/// Adds so many `times` the list `more` to `sums`.
#[inline(always)]
pub fn add(sums: &mut [f32], times: f32, more: &[f32]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += times * more);
}

/// The sum of the products of two lists' numbers, pair by pair. Their length is a multiple of 8.
#[inline(always)]
pub fn dot(some: &[f32], others: &[f32]) -> f32 {
    // Eight running totals can be added to at once.
    let mut totals = [0.0; 8];
    for (some, others) in some.chunks_exact(8).zip(others.chunks_exact(8)) {
        (0..8).for_each(|nth| totals[nth] += some[nth] * others[nth]);
    }
    totals.iter().sum()
}
