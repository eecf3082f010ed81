//! Renju's forbidden moves, from the shapes that a position already knows.
//!
//! `gomoku/renju.rs` has the plain definition, and a property test holds the two together.

use super::cell::{Cell, LINES, steps_seen};
use super::knowledge::Ban;
use super::position::Position;
use super::shape::{Cross, Shape};
use super::sight::Sight;

impl Position<'_> {
    /// Whether the side to move may play on an empty cell.
    #[inline(always)]
    pub fn allows(&self, cell: Cell) -> bool {
        let side = self.turn();
        !self.knowledge.restricts(side)
            || !self.is_foul(cell, self.knowledge.ban(self.cross(cell, side)), &[])
    }

    /// Whether a stone on `cell` is forbidden, once stones have been `added` on other cells.
    fn is_foul(&self, cell: Cell, ban: Ban, added: &[Cell]) -> bool {
        match ban {
            Ban::No => false,
            Ban::Yes => true,
            Ban::IfThreesAreReal => {
                let added = [added, &[cell]].concat();
                LINES.filter(|&line| self.is_real_three(cell, line, &added)).nth(1).is_some()
            }
        }
    }

    /// Whether one more stone can make a straight four, without a five and without a foul.
    fn is_real_three(&self, cell: Cell, line: usize, added: &[Cell]) -> bool {
        let sight = self.sight(cell, line, added);
        self.shape(sight).is_open_three()
            && steps_seen(false).iter().any(|&steps| {
                let next = cell.along(line, steps);
                let is_free = self.spot(next).is_empty && !added.contains(&next);
                is_free && self.shape(sight.with(steps, self.turn())) == Shape::OpenFour && {
                    let cross = self.cross_with(next, added);
                    !cross.makes_five() && !self.is_foul(next, self.knowledge.ban(cross), added)
                }
            })
    }

    fn cross_with(&self, cell: Cell, added: &[Cell]) -> Cross {
        let with = |cross: Cross, line| cross.with(line, self.shape(self.sight(cell, line, added)));
        LINES.fold(Cross::default(), with)
    }

    /// What `cell` sees along `line`, once stones have been `added`.
    fn sight(&self, cell: Cell, line: usize, added: &[Cell]) -> Sight {
        let seen =
            steps_seen(true).iter().filter(|&&steps| added.contains(&cell.along(line, steps)));
        seen.fold(self.spot(cell).sights[line], |sight, &steps| sight.with(steps, self.turn()))
    }

    fn shape(&self, sight: Sight) -> Shape {
        self.knowledge.shapes(sight)[self.turn()]
    }
}
