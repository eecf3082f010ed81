//! The searching levels: `hard` is a lesson, and `expert` plays to win.

mod expert;
mod hard;
#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::OnceLock;

use expert::knowledge::Knowledge;
use expert::shape_table::Need;
pub(crate) use hard::hard;
use weights::WEIGHTS;

use super::rule::Rule;
use super::rules::Gomoku;
use crate::basics::{BySide, Effort, Game, Report, Task};

/// What `expert` spends on a move when no clock is set: about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(2_000_000);

/// A rule's tables are built when they are first needed, so that the other levels do not pay.
fn knowledge(rule: Rule) -> &'static Knowledge {
    static TABLES: [OnceLock<Knowledge>; Rule::ALL.len()] =
        [const { OnceLock::new() }; Rule::ALL.len()];
    TABLES[rule as usize].get_or_init(|| match rule {
        Rule::Freestyle => Knowledge::new(&WEIGHTS),
        Rule::Standard => Knowledge::under(BySide([Need::ExactlyFive; 2]), &WEIGHTS),
        Rule::Renju => Knowledge::under(BySide([Need::CleanFive, Need::FiveOrMore]), &WEIGHTS),
    })
}

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(game: &Gomoku, effort: Effort) -> Option<Report> {
    let goes_on = game.outcome().is_none();
    goes_on.then(|| expert::think(game.board(), game.turn(), knowledge(game.rule()), effort))?
}

/// The best moves, best first. There are none if the game is over.
pub(crate) fn best_moves(game: &Gomoku, task: Task) -> Vec<Report> {
    match game.outcome() {
        None => expert::best_moves(game.board(), game.turn(), knowledge(game.rule()), task),
        Some(_) => Vec::new(),
    }
}
