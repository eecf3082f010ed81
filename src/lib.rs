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

mod class;
mod engines;
mod formats;

pub mod gomoku;
mod junqi;
pub mod reversi;

pub mod arena;
mod console;
mod save;

mod basics;
#[cfg(test)]
mod tests;

pub use basics::{
    BadSize, BadSquare, Board, Dice, Direction, Forfeit, Game, Level, Outcome, Player, Side,
    Square, Turn,
};
#[doc(hidden)]
pub use cli::main;
pub use cli::own_game::{play, play_script};
pub use cli::run_script;
pub use cli::suite::script::ScriptFailed;
pub use console::{BadMove, Playable, Scene};
