//! Makes the weights of Reversi's `expert` level from nothing but its own games.
//!
//! ```sh
//! cargo run --release --example train_reversi -- FILE [ROUNDS [GAMES]]
//! ```
//!
//! It goes on from the weights in `FILE`, or from none. The last moves of a game are solved
//! exactly, so knowledge starts there and spreads towards the opening, round by round.

// The engine is private to the library, so it is compiled in here, with the files it rests on.
#[allow(dead_code, unused_imports)]
#[path = "../../src/basics/mod.rs"]
mod basics;
#[expect(dead_code, reason = "the trainer needs only a part of it")]
#[path = "../../src/reversi/search/engine/mod.rs"]
mod engine;
mod games;
mod model;
#[allow(dead_code, unused_imports, reason = "the trainer needs only a part of it")]
#[path = "../../src/system/mod.rs"]
mod system;
#[path = "../training/mod.rs"]
mod training;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    training::Trainer { games: 50_000, play: games::play, fit: model::fit }.run()
}
