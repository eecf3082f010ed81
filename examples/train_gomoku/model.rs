//! Fits the network of `src/gomoku/search/expert/network.rs` to the games, by backpropagation:
//! each position's errors are traced back through the network to the weights that caused them.

use qipan::internals::gomoku_engine::cell::CellIndex;
use qipan::internals::gomoku_engine::network::{
    ACTIVATIONS_TO_POLICY, EMBEDDING_SCALE, EMBEDDING_SIZE, HIDDEN_SIZE, HIDDEN_TO_VALUE,
    LAYER_WEIGHTS, MAX_ACTIVATION, SUM_SCALE, SUMS_TO_HIDDEN, THREAT_TO_POLICY, THREATS_TO_HIDDEN,
    WEIGHT_BYTES,
};
use qipan::internals::gomoku_engine::position::SearchPosition;
use qipan::internals::gomoku_engine::rule_tables::RuleTables;
use qipan::internals::gomoku_engine::shape::THREAT_KINDS;
use qipan::internals::{CacheAligned, with_avx2};
use qipan::{Board, Dice, Side};

use crate::adam::Parameters;
use crate::embeddings::{Embeddings, Vector};
use crate::games::{Target, freestyle_tables, sigmoid, targets};
use crate::training::{Fit, SelfPlayGame, add_scaled, random_weight};

/// The weights move after this many games.
const BATCH_SIZE: usize = 6;
/// The learning rate at the start. It falls to 0 by the end.
const LEARNING_RATE: f32 = 0.02;
/// The layers move more slowly than the embeddings. A large step can leave a hidden unit below 0
/// in every position, and then it never learns again.
const LAYER_PACE: f32 = 0.2;
/// How much the policy's error counts, beside the value's.
const POLICY_WEIGHT: f32 = 0.05;
/// Each activation is clipped to between 0 and this.
const CLIP: f32 = MAX_ACTIVATION as f32 / EMBEDDING_SCALE;

/// An empty cell with a stone within reach. In each pair, the first is for the side to move.
struct ActiveCell {
    cell: CellIndex,
    views: [[usize; 4]; 2],
    activations: [Vector; 2],
    /// Where the weights from this cell's strongest threats to its policy are.
    threat_weights: [usize; 2],
    policy_gradient: f32,
}

/// The network while it is learnt, in floating-point numbers.
struct Model {
    embeddings: Embeddings,
    /// All the other weights, in the order of `weights.bin`.
    layers: Parameters,
}

/// The two kinds of error, added up over some positions.
#[derive(Default)]
struct Losses {
    positions: usize,
    /// The squared error of the chance of a win.
    value: f32,
    /// Cross-entropy: the logarithm of how unlikely the best move seemed.
    policy: f32,
}

/// The weights that fit the `training_games`, and their error on the `test_games`.
pub fn fit(training_games: &[SelfPlayGame], test_games: &[SelfPlayGame], epochs: usize) -> Fit {
    // Positions are set up only for their shapes, so any weights will do.
    static NO_WEIGHTS: CacheAligned<WEIGHT_BYTES> = CacheAligned([0; WEIGHT_BYTES]);
    let tables = freestyle_tables(&NO_WEIGHTS);
    let mut training: Vec<&SelfPlayGame> = training_games.iter().collect();

    let mut dice = Dice::new(1);
    let mut model = Model::new(&tables, &mut dice);
    for epoch in 0..epochs {
        dice.shuffle(&mut training);
        for (index, batch) in training.chunks(BATCH_SIZE).enumerate() {
            for game in batch {
                model.learn_game(game, &tables, &mut Losses::default());
            }
            let done_of_epoch = (index * BATCH_SIZE) as f32 / training.len() as f32;
            let done = (epoch as f32 + done_of_epoch) / epochs as f32;
            let rate = LEARNING_RATE * (1.0 - done);
            model.embeddings.step(rate);
            model.layers.step(rate * LAYER_PACE, 0.0);
        }
    }

    // No step follows, so nothing is learnt from the test games.
    let mut losses = Losses::default();
    for game in test_games {
        model.learn_game(game, &tables, &mut losses);
    }
    let value_error = (losses.value / losses.positions as f32).sqrt();
    let policy_error = losses.policy / losses.positions as f32;
    let error = format!("error {value_error:.4} in the chance, {policy_error:.3} in the order");
    let mut weights = model.embeddings.to_bytes();
    for weight in model.layers.values {
        weights.extend(weight.to_le_bytes());
    }
    Fit { weights, error }
}

impl Model {
    /// The value's weights start at random, and the policy's at 0.
    fn new(tables: &RuleTables, dice: &mut Dice) -> Model {
        let mut weights = vec![0.0; LAYER_WEIGHTS];
        for weight in &mut weights[..ACTIVATIONS_TO_POLICY] {
            *weight = random_weight(dice, 0.4);
        }
        Model { embeddings: Embeddings::new(tables, dice), layers: Parameters::new(weights) }
    }

    /// Adds up the gradients of a game's positions for the next step, and their `losses`.
    fn learn_game(&mut self, game: &SelfPlayGame, tables: &RuleTables, losses: &mut Losses) {
        let mut position = SearchPosition::new(&Board::empty(game.size), Side::Black, tables);
        for (played, target) in game.moves.iter().zip(targets(game)) {
            // The search asks the network only about positions that no threat settles.
            let is_quiet = position.static_result().is_none() && position.forced_block().is_none();
            if let Some(target) = target {
                if is_quiet {
                    with_avx2(
                        #[inline(always)]
                        || self.learn_position(&position, target, losses),
                    );
                }
            }
            position.play(CellIndex::of(played.square));
        }
    }

    /// The forward pass and the backward pass of one position.
    #[inline(always)]
    fn learn_position(&mut self, position: &SearchPosition, target: Target, losses: &mut Losses) {
        let mut cells = self.active_cells(position);
        let (error, sum_gradients) = self.learn_value(position, &cells, target.chance);
        losses.positions += 1;
        losses.value += error * error;
        losses.policy += self.learn_policy(position, &mut cells, target.best);
        self.learn_embeddings(&cells, &sum_gradients);
    }

    /// The forward pass of the first layer.
    #[inline(always)]
    fn active_cells(&self, position: &SearchPosition) -> Vec<ActiveCell> {
        let own = position.turn();
        let mut cells = Vec::with_capacity(256);
        for cell in position.empty_cells() {
            let state = position.state(cell);
            let own_views = self.embeddings.views(&state.lines, own);
            // View 0 is a line without stones.
            if own_views.iter().sum::<usize>() == 0 {
                continue;
            }
            let other_views = self.embeddings.views(&state.lines, !own);
            cells.push(ActiveCell {
                cell,
                views: [own_views, other_views],
                activations: [self.activations(own_views), self.activations(other_views)],
                threat_weights: [
                    THREAT_TO_POLICY + state.threats[own].strongest(),
                    THREAT_TO_POLICY + THREAT_KINDS + state.threats[!own].strongest(),
                ],
                policy_gradient: 0.0,
            });
        }
        cells
    }

    #[inline(always)]
    fn activations(&self, views: [usize; 4]) -> Vector {
        let mut sums = [0.0; EMBEDDING_SIZE];
        for view in views {
            add_scaled(&mut sums, 1.0, &self.embeddings.vectors[view]);
        }
        for sum in &mut sums {
            *sum = sum.clamp(0.0, CLIP);
        }
        sums
    }

    /// Adds the gradients that bring the value nearer to the true `chance`. Returns the error, and
    /// the gradients of the two sides' sums of activations.
    #[inline(always)]
    fn learn_value(
        &mut self,
        position: &SearchPosition,
        cells: &[ActiveCell],
        chance: f32,
    ) -> (f32, [Vector; 2]) {
        let weights = &self.layers.values;
        let gradients = &mut self.layers.gradients;

        let inputs = hidden_layer_inputs(position, cells);
        let mut hidden = [0.0; HIDDEN_SIZE];
        for &(start, input) in &inputs {
            add_scaled(&mut hidden, input, &weights[start..]);
        }
        let hidden = hidden.map(|sum| sum.max(0.0));
        let error = chance - sigmoid(dot(&hidden, &weights[HIDDEN_TO_VALUE..]));

        add_scaled(&mut gradients[HIDDEN_TO_VALUE..], error, &hidden);
        let mut hidden_gradients = [0.0; HIDDEN_SIZE];
        for unit in 0..HIDDEN_SIZE {
            if hidden[unit] > 0.0 {
                hidden_gradients[unit] = error * weights[HIDDEN_TO_VALUE + unit];
            }
        }
        for &(start, input) in &inputs {
            add_scaled(&mut gradients[start..], input, &hidden_gradients);
        }
        let mut sum_gradients = [[0.0; EMBEDDING_SIZE]; 2];
        for (index, gradient) in sum_gradients.as_flattened_mut().iter_mut().enumerate() {
            let start = SUMS_TO_HIDDEN + index * HIDDEN_SIZE;
            *gradient = SUM_SCALE * dot(&hidden_gradients, &weights[start..]);
        }
        (error, sum_gradients)
    }

    /// Adds the gradients that raise the policy of the `best` move, and lower that of the other
    /// candidates. A softmax turns the policies into chances. Returns the cross-entropy.
    #[inline(always)]
    fn learn_policy(
        &mut self,
        position: &SearchPosition,
        cells: &mut [ActiveCell],
        best: CellIndex,
    ) -> f32 {
        let weights = &self.layers.values;
        let gradients = &mut self.layers.gradients;

        let candidates = position.candidate_cells();
        let mut moves = Vec::with_capacity(cells.len());
        let mut total_odds = 0.0;
        let mut best_odds = None;
        for active in cells {
            if !candidates.contains(active.cell) {
                continue;
            }
            let policy = dot(active.activations.as_flattened(), &weights[ACTIVATIONS_TO_POLICY..])
                + weights[active.threat_weights[0]]
                + weights[active.threat_weights[1]];
            let odds = policy.clamp(-40.0, 40.0).exp();
            total_odds += odds;
            if active.cell == best {
                best_odds = Some(odds);
            }
            moves.push((active, odds));
        }
        let Some(best_odds) = best_odds else { return 0.0 };

        for (active, odds) in moves {
            let target = if active.cell == best { 1.0 } else { 0.0 };
            let gradient = POLICY_WEIGHT * (target - odds / total_odds);
            active.policy_gradient = gradient;
            let activations = active.activations.as_flattened();
            add_scaled(&mut gradients[ACTIVATIONS_TO_POLICY..], gradient, activations);
            for place in active.threat_weights {
                gradients[place] += gradient;
            }
        }
        (total_odds / best_odds).ln()
    }

    /// Hands the gradients of both outputs on to the four lines of each cell.
    #[inline(always)]
    fn learn_embeddings(&mut self, cells: &[ActiveCell], sum_gradients: &[Vector; 2]) {
        for active in cells {
            for (role, &from_value) in sum_gradients.iter().enumerate() {
                let mut gradients = from_value;
                let start = ACTIVATIONS_TO_POLICY + role * EMBEDDING_SIZE;
                let policy_weights = &self.layers.values[start..start + EMBEDDING_SIZE];
                add_scaled(&mut gradients, active.policy_gradient, policy_weights);
                // No gradient passes through an activation that was clipped.
                for (gradient, activation) in gradients.iter_mut().zip(active.activations[role]) {
                    let is_clipped = activation <= 0.0 || activation >= CLIP;
                    *gradient = if is_clipped { 0.0 } else { *gradient };
                }
                for view in active.views[role] {
                    add_scaled(&mut self.embeddings.gradients[view], 1.0, &gradients);
                }
            }
        }
    }
}

/// What feeds the hidden layer: for each input, where its weights start and how strong it is.
#[inline(always)]
fn hidden_layer_inputs(position: &SearchPosition, cells: &[ActiveCell]) -> Vec<(usize, f32)> {
    let mut sums = [0.0; 2 * EMBEDDING_SIZE];
    for active in cells {
        add_scaled(&mut sums, SUM_SCALE, active.activations.as_flattened());
    }
    let mut inputs = Vec::new();
    for (index, sum) in sums.into_iter().enumerate() {
        inputs.push((SUMS_TO_HIDDEN + index * HIDDEN_SIZE, sum));
    }
    for (role, side) in [position.turn(), !position.turn()].into_iter().enumerate() {
        for threat in position.threats()[side].numbers() {
            inputs.push((THREATS_TO_HIDDEN + (role * THREAT_KINDS + threat) * HIDDEN_SIZE, 1.0));
        }
    }
    inputs
}

/// The dot product of two lists. The shorter one's length is a multiple of 8.
#[inline(always)]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    // Eight running totals can be added to at once.
    let mut totals = [0.0; 8];
    for (left, right) in left.chunks_exact(8).zip(right.chunks_exact(8)) {
        for index in 0..8 {
            totals[index] += left[index] * right[index];
        }
    }
    totals.iter().sum()
}
