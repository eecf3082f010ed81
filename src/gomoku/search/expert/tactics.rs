//! What the threats on the board settle without a search: who wins, and which moves make sense.

use super::cell::{Cell, CellSet, LINES, steps_seen};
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
        let (threat, moves) = if self.can_make(me, Threat::Five) {
            (Threat::Five, 1)
        } else if self.can_make(you, Threat::Five) {
            return None;
        } else if self.can_make(me, Threat::OpenFour) {
            (Threat::OpenFour, 3)
        } else if self.can_make(you, Threat::Four) || self.knowledge.restricts(me) {
            // In Renju, the move that would follow up black's three may be forbidden.
            return None;
        } else if self.can_make(me, Threat::FourThree) {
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
        } else if self.faces_two_fives() || self.block_is_forbidden() {
            Some(-win_in(2, self.room()))
        } else {
            (self.room() == 0).then_some(0)
        }
    }

    fn faces_two_fives(&self) -> bool {
        let you = !self.turn();
        self.can_make(you, Threat::Five)
            && self.cells_making(you, Threat::Five).iter().nth(1).is_some()
    }

    /// The cell where the other side is about to make five.
    pub fn forced_block(&self) -> Option<Cell> {
        self.find(!self.turn(), Threat::Five)
    }

    /// Whether the side to move must block a five on a cell where it may not play.
    pub fn block_is_forbidden(&self) -> bool {
        self.knowledge.restricts(self.turn())
            && self.forced_block().is_some_and(|block| !self.allows(block))
    }

    /// Whether the side to move may play on any cell, empty or not.
    pub fn is_legal(&self, cell: Cell) -> bool {
        self.empty_cells().contains(cell) && self.allows(cell)
    }

    /// Whether a stone of the side to move on `cell` ends the game.
    pub fn makes_five(&self, cell: Cell) -> bool {
        self.cross(cell, self.turn()).makes_five()
    }

    /// The move that needs no search: one that plainly wins, or else a forced block.
    pub fn obvious_move(&self) -> Option<Cell> {
        self.plain_win().map(|win| win.first).or_else(|| self.forced_block())
    }

    /// Whether the other side is about to make an open four, or two fours at once.
    pub fn faces_three(&self) -> bool {
        self.threats()[!self.turn()].meets(Threat::OpenFour.into())
    }

    /// The cells worth trying. If there is a threat to answer, all others lose at once.
    pub fn sensible_cells(&self) -> CellSet {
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
        cells
    }

    /// Those of the [sensible cells](Position::sensible_cells) that are legal, best first.
    pub fn sensible_moves(&mut self) -> Moves {
        let mut moves = self.ranked(self.sensible_cells());
        // If all that makes sense is forbidden, one legal move is as bad as another.
        if moves.is_empty() {
            if let Some(cell) = self.empty_cells().iter().find(|&cell| self.allows(cell)) {
                moves.add(cell, 0);
            }
        }
        moves
    }

    /// The cells that may stop an open four on `danger`: that cell, and the rest of its fours.
    fn defences(&self, danger: Cell) -> CellSet {
        let makes_four = |cell, line| self.cross(cell, !self.turn()).on(line) >= Shape::Four;
        let mut cells = CellSet::default();
        cells.toggle(danger);
        for line in LINES.filter(|&line| makes_four(danger, line)) {
            let near = steps_seen(false).iter().map(|&steps| danger.along(line, steps));
            near.filter(|&cell| makes_four(cell, line)).for_each(|cell| cells.toggle(cell));
        }
        cells
    }
}
