//! The lookup tables of one rule: from a line's code to its shape, and from a cell's four shapes
//! to its threat and to whether Renju forbids it. They are built once, before the first search.

use super::cell::{LINES, REACH};
use super::line_code::{LineBits, LineCode};
use super::network::LineNetwork;
use super::shape::{Cross, LineShape, Threat, ThreatSet};
use crate::basics::{BySide, Side};

/// What a side needs to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinCondition {
    FiveOrMore,
    ExactlyFive,
    /// Exactly five, with no forbidden move on the way. This is black's in Renju.
    FiveWithoutFouls,
}

/// Whether Renju forbids a cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ban {
    No,
    /// The cross holds two open threes, but a three that cannot be extended does not count.
    IfThreesAreReal,
    Yes,
}

/// All that the search knows before it starts.
pub struct RuleTables<'a> {
    conditions: BySide<WinCondition>,
    pub network: LineNetwork<'a>,
    /// By the number of a [`LineCode`].
    shapes: Vec<BySide<LineShape>>,
    /// By the number of a [`Cross`].
    threats: Box<BySide<[ThreatSet; Cross::LIMIT]>>,
    /// By the number of a [`Cross`], for a side that has forbidden moves.
    bans: Box<[Ban; Cross::LIMIT]>,
}

impl<'a> RuleTables<'a> {
    pub fn new(conditions: BySide<WinCondition>, network: LineNetwork<'a>) -> RuleTables<'a> {
        let mut tables = RuleTables {
            conditions,
            network,
            shapes: Vec::new(),
            threats: Box::new(BySide([[ThreatSet::default(); Cross::LIMIT]; 2])),
            bans: Box::new([Ban::No; Cross::LIMIT]),
        };
        let exact = tables.needs_exact_five();
        let code_limit = if exact { LineCode::LIMIT } else { LineCode::NEAR_LIMIT };
        tables.shapes.resize(code_limit, BySide([LineShape::Dead; 2]));

        let codes = LineCode::all(exact);
        let crosses = Cross::all();
        for side in [Side::Black, Side::White] {
            let condition = conditions[side];
            let shapes = all_shapes(condition);
            for &code in &codes {
                tables.shapes[code.number()][side] = shapes[shape_index(code.bits_for(side))];
            }
            for &cross in &crosses {
                tables.threats[side][cross.number()] = ThreatSet::only(threat_of(cross, condition));
                if condition == WinCondition::FiveWithoutFouls {
                    tables.bans[cross.number()] = ban_of(cross);
                }
            }
        }
        tables
    }

    /// Whether a five must be exact for either side, so that stones five steps away matter.
    #[inline(always)]
    pub fn needs_exact_five(&self) -> bool {
        self.conditions.0 != [WinCondition::FiveOrMore; 2]
    }

    /// Whether `side` has forbidden moves at all.
    #[inline(always)]
    pub fn restricts(&self, side: Side) -> bool {
        self.conditions[side] == WinCondition::FiveWithoutFouls
    }

    /// The shape that each side's stone would make on a line.
    #[inline(always)]
    pub fn shapes(&self, code: LineCode) -> BySide<LineShape> {
        self.shapes[code.number()]
    }

    #[inline(always)]
    pub fn threat(&self, side: Side, cross: Cross) -> ThreatSet {
        self.threats[side][cross.number()]
    }

    #[inline(always)]
    pub fn ban(&self, cross: Cross) -> Ban {
        self.bans[cross.number()]
    }
}

/// Where a line's shape is in the list that [`all_shapes`] makes.
fn shape_index(line: LineBits) -> usize {
    (usize::from(line.own_beyond) << 16) | (usize::from(line.own) << 8) | usize::from(line.blocked)
}

/// The shape of every line, by dynamic programming. A shape is defined by the shapes that one more
/// stone makes. One more stone makes `own` a larger number, so counting down finds those done.
fn all_shapes(condition: WinCondition) -> Vec<LineShape> {
    let mut shapes = vec![LineShape::Dead; 4 << 16];
    for own_beyond in 0..4 {
        for own in (0..=u8::MAX).rev() {
            for blocked in 0..=u8::MAX {
                if own & blocked == 0 {
                    let line = LineBits { own, blocked, own_beyond };
                    shapes[shape_index(line)] = shape_of(line, condition, &shapes);
                }
            }
        }
    }
    shapes
}

/// The shape that a new stone makes on `line`. The `shapes` of all fuller lines are known.
fn shape_of(line: LineBits, condition: WinCondition, shapes: &[LineShape]) -> LineShape {
    let row_length = line.row_length();
    if row_length == 5 {
        return LineShape::Five;
    }
    if row_length > 5 {
        return match condition {
            WinCondition::FiveOrMore => LineShape::Five,
            WinCondition::ExactlyFive => LineShape::Dead,
            WinCondition::FiveWithoutFouls => LineShape::Foul,
        };
    }

    // The best shape that one more stone can make, and on how many cells.
    let mut best = LineShape::Dead;
    let mut ways = 0;
    for place in 0..2 * REACH {
        let stone = 1 << place;
        if (line.own | line.blocked) & stone != 0 {
            continue;
        }
        let next = shapes[shape_index(LineBits { own: line.own | stone, ..line })];
        if next == best {
            ways += 1;
        } else if next > best && next != LineShape::Foul {
            best = next;
            ways = 1;
        }
    }
    let shape = LineShape::before(best, ways);
    // Two ways to five are one four only if its stones are unbroken. `x.xxx.x` is two fours.
    let is_double_four = shape == LineShape::OpenFour && row_length != 4;
    if is_double_four && condition == WinCondition::FiveWithoutFouls {
        return LineShape::Foul;
    }
    shape
}

/// Renju forbids an overline, two fours and two open threes, unless the move makes five.
fn ban_of(cross: Cross) -> Ban {
    if cross.makes_five() {
        return Ban::No;
    }
    let [first, second, ..] = cross.strongest_first();
    if first == LineShape::Foul || matches!(second, LineShape::Four | LineShape::OpenFour) {
        return Ban::Yes;
    }
    let open_threes = (0..LINES).filter(|&line| cross.on(line).is_open_three()).count();
    if open_threes > 1 { Ban::IfThreesAreReal } else { Ban::No }
}

/// What a cross threatens for a side with this `condition`.
fn threat_of(cross: Cross, condition: WinCondition) -> Threat {
    if cross.makes_five() {
        return Threat::Five;
    }
    let threat = cross.threat();
    if condition != WinCondition::FiveWithoutFouls {
        return threat;
    }
    match ban_of(cross) {
        Ban::No => threat,
        Ban::Yes => Threat::None,
        // The move is most likely forbidden, so it is tried as a threat but never counted on.
        Ban::IfThreesAreReal if threat >= Threat::Four => Threat::Four,
        Ban::IfThreesAreReal => Threat::Three,
    }
}
