//! Reversi's searching levels: `hard` is a lesson, and `expert` plays to win.

#[doc(hidden)]
pub mod engine;
mod expert;
mod hard;
#[cfg(test)]
mod tests;

pub(crate) use expert::{EXPERT_EFFORT, best_moves, expert, solve};
pub(crate) use hard::hard;
