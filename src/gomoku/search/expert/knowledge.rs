//! All that the search knows before it starts: shapes, and what they are worth.

use std::sync::Arc;

use super::shape::{Cross, SHAPES, Shape, THREATS, Threat};
use super::shape_table::{Around, Need, ShapeTable};
use crate::basics::{BySide, Side};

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
    pub ban: Ban,
}

/// Whether Renju forbids a cross.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ban {
    #[default]
    No,
    /// It holds two open threes, but a three that cannot be extended does not count.
    IfThreesAreReal,
    Yes,
}

impl Ban {
    fn of(cross: Cross) -> Ban {
        let shapes = cross.ranked();
        match shapes {
            _ if shapes.contains(&Shape::Five) => Ban::No,
            [Shape::Foul, ..] | [_, Shape::Four | Shape::OpenFour, ..] => Ban::Yes,
            _ if shapes.iter().filter(|shape| shape.is_open_three()).count() > 1 => {
                Ban::IfThreesAreReal
            }
            _ => Ban::No,
        }
    }
}

/// Tables that turn a line into a shape, and a cross into its worth, in one step each.
pub struct Knowledge {
    pub needs: BySide<Need>,
    pub has: [[i16; THREATS]; 2],
    pub tempo: i32,
    /// Two sides with the same need share their tables.
    tables: BySide<Tables>,
}

#[derive(Clone)]
struct Tables {
    shapes: Arc<ShapeTable>,
    worths: Arc<[Worth]>,
}

impl Knowledge {
    /// For the coursework's rule, under which five or more win.
    pub fn new(weights: &Weights) -> Knowledge {
        Knowledge::under(BySide([Need::FiveOrMore; 2]), weights)
    }

    pub fn under(needs: BySide<Need>, weights: &Weights) -> Knowledge {
        let tables = |need| {
            let mut worths = vec![Worth::default(); Cross::LIMIT];
            for cross in Cross::all() {
                worths[cross.number()] = Worth::under(need, cross, weights);
            }
            Tables { shapes: ShapeTable::new(need).into(), worths: worths.into() }
        };
        let BySide([black, white]) = needs;
        let blacks = tables(black);
        let whites = if white == black { blacks.clone() } else { tables(white) };
        let (has, tempo) = (weights.has, weights.tempo.into());
        Knowledge { needs, has, tempo, tables: BySide([blacks, whites]) }
    }

    pub fn shape(&self, side: Side, around: Around) -> Shape {
        self.tables[side].shapes.get(around)
    }

    pub fn worth(&self, side: Side, cross: Cross) -> &Worth {
        &self.tables[side].worths[cross.number()]
    }
}

impl Worth {
    fn under(need: Need, cross: Cross, weights: &Weights) -> Worth {
        let shapes = cross.ranked();
        let nothing = || Worth::of(Cross::default(), weights);
        match Ban::of(cross) {
            _ if shapes[0] == Shape::Foul && shapes.contains(&Shape::Five) => {
                Worth::of(Cross::default().with(0, Shape::Five), weights)
            }
            _ if need != Need::CleanFive && shapes[0] != Shape::Foul => Worth::of(cross, weights),
            Ban::No => Worth::of(cross, weights),
            Ban::Yes => Worth { ban: Ban::Yes, ..nothing() },
            // It is most likely forbidden, so it is tried as a threat but never counted on.
            ban => {
                let threat = if shapes[0] >= Shape::Four { Threat::Four } else { Threat::Three };
                Worth { ban, threat, ..nothing() }
            }
        }
    }

    fn of(cross: Cross, weights: &Weights) -> Worth {
        let pairs = cross.pairs();
        let sum = |table: &Pairs| pairs.iter().map(|&(a, b)| table[a as usize][b as usize]).sum();
        Worth {
            mover: sum(&weights.mover),
            waiter: sum(&weights.waiter),
            attack: sum(&weights.attack),
            defence: sum(&weights.defence),
            threat: cross.threat(),
            ban: Ban::No,
        }
    }
}
