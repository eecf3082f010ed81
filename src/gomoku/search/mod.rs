//! The searching levels: `hard` is a lesson, and `expert` plays to win.

mod expert;
mod hard;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::LazyLock;

use expert::knowledge::Knowledge;
pub(crate) use hard::hard;

use super::Gomoku;
use crate::basics::{Effort, Game, Report};

/// What `expert` spends on a move when no clock is set: about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(2_000_000);

/// Built when `expert` first moves, so that the other levels do not pay for it.
static KNOWLEDGE: LazyLock<Knowledge> = LazyLock::new(|| Knowledge::new(&weights::WEIGHTS));

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(game: &Gomoku, effort: Effort) -> Option<Report> {
    if game.outcome().is_some() {
        return None;
    }
    expert::think(game.board(), game.turn(), &KNOWLEDGE, effort)
}
