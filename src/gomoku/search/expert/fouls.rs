//! Renju's forbidden moves, from the shapes that a position already knows.
//!
//! `gomoku/renju.rs` has the plain definition, and a property test holds the two together.

use super::cell::{Cell, LINES};
use super::knowledge::{Ban, Worth};
use super::position::Position;
use super::shape::{Cross, Shape, Threat};
use super::shape_table::{Around, Need};
use crate::basics::Side;

impl Position<'_> {
    /// Whether `side` has forbidden moves at all.
    pub fn restricts(&self, side: Side) -> bool {
        self.knowledge.needs[side] == Need::CleanFive
    }

    /// Whether the side to move may play on an empty cell.
    pub fn allows(&self, cell: Cell) -> bool {
        let side = self.turn();
        !self.restricts(side) || !self.is_foul(cell, self.worth(cell, side).ban, &[])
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
        let around = self.around(cell, line, added);
        self.shape(around).is_open_three()
            && around.each_with_one_more().any(|(nth, four)| {
                self.shape(four) == Shape::OpenFour && {
                    let next = cell.neighbour(line, nth);
                    let worth = self.worth_with(next, added);
                    worth.threat != Threat::Five && !self.is_foul(next, worth.ban, added)
                }
            })
    }

    fn worth_with(&self, cell: Cell, added: &[Cell]) -> &Worth {
        let with =
            |cross: Cross, line| cross.with(line, self.shape(self.around(cell, line, added)));
        self.knowledge.worth(self.turn(), LINES.fold(Cross::default(), with))
    }

    fn around(&self, cell: Cell, line: usize, added: &[Cell]) -> Around {
        let (stones, along) = self.lines.through_with(cell, line, self.turn(), added);
        stones.around(along, self.turn(), true)
    }

    fn shape(&self, around: Around) -> Shape {
        self.knowledge.shape(self.turn(), around)
    }
}
