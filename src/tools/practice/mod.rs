//! `qipan learn` and `qipan puzzle`: positions to solve at the prompt.

mod attempt;
mod bookmark;
mod exercise;
mod gomoku;
mod learn;
mod lesson;
mod puzzles;
mod reversi;
pub(crate) mod subcommand;
#[cfg(test)]
mod tests;
