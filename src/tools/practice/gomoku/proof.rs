//! What can be proved about a Gomoku position, with the threat search of `expert`.
//!
//! The threat search is sound but not complete: a win that it finds is certain, but it finds only
//! wins by fours and open threes, and gives up when its effort is spent. So it can never show that
//! a move fails to win. What it can show is that the move *loses*, by finding a forced win for the
//! other side. A puzzle is therefore a position in which one move wins, and all the others lose.

use crate::basics::{Budget, Effort, Game, Square};
use crate::gomoku::Gomoku;
use crate::gomoku::search::expert::cell::CellIndex;
use crate::gomoku::search::expert::position::SearchPosition;
use crate::gomoku::search::expert::shape::Threat;
use crate::gomoku::search::expert::table::TranspositionTable;
use crate::gomoku::search::expert::threat_search::ThreatSearch;
use crate::gomoku::search::rule_tables;

/// The slots in the table of each search. Most searches are tiny, and so is the table.
const TABLE_SLOTS: u64 = 1024;

/// What one search may spend on a position that the user meets.
pub(super) const FULL_EFFORT: u64 = 20_000;

/// A proved win for the side to move.
pub(super) struct ProvedWin {
    pub first: Square,
    /// Both sides' further moves up to the five, with the longest defence.
    pub then: Vec<Square>,
}

impl ProvedWin {
    /// All the moves, the first included.
    pub fn line(&self) -> Vec<Square> {
        let mut line = vec![self.first];
        line.extend(&self.then);
        line
    }
}

/// Asks the threat search about a position, and about the positions one move on.
pub(super) struct Prover {
    pub position: SearchPosition<'static>,
    /// How many positions one search may visit.
    effort: u64,
    /// How many positions all the searches have visited.
    pub visited: u64,
}

impl Prover {
    /// The game must not be over.
    pub fn new(game: &Gomoku, effort: u64) -> Prover {
        let position = SearchPosition::new(game.board(), game.turn(), rule_tables(game.rule()));
        Prover { position, effort, visited: 0 }
    }

    /// A win whose every move is the `weakest` threat or a stronger one.
    fn win_by(&mut self, weakest: Threat) -> Option<ProvedWin> {
        let mut budget = Budget::new(Effort::Positions(self.effort));
        let table = TranspositionTable::new(TABLE_SLOTS);
        let search = ThreatSearch::new(&mut self.position, &mut budget, table, weakest, 1.0);
        let found = search.find_win(i32::MAX);
        self.visited += budget.positions();
        let line = found?;
        let then = line.rest.iter().map(|cell| cell.square()).collect();
        Some(ProvedWin { first: line.first.cell.square(), then })
    }

    /// A win by fours and threes. A search for fours alone sees further, so that is tried too.
    pub fn forced_win(&mut self) -> Option<ProvedWin> {
        self.win_by(Threat::Three).or_else(|| self.win_by(Threat::Four))
    }

    /// The other side's forced win, if the side to move plays on this empty `square`.
    pub fn refutation(&mut self, square: Square) -> Option<ProvedWin> {
        let cell = CellIndex::of(square);
        if self.position.makes_five(cell) {
            return None;
        }
        self.position.play(cell);
        let win = self.forced_win();
        self.position.undo();
        win
    }

    /// Every legal move, the likeliest first, so that a loop over them can often stop early.
    fn all_moves(&mut self) -> Vec<Square> {
        let mut squares = Vec::new();
        for cell in self.position.candidate_moves() {
            squares.push(cell.square());
        }
        let candidates = self.position.candidate_cells();
        for cell in self.position.empty_cells() {
            if !candidates.contains(cell) {
                squares.push(cell.square());
            }
        }
        squares
    }

    /// A legal move that is not proved to lose, other than the one that is `left_out`.
    pub fn unrefuted_move(&mut self, left_out: Option<Square>) -> Option<Square> {
        let mut moves = self.all_moves();
        moves.retain(|&square| Some(square) != left_out);
        moves.into_iter().find(|&square| self.refutation(square).is_none())
    }

    /// The sensible move that puts off defeat the longest. Only the search's candidates are tried,
    /// since any other move leaves a threat unanswered.
    pub fn longest_defence(&mut self) -> Option<Square> {
        let mut longest = None;
        let mut most_moves = 0;
        for cell in self.position.candidate_moves() {
            let Some(win) = self.refutation(cell.square()) else { return Some(cell.square()) };
            if longest.is_none() || win.then.len() > most_moves {
                longest = Some(cell.square());
                most_moves = win.then.len();
            }
        }
        longest
    }
}
