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
mod network;

mod basics;
mod system;

#[cfg(test)]
mod tests;

/// Matches between two players.
pub mod arena {
    pub use crate::basics::Openings;
    pub use crate::tools::matches::{Match, Tally};
}

/// What the trainers in `examples` need from the searches. Any release may change it.
#[doc(hidden)]
pub mod internals {
    pub use crate::basics::{Budget, BySide, Effort, Score, SearchTask};
    pub use crate::gomoku::search::expert as gomoku_engine;
    pub use crate::reversi::search::engine as reversi_engine;
    pub use crate::system::threads::{cores, in_order};
    pub use crate::system::vectors::{CacheAligned, with_avx2};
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
