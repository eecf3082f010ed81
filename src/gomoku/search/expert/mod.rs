//! The search behind `expert`. It makes three searches in turn: for a win by fours (VCF), for a
//! win by fours and threes (VCT), and then alpha-beta.

mod accumulator;
mod alpha_beta;
pub mod cell;
pub mod cell_state;
mod fouls;
mod history;
pub mod line_code;
pub mod network;
pub mod position;
pub mod rule_tables;
pub mod shape;
pub mod table;
mod tactics;
pub(crate) mod threat_search;
pub(crate) mod variation;

use alpha_beta::AlphaBeta;
use cell::CellIndex;
use position::SearchPosition;
use rule_tables::RuleTables;
use shape::Threat;
use table::TranspositionTable;
use tactics::WIN;
use threat_search::ThreatSearch;
use variation::PrincipalVariation;

use crate::basics::{Board, Budget, Score, SearchReport, SearchTask, Side, Square};

/// VCF and then VCT: the weakest threat that each may play, and the share of the budget at which
/// it gives up.
const THREAT_SEARCHES: [(Threat, f64); 2] = [(Threat::Four, 0.3), (Threat::Three, 0.03)];
/// Most positions are never stored, so the main search's table has one slot for this many.
const POSITIONS_PER_SLOT: u64 = 4;
/// A threat search has only a share of the budget, so its table has one slot for this many.
const POSITIONS_PER_THREAT_SLOT: u64 = 32;

/// An empty table for the main search.
pub fn new_table(task: SearchTask) -> TranspositionTable {
    TranspositionTable::new(expected_positions(task) / POSITIONS_PER_SLOT)
}

fn expected_positions(task: SearchTask) -> u64 {
    const POSITIONS_PER_SECOND: f64 = 2e6;
    /// This many slots take 32 MB.
    const MAX_SLOTS: u64 = 1 << 21;
    task.expected_positions(POSITIONS_PER_SECOND, MAX_SLOTS * POSITIONS_PER_SLOT)
}

/// As many of the best moves for `turn` as the task asks for, best first, on a board without a
/// five. The `table` may come from an earlier search on such a board under the same rule.
pub fn best_moves(
    board: &Board,
    turn: Side,
    tables: &RuleTables,
    task: SearchTask,
    table: &mut TranspositionTable,
) -> Vec<SearchReport> {
    let mut budget = Budget::new(task.effort);
    let mut position = SearchPosition::new(board, turn, tables);
    let max_depth = i32::try_from(task.depth).unwrap_or(i32::MAX);

    let mut variations = Vec::new();
    for (weakest, budget_share) in THREAT_SEARCHES {
        let table = TranspositionTable::new(expected_positions(task) / POSITIONS_PER_THREAT_SLOT);
        let search = ThreatSearch::new(&mut position, &mut budget, table, weakest, budget_share);
        if let Some(win) = search.find_win(max_depth) {
            variations.push(win);
            break;
        }
    }

    if variations.len() < task.moves {
        let mut moves = root_moves(board, &mut position, task.moves);
        if let Some(win) = variations.first() {
            moves.retain(|&cell| cell != win.first.cell);
        }
        // The first stone needs no thought.
        let max_depth = if board.is_empty() { 1 } else { max_depth };
        let still_wanted = task.moves - variations.len();
        let search = AlphaBeta::new(&mut position, &mut budget, table);
        variations.extend(search.iterative_deepening(moves, still_wanted, max_depth));
    }
    variations.iter().map(|variation| report(variation, &position, &budget)).collect()
}

/// The moves to choose from: the candidates, and other legal moves if more are `wanted`.
fn root_moves(board: &Board, position: &mut SearchPosition, wanted: usize) -> Vec<CellIndex> {
    if board.is_empty() {
        let from_centre = |line: u8| usize::from(line.abs_diff(board.size() / 2)).pow(2);
        let mut squares: Vec<Square> = board.squares().collect();
        squares.sort_by_key(|square| from_centre(square.row) + from_centre(square.column));
        squares.truncate(wanted);
        return squares.into_iter().map(CellIndex::of).collect();
    }
    let mut moves: Vec<CellIndex> = position.candidate_moves().collect();
    for cell in position.ranked_moves(position.empty_cells()) {
        if moves.len() >= wanted {
            break;
        }
        if !moves.contains(&cell) {
            moves.push(cell);
        }
    }
    moves
}

/// A search's result in the terms that the user sees.
fn report(variation: &PrincipalVariation, root: &SearchPosition, budget: &Budget) -> SearchReport {
    let first = variation.first;
    let moves_to_end = root.moves_to_end(first.score).unsigned_abs();
    let score = if first.score >= WIN {
        Score::WinIn(moves_to_end)
    } else if first.score <= -WIN {
        Score::LossIn(moves_to_end)
    } else {
        Score::Points(first.score)
    };
    SearchReport {
        best: first.cell.square(),
        then: variation.rest.iter().map(|cell| cell.square()).collect(),
        score,
        depth: first.depth as u32,
        positions: budget.positions(),
    }
}
