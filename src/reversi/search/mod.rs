//! The searching levels. `README.md` in this folder explains their methods.

mod engine;
mod expert;
mod hard;
#[cfg(test)]
mod tests;

pub(crate) use expert::{EXPERT_EFFORT, expert, solve};
pub(crate) use hard::hard;

use super::rules::get_score;
use crate::{Board, Side};

/// `side`'s lead in a finished game. As in tournaments, empty squares go to the winner.
pub(crate) fn final_lead(board: &Board, side: Side) -> i32 {
    let lead = get_score(board, side);
    lead + lead.signum() * board.empty_squares().count() as i32
}
