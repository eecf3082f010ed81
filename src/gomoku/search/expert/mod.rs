//! The strongest level. The README beside this folder describes its method.

mod alpha_beta;
pub mod cell;
mod forcing;
pub mod fours;
pub mod knowledge;
mod lines;
mod merits;
mod moves;
mod plan;
pub mod position;
mod score;
pub mod shape;
mod table;
mod tactics;

use alpha_beta::AlphaBeta;
use cell::Cell;
use forcing::Forcing;
use knowledge::Knowledge;
use plan::Plan;
use position::Position;
use shape::Threat;
use table::SearchTable;

use crate::basics::{Board, Budget, Effort, Report, Side, Square};

/// The searches for a forced win, in order: the weakest threat that each may play, and the
/// share of the budget at which it gives up.
const FORCING: [(Threat, f64); 2] = [(Threat::Four, 0.3), (Threat::Three, 0.03)];
/// About how many positions are visited in a second. It only sizes the tables.
const POSITIONS_A_SECOND: f64 = 2e6;
/// Most positions are never stored, so the main search's table has one slot for this many.
const VISITS_A_SLOT: u64 = 4;
/// The same for a search for a forced win, which has only a share of the budget.
const VISITS_A_FORCING_SLOT: u64 = 32;

/// The best move for `turn` on a board without a five, or `None` if the board is full.
pub fn think(board: &Board, turn: Side, knowledge: &Knowledge, effort: Effort) -> Option<Report> {
    let mut budget = Budget::new(effort);
    let mut position = Position::new(board, turn, knowledge);
    let positions = match effort {
        Effort::Positions(positions) => positions,
        Effort::Time(time) => (time.as_secs_f64() * POSITIONS_A_SECOND) as u64,
    };
    let forced_win = FORCING.into_iter().find_map(|(weakest, share)| {
        let table = SearchTable::new(positions / VISITS_A_FORCING_SLOT);
        Forcing::new(&mut position, &mut budget, table, weakest, share).find_win()
    });
    let Plan { found, then } = forced_win.or_else(|| {
        let (moves, table) =
            (first_moves(board, &position), SearchTable::new(positions / VISITS_A_SLOT));
        AlphaBeta::new(&mut position, &mut budget, table).deepen(moves)
    })?;
    Some(Report {
        best: found.best.square(),
        then: then.into_iter().map(Cell::square).collect(),
        score: score::reported(found.score, position.room()),
        depth: found.depth as u32,
        positions: budget.positions(),
    })
}

/// The moves to choose from. On an empty board there is only the centre.
fn first_moves(board: &Board, position: &Position) -> Vec<Cell> {
    if board.is_empty() {
        return vec![Cell::of(Square::new(board.size() / 2, board.size() / 2))];
    }
    position.sensible_moves().collect()
}
