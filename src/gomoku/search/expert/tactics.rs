//! What the threats on the board settle without a search: who wins, and which moves make sense.
//!
//! A score is an estimate in points, or beyond those a win or a loss. A win is worth more the
//! more cells are left empty at the end. So the quickest win scores best, and a position has the
//! same score however deep in the search it is met.

use super::cell::{CellIndex, CellSet, LINES, neighbour_steps};
use super::position::{RankedMoves, SearchPosition};
use super::shape::{LineShape, Threat, ThreatSet};

/// The score of a win that fills the board, which is the lowest score of any win.
pub const WIN: i32 = 20_000;
/// Higher than every score.
pub const INFINITY: i32 = 30_000;

/// Whether a score is a win or a loss, and not an estimate.
#[inline]
pub fn is_decided(score: i32) -> bool {
    score.abs() >= WIN
}

/// A move that wins by force, and the score of that win.
#[derive(Clone, Copy)]
pub struct WinningMove {
    pub cell: CellIndex,
    pub score: i32,
}

impl SearchPosition<'_> {
    /// The score of a win that is this many `moves` away, with both sides counted.
    #[inline]
    pub fn win_in(&self, moves: i32) -> i32 {
        WIN + self.empty_count() - moves
    }

    /// How many moves away the win or loss with this `score` is.
    pub fn moves_to_end(&self, score: i32) -> i32 {
        WIN + self.empty_count() - score.abs()
    }

    /// A *static win*: one that the side to move can see without a search. It is a five or an
    /// open four to play. A four with a three, or two threes, also win if the other side has no
    /// four to answer with.
    pub fn static_win(&self) -> Option<WinningMove> {
        let own = self.turn();
        let other = !own;
        if self.can_make(own, Threat::Five) {
            return self.win_by(Threat::Five, 1);
        }
        if self.can_make(other, Threat::Five) {
            return None;
        }
        if self.can_make(own, Threat::OpenFour) {
            return self.win_by(Threat::OpenFour, 3);
        }
        // In Renju, the move that would follow up black's three may be forbidden.
        if self.can_make(other, Threat::Four) || self.tables.restricts(own) {
            return None;
        }
        if self.can_make(own, Threat::FourThree) {
            return self.win_by(Threat::FourThree, 5);
        }
        self.win_by(Threat::DoubleThree, 5)
    }

    /// The first move that makes this `threat`, as a win in this many `moves`.
    #[inline(always)]
    fn win_by(&self, threat: Threat, moves: i32) -> Option<WinningMove> {
        let cell = self.find(self.turn(), threat)?;
        Some(WinningMove { cell, score: self.win_in(moves) })
    }

    /// The score for the side to move, if the game is as good as over.
    pub fn static_result(&self) -> Option<i32> {
        if let Some(win) = self.static_win() {
            Some(win.score)
        } else if self.faces_two_fives() || self.block_is_forbidden() {
            Some(-self.win_in(2))
        } else if self.empty_count() == 0 {
            Some(0)
        } else {
            None
        }
    }

    fn faces_two_fives(&self) -> bool {
        let other = !self.turn();
        if !self.can_make(other, Threat::Five) {
            return false;
        }
        let second_five = self.cells_making(other, Threat::Five).into_iter().nth(1);
        second_five.is_some()
    }

    /// The cell where the other side is about to make five.
    #[inline]
    pub fn forced_block(&self) -> Option<CellIndex> {
        self.find(!self.turn(), Threat::Five)
    }

    /// Whether the side to move must block a five on a cell where it may not play.
    #[inline]
    pub fn block_is_forbidden(&self) -> bool {
        self.tables.restricts(self.turn())
            && self.forced_block().is_some_and(|block| !self.allows(block))
    }

    /// Whether `cell` is empty, and the side to move may play on it.
    pub fn is_legal(&self, cell: CellIndex) -> bool {
        self.empty_cells().contains(cell) && self.allows(cell)
    }

    /// Whether a stone of the side to move on `cell` ends the game.
    pub fn makes_five(&self, cell: CellIndex) -> bool {
        self.cross(cell, self.turn()).makes_five()
    }

    /// The move that needs no search: a static win, or else a forced block.
    pub fn obvious_move(&self) -> Option<CellIndex> {
        match self.static_win() {
            Some(win) => Some(win.cell),
            None => self.forced_block(),
        }
    }

    /// Whether the other side is about to make an open four, or two fours at once.
    #[inline]
    pub fn faces_three(&self) -> bool {
        self.threats()[!self.turn()].intersects(ThreatSet::only(Threat::OpenFour))
    }

    /// Move generation: the cells worth trying. If there is a threat to answer, all other cells
    /// lose at once.
    pub fn candidate_cells(&self) -> CellSet {
        let own = self.turn();
        let other = !own;
        if let Some(block) = self.forced_block() {
            let mut only_block = CellSet::default();
            only_block.toggle(block);
            return only_block;
        }
        if let Some(open_four) = self.find(other, Threat::OpenFour) {
            // A three is answered by a block, or put off by a four.
            return self.defences(open_four).union(&self.cells_making(own, Threat::Four));
        }
        if self.can_make(own, Threat::Slight) || self.can_make(other, Threat::Slight) {
            let attacks = self.cells_making(own, Threat::Slight);
            return attacks.union(&self.cells_making(other, Threat::Slight));
        }
        self.empty_cells()
    }

    /// The legal moves among the [candidate cells](SearchPosition::candidate_cells), best first.
    pub fn candidate_moves(&mut self) -> RankedMoves {
        let mut moves = self.ranked_moves(self.candidate_cells());
        // If all that makes sense is forbidden, one legal move is as bad as another.
        if moves.is_empty() {
            if let Some(cell) = self.empty_cells().into_iter().find(|&cell| self.allows(cell)) {
                moves.add(cell, 0);
            }
        }
        moves
    }

    /// The cells that may stop the other side's `open_four`: that cell itself, and the other
    /// cells that make a four on the same lines.
    fn defences(&self, open_four: CellIndex) -> CellSet {
        let makes_four = |cell, line| self.cross(cell, !self.turn()).on(line) >= LineShape::Four;
        let mut cells = CellSet::default();
        cells.toggle(open_four);
        for line in 0..LINES {
            if !makes_four(open_four, line) {
                continue;
            }
            for &steps in neighbour_steps(false) {
                let cell = open_four.along(line, steps);
                if makes_four(cell, line) {
                    cells.toggle(cell);
                }
            }
        }
        cells
    }
}
