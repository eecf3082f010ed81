//! The Adam optimiser: each weight moves by the running mean of its gradients, divided by their
//! usual size. Here a gradient points towards a smaller error, so it is added.

/// Adam's ε. Gradients that are smaller than this move a weight less than a full step.
const EPSILON: f32 = 0.003;

/// A list of weights that are being learnt.
pub struct Parameters {
    pub values: Vec<f32>,
    /// The sums of the gradients since the last step.
    pub gradients: Vec<f32>,
    mean_gradients: Vec<f32>,
    mean_squares: Vec<f32>,
}

impl Parameters {
    pub fn new(values: Vec<f32>) -> Parameters {
        Parameters {
            gradients: vec![0.0; values.len()],
            mean_gradients: vec![0.0; values.len()],
            mean_squares: vec![0.0; values.len()],
            values,
        }
    }

    /// Moves each weight by about `rate` at most. Weight `decay` also draws it towards 0.
    pub fn step(&mut self, rate: f32, decay: f32) {
        // With lists that it knows to be equally long, the compiler works on several at once.
        let count = self.values.len();
        let gradients = &mut self.gradients[..count];
        let means = &mut self.mean_gradients[..count];
        let squares = &mut self.mean_squares[..count];
        for (index, value) in self.values.iter_mut().enumerate() {
            // The tiny amount keeps the means from becoming denormal numbers, which are slow.
            let gradient = gradients[index] + 1e-15;
            gradients[index] = 0.0;
            means[index] += 0.1 * (gradient - means[index]);
            squares[index] += 0.005 * (gradient * gradient - squares[index]);
            *value += rate * (means[index] / (squares[index].sqrt() + EPSILON) - decay * *value);
        }
    }
}
