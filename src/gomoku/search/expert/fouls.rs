//! Renju's forbidden moves, from the shapes that a position already knows.
//!
//! `gomoku/renju.rs` has the plain definition, and a property test holds the two together. The
//! definition is recursive: a three counts only if the move that extends it is not forbidden. So
//! these functions take a list of `imagined` stones, which are not on the board.

use super::cell::{CellIndex, LINES, neighbour_steps};
use super::line_code::LineCode;
use super::position::SearchPosition;
use super::rule_tables::Ban;
use super::shape::{Cross, LineShape};

impl SearchPosition<'_> {
    /// Whether the side to move may play on an empty cell.
    #[inline(always)]
    pub fn allows(&self, cell: CellIndex) -> bool {
        let side = self.turn();
        !self.tables.restricts(side) || !self.is_foul(cell, self.cross(cell, side), &[])
    }

    /// Whether a stone on `cell`, which makes `cross`, is forbidden.
    fn is_foul(&self, cell: CellIndex, cross: Cross, imagined: &[CellIndex]) -> bool {
        match self.tables.ban(cross) {
            Ban::No => false,
            Ban::Yes => true,
            Ban::IfThreesAreReal => self.makes_two_real_threes(cell, imagined),
        }
    }

    fn makes_two_real_threes(&self, cell: CellIndex, imagined: &[CellIndex]) -> bool {
        let mut imagined = imagined.to_vec();
        imagined.push(cell);
        let mut real_threes = 0;
        for line in 0..LINES {
            if self.is_real_three(cell, line, &imagined) {
                real_threes += 1;
                if real_threes == 2 {
                    return true;
                }
            }
        }
        false
    }

    /// Whether one more stone can make a straight four, without a five and without a foul.
    fn is_real_three(&self, cell: CellIndex, line: usize, imagined: &[CellIndex]) -> bool {
        let code = self.imagined_line(cell, line, imagined);
        if !self.own_shape(code).is_open_three() {
            return false;
        }
        for &steps in neighbour_steps(false) {
            let next = cell.along(line, steps);
            if !self.state(next).is_empty || imagined.contains(&next) {
                continue;
            }
            if self.own_shape(code.with_stone(steps, self.turn())) != LineShape::OpenFour {
                continue;
            }
            let cross = self.imagined_cross(next, imagined);
            if !cross.makes_five() && !self.is_foul(next, cross, imagined) {
                return true;
            }
        }
        false
    }

    /// What a stone on `cell` would make, together with the `imagined` stones.
    fn imagined_cross(&self, cell: CellIndex, imagined: &[CellIndex]) -> Cross {
        let mut cross = Cross::default();
        for line in 0..LINES {
            let code = self.imagined_line(cell, line, imagined);
            cross = cross.with(line, self.own_shape(code));
        }
        cross
    }

    /// The code of one line through `cell`, with the `imagined` stones on it.
    fn imagined_line(&self, cell: CellIndex, line: usize, imagined: &[CellIndex]) -> LineCode {
        let mut code = self.state(cell).lines[line];
        for &steps in neighbour_steps(true) {
            if imagined.contains(&cell.along(line, steps)) {
                code = code.with_stone(steps, self.turn());
            }
        }
        code
    }

    fn own_shape(&self, code: LineCode) -> LineShape {
        self.tables.shapes(code)[self.turn()]
    }
}
