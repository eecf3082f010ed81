//! What a stone would make: a shape on each of its four lines, and a threat from all four.

use super::cell::LINES;

/// What a stone makes on one line. Each shape is defined by what one more stone can make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// There is no room for five.
    Dead,
    /// `ox....`
    One,
    /// `...x...`
    OpenOne,
    /// `oxx...`
    Two,
    /// `.x..x.`
    OpenTwo,
    /// `..xx...`
    WideTwo,
    /// `oxxx..`
    Three,
    /// `.xx.x.`: one cell makes an open four.
    OpenThree,
    /// `..xxx..`: two cells make an open four.
    WideThree,
    /// `oxxxx.`: one cell makes five.
    Four,
    /// `.xxxx.`: two cells make five.
    OpenFour,
    /// A row that wins.
    Five,
    /// What Renju forbids on a single line: an overline, or two fours as in `x.xxx.x`.
    Foul,
}

impl Shape {
    /// All but [`Shape::Foul`], which is never played.
    pub const ALL: [Shape; 12] = {
        use Shape::*;
        [
            Dead, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four, OpenFour,
            Five,
        ]
    };

    /// The shape that one more stone can turn into `best` at most, in so many `ways`.
    pub fn before(best: Shape, ways: usize) -> Shape {
        match best {
            Shape::Five if ways > 1 => Shape::OpenFour,
            Shape::Five => Shape::Four,
            Shape::OpenFour if ways > 1 => Shape::WideThree,
            Shape::OpenFour => Shape::OpenThree,
            Shape::Four => Shape::Three,
            Shape::WideThree => Shape::WideTwo,
            Shape::OpenThree => Shape::OpenTwo,
            Shape::Three => Shape::Two,
            Shape::WideTwo => Shape::OpenOne,
            Shape::OpenTwo | Shape::Two => Shape::One,
            Shape::OpenOne | Shape::One | Shape::Dead | Shape::Foul => Shape::Dead,
        }
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, Shape::OpenThree | Shape::WideThree)
    }
}

/// The shapes that a stone makes on its four lines, in four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cross(u16);

impl Cross {
    /// Every cross's [`number`](Cross::number) is below this.
    pub const LIMIT: usize = 1 << 16;

    /// Every cross that there is.
    pub fn all() -> Vec<Cross> {
        LINES.fold(vec![Cross::default()], |crosses, line| {
            let shapes = || Shape::ALL.into_iter().chain([Shape::Foul]);
            let grow = |cross: Cross| shapes().map(move |shape| cross.with(line, shape));
            crosses.into_iter().flat_map(grow).collect()
        })
    }

    pub fn number(self) -> usize {
        self.0.into()
    }

    /// The shape on one line.
    pub fn on(self, line: usize) -> Shape {
        Shape::ALL.get(self.number() >> (4 * line) & 0xF).copied().unwrap_or(Shape::Foul)
    }

    /// The same cross with another shape on one line.
    pub fn with(self, line: usize, shape: Shape) -> Cross {
        Cross(self.0 & !(0xF << (4 * line)) | (shape as u16) << (4 * line))
    }

    /// The four shapes, strongest first.
    pub fn ranked(self) -> [Shape; 4] {
        let mut shapes = [0, 1, 2, 3].map(|line| self.on(line));
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        shapes
    }

    pub fn makes_five(self) -> bool {
        LINES.into_iter().any(|line| self.on(line) == Shape::Five)
    }

    /// The two strongest shapes decide what a stone threatens.
    pub fn threat(self) -> Threat {
        use Shape::*;
        match self.ranked() {
            [Five, ..] => Threat::Five,
            [OpenFour, ..] | [Four, Four, ..] => Threat::OpenFour,
            [Four, OpenThree | WideThree, ..] => Threat::FourThree,
            [Four, Three, ..] => Threat::FourAndMore,
            [Four, ..] => Threat::Four,
            [_, OpenThree | WideThree, ..] => Threat::DoubleThree,
            [OpenThree | WideThree, ..] => Threat::Three,
            [Three | WideTwo | OpenTwo, ..] => Threat::Slight,
            _ => Threat::None,
        }
    }
}

/// What a stone threatens on its four lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// An open two or a closed three, which needs no answer yet.
    Slight,
    /// An open three.
    Three,
    /// Two open threes.
    DoubleThree,
    /// A four that leads to nothing more.
    Four,
    /// A four and a closed three, so that another four can follow.
    FourAndMore,
    /// A four and an open three.
    FourThree,
    /// An open four or two fours: one stone cannot stop the five.
    OpenFour,
    Five,
}

/// How many threats there are.
pub const THREATS: usize = Threat::Five as usize + 1;

/// A set of threats, with one bit for each but [`Threat::None`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats(pub u8);

impl From<Threat> for Threats {
    #[inline(always)]
    fn from(threat: Threat) -> Threats {
        Threats((1_u16 << threat as u8 >> 1) as u8)
    }
}

impl Threats {
    /// This threat and all that are stronger.
    #[inline(always)]
    pub fn from_weakest(weakest: Threat) -> Threats {
        Threats(Threats::from(weakest).0.wrapping_neg())
    }

    /// Whether the two sets have a threat in common.
    #[inline(always)]
    pub fn meets(self, other: Threats) -> bool {
        self.0 & other.0 != 0
    }

    /// The number of each threat in the set, and first that of [`Threat::None`].
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        (0..THREATS).filter(move |&number| number == 0 || self.0 >> (number - 1) & 1 == 1)
    }

    /// The number of the strongest threat in the set.
    #[inline(always)]
    pub fn strongest(self) -> usize {
        (u8::BITS - self.0.leading_zeros()) as usize
    }
}
