//! Makes the weights of Gomoku's `expert` level from nothing but its own games.
//!
//! ```sh
//! cargo run --release --example train_gomoku -- FILE [ROUNDS [GAMES]]
//! ```
//!
//! It goes on from the weights in `FILE`, or from none. The evaluation is fitted to how the
//! searches and the games turned out, and the order of moves to the moves that the searches chose.

// The engine is private to the library, so it is compiled in here, with the files it rests on.
#[allow(dead_code, unused_imports)]
#[path = "../../src/basics/mod.rs"]
mod basics;
#[expect(dead_code, reason = "the weights are trained under the coursework's rule alone")]
#[path = "../../src/gomoku/search/expert/mod.rs"]
mod expert;
mod games;
mod model;
mod numbers;
#[allow(dead_code, unused_imports, reason = "the trainer needs only a part of it")]
#[path = "../../src/system/mod.rs"]
mod system;
#[path = "../training/mod.rs"]
mod training;
mod views;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    training::Trainer { games: 20_000, play: games::play, fit: model::fit }.run()
}
