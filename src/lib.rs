//! Reversi, Gomoku and Junqi: their rules, their computer players, and matches between players.
//!
//! ```
//! use qipan::reversi::Reversi;
//! use qipan::{Game, Side};
//!
//! let mut game = Reversi::new(Side::White);
//! game.play("3e".parse()?)?;
//! assert_eq!(game.board().count(Side::White), 4);
//! assert_eq!(game.turn(), Side::Black);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the top layer down. A module imports only from its own group and those below it.
mod cli;

mod tools;

pub mod gomoku;
mod junqi;
pub mod reversi;

mod console;

mod basics;
mod system;

#[cfg(test)]
mod tests;

/// Matches between two players.
pub mod arena {
    pub use crate::basics::Openings;
    pub use crate::tools::matches::{Match, Tally};
}

pub use basics::{
    BadSize, BadSquare, Board, Dice, Direction, Forfeit, Game, Level, Outcome, Player, Side,
    Square, Turn,
};
#[doc(hidden)]
pub use cli::main;
pub use cli::own_game::{play, play_script};
pub use cli::run_script;
pub use console::{BadMove, Playable, Scene};
pub use tools::scripts::script::ScriptFailed;
