//! The main search: alpha-beta that looks far along likely moves and briefly at the rest.

use super::cell::Cell;
use super::fours::win_by_fours;
use super::position::Position;
use super::score::{INFINITE, WIN, is_decided, win_in};
use super::table::{Bound, Entry, Table};
use crate::thinking::Budget;

/// Depth is counted in parts of a move, so that a move with few alternatives can cost less.
const MOVE: i32 = 4;
/// What it costs to answer an open three. Blocking a four costs nothing.
const ANSWER: i32 = 2;
const MAX_MOVES: i32 = 60;
/// How far one move of depth is expected to shift an estimate, at most.
const MARGIN: i32 = 60;
/// How many more times the search deepens after it has seen the end, to find a better way there.
const CHECKS: i32 = 2;

/// The best move so far.
#[derive(Clone, Copy)]
pub struct Found {
    pub best: Cell,
    pub score: i32,
    /// How many moves ahead the search that found it looked.
    pub depth: i32,
}

/// A search of one position. Its functions give `None` once the budget is spent.
pub struct AlphaBeta<'a, 'k> {
    pub position: &'a mut Position<'k>,
    pub budget: &'a mut Budget,
    pub table: Table,
}

impl AlphaBeta<'_, '_> {
    /// Searches deeper and deeper until the budget is spent. It is `None` if there are no `moves`.
    pub fn deepen(&mut self, mut moves: Vec<Cell>) -> Option<Found> {
        let score = self.position.verdict().unwrap_or_else(|| self.position.evaluate());
        let mut found = Found { best: *moves.first()?, score, depth: 0 };
        let mut checks = 0;
        for depth in 1..=MAX_MOVES {
            if self.search_root(&mut moves, depth, &mut found).is_none() {
                break;
            }
            checks = if is_decided(found.score) { checks + 1 } else { 0 };
            if checks > CHECKS {
                break;
            }
        }
        Some(found)
    }

    /// Tries every move. Each one that is the best so far goes into `found` and to the front,
    /// so even a search that is cut short is of use.
    fn search_root(&mut self, moves: &mut [Cell], depth: i32, found: &mut Found) -> Option<()> {
        let mut alpha = -INFINITE;
        let mut best = *found;
        for rank in 0..moves.len() {
            let score = self.try_move(moves[rank], rank, depth * MOVE, alpha, INFINITE)?;
            if score > alpha {
                alpha = score;
                best = Found { best: moves[rank], score, depth };
                moves[..=rank].rotate_right(1);
                // A loss is not certain until every move has been tried.
                if score > -WIN {
                    *found = best;
                }
            }
        }
        *found = best;
        Some(())
    }

    /// The score for the side to move. One outside `alpha..beta` is only a bound.
    fn search(&mut self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.budget.visit();
        if self.budget.is_spent() {
            return None;
        } else if let Some(score) = self.position.verdict() {
            return Some(score);
        } else if let Some(block) = self.position.forced_block() {
            self.position.play(block);
            let score = self.search(depth, -beta, -alpha);
            self.position.undo();
            return Some(-score?);
        }
        // No win that is not plain comes sooner than this.
        let quickest = win_in(5, self.position.room()).max(WIN);
        if quickest <= alpha {
            return Some(quickest);
        }
        let estimate = self.position.evaluate();
        if depth <= 0 {
            // Where the search ends, a win by fours still overrules the estimate.
            let win = if estimate < beta { win_by_fours(self.position, self.budget) } else { None };
            return Some(win.unwrap_or(estimate));
        }
        let known = self.table.get(self.position);
        let is_probe = beta - alpha == 1;
        if is_probe {
            if let Some(score) = known.and_then(|known| settled(known, depth, beta)) {
                return Some(score);
            }
            let margin = MARGIN * depth / MOVE;
            if !is_decided(beta) && !self.position.faces_three() && estimate - margin >= beta {
                return Some(estimate - margin);
            }
        }
        if known.is_none() {
            if let Some(score) = win_by_fours(self.position, self.budget) {
                return Some(score);
            }
        }
        self.search_moves(known.and_then(|known| known.best), depth, alpha, beta)
    }

    /// Tries the moves of a position, `first` first, and stores what it finds.
    fn search_moves(
        &mut self,
        first: Option<Cell>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let (mut best, mut score) = (first, -INFINITE);
        for (rank, cell) in self.position.sensible_moves().starting_with(first).enumerate() {
            // Unlikely moves are left out, unless all the likely ones lose.
            if rank >= width(depth) && score > -WIN {
                break;
            }
            let tried = self.try_move(cell, rank, depth, alpha.max(score), beta)?;
            if tried > score {
                score = tried;
                if score > alpha {
                    best = Some(cell);
                }
                if score >= beta {
                    break;
                }
            }
        }
        let bound = match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let entry = Entry { best, score: score as i16, bound, depth: depth as i16 };
        self.table.put(self.position, entry);
        Some(score)
    }

    /// The score of the move that is `rank`th in line, for the side that plays it.
    fn try_move(
        &mut self,
        cell: Cell,
        rank: usize,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let left = depth - if self.position.faces_three() { ANSWER } else { MOVE };
        self.position.play(cell);
        let score = if rank == 0 {
            self.search(left, -beta, -alpha).map(|score| -score)
        } else {
            self.challenge(left, reduction(rank, depth), alpha, beta)
        };
        self.position.undo();
        score
    }

    /// Scores the move just played, which is expected to be no better than `alpha`. Cheap
    /// searches test that first: a shallow one, and then one that asks only "better or not?".
    fn challenge(&mut self, depth: i32, reduction: i32, alpha: i32, beta: i32) -> Option<i32> {
        let mut score = -self.search(depth - reduction, -alpha - 1, -alpha)?;
        if score > alpha && reduction > 0 && depth > 0 {
            score = -self.search(depth, -alpha - 1, -alpha)?;
        }
        if score > alpha && score < beta {
            score = -self.search(depth, -beta, -alpha)?;
        }
        Some(score)
    }
}

/// The stored score, if it already tells whether the position reaches `beta`.
fn settled(known: Entry, depth: i32, beta: i32) -> Option<i32> {
    let score = i32::from(known.score);
    let wrong_way = if score >= beta { Bound::AtMost } else { Bound::AtLeast };
    let deep_enough = i32::from(known.depth) >= depth || is_decided(score);
    (deep_enough && known.bound != wrong_way).then_some(score)
}

/// How many moves are tried with this much depth left.
fn width(depth: i32) -> usize {
    (4 + depth * 2 / MOVE + depth * depth / (2 * MOVE * MOVE)) as usize
}

/// How much less deeply a move is searched at first: more for late moves and deep searches.
fn reduction(rank: usize, depth: i32) -> i32 {
    let lateness = ((rank + 1) * (rank + 1)).ilog2() as i32;
    let height = (1 + depth / 2).ilog2() as i32;
    lateness * height / 2
}
