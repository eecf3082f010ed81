//! Fitting the [network](crate::expert::network) to the samples. Each sample's errors are traced
//! back through the network, and pull on the weights that caused them.

use std::array::from_fn;

use crate::basics::Dice;
use crate::expert::cell::Cell;
use crate::expert::knowledge::Knowledge;
use crate::expert::network::{
    BYTES, FROM_SUMS, FROM_THREATS, HIDDEN, HIGHEST, NUMBERS, ONE, SUM_SCALE, THREAT_TO_PROMISE,
    TO_PROMISE, TO_SCORE, TRAITS,
};
use crate::expert::position::Position;
use crate::expert::shape::THREATS;
use crate::games::{self, Sample, chance, samples};
use crate::numbers::{Numbers, add, dot};
use crate::system::vectors::{Aligned, with_avx2};
use crate::training::{Fit, Record, scatter};
use crate::views::{Row, Views};

/// How often the fit goes through the samples.
const PASSES: usize = 4;
/// The weights move after this many samples.
const BATCH: usize = 512;
/// How far they move at first. They slow to a stop by the end.
const RATE: f32 = 0.01;
/// How much the order of moves counts, beside the evaluation.
const ORDER_WEIGHT: f32 = 0.1;
const HIGHEST_TRAIT: f32 = HIGHEST as f32 / ONE;

/// An empty cell that sees a stone. In each pair, the first is for the side to move.
struct Seer {
    cell: Cell,
    views: [[usize; 4]; 2],
    traits: [Row; 2],
    /// The number of the strongest threat that a stone here makes.
    threats: [usize; 2],
    /// The pull on the promise of a move here.
    pull: f32,
}

/// The network while it is learnt.
struct Model {
    views: Views,
    lists: Numbers,
}

/// The weights that fit the `lessons`, and their error on the `tests`.
pub fn fit(lessons: &[Record], tests: &[Record]) -> Fit {
    // Positions are set up only for their shapes, so any weights will do.
    static NO_WEIGHTS: Aligned<BYTES> = Aligned([0; BYTES]);
    let (knowledge, mut dice) = (games::knowledge(&NO_WEIGHTS), Dice::new(1));
    let (mut lessons, tests) = (open(lessons, &knowledge), open(tests, &knowledge));
    let start = |place| if place < TO_PROMISE { scatter(&mut dice, 0.15) } else { 0.0 };
    let lists = Numbers::new((0..NUMBERS).map(start).collect());
    let mut model = Model { views: Views::new(&knowledge, &mut dice), lists };
    for pass in 0..PASSES {
        dice.shuffle(&mut lessons);
        for (nth, batch) in lessons.chunks(BATCH).enumerate() {
            model.learn(batch, &knowledge);
            let done = (pass as f32 + (nth * BATCH) as f32 / lessons.len() as f32) / PASSES as f32;
            model.views.step(RATE * (1.0 - done));
            model.lists.step(RATE * (1.0 - done), 0.0);
        }
    }
    let [squares, surprise] = model.learn(&tests, &knowledge).map(|sum| sum / tests.len() as f32);
    let error = format!("error {:.4} in the chance, {surprise:.3} in the order", squares.sqrt());
    let lists = model.lists.values.iter().flat_map(|number| number.to_le_bytes());
    Fit { weights: model.views.to_bytes().chain(lists).collect(), error }
}

/// The samples that no threat settles. The search asks the network about no others.
fn open<'a>(records: &'a [Record], knowledge: &Knowledge) -> Vec<Sample<'a>> {
    let is_open = |sample: &Sample| {
        let position = sample.position(knowledge);
        position.verdict().is_none() && position.forced_block().is_none()
    };
    records.iter().flat_map(samples).filter(is_open).collect()
}

impl Model {
    /// Gathers the pulls of some samples. Gives the sums of the two kinds of error.
    fn learn(&mut self, samples: &[Sample], knowledge: &Knowledge) -> [f32; 2] {
        let mut errors = [0.0; 2];
        for sample in samples {
            let position = sample.position(knowledge);
            with_avx2(
                #[inline(always)]
                || {
                    let mut seers = self.seers(&position);
                    let (miss, on_sums) = self.learn_score(&position, &seers, sample.chance);
                    errors[0] += miss * miss;
                    errors[1] += self.learn_order(&position, &mut seers, sample.best);
                    self.pull_traits(&seers, &on_sums);
                },
            );
        }
        errors
    }

    #[inline(always)]
    fn seers(&self, position: &Position) -> Vec<Seer> {
        let sides = [position.turn(), !position.turn()];
        let mut seers = Vec::with_capacity(256);
        for cell in position.empty_cells().iter() {
            let spot = position.spot(cell);
            let views =
                [self.views.of(&spot.sights, sides[0]), self.views.of(&spot.sights, sides[1])];
            if views[0] == [0; 4] {
                continue;
            }
            let mut traits = [[0.0; TRAITS]; 2];
            for (traits, views) in traits.iter_mut().zip(views) {
                views.iter().for_each(|&view| add(traits, 1.0, &self.views.traits[view]));
                traits.iter_mut().for_each(|it| *it = it.clamp(0.0, HIGHEST_TRAIT));
            }
            let threats = from_fn(|role| spot.threats[sides[role]].strongest());
            seers.push(Seer { cell, views, traits, threats, pull: 0.0 });
        }
        seers
    }

    /// Pulls the last layer towards the `wanted` chance. Gives the error, and the pulls on the sums.
    #[inline(always)]
    fn learn_score(&mut self, position: &Position, seers: &[Seer], wanted: f32) -> (f32, [Row; 2]) {
        let mut sums = [0.0; 2 * TRAITS];
        seers.iter().for_each(|seer| add(&mut sums, SUM_SCALE, seer.traits.as_flattened()));
        // What feeds the last layer: where its weights start, and how strong it is.
        let from_sum = |nth: usize| FROM_SUMS + nth * HIDDEN;
        let mut inputs: Vec<_> = (0..).zip(sums).map(|(nth, sum)| (from_sum(nth), sum)).collect();
        for (role, side) in [position.turn(), !position.turn()].into_iter().enumerate() {
            let input = |threat| (FROM_THREATS + (role * THREATS + threat) * HIDDEN, 1.0);
            inputs.extend(position.threats()[side].numbers().map(input));
        }
        let Numbers { values, pulls, .. } = &mut self.lists;
        let mut hidden = [0.0; HIDDEN];
        inputs.iter().for_each(|&(start, input)| add(&mut hidden, input, &values[start..]));
        let hidden = hidden.map(|it| it.max(0.0));
        let miss = wanted - chance(dot(&hidden, &values[TO_SCORE..]));

        add(&mut pulls[TO_SCORE..], miss, &hidden);
        let on_hidden: [f32; HIDDEN] =
            from_fn(|nth| if hidden[nth] > 0.0 { miss * values[TO_SCORE + nth] } else { 0.0 });
        inputs.iter().for_each(|&(start, input)| add(&mut pulls[start..], input, &on_hidden));
        let on_sum = |nth| SUM_SCALE * dot(&on_hidden, &values[from_sum(nth)..]);
        (miss, from_fn(|role| from_fn(|nth| on_sum(role * TRAITS + nth))))
    }

    /// Pulls the promise of the `best` move up, and that of the other sensible moves down. Gives
    /// the logarithm of how unlikely the best move seemed.
    #[inline(always)]
    fn learn_order(&mut self, position: &Position, seers: &mut [Seer], best: Cell) -> f32 {
        let Numbers { values, pulls, .. } = &mut self.lists;
        let of_threats = |seer: &Seer| {
            [THREAT_TO_PROMISE + seer.threats[0], THREAT_TO_PROMISE + THREATS + seer.threats[1]]
        };
        let (sensible, mut moves) = (position.sensible_cells(), Vec::with_capacity(seers.len()));
        for seer in seers.iter_mut().filter(|seer| sensible.contains(seer.cell)) {
            let [mine, yours] = of_threats(seer).map(|place| values[place]);
            let promise = dot(seer.traits.as_flattened(), &values[TO_PROMISE..]) + mine + yours;
            moves.push((seer, promise.clamp(-40.0, 40.0).exp()));
        }
        let Some(&(_, of_best)) = moves.iter().find(|(seer, _)| seer.cell == best) else {
            return 0.0;
        };
        let total: f32 = moves.iter().map(|(_, odds)| odds).sum();
        for (seer, odds) in moves {
            seer.pull = ORDER_WEIGHT * (f32::from(seer.cell == best) - odds / total);
            add(&mut pulls[TO_PROMISE..], seer.pull, seer.traits.as_flattened());
            of_threats(seer).into_iter().for_each(|place| pulls[place] += seer.pull);
        }
        (total / of_best).ln()
    }

    /// Hands the pulls on to the lines that each cell's traits come from.
    #[inline(always)]
    fn pull_traits(&mut self, seers: &[Seer], on_sums: &[Row; 2]) {
        for seer in seers {
            for (role, &(mut pull)) in on_sums.iter().enumerate() {
                add(
                    &mut pull,
                    seer.pull,
                    &self.lists.values[TO_PROMISE + role * TRAITS..][..TRAITS],
                );
                for (pull, now) in pull.iter_mut().zip(seer.traits[role]) {
                    *pull *= f32::from(0.0 < now && now < HIGHEST_TRAIT);
                }
                for view in seer.views[role] {
                    add(&mut self.views.pulls[view], 1.0, &pull);
                }
            }
        }
    }
}
