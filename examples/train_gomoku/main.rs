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

/// The first weights are poor, so they play few games before better ones take over. Each round
/// adds a third to the games that were `played`.
fn games_in_round(played: usize) -> usize {
    (played / 3).clamp(120, 20_000)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let trainer = training::Trainer {
        games_in_round,
        // The oldest games were judged by the weakest weights, and would hold the fit back.
        forgotten_percent: 35,
        play: games::play,
        fit: model::fit,
        epochs: 5,
        last_epochs: 25,
    };
    trainer.run()
}
