//! What the threats on the board settle without a search: who wins, and which moves make sense.

use super::cell::{Cell, CellSet, LINES};
use super::moves::Moves;
use super::position::Position;
use super::score::win_in;
use super::shape::{Shape, Threat};

/// A move that wins by force, and the score of that win.
#[derive(Clone, Copy)]
pub struct Win {
    pub first: Cell,
    pub score: i32,
}

impl Position<'_> {
    /// A win for the side to move that can be seen at a glance.
    pub fn plain_win(&self) -> Option<Win> {
        let (me, you) = (self.turn(), !self.turn());
        let (threat, moves) = if self.count(me, Threat::Five) > 0 {
            (Threat::Five, 1)
        } else if self.count(you, Threat::Five) > 0 {
            return None;
        } else if self.count(me, Threat::OpenFour) > 0 {
            (Threat::OpenFour, 3)
        } else if self.can_make(you, Threat::Four) || self.restricts(me) {
            // In Renju, the move that would follow up black's three may be forbidden.
            return None;
        } else if self.count(me, Threat::FourThree) > 0 {
            (Threat::FourThree, 5)
        } else {
            (Threat::DoubleThree, 5)
        };
        self.find(me, threat).map(|first| Win { first, score: win_in(moves, self.room()) })
    }

    /// The score for the side to move, if the game is as good as over.
    pub fn verdict(&self) -> Option<i32> {
        if let Some(win) = self.plain_win() {
            Some(win.score)
        } else if self.count(!self.turn(), Threat::Five) > 1 || self.block_is_forbidden() {
            Some(-win_in(2, self.room()))
        } else {
            (self.room() == 0).then_some(0)
        }
    }

    /// The cell where the other side is about to make five.
    pub fn forced_block(&self) -> Option<Cell> {
        self.find(!self.turn(), Threat::Five)
    }

    /// Whether the side to move must block a five on a cell where it may not play.
    pub fn block_is_forbidden(&self) -> bool {
        self.restricts(self.turn()) && self.forced_block().is_some_and(|block| !self.allows(block))
    }

    /// Whether a stone of the side to move on `cell` ends the game.
    pub fn makes_five(&self, cell: Cell) -> bool {
        self.worth(cell, self.turn()).threat == Threat::Five
    }

    /// The move that needs no search: one that plainly wins, or else a forced block.
    pub fn obvious_move(&self) -> Option<Cell> {
        self.plain_win().map(|win| win.first).or_else(|| self.forced_block())
    }

    /// Whether the other side is about to make an open four, or two fours at once.
    pub fn faces_three(&self) -> bool {
        self.count(!self.turn(), Threat::OpenFour) > 0
    }

    /// The moves worth trying. If there is a threat to answer, all others lose at once.
    pub fn sensible_moves(&self) -> Moves {
        let (me, you) = (self.turn(), !self.turn());
        let mut cells = CellSet::default();
        if let Some(block) = self.forced_block() {
            cells.toggle(block);
        } else if let Some(danger) = self.find(you, Threat::OpenFour) {
            cells = self.defences(danger).union(&self.cells_making(me, Threat::Four));
        } else if self.can_make(me, Threat::Slight) || self.can_make(you, Threat::Slight) {
            cells = self.cells_making(me, Threat::Slight);
            cells = cells.union(&self.cells_making(you, Threat::Slight));
        } else {
            cells = self.empty_cells();
        }
        let moves = self.ranked(cells);
        if !moves.is_empty() {
            return moves;
        }
        // All that makes sense is forbidden, and one legal move is as bad as another.
        Moves::new(self.empty_cells().iter().filter(|&cell| self.allows(cell)).take(1), |_| 0)
    }

    /// The cells that may stop an open four on `danger`: that cell, and the rest of its fours.
    fn defences(&self, danger: Cell) -> CellSet {
        let makes_four = |cell, line| self.cross(cell, !self.turn()).on(line) >= Shape::Four;
        let mut cells = CellSet::default();
        cells.toggle(danger);
        for line in LINES.filter(|&line| makes_four(danger, line)) {
            for cell in danger.neighbours(line).filter(|&cell| makes_four(cell, line)) {
                cells.toggle(cell);
            }
        }
        cells
    }

    /// Ranks the legal moves among `cells` by what they make and by what they deny the other side.
    pub fn ranked(&self, cells: CellSet) -> Moves {
        let (me, you) = (self.turn(), !self.turn());
        Moves::new(cells.iter().filter(|&cell| self.allows(cell)), |cell| {
            i32::from(self.worth(cell, me).attack) + i32::from(self.worth(cell, you).defence)
        })
    }
}
