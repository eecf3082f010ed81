//! The searching levels.

mod hard;
#[cfg(test)]
mod tests;

pub(crate) use hard::hard;

use super::Gomoku;
use crate::thinking::{Effort, Report};

/// What `expert` spends on a move when no clock is set: about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(1_000_000);

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(game: &Gomoku, _effort: Effort) -> Option<Report> {
    hard(game)
}
