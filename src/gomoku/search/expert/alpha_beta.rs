//! The main search: alpha-beta that looks far along likely moves and briefly at the rest.

use super::cell::Cell;
use super::fours::win_by_fours;
use super::merits::Merits;
use super::plan::{Found, Plan};
use super::position::Position;
use super::proof::Proof;
use super::score::{INFINITE, WIN, is_decided, win_in};
use super::table::{Bound, Entry, SearchTable};
use crate::basics::Budget;

/// Depth is counted in parts of a move, so that a move with few alternatives can cost less.
const MOVE: i32 = 4;
/// What it costs to answer an open three. Blocking a four costs nothing.
const ANSWER: i32 = 3;
/// The deepest search, in moves.
const MAX_MOVES: i32 = 60;
/// From this depth up, a position that is not in the table is searched one move less deeply.
const SHORTEN_FROM: i32 = 4 * MOVE;
/// How many points an estimate is expected to fall, at most, for each move searched.
const MARGIN: i32 = 80;
/// Puts a move before all others.
const FIRST: i32 = 1_000_000;
/// How many more times the search deepens after it has seen the end, to find a better way there.
const CHECKS: i32 = 2;

/// The scores that matter: the side to move is sure of `alpha`, and can be held to `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    /// The window that only asks whether a score is above `alpha`.
    fn probe(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    fn is_probe(self) -> bool {
        self.beta == self.alpha + 1
    }

    /// What a score that was found with this window says about the true one.
    fn bound(self, score: i32) -> Bound {
        match score {
            _ if score >= self.beta => Bound::AtLeast,
            _ if score <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        }
    }
}

/// A search of one position. Its functions give `None` once the budget is spent.
pub struct AlphaBeta<'a, 'k> {
    position: &'a mut Position<'k>,
    budget: &'a mut Budget,
    table: &'a mut SearchTable,
    history: Merits,
    proof: Proof,
}

impl<'a, 'k> AlphaBeta<'a, 'k> {
    pub fn new(
        position: &'a mut Position<'k>,
        budget: &'a mut Budget,
        table: &'a mut SearchTable,
    ) -> Self {
        AlphaBeta { position, budget, table, history: Merits::new(), proof: Proof::default() }
    }

    /// Searches deeper and deeper, up to `deepest`, until the budget is spent.
    /// It gives the `wanted` best of the `moves`, best first.
    pub fn deepen(mut self, mut moves: Vec<Cell>, wanted: usize, deepest: i32) -> Vec<Plan> {
        let score = self.position.verdict().unwrap_or_else(|| self.position.evaluate());
        let unsearched = |&best| Found { best, score, depth: 0 };
        let mut found: Vec<Found> = moves.iter().take(wanted).map(unsearched).collect();
        let mut checks = 0;
        for depth in 1..=deepest.min(MAX_MOVES).min(self.position.room()) {
            // The second best move is the best of all but the first, and so on.
            let mut deeper = found.clone();
            let finished = (deeper.iter_mut().enumerate())
                .all(|(nth, found)| self.search_root(&mut moves[nth..], depth, found).is_some());
            // Scores of different depths cannot be compared.
            if finished || wanted == 1 {
                found = deeper;
            }
            checks = if found.iter().all(|found| is_decided(found.score)) { checks + 1 } else { 0 };
            if !finished || checks > CHECKS {
                break;
            }
        }
        found.sort_by_key(|found| -found.score);
        found.into_iter().map(|found| self.plan(found)).collect()
    }

    fn plan(&mut self, found: Found) -> Plan {
        if is_decided(found.score) {
            Plan::proved(found, self.position, &self.proof)
        } else {
            Plan::read(found, self.position, self.table)
        }
    }

    /// Tries every move. Each one that is the best so far goes into `found` and to the front,
    /// so even a search that is cut short is of use.
    fn search_root(&mut self, moves: &mut [Cell], depth: i32, found: &mut Found) -> Option<()> {
        let mut window = Window { alpha: -INFINITE, beta: INFINITE };
        let mut best = *found;
        for rank in 0..moves.len() {
            let score = self.try_move(moves[rank], rank, depth * MOVE, window)?;
            if score > window.alpha {
                window.alpha = score;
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

    /// The score for the side to move. One outside the window is only a bound.
    fn search(&mut self, depth: i32, window: Window) -> Option<i32> {
        self.budget.visit();
        if self.budget.is_spent() {
            return None;
        } else if let Some(score) = self.position.verdict() {
            return Some(score);
        } else if let Some(block) = self.position.forced_block() {
            self.position.play(block);
            let score = self.score_last_move(depth, window);
            self.position.undo();
            return score;
        } else if depth <= 0 {
            return Some(self.last_look(window));
        }
        let known = self.table.get(self.position);
        if let Some(score) = self.short_cut(known, depth, window) {
            return Some(score);
        }
        let depth = if known.is_none() && depth >= SHORTEN_FROM { depth - MOVE } else { depth };
        self.search_moves(known.and_then(|known| known.best), depth, window)
    }

    /// Where the search ends, the estimate stands unless there is a win by fours.
    fn last_look(&mut self, window: Window) -> i32 {
        let estimate = self.position.evaluate();
        if estimate >= window.beta {
            return estimate;
        }
        self.score_by_fours(window).unwrap_or(estimate)
    }

    /// The score of a win by fours, if there is one. A probe is never on the line that is shown.
    fn score_by_fours(&mut self, window: Window) -> Option<i32> {
        let win = win_by_fours(self.position, self.budget)?;
        if !window.is_probe() {
            self.proof.note_line(self.position, &win.line, win.score);
        }
        Some(win.score)
    }

    /// A score that makes it needless to try the moves.
    fn short_cut(&mut self, known: Option<Entry>, depth: i32, window: Window) -> Option<i32> {
        // No win that is not plain comes sooner than this.
        let quickest = win_in(5, self.position.room()).max(WIN);
        if quickest <= window.alpha {
            return Some(quickest);
        }
        if window.is_probe() {
            if let Some(score) = known.and_then(|known| settled(known, depth, window.beta)) {
                return Some(score);
            }
            let at_worst = self.position.evaluate() - MARGIN * (depth - MOVE / 2).max(0) / MOVE;
            if at_worst >= window.beta && !is_decided(window.beta) && !self.position.faces_three() {
                return Some(at_worst);
            }
        }
        // A position in the table has been looked at for fours before.
        if known.is_none() { self.score_by_fours(window) } else { None }
    }

    /// Tries the moves of a position, `first` first, and stores what it finds.
    fn search_moves(&mut self, first: Option<Cell>, depth: i32, window: Window) -> Option<i32> {
        let side = self.position.turn();
        let bonus = |cell| if Some(cell) == first { FIRST } else { self.history.bonus(cell, side) };
        let mut moves = self.position.sensible_moves().favouring(bonus);
        if moves.is_empty() {
            // Black has only forbidden points left, which is a draw.
            return Some(0);
        }
        let (mut best, mut score) = (first, -INFINITE);
        for rank in 0.. {
            // Unlikely moves are left out, unless all the likely ones lose.
            if rank >= width(depth) && score > -WIN {
                break;
            }
            let Some(cell) = moves.next() else { break };
            let alpha = window.alpha.max(score);
            score = score.max(self.try_move(cell, rank, depth, Window { alpha, ..window })?);
            if score > alpha {
                best = Some(cell);
            }
            if score >= window.beta {
                self.history.learn(side, cell, moves.earlier(), depth);
                break;
            }
        }
        let bound = window.bound(score);
        if bound == Bound::Exact && is_decided(score) {
            if let Some(best) = best {
                self.proof.note(self.position, best, score);
            }
        }
        self.table
            .put(self.position, Entry { best, score: score as i16, bound, depth: depth as i16 });
        Some(score)
    }

    /// The score of the move that is `rank`th in line, for the side that plays it.
    fn try_move(&mut self, cell: Cell, rank: usize, depth: i32, window: Window) -> Option<i32> {
        let left = depth - if self.position.faces_three() { ANSWER } else { MOVE };
        self.position.play(cell);
        let score = match rank {
            0 => self.score_last_move(left, window),
            _ => self.challenge(left, reduction(rank, depth, window), window),
        };
        self.position.undo();
        score
    }

    /// Scores a move that is expected to be no better than `alpha`. Cheap searches test that
    /// first: a shallow probe, and then a probe of full depth.
    fn challenge(&mut self, depth: i32, reduction: i32, window: Window) -> Option<i32> {
        let probe = Window::probe(window.alpha);
        let mut score = self.score_last_move(depth - reduction, probe)?;
        if score > window.alpha && reduction > 0 && depth > 0 {
            score = self.score_last_move(depth, probe)?;
        }
        if window.bound(score) == Bound::Exact {
            score = self.score_last_move(depth, window)?;
        }
        Some(score)
    }

    /// The score for the side that has just moved. What is good for one side is bad for the other.
    fn score_last_move(&mut self, depth: i32, Window { alpha, beta }: Window) -> Option<i32> {
        Some(-self.search(depth, Window { alpha: -beta, beta: -alpha })?)
    }
}

/// The stored score, if it already tells whether the position reaches `beta`.
fn settled(known: Entry, depth: i32, beta: i32) -> Option<i32> {
    let score = i32::from(known.score);
    let wrong_way = if score >= beta { Bound::AtMost } else { Bound::AtLeast };
    let deep_enough = i32::from(known.depth) >= depth || is_decided(score);
    (deep_enough && known.bound != wrong_way).then_some(score)
}

/// How many moves are tried with this much depth left: 2 at one move, 10 at four, 34 at eight.
fn width(depth: i32) -> usize {
    (2 + depth * depth / (2 * MOVE * MOVE)) as usize
}

/// How much less deeply a move is searched at first: more for late moves and deep searches, and
/// less on the line that is expected to be played.
fn reduction(rank: usize, depth: i32, window: Window) -> i32 {
    let lateness = ((rank + 1) * (rank + 1)).ilog2() as i32;
    let height = (1 + depth / 2).ilog2() as i32;
    let eighths = if window.is_probe() { 7 } else { 5 };
    lateness * height * eighths / 8
}
