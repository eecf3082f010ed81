//! Makes the weights of Reversi's `expert` level from nothing but its own games.
//!
//! ```sh
//! cargo run --release --example train_reversi -- src/reversi/search/weights.bin
//! ```
//!
//! It starts with every weight at 0. In each round the engine plays itself, and the weights are
//! fitted to what its searches found. The last moves of a game are solved exactly, so knowledge
//! starts there and spreads towards the opening, round by round.
//!
//! A number after the file's name sets the rounds: 5 take a few seconds.

#[path = "../../src/reversi/search/engine/mod.rs"]
mod engine;
mod games;
mod model;

use std::error::Error;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use engine::Searcher;
use engine::patterns::Features;
use engine::table::Transpositions;
use model::Model;

const SEED: u64 = 1;
const ROUNDS: usize = 28;
/// The games of the first round. Each round plays a fifth more than the one before.
const FIRST_GAMES: usize = 300;
/// Older games were played and scored with worse weights, so only so many rounds are kept.
const ROUNDS_KEPT: usize = 6;
/// How often each round goes through the samples.
const PASSES: usize = 2;
const TABLE_ENTRIES: usize = 1 << 12;

/// What the engine needs from the library. Here depth alone limits a search.
mod basics {
    pub struct Budget;

    impl Budget {
        pub fn visit(&mut self) {}

        pub fn is_spent(&mut self) -> bool {
            false
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args_os().skip(1);
    let path = args.next().ok_or("usage: train_reversi FILE [ROUNDS]")?;
    let rounds = args.next().map_or(Ok(ROUNDS), |rounds| rounds.to_string_lossy().parse())?;

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let features = Features::new(8);
    let mut model = Model::new();
    let mut history = Vec::new();
    let mut games = FIRST_GAMES;
    for round in 1..=rounds {
        let weights = model.to_bytes();
        let mut fresh = Vec::new();
        for _ in 0..games {
            let (table, budget) = (Transpositions::new(TABLE_ENTRIES), basics::Budget);
            let mut searcher = Searcher { features: &features, weights: &weights, table, budget };
            fresh.extend(games::play(&mut searcher, &mut rng));
        }
        history.insert(0, fresh);
        history.truncate(ROUNDS_KEPT);

        let mut samples = history.concat();
        let mut error = 0.0;
        for _ in 0..PASSES {
            samples.shuffle(&mut rng);
            error = model.learn(&features, &samples);
        }
        std::fs::write(&path, model.to_bytes())?;
        println!("Round {round} of {rounds}: {games} games, error {error:.2} discs");
        games += games / 5;
    }
    Ok(())
}
