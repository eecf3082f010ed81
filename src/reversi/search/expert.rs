//! The `expert` level: it puts a game into the engine's terms, and the answer back into ours.

use super::engine::bitboard::{Bits, Cell, Position};
use super::engine::patterns::{Features, STAGE_WEIGHTS, STAGES};
use super::engine::score::DISC;
use super::engine::table::{PROVED, Transpositions};
use super::engine::{Finding, Searcher};
use crate::basics::{Budget, Effort, Game, Report, Score, Square, Task};
use crate::reversi::Reversi;

/// What `expert` spends on a move when no clock is set: about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(10_000_000);

/// Made by `examples/train_reversi`, and read where they lie: other levels never load them.
pub(super) static WEIGHTS: &[u8; STAGES * STAGE_WEIGHTS] = include_bytes!("weights.bin");

/// A search that ends this near the end of the game costs almost as much as going all the way.
const LAST_STRETCH: u32 = 10;

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(game: &Reversi, effort: Effort) -> Option<Report> {
    best_moves(game, effort.into()).into_iter().next()
}

/// As many of the best moves as the task asks for, best first.
pub(crate) fn best_moves(game: &Reversi, task: Task) -> Vec<Report> {
    search(game, task, table_entries(task.effort))
}

/// The same, with a table of so many entries.
fn search(game: &Reversi, task: Task, entries: usize) -> Vec<Report> {
    let position = position(game);
    let budget = Budget::new(task.effort);
    let features = Features::new(game.board().size());
    let table = Transpositions::new(entries);
    let mut searcher = Searcher { features: &features, weights: WEIGHTS, table, budget };

    let findings =
        searcher.best_moves(position, &depths(position.empties(), task.depth), task.moves);
    let report = |finding: Finding| Report {
        best: square(finding.best),
        then: expected_line(&mut searcher, position, finding),
        score: match finding.depth {
            PROVED => Score::Exact(finding.score / DISC),
            _ => Score::Discs(finding.score as f32 / DISC as f32),
        },
        depth: finding.depth.min(position.empties()),
        positions: searcher.budget.positions(),
    };
    findings.into_iter().map(report).collect()
}

/// The best move and the final lead it gives with perfect play, however long that takes.
/// Gives `None` if the game is over, or if Ctrl-C stops the search.
pub(crate) fn solve(game: &Reversi) -> Option<(Square, i32)> {
    let effort = Effort::Positions(u64::MAX);
    // Clearing the largest table takes far longer than solving a short ending.
    let entries = table_entries(effort).min(16 << position(game).empties().min(20));
    let report = search(game, effort.into(), entries).into_iter().next()?;
    match report.score {
        Score::Exact(lead) => Some((report.best, lead)),
        _ => None,
    }
}

/// The searches to make: one move deeper each time, then a selective one to the end of the game,
/// and last the proof. None looks further than `limit`.
fn depths(empties: u32, limit: u32) -> Vec<u32> {
    if limit < empties {
        return (1..=limit).collect();
    }
    let deepest = empties.saturating_sub(LAST_STRETCH).max(1);
    (1..=deepest).chain([empties, PROVED]).collect()
}

/// A table large enough for `effort`, and no larger, since clearing it takes time too.
fn table_entries(effort: Effort) -> usize {
    const POSITIONS_PER_ENTRY: u64 = 24;
    const ENTRIES_PER_SECOND: f64 = 500_000.0;
    /// 48 MiB.
    const MOST: u64 = 1 << 21;
    let wanted = match effort {
        Effort::Positions(positions) => positions / POSITIONS_PER_ENTRY,
        Effort::Time(time) => (time.as_secs_f64() * ENTRIES_PER_SECOND) as u64,
    };
    wanted.min(MOST) as usize
}

/// The moves expected after the finding's, as far as they are known.
fn expected_line(searcher: &mut Searcher, start: Position, finding: Finding) -> Vec<Square> {
    let mut line = Vec::new();
    let (mut position, mut score) = (start.play(finding.best), -finding.score);
    for _ in 1..finding.depth {
        if position.moves() == 0 {
            (position, score) = (position.pass(), -score);
        }
        let next = match finding.depth {
            PROVED => perfect_move(searcher, position, score),
            _ => searcher.table.get(position).map(|entry| entry.best),
        };
        let Some(cell) = next else { break };
        line.push(square(cell));
        (position, score) = (position.play(cell), -score);
    }
    line
}

/// A move that is proved to reach `score`. The last moves are not in the table, but are quickly
/// solved again.
fn perfect_move(searcher: &mut Searcher, position: Position, score: i32) -> Option<Cell> {
    if position.empties() <= LAST_STRETCH {
        let finding = searcher.think(position, &[PROVED])?;
        return (finding.depth == PROVED).then_some(finding.best);
    }
    let entry = searcher.table.get(position)?;
    (entry.settles(PROVED, score - 1, score)? >= score).then_some(entry.best)
}

/// `game` on bitboards.
pub(super) fn position(game: &Reversi) -> Position {
    let board = game.board();
    let holding = |content| -> Bits {
        let squares = board.squares().filter(|&square| board.at(square) == content);
        squares.map(|square| 1 << (8 * square.row + square.column)).sum()
    };
    let side = game.turn();
    Position { own: holding(Some(side)), other: holding(Some(!side)), empty: holding(None) }
}

pub(super) fn square(cell: Cell) -> Square {
    Square::new(cell / 8, cell % 8)
}
