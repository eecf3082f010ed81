//! The searching levels: `hard` is a lesson, and `expert` plays to win.

mod expert;
mod hard;
#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use expert::knowledge::Knowledge;
use expert::network::{BYTES, Network};
use expert::shape_table::Need;
pub(crate) use hard::hard;

use super::rules::Gomoku;
use super::rules::Rule;
use crate::basics::{BySide, Effort, Game, SearchReport, SearchTask, with_table};
use crate::system::vectors::Aligned;

/// What `expert` spends on a move when no clock is set: about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(1_200_000);

/// Made by `examples/train_gomoku`, and read where they lie.
static WEIGHTS: Aligned<BYTES> = Aligned(*include_bytes!("weights.bin"));

/// A rule's tables are built when they are first needed, so that the other levels do not pay.
fn knowledge(rule: Rule) -> &'static Knowledge<'static> {
    static TABLES: [OnceLock<Knowledge>; Rule::ALL.len()] =
        [const { OnceLock::new() }; Rule::ALL.len()];
    let needs = match rule {
        Rule::Freestyle => [Need::FiveOrMore; 2],
        Rule::Standard => [Need::ExactlyFive; 2],
        Rule::Renju => [Need::CleanFive, Need::FiveOrMore],
    };
    TABLES[rule as usize].get_or_init(|| Knowledge::new(BySide(needs), Network::new(&WEIGHTS)))
}

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(game: &Gomoku, effort: Effort) -> Option<SearchReport> {
    best_moves(game, effort.into()).into_iter().next()
}

/// The best moves, best first. There are none if the game is over.
pub(crate) fn best_moves(game: &Gomoku, task: SearchTask) -> Vec<SearchReport> {
    if game.outcome().is_some() {
        return Vec::new();
    }
    let (board, rule) = (game.board(), game.rule());
    let (made_for, new_table) = ((board.size(), rule), || expert::new_table(task));
    with_table(made_for, task.effort, new_table, |table| {
        expert::best_moves(board, game.turn(), knowledge(rule), task, table)
    })
}
