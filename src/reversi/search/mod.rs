//! The searching levels. They are not built yet, and find no move.

use super::Reversi;
use crate::thinking::{Effort, Report};

/// What `expert` spends on a move when no clock is set: about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(1_000_000);

/// The `hard` level's move, or `None` if the game is over.
pub(crate) fn hard(_game: &Reversi) -> Option<Report> {
    None
}

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(_game: &Reversi, _effort: Effort) -> Option<Report> {
    None
}
