//! Makes the weights of Gomoku's `expert` level from nothing but its own games.
//!
//! ```sh
//! cargo run --release --example train_gomoku -- src/gomoku/search/weights.rs
//! ```
//!
//! In each round the engine plays itself. The evaluation is then fitted to how the searches and
//! the games turned out, and the order of moves to the moves that the searches chose.
//!
//! A number after the file's name sets the rounds: 1 takes a few seconds.

// The engine is private to the library, so it is compiled in here, with the files it rests on.
#[expect(dead_code, reason = "the weights are trained under the coursework's rule alone")]
#[path = "../src/gomoku/search/expert/mod.rs"]
mod expert;

#[expect(dead_code, unused_imports, reason = "the trainer needs only a part of it")]
#[path = "../src/basics/mod.rs"]
mod basics;

use std::collections::BTreeMap;
use std::error::Error;

use basics::{Board, Budget, Dice, Effort, Score, Side, Square};
use expert::cell::Cell;
use expert::fours::win_by_fours;
use expert::knowledge::{Knowledge, Pairs, Weights};
use expert::position::{FINENESS, Position};
use expert::shape::{SHAPES, Shape, THREATS};

const SEED: u64 = 1;
const ROUNDS: usize = 7;
/// Round `n` plays `n` times this many games, and visits `n` times this many positions a move.
const GAMES: usize = 250;
const POSITIONS: u64 = 1000;
/// Older games were played with worse weights, so only so many rounds are learnt from.
const ROUNDS_KEPT: usize = 3;
/// How often each round goes through the lessons.
const PASSES: usize = 5;
const LEARNING_RATE: f32 = 0.05;

/// A game that lasts this many moves is given up.
const LONGEST_GAME: usize = 100;
/// One move in this many is picked at random from the first few, so that mistakes are seen too.
const SLIP_EVERY: usize = 10;
const SLIP_AMONG: usize = 12;
/// A lesson on a move is large, so only one move in this many becomes one.
const MOVE_EVERY: usize = 3;
/// How much of a position's value comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.6;
/// A lead of this many points makes a win `e` times as likely as a loss.
const POINTS: f32 = 200.0;
/// Turns a fitted number into a stored weight.
const SCALE: f32 = POINTS * FINENESS as f32;
/// The same for the order of moves, where only comparisons matter.
const ORDER_SCALE: f32 = 100.0;

// Where each of the `Weights` starts in the model's one long list.
const MOVER: usize = 0;
const WAITER: usize = MOVER + SHAPES * SHAPES;
const ATTACK: usize = WAITER + SHAPES * SHAPES;
const DEFENCE: usize = ATTACK + SHAPES * SHAPES;
const HAS: usize = DEFENCE + SHAPES * SHAPES;
const TEMPO: usize = HAS + 2 * THREATS;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or("usage: train_gomoku FILE [ROUNDS]")?;
    let rounds = arguments.next().map_or(Ok(ROUNDS), |rounds| rounds.parse())?;
    let mut dice = Dice::new(SEED);
    let mut model = Model::first_guess();
    let mut by_round: Vec<Vec<Lesson>> = Vec::new();
    for round in 1..=rounds {
        let knowledge = Knowledge::new(&model.weights());
        let effort = Effort::Positions(POSITIONS * round as u64);
        let games = (0..GAMES * round).flat_map(|_| play_game(&knowledge, effort, &mut dice));
        by_round.push(games.collect());
        if by_round.len() > ROUNDS_KEPT {
            by_round.remove(0);
        }
        let mut lessons: Vec<&Lesson> = by_round.iter().flatten().collect();
        let error = model.fit(&mut lessons, &mut dice);
        println!("round {round}: {} lessons, error {error:.4}", lessons.len());
        std::fs::write(&file, source(&model.weights()))?;
    }
    Ok(())
}

/// The weights that count towards something: each one's place in the model, and how often.
type Features = Vec<(u16, u16)>;

/// Alternatives, each with the chance that the model should give it. They are the moves of a
/// position, or winning and losing it.
type Lesson = Vec<(Features, f32)>;

/// A few stones close together, anywhere on a board of a usual size. Black is to move.
fn opening(dice: &mut Dice) -> Board {
    const SPREAD: u8 = 6;
    let size = dice.pick(&[15, 20]).unwrap_or(15);
    let mut below = |limit: u8| dice.below(limit.into()) as u8;
    let (top, left) = (below(size - SPREAD + 1), below(size - SPREAD + 1));
    let mut board = Board::empty(size);
    for side in [Side::White, Side::Black].into_iter().cycle().take(2 + usize::from(below(5))) {
        board.put(Square::new(top + below(SPREAD), left + below(SPREAD)), side);
    }
    board
}

/// Plays one game until its end is plain, and gives what it teaches.
fn play_game(knowledge: &Knowledge, effort: Effort, dice: &mut Dice) -> Vec<Lesson> {
    let mut board = opening(dice);
    let mut position = Position::new(&board, Side::Black, knowledge);
    let (mut lessons, mut moments) = (Vec::new(), Vec::new());
    while moments.len() < LONGEST_GAME && position.verdict().is_none() {
        let is_free = position.forced_block().is_none();
        if is_free && win_by_fours(&mut position, &mut Budget::new(effort)).is_some() {
            break;
        }
        let Some(report) = expert::think(&board, position.turn(), knowledge, effort) else { break };
        let mut chosen = Cell::of(report.best);
        if is_free && !matches!(report.score, Score::LossIn(_)) && dice.below(MOVE_EVERY) == 0 {
            lessons.push(move_lesson(&position, chosen));
        }
        let slips = is_free && !position.faces_three() && dice.below(SLIP_EVERY) == 0;
        if slips {
            let first: Vec<Cell> = position.sensible_moves().take(SLIP_AMONG).collect();
            chosen = dice.pick(&first).unwrap_or(chosen);
        }
        let features = is_free.then(|| position_features(&position));
        moments.push(Moment { features, chance: chance_to_win(report.score), slips });
        board.put(chosen.square(), position.turn());
        position.play(chosen);
    }
    lessons.extend(position_lessons(moments));
    lessons
}

/// One position of a game.
struct Moment {
    /// `None` where the move is forced, because the search never evaluates such a position.
    features: Option<Features>,
    /// The search's opinion of the chance that the side to move wins.
    chance: f32,
    /// Whether a random move was played, so that the rest of the game says nothing about it.
    slips: bool,
}

fn chance_to_win(score: Score) -> f32 {
    match score {
        Score::Points(points) => 1.0 / (1.0 + (-points as f32 / POINTS).exp()),
        Score::WinIn(_) => 1.0,
        _ => 0.0,
    }
}

/// Goes through a game backwards, so that each position's value draws on what followed it.
fn position_lessons(moments: Vec<Moment>) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    let mut later: Option<f32> = None;
    for Moment { features, mut chance, slips } in moments.into_iter().rev() {
        if let Some(later) = later.filter(|_| !slips) {
            chance += HINDSIGHT * (1.0 - later - chance);
        }
        later = Some(chance);
        lessons.extend(features.map(|won| vec![(won, chance), (Features::new(), 1.0 - chance)]));
    }
    lessons
}

fn move_lesson(position: &Position, best: Cell) -> Lesson {
    let tables = [(ATTACK, position.turn()), (DEFENCE, !position.turn())];
    let features = |cell| {
        let pairs = |(table, side)| position.cross(cell, side).pairs().map(|at| place(table, at));
        tally(tables.into_iter().flat_map(pairs))
    };
    position.sensible_moves().map(|cell| (features(cell), f32::from(cell == best))).collect()
}

/// The weights that [`Position::evaluate`] adds up.
fn position_features(position: &Position) -> Features {
    let mut places = vec![TEMPO];
    let sides = [(MOVER, HAS, position.turn()), (WAITER, HAS + THREATS, !position.turn())];
    for (table, has, side) in sides {
        let mut threats = [false; THREATS];
        for cell in position.empty_cells().iter() {
            let cross = position.cross(cell, side);
            threats[cross.threat() as usize] = true;
            // Cells far from every stone count for nothing, so the board's size does not matter.
            let near = cross.pairs().into_iter().filter(|&(stronger, _)| stronger > Shape::OpenOne);
            places.extend(near.map(|pair| place(table, pair)));
        }
        places.extend((1..THREATS).filter(|&threat| threats[threat]).map(|threat| has + threat));
    }
    tally(places.into_iter())
}

fn place(table: usize, (stronger, weaker): (Shape, Shape)) -> usize {
    table + stronger as usize * SHAPES + weaker as usize
}

fn tally(places: impl Iterator<Item = usize>) -> Features {
    let mut counts = BTreeMap::new();
    places.for_each(|place| *counts.entry(place as u16).or_default() += 1);
    counts.into_iter().collect()
}

/// All the weights as one list. An alternative's chance grows with `e` to the sum of its weights.
struct Model(Vec<f32>);

impl Model {
    /// Knows only that stronger shapes are better.
    fn first_guess() -> Model {
        let mut model = vec![0.0; TEMPO + 1];
        for stronger in Shape::ALL.into_iter().filter(|&shape| shape > Shape::OpenOne) {
            for weaker in Shape::ALL.into_iter().filter(|&shape| shape <= stronger) {
                let strength = f32::from(stronger as u8 * weaker as u8);
                for (table, rate) in
                    [(MOVER, 4e-4), (WAITER, -4e-4), (ATTACK, 0.02), (DEFENCE, 0.02)]
                {
                    model[place(table, (stronger, weaker))] = strength * rate;
                }
            }
        }
        Model(model)
    }

    /// The chance that the model gives each alternative.
    fn chances(&self, lesson: &Lesson) -> Vec<f32> {
        let weight = |&(place, times): &(u16, u16)| self.0[usize::from(place)] * f32::from(times);
        let sums: Vec<f32> = lesson.iter().map(|(its, _)| its.iter().map(weight).sum()).collect();
        let highest = sums.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f32> = sums.iter().map(|sum| (sum - highest).exp()).collect();
        let total: f32 = odds.iter().sum();
        odds.iter().map(|odds| odds / total).collect()
    }

    /// Nudges the weights towards each batch of lessons in turn, and gives the mean squared
    /// error of the last pass. A weight's steps shrink as its slopes add up (AdaGrad).
    fn fit(&mut self, lessons: &mut [&Lesson], dice: &mut Dice) -> f32 {
        const BATCH: usize = 32;
        let mut moved = vec![1.0_f32; self.0.len()];
        let mut error = 0.0;
        for _ in 0..PASSES {
            dice.shuffle(lessons);
            error = 0.0;
            for batch in lessons.chunks(BATCH) {
                let mut slopes = vec![0.0; self.0.len()];
                error +=
                    batch.iter().map(|lesson| self.add_slopes(lesson, &mut slopes)).sum::<f32>();
                for ((weight, moved), slope) in self.0.iter_mut().zip(&mut moved).zip(slopes) {
                    *moved += slope * slope;
                    *weight += LEARNING_RATE * slope / moved.sqrt();
                }
            }
        }
        error / lessons.len() as f32
    }

    /// Adds which way each weight should move to suit a lesson, and gives its squared error.
    fn add_slopes(&self, lesson: &Lesson, slopes: &mut [f32]) -> f32 {
        let mut error = 0.0;
        for ((features, wanted), chance) in lesson.iter().zip(self.chances(lesson)) {
            error += (wanted - chance).powi(2);
            for &(place, times) in features {
                slopes[usize::from(place)] += (wanted - chance) * f32::from(times);
            }
        }
        error
    }

    fn weights(&self) -> Weights {
        use std::array::from_fn;
        // Six weights make a cell's worth, which must fit in 16 bits too.
        let limit = f32::from(i16::MAX / 6);
        let at =
            |place: usize, scale: f32| (self.0[place] * scale).clamp(-limit, limit).round() as i16;
        let pairs =
            |table, scale| from_fn(|row| from_fn(|nth| at(table + row * SHAPES + nth, scale)));
        Weights {
            mover: pairs(MOVER, SCALE),
            waiter: pairs(WAITER, SCALE),
            attack: pairs(ATTACK, ORDER_SCALE),
            defence: pairs(DEFENCE, ORDER_SCALE),
            has: from_fn(|side| from_fn(|threat| at(HAS + side * THREATS + threat, SCALE))),
            tempo: at(TEMPO, SCALE),
        }
    }
}

/// The text of `weights.rs`.
fn source(weights: &Weights) -> String {
    let row = |numbers: &[i16], name: &str| {
        let numbers: Vec<String> = numbers.iter().map(|number| format!("{number:5}")).collect();
        format!("        [{}], // {name}\n", numbers.join(","))
    };
    let table = |name: &str, pairs: &Pairs| {
        let rows = Shape::ALL.map(|shape| row(&pairs[shape as usize], &format!("{shape:?}")));
        format!("    {name}: [\n{}    ],\n", rows.concat())
    };
    let Weights { mover, waiter, attack, defence, has, tempo } = weights;
    [
        "//! Written by `examples/train_gomoku.rs`. Columns are in the same order as rows.\n\n",
        "use super::expert::knowledge::Weights;\n\n",
        "#[rustfmt::skip]\npub const WEIGHTS: Weights = Weights {\n",
        &table("mover", mover),
        &table("waiter", waiter),
        &table("attack", attack),
        &table("defence", defence),
        &format!("    has: [\n{}{}    ],\n", row(&has[0], "mover"), row(&has[1], "waiter")),
        &format!("    tempo: {tempo},\n}};\n"),
    ]
    .concat()
}
