//! The main search: negamax with alpha-beta pruning, as a principal variation search with
//! iterative deepening. Late move reductions make it look far along likely moves, and only
//! briefly at the rest. `hard.rs` has alpha-beta in its simplest form.

use super::cell::CellIndex;
use super::history::HistoryTable;
use super::position::SearchPosition;
use super::table::{Bound, TableEntry, TranspositionTable};
use super::tactics::{INFINITY, WIN, is_decided};
use super::threat_search::quick_vcf;
use super::variation::{PrincipalVariation, ProofTable, ScoredMove};
use crate::basics::Budget;

/// The depth that one move takes. Depth is counted in quarters (fractional plies), so that a move
/// with few alternatives can cost less.
const ONE_MOVE: i32 = 4;
/// The depth that an answer to an open three takes. Blocking a four takes none.
const ANSWER_TO_THREE: i32 = 2;
/// The deepest search, in moves.
const MAX_MOVES_AHEAD: i32 = 60;
/// Internal iterative reduction: from this depth up, a position that is not in the table is
/// searched one move less deeply.
const REDUCE_UNKNOWN_FROM: i32 = 4 * ONE_MOVE;
/// How many points an estimate is expected to fall, at most, for each move searched.
const FUTILITY_MARGIN: i32 = 80;
/// Puts the table's move before all others.
const TABLE_MOVE_BONUS: i32 = 1_000_000;
/// How many more times the search deepens after it has seen the end, to find a better way there.
const EXTRA_SEARCHES_WHEN_DECIDED: i32 = 2;
/// Searches of this many moves or more start with an aspiration window.
const ASPIRATION_FROM: i32 = 4;
/// How far that window first reaches to each side of the expected score, in points.
const FIRST_MARGIN: i32 = 35;
/// A window that would reach further than this is opened fully.
const MAX_MARGIN: i32 = 600;
/// A score that falls by more than this from one search to the next is a sign of trouble.
const WORRYING_FALL: i32 = 30;

/// The scores that matter: the side to move is sure of `alpha`, and can be held to `beta`.
#[derive(Clone, Copy)]
struct SearchWindow {
    alpha: i32,
    beta: i32,
}

impl SearchWindow {
    const FULL: SearchWindow = SearchWindow { alpha: -INFINITY, beta: INFINITY };

    /// A null window holds no score, and only asks whether the score is above `alpha`.
    fn null(alpha: i32) -> SearchWindow {
        SearchWindow { alpha, beta: alpha + 1 }
    }

    fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    /// What a score that was found with this window says about the true one.
    fn bound(self, score: i32) -> Bound {
        if score >= self.beta {
            Bound::AtLeast
        } else if score <= self.alpha {
            Bound::AtMost
        } else {
            Bound::Exact
        }
    }
}

/// A search of one position. Its functions return `None` once the budget is spent.
pub struct AlphaBeta<'a, 't> {
    position: &'a mut SearchPosition<'t>,
    budget: &'a mut Budget,
    table: &'a mut TranspositionTable,
    history: HistoryTable,
    proof: ProofTable,
}

impl<'a, 't> AlphaBeta<'a, 't> {
    pub fn new(
        position: &'a mut SearchPosition<'t>,
        budget: &'a mut Budget,
        table: &'a mut TranspositionTable,
    ) -> Self {
        let history = HistoryTable::new();
        AlphaBeta { position, budget, table, history, proof: ProofTable::default() }
    }

    /// Searches one move ahead, then two, and so on up to `max_depth`, until the budget is spent.
    /// Returns the `wanted` best of the `moves`, best first.
    pub fn iterative_deepening(
        mut self,
        mut moves: Vec<CellIndex>,
        wanted: usize,
        max_depth: i32,
    ) -> Vec<PrincipalVariation> {
        let mut best_moves = self.choose_without_search(&moves, wanted);
        let mut decided_searches = 0;
        let mut stable_searches = 0;
        for depth in 1..=max_depth.min(MAX_MOVES_AHEAD).min(self.position.empty_count()) {
            let mut deeper = best_moves.clone();
            let finished = self.search_best_moves(&mut moves, depth, &mut deeper).is_some();
            if is_stable(&best_moves, &deeper) {
                stable_searches += 1;
            } else {
                stable_searches = 0;
            }
            // Scores of different depths cannot be compared, so a search that was cut short is
            // of use only when a single move is wanted.
            if finished || wanted == 1 {
                best_moves = deeper;
            }
            if best_moves.iter().all(|best| is_decided(best.score)) {
                decided_searches += 1;
            } else {
                decided_searches = 0;
            }
            if !finished || decided_searches > EXTRA_SEARCHES_WHEN_DECIDED {
                break;
            }
            if wanted == 1 && self.budget.share_used() > stop_share(stable_searches) {
                break;
            }
        }

        best_moves.sort_by_key(|best| -best.score);
        let mut variations = Vec::new();
        for best in best_moves {
            if is_decided(best.score) {
                variations.push(PrincipalVariation::from_proof(best, self.position, &self.proof));
            } else {
                variations.push(PrincipalVariation::from_table(best, self.position, self.table));
            }
        }
        variations
    }

    /// The answer in case the budget runs out before the first search ends: the first `wanted`
    /// of the `moves`, each with its static score. Moves that are seen to lose come last.
    fn choose_without_search(&mut self, moves: &[CellIndex], wanted: usize) -> Vec<ScoredMove> {
        let mut chosen = Vec::new();
        let mut losing = Vec::new();
        for &cell in moves {
            if chosen.len() == wanted {
                break;
            }
            let scored = ScoredMove { cell, score: self.static_score(cell), depth: 0 };
            if scored.score > -WIN {
                chosen.push(scored);
            } else {
                losing.push(scored);
            }
        }
        losing.sort_by_key(|scored| -scored.score);
        chosen.extend(losing);
        chosen.truncate(wanted);
        chosen
    }

    /// The score of a move from one look at the position after it.
    fn static_score(&mut self, cell: CellIndex) -> i32 {
        if self.position.makes_five(cell) {
            return self.position.win_in(1);
        }
        self.position.play(cell);
        let reply_score = match self.position.static_result() {
            Some(score) => score,
            None => self.position.evaluate(),
        };
        self.position.undo();
        -reply_score
    }

    /// Multi-PV search: the second best move is the best of all but the first, and so on.
    fn search_best_moves(
        &mut self,
        moves: &mut [CellIndex],
        depth: i32,
        best_moves: &mut [ScoredMove],
    ) -> Option<()> {
        for (rank, result) in best_moves.iter_mut().enumerate() {
            self.search_with_aspiration(&mut moves[rank..], depth, result)?;
        }
        Some(())
    }

    /// Aspiration windows: the score is probably near that of the last search, and a narrow window
    /// prunes more. If the score falls outside, the search is made again with a wider one.
    fn search_with_aspiration(
        &mut self,
        moves: &mut [CellIndex],
        depth: i32,
        result: &mut ScoredMove,
    ) -> Option<()> {
        let mut margin = FIRST_MARGIN;
        let mut window = SearchWindow::FULL;
        if depth >= ASPIRATION_FROM && !is_decided(result.score) {
            window = SearchWindow { alpha: result.score - margin, beta: result.score + margin };
        }
        loop {
            let score = self.search_root(moves, depth, window, result)?;
            margin *= 3;
            let mut wider = SearchWindow { alpha: score - margin, beta: score + margin };
            if margin > MAX_MARGIN || is_decided(score) {
                wider = SearchWindow::FULL;
            }
            match window.bound(score) {
                Bound::Exact => return Some(()),
                Bound::AtMost => window.alpha = wider.alpha,
                Bound::AtLeast => window.beta = wider.beta,
            }
        }
    }

    /// Tries the moves, and returns the best score. Each move that is the best so far goes into
    /// `result` and to the front of the `moves`, so even a search that is cut short is of use.
    fn search_root(
        &mut self,
        moves: &mut [CellIndex],
        depth: i32,
        window: SearchWindow,
        result: &mut ScoredMove,
    ) -> Option<i32> {
        let mut best = ScoredMove { cell: result.cell, score: -INFINITY, depth };
        for rank in 0..moves.len() {
            let cell = moves[rank];
            let alpha = window.alpha.max(best.score);
            // Below the root, the search stops before a five is played.
            let score = if self.position.makes_five(cell) {
                self.position.win_in(1)
            } else {
                let lateness = lateness_in_order(rank);
                self.try_move(cell, lateness, depth * ONE_MOVE, SearchWindow { alpha, ..window })?
            };
            if score > best.score {
                best = ScoredMove { cell, score, depth };
            }
            if score > alpha {
                moves[..=rank].rotate_right(1);
                // A loss is not certain until every move has been tried. A win has no line to
                // show until it is inside the window.
                if score > -WIN && (score < WIN || score < window.beta) {
                    *result = best;
                }
            }
            if score >= window.beta {
                break;
            }
        }
        if window.bound(best.score) == Bound::Exact {
            *result = best;
        }
        Some(best.score)
    }

    /// The score for the side to move. A score outside the window is only a bound (fail-soft).
    fn negamax(&mut self, mut depth: i32, window: SearchWindow) -> Option<i32> {
        self.budget.visit();
        if self.budget.is_spent() {
            return None;
        }
        if let Some(score) = self.position.static_result() {
            return Some(score);
        }
        if let Some(block) = self.position.forced_block() {
            self.position.play(block);
            let score = self.score_last_move(depth, window);
            self.position.undo();
            return score;
        }
        if depth <= 0 {
            return Some(self.quiescence(window));
        }

        // Working out the estimate fills the wait for the table's slot to come from memory.
        self.table.prefetch(self.position);
        let estimate = self.position.evaluate();
        let entry = self.table.get(self.position);
        if let Some(score) = self.prune(estimate, entry, depth, window) {
            return Some(score);
        }
        let mut table_move = None;
        if let Some(entry) = entry {
            table_move = entry.best_move;
        } else if depth >= REDUCE_UNKNOWN_FROM {
            depth -= ONE_MOVE;
        }
        self.search_moves(table_move, depth, window)
    }

    /// Quiescence search: where the depth ends, the estimate stands unless there is a VCF.
    fn quiescence(&mut self, window: SearchWindow) -> i32 {
        let estimate = self.position.evaluate();
        if estimate >= window.beta {
            return estimate;
        }
        self.vcf_score(window).unwrap_or(estimate)
    }

    /// The score of a win by continuous fours, if there is one.
    fn vcf_score(&mut self, window: SearchWindow) -> Option<i32> {
        let win = quick_vcf(self.position, self.budget)?;
        // A null-window search is never on the line that is shown.
        if !window.is_null() {
            self.proof.note_line(self.position, &win.line, win.score);
        }
        Some(win.score)
    }

    /// A score that makes it needless to try the moves, or `None` if they must be tried.
    fn prune(
        &mut self,
        estimate: i32,
        entry: Option<TableEntry>,
        depth: i32,
        window: SearchWindow,
    ) -> Option<i32> {
        // Mate distance pruning: without a static win, no win comes sooner than in five moves.
        let quickest_win = self.position.win_in(5).max(WIN);
        if quickest_win <= window.alpha {
            return Some(quickest_win);
        }
        if window.is_null() {
            if let Some(entry) = entry {
                if is_table_cutoff(entry, depth, window.beta) {
                    return Some(i32::from(entry.score));
                }
            }
            // Reverse futility pruning: a position far above beta will stay above it.
            let margin = FUTILITY_MARGIN * (depth - ONE_MOVE / 2).max(0) / ONE_MOVE;
            let at_worst = estimate - margin;
            if at_worst >= window.beta && !is_decided(window.beta) && !self.position.faces_three() {
                return Some(at_worst);
            }
        }
        // A position in the table has been searched for a VCF before.
        if entry.is_none() { self.vcf_score(window) } else { None }
    }

    /// Tries the moves of a position, the table's move first, and stores what it finds.
    fn search_moves(
        &mut self,
        table_move: Option<CellIndex>,
        depth: i32,
        window: SearchWindow,
    ) -> Option<i32> {
        let side = self.position.turn();
        let mut moves = self.position.candidate_moves();
        if moves.is_empty() {
            // Black has only forbidden points left, which is a draw.
            return Some(0);
        }
        let best_policy = moves.highest_priority();
        moves.add_bonuses(|cell| {
            if Some(cell) == table_move { TABLE_MOVE_BONUS } else { self.history.bonus(cell, side) }
        });

        let mut best_move = table_move;
        let mut best_score = -INFINITY;
        for rank in 0.. {
            // Late move pruning: unlikely moves are left out, unless all the likely ones lose.
            if rank >= moves_to_try(depth) && best_score > -WIN {
                break;
            }
            let Some((cell, priority)) = moves.take_best() else { break };
            let alpha = window.alpha.max(best_score);
            let lateness = lateness_in_policy(rank, best_policy - priority);
            let score = self.try_move(cell, lateness, depth, SearchWindow { alpha, ..window })?;
            best_score = best_score.max(score);
            if score > alpha {
                best_move = Some(cell);
            }
            if score >= window.beta {
                self.history.record_cutoff(side, cell, moves.earlier(), depth);
                break;
            }
        }

        let bound = window.bound(best_score);
        if bound == Bound::Exact && is_decided(best_score) {
            if let Some(cell) = best_move {
                self.proof.note(self.position, cell, best_score);
            }
        }
        let entry = TableEntry { best_move, score: best_score as i16, bound, depth: depth as i16 };
        self.table.put(self.position, entry);
        Some(best_score)
    }

    /// The score of a move for the side that plays it. Only the first move has no `lateness`.
    fn try_move(
        &mut self,
        cell: CellIndex,
        lateness: i32,
        depth: i32,
        window: SearchWindow,
    ) -> Option<i32> {
        let cost = if self.position.faces_three() { ANSWER_TO_THREE } else { ONE_MOVE };
        self.position.play(cell);
        let score = if lateness == 0 {
            self.score_last_move(depth - cost, window)
        } else {
            let reduction = late_move_reduction(lateness, depth, window);
            self.score_later_move(depth - cost, reduction, window)
        };
        self.position.undo();
        score
    }

    /// Principal variation search: a move after the first is expected to be no better than
    /// `alpha`. Null-window searches test that cheaply, at a reduced depth and then at full depth.
    /// Only a move that passes both gets the full window.
    fn score_later_move(
        &mut self,
        depth: i32,
        reduction: i32,
        window: SearchWindow,
    ) -> Option<i32> {
        let null_window = SearchWindow::null(window.alpha);
        let mut score = self.score_last_move(depth - reduction, null_window)?;
        if score > window.alpha && reduction > 0 && depth > 0 {
            score = self.score_last_move(depth, null_window)?;
        }
        if window.alpha < score && score < window.beta {
            score = self.score_last_move(depth, window)?;
        }
        Some(score)
    }

    /// The score for the side that has just moved. What is good for one side is bad for the other.
    fn score_last_move(&mut self, depth: i32, window: SearchWindow) -> Option<i32> {
        let reply_window = SearchWindow { alpha: -window.beta, beta: -window.alpha };
        Some(-self.negamax(depth, reply_window)?)
    }
}

/// Whether a stored score already tells if a search to `depth` would reach `beta`.
fn is_table_cutoff(entry: TableEntry, depth: i32, beta: i32) -> bool {
    let score = i32::from(entry.score);
    let is_deep_enough = i32::from(entry.depth) >= depth || is_decided(score);
    let useless_bound = if score >= beta { Bound::AtMost } else { Bound::AtLeast };
    is_deep_enough && entry.bound != useless_bound
}

/// Whether a deeper search kept the best move, and found no trouble with it.
fn is_stable(before: &[ScoredMove], deeper: &[ScoredMove]) -> bool {
    match (before.first(), deeper.first()) {
        (Some(old), Some(new)) => new.cell == old.cell && new.score >= old.score - WORRYING_FALL,
        _ => false,
    }
}

/// Time management: no deeper search is begun once this share of the budget is gone. A move that
/// has been stable for many searches seldom changes, so the time is better spent on other moves.
fn stop_share(stable_searches: u32) -> f64 {
    match stable_searches {
        0..2 => 0.8,
        2..5 => 0.45,
        _ => 0.2,
    }
}

/// How many moves are tried with this much depth left: 3 at one move, 15 at four, 51 at eight.
fn moves_to_try(depth: i32) -> usize {
    (3 + 3 * depth * depth / (4 * ONE_MOVE * ONE_MOVE)) as usize
}

/// How unlikely a move is to be the best, when `rank` moves were tried before it: 0 for the first
/// move, 200 for the second, and 600 for the eighth.
fn lateness_in_order(rank: usize) -> i32 {
    100 * ((rank + 1) * (rank + 1)).ilog2() as i32
}

/// The same, when it is also known how far the move's priority falls short of the best policy.
/// A close second is then searched almost fully, and a distant second only briefly.
fn lateness_in_policy(rank: usize, shortfall: i32) -> i32 {
    if rank == 0 {
        return 0;
    }
    (2 * lateness_in_order(rank) + 7 * shortfall.clamp(0, 700)) / 5
}

/// How much less deeply a move is searched at first: more for late moves and deep searches, and
/// less on the principal variation. With four moves of depth left and a null window, a lateness
/// of 200 takes off 5 quarters of a move, and one of 600 takes off 15.
fn late_move_reduction(lateness: i32, depth: i32, window: SearchWindow) -> i32 {
    let height = (1 + depth / 2).ilog2() as i32;
    let eighths = if window.is_null() { 7 } else { 5 };
    lateness * height * eighths / 800
}
