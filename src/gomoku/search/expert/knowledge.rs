//! All that the search knows before it starts: the shapes, threats and bans of one rule.

use super::network::Network;
use super::shape::{Cross, Shape, Threat, Threats};
use super::shape_table::{Need, ShapeTable};
use super::sight::Sight;
use crate::basics::{BySide, Side};

/// Whether Renju forbids a cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ban {
    No,
    /// It holds two open threes, but a three that cannot be extended does not count.
    IfThreesAreReal,
    Yes,
}

impl Ban {
    fn of(cross: Cross) -> Ban {
        let shapes = cross.ranked();
        match shapes {
            _ if cross.makes_five() => Ban::No,
            [Shape::Foul, ..] | [_, Shape::Four | Shape::OpenFour, ..] => Ban::Yes,
            _ if shapes.iter().filter(|shape| shape.is_open_three()).count() > 1 => {
                Ban::IfThreesAreReal
            }
            _ => Ban::No,
        }
    }
}

/// Tables that turn a sight into a shape, and a cross into a threat, in one step each.
pub struct Knowledge<'a> {
    needs: BySide<Need>,
    pub network: Network<'a>,
    shapes: Vec<BySide<Shape>>,
    threats: Box<BySide<[Threats; Cross::LIMIT]>>,
    /// The ban on each cross for a side that needs a clean five.
    bans: Box<[Ban; Cross::LIMIT]>,
}

impl<'a> Knowledge<'a> {
    pub fn new(needs: BySide<Need>, network: Network<'a>) -> Knowledge<'a> {
        let mut knowledge = Knowledge {
            needs,
            network,
            shapes: Vec::new(),
            threats: Box::new(BySide([[Threats::default(); Cross::LIMIT]; 2])),
            bans: Box::new([Ban::No; Cross::LIMIT]),
        };
        let count = if knowledge.is_exact() { Sight::LIMIT } else { Sight::NEAR_LIMIT };
        knowledge.shapes.resize(count, BySide([Shape::Dead; 2]));
        let crosses = Cross::all();
        for side in [Side::Black, Side::White] {
            let shapes = ShapeTable::new(needs[side]);
            for sight in Sight::all(knowledge.is_exact()) {
                knowledge.shapes[sight.number()][side] = shapes.get(sight.around(side));
            }
            for &cross in &crosses {
                knowledge.threats[side][cross.number()] = threat(needs[side], cross).into();
                if needs[side] == Need::CleanFive {
                    knowledge.bans[cross.number()] = Ban::of(cross);
                }
            }
        }
        knowledge
    }

    /// Whether a five must be exact for either side, so that stones five steps away matter.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        self.needs.0 != [Need::FiveOrMore; 2]
    }

    /// Whether `side` has forbidden moves at all.
    #[inline(always)]
    pub fn restricts(&self, side: Side) -> bool {
        self.needs[side] == Need::CleanFive
    }

    #[inline(always)]
    pub fn shapes(&self, sight: Sight) -> BySide<Shape> {
        self.shapes[sight.number()]
    }

    #[inline(always)]
    pub fn threat(&self, side: Side, cross: Cross) -> Threats {
        self.threats[side][cross.number()]
    }

    #[inline(always)]
    pub fn ban(&self, cross: Cross) -> Ban {
        self.bans[cross.number()]
    }
}

/// What a cross threatens for a side with this need.
fn threat(need: Need, cross: Cross) -> Threat {
    match cross.threat() {
        _ if cross.makes_five() => Threat::Five,
        threat if need != Need::CleanFive => threat,
        threat => match Ban::of(cross) {
            Ban::No => threat,
            Ban::Yes => Threat::None,
            // It is most likely forbidden, so it is tried as a threat but never counted on.
            Ban::IfThreesAreReal if threat >= Threat::Four => Threat::Four,
            Ban::IfThreesAreReal => Threat::Three,
        },
    }
}
