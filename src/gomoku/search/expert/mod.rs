//! The strongest level. The README beside this folder describes its method.

mod alpha_beta;
pub mod cell;
mod forcing;
pub mod fours;
pub mod knowledge;
mod lines;
pub mod position;
mod score;
pub mod shape;
mod table;
mod tactics;

use alpha_beta::{AlphaBeta, Found};
use cell::Cell;
use forcing::Forcing;
use knowledge::Knowledge;
use position::Position;
use shape::Threat;
use table::Table;

use crate::thinking::{Budget, Effort, Report};
use crate::{Board, Side, Square};

/// The searches for a forced win, in order: the weakest threat that each may play, and the
/// share of the budget at which it gives up.
const FORCING: [(Threat, f64); 2] = [(Threat::Four, 0.3), (Threat::Three, 0.08)];
/// About how many positions are visited in a millisecond. It only sizes the tables.
const POSITIONS_A_MILLISECOND: u64 = 2000;

/// The best move for `turn` on a board without a five, or `None` if the board is full.
pub fn think(board: &Board, turn: Side, knowledge: &Knowledge, effort: Effort) -> Option<Report> {
    let mut budget = Budget::new(effort);
    let mut position = Position::new(board, turn, knowledge);
    let room = position.room();
    let positions = match effort {
        Effort::Positions(positions) => positions,
        Effort::Time(time) => (time.as_millis() as u64).saturating_mul(POSITIONS_A_MILLISECOND),
    };
    let forced = FORCING.into_iter().find_map(|(weakest, share)| {
        let table = Table::new(positions / 32);
        Forcing::new(&mut position, &mut budget, table, weakest, share).find_win()
    });
    let (found, then) = match forced {
        Some((win, then)) => {
            let depth = score::WIN + room - win.score;
            (Found { best: win.first, score: win.score, depth }, then)
        }
        None => {
            let moves = first_moves(board, &position);
            let table = Table::new(positions / 4);
            let mut search = AlphaBeta { position: &mut position, budget: &mut budget, table };
            let found = search.deepen(moves)?;
            (found, search.table.line_after(search.position, found.best))
        }
    };
    Some(Report {
        best: found.best.square(),
        then: then.into_iter().map(Cell::square).collect(),
        score: score::reported(found.score, room),
        depth: found.depth as u32,
        positions: budget.positions(),
    })
}

/// The moves to choose from. On an empty board there is only the centre.
fn first_moves(board: &Board, position: &Position) -> Vec<Cell> {
    if board.squares().all(|square| board.at(square).is_none()) {
        return vec![Cell::of(Square::new(board.size() / 2, board.size() / 2))];
    }
    position.sensible_moves().collect()
}
