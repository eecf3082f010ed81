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

mod console;

pub mod arena;
mod protocol;
mod record;
mod review;
mod settings;
mod sitting;

pub mod gomoku;
mod junqi;
pub mod reversi;

mod board;
mod dice;
mod file;
mod game;
mod history;
mod level;
mod notation;
mod player;
#[cfg(test)]
mod properties;
mod signals;
mod square;
mod thinking;

pub use board::{BadSize, Board};
#[doc(hidden)]
pub use cli::main;
pub use cli::{ScriptFailed, run_script};
pub use dice::Dice;
pub use game::{Game, Outcome, Side};
pub use level::Level;
pub use notation::BadSquare;
pub use player::{Forfeit, Player, Turn};
pub use square::{Direction, Square};
