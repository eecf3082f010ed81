//! What is known about one cell: from its sights follow its shapes, and from those its threats.

use super::knowledge::Knowledge;
use super::shape::{Cross, Threats};
use super::sight::Sight;
use crate::basics::{BySide, Side, Square};

/// One cell. Its size lets the processor copy it in one step.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Spot {
    pub sights: [Sight; 4],
    /// What each side's stone would make here, if the cell were empty.
    pub crosses: BySide<Cross>,
    /// What it would threaten. A cell that is not empty has no threats.
    pub threats: BySide<Threats>,
    /// False in the margin too.
    pub is_empty: bool,
}

impl Spot {
    /// A square of an empty board with `size` rows.
    pub fn clear(square: Square, size: u8, knowledge: &Knowledge) -> Spot {
        let (up, left) = (square.row, square.column);
        let (down, right) = (size - 1 - up, size - 1 - left);
        let mut spot = Spot { is_empty: true, ..Spot::default() };
        spot.see(0, Sight::clear(left, right), knowledge);
        spot.see(1, Sight::clear(up, down), knowledge);
        spot.see(2, Sight::clear(up.min(left), down.min(right)), knowledge);
        spot.see(3, Sight::clear(up.min(right), down.min(left)), knowledge);
        spot
    }

    /// Takes a new sight on one line.
    #[inline(always)]
    pub fn see(&mut self, line: usize, sight: Sight, knowledge: &Knowledge) {
        let shapes = knowledge.shapes(sight);
        self.sights[line] = sight;
        for side in [Side::Black, Side::White] {
            self.crosses[side] = self.crosses[side].with(line, shapes[side]);
            let threat = knowledge.threat(side, self.crosses[side]);
            self.threats[side] = Threats(threat.0 * u8::from(self.is_empty));
        }
    }
}
