//! Gomoku's searching levels: `hard` is a lesson, and `expert` plays to win.

#[doc(hidden)]
pub mod expert;
mod hard;
#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use expert::network::{LineNetwork, WEIGHT_BYTES};
use expert::rule_tables::{RuleTables, WinCondition};
pub(crate) use hard::hard;

use super::rules::Gomoku;
use super::rules::Rule;
use crate::basics::{BySide, Effort, Game, SearchReport, SearchTask, with_table};
use crate::system::vectors::CacheAligned;

/// The most that `expert` spends on a move when no clock is set. A move takes about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(2_000_000);

/// Made by `examples/train_gomoku`. They are read in place, so other levels never load them.
static WEIGHTS: CacheAligned<WEIGHT_BYTES> = CacheAligned(*include_bytes!("weights.bin"));

/// A rule's tables are built when they are first needed, so that the other levels do not pay.
pub(crate) fn rule_tables(rule: Rule) -> &'static RuleTables<'static> {
    static BY_RULE: [OnceLock<RuleTables>; Rule::ALL.len()] =
        [const { OnceLock::new() }; Rule::ALL.len()];
    let conditions = BySide(match rule {
        Rule::Freestyle => [WinCondition::FiveOrMore; 2],
        Rule::Standard => [WinCondition::ExactlyFive; 2],
        Rule::Renju => [WinCondition::FiveWithoutFouls, WinCondition::FiveOrMore],
    });
    BY_RULE[rule as usize].get_or_init(|| RuleTables::new(conditions, LineNetwork::new(&WEIGHTS)))
}

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(game: &Gomoku, effort: Effort) -> Option<SearchReport> {
    best_moves(game, SearchTask::from(effort)).pop()
}

/// As many of the best moves as the task asks for, best first. There are none if the game is over.
pub(crate) fn best_moves(game: &Gomoku, task: SearchTask) -> Vec<SearchReport> {
    if game.outcome().is_some() {
        return Vec::new();
    }
    let setup = (game.board().size(), game.rule());
    let new_table = || expert::new_table(task);
    with_table(setup, task.effort, new_table, |table| {
        expert::best_moves(game.board(), game.turn(), rule_tables(game.rule()), task, table)
    })
}
