//! The strongest level. The README beside this folder describes its method.

mod alpha_beta;
pub mod cell;
mod evaluation;
mod forcing;
mod fouls;
pub mod fours;
pub mod knowledge;
mod merits;
mod moves;
pub mod network;
mod plan;
pub mod position;
mod proof;
mod score;
pub mod shape;
pub mod shape_table;
pub mod sight;
mod spot;
pub mod table;
mod tactics;
mod threat_map;

use alpha_beta::AlphaBeta;
use cell::Cell;
use forcing::Forcing;
use knowledge::Knowledge;
use plan::Plan;
use position::Position;
use shape::Threat;
use table::SearchTable;

use crate::basics::{Board, Budget, SearchReport, SearchTask, Side, Square};

/// The searches for a forced win, in order: the weakest threat that each may play, and the
/// share of the budget at which it gives up.
const FORCING: [(Threat, f64); 2] = [(Threat::Four, 0.3), (Threat::Three, 0.03)];
/// Most positions are never stored, so the main search's table has one slot for this many.
const VISITS_A_SLOT: u64 = 4;
/// The same for a search for a forced win, which has only a share of the budget.
const VISITS_A_FORCING_SLOT: u64 = 32;

/// An empty table for the main search.
pub fn new_table(task: SearchTask) -> SearchTable {
    SearchTable::new(expected_positions(task) / VISITS_A_SLOT)
}

fn expected_positions(task: SearchTask) -> u64 {
    const POSITIONS_A_SECOND: f64 = 2e6;
    /// 32 MB.
    const MOST_SLOTS: u64 = 1 << 21;
    task.expected_positions(POSITIONS_A_SECOND, MOST_SLOTS * VISITS_A_SLOT)
}

/// As many of the best moves for `turn` as the task asks for, best first, on a board without a
/// five. The `table` may come from an earlier search on such a board under the same rule.
pub fn best_moves(
    board: &Board,
    turn: Side,
    knowledge: &Knowledge,
    task: SearchTask,
    table: &mut SearchTable,
) -> Vec<SearchReport> {
    let mut budget = Budget::new(task.effort);
    let mut position = Position::new(board, turn, knowledge);
    let deepest = i32::try_from(task.depth).unwrap_or(i32::MAX);
    let mut plans = Vec::from_iter(FORCING.into_iter().find_map(|(weakest, share)| {
        let table = SearchTable::new(expected_positions(task) / VISITS_A_FORCING_SLOT);
        Forcing::new(&mut position, &mut budget, table, weakest, share).find_win(deepest)
    }));
    if plans.len() < task.moves {
        let mut moves = first_moves(board, &mut position, task.moves);
        moves.retain(|&cell| plans.iter().all(|plan| plan.found.best != cell));
        // The first stone needs no thought.
        let deepest = if board.is_empty() { 1 } else { deepest };
        let search = AlphaBeta::new(&mut position, &mut budget, table);
        plans.extend(search.deepen(moves, task.moves - plans.len(), deepest));
    }
    let report = |Plan { found, then }| SearchReport {
        best: found.best.square(),
        then: then.into_iter().map(Cell::square).collect(),
        score: score::reported(found.score, position.room()),
        depth: found.depth as u32,
        positions: budget.positions(),
    };
    plans.into_iter().map(report).collect()
}

/// The moves to choose from, and at least so many of them if there are that many.
fn first_moves(board: &Board, position: &mut Position, wanted: usize) -> Vec<Cell> {
    if board.is_empty() {
        let from_centre = |line: u8| usize::from(line.abs_diff(board.size() / 2)).pow(2);
        let mut squares: Vec<Square> = board.squares().collect();
        squares.sort_by_key(|square| from_centre(square.row) + from_centre(square.column));
        return squares.into_iter().take(wanted).map(Cell::of).collect();
    }
    let sensible: Vec<Cell> = position.sensible_moves().collect();
    let others = position.ranked(position.empty_cells()).filter(|cell| !sensible.contains(cell));
    sensible.iter().copied().chain(others.take(wanted.saturating_sub(sensible.len()))).collect()
}
