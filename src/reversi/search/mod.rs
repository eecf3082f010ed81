//! The searching levels. `README.md` in this folder explains their methods.

mod engine;
mod expert;
mod hard;
#[cfg(test)]
mod tests;

pub(crate) use expert::{EXPERT_EFFORT, best_moves, expert, solve};
pub(crate) use hard::hard;
