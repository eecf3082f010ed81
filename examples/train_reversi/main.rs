//! Makes the weights of Reversi's `expert` level from nothing but its own games.
//!
//! ```sh
//! cargo run --release --example train_reversi -- FILE [ROUNDS [GAMES]]
//! ```
//!
//! It goes on from the weights in `FILE`, or from none. The last moves of a game are solved
//! exactly, so knowledge starts there and spreads towards the opening, round by round.

mod games;
mod model;
#[path = "../training/mod.rs"]
mod training;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let trainer = training::Trainer {
        games_in_round: |_| 50_000,
        forgotten_percent: 0,
        play: games::play,
        fit: model::fit,
        epochs: 5,
        last_epochs: 10,
    };
    trainer.run()
}
