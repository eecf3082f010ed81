//! Makes the weights of Gomoku's `expert` level from nothing but its own games.
//!
//! ```sh
//! cargo run --release --example train_gomoku -- FILE [ROUNDS [GAMES]]
//! ```
//!
//! It goes on from the weights in `FILE`, or from none. The network's value is fitted to how
//! the searches and the games turned out, and its policy to the moves that the searches chose.

mod adam;
mod embeddings;
mod games;
mod model;
#[path = "../training/mod.rs"]
mod training;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    training::Trainer { games: 20_000, play: games::play, fit: model::fit }.run()
}
