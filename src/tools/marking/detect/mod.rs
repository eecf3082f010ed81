//! Detecting how a program is played: the lines that start a game, where its board is, and how it
//! wants a square typed.
//!
//! All of it is trial and error, in three loops, one inside another. `start_lines` tries ways past
//! the menu. For each, `notation_search` tries ways to type a square and to read the board. For
//! each that puts down a stone, `try_moves` plays a few moves and scores the result.

mod notation_search;
mod start_lines;
mod try_moves;

pub(super) use notation_search::TrialCrash;
pub(super) use start_lines::{CannotDrive, detect_conventions};
