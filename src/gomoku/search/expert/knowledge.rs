//! All that the search knows before it starts: shapes, and what they are worth.

use super::shape::{Cross, SHAPES, Shape, ShapeTable, THREATS, Threat};

/// A weight for each two shapes that meet in a cell. The stronger shape picks the row.
pub type Pairs = [[i16; SHAPES]; SHAPES];

/// The numbers that are fitted to the program's own games.
pub struct Weights {
    /// What an empty cell's shapes add to the score, if they belong to the side to move.
    pub mover: Pairs,
    /// What they add if they belong to the side that waits.
    pub waiter: Pairs,
    /// How much making these shapes speaks for a move.
    pub attack: Pairs,
    /// How much denying them to the other side speaks for a move.
    pub defence: Pairs,
    /// What it adds to the score that the side to move has a threat at all, and that the other has.
    pub has: [[i16; THREATS]; 2],
    /// What it adds to the score to have the move.
    pub tempo: i16,
}

/// The [`Weights`] of one cross, summed over its pairs of shapes.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    pub mover: i16,
    pub waiter: i16,
    pub attack: i16,
    pub defence: i16,
    pub threat: Threat,
}

/// Tables that turn a line into a shape, and a cross into its worth, in one step each.
pub struct Knowledge {
    pub shapes: ShapeTable,
    pub has: [[i16; THREATS]; 2],
    pub tempo: i32,
    worths: Vec<Worth>,
}

impl Knowledge {
    pub fn new(weights: &Weights) -> Knowledge {
        let mut worths = vec![Worth::default(); Cross::LIMIT];
        for cross in Cross::all() {
            let pairs = cross.pairs();
            let sum = |table: &Pairs| {
                let weight = |&(a, b): &(Shape, Shape)| table[a as usize][b as usize];
                pairs.iter().map(weight).sum()
            };
            worths[cross.number()] = Worth {
                mover: sum(&weights.mover),
                waiter: sum(&weights.waiter),
                attack: sum(&weights.attack),
                defence: sum(&weights.defence),
                threat: cross.threat(),
            };
        }
        Knowledge {
            shapes: ShapeTable::new(),
            has: weights.has,
            tempo: weights.tempo.into(),
            worths,
        }
    }

    pub fn worth(&self, cross: Cross) -> &Worth {
        &self.worths[cross.number()]
    }
}
