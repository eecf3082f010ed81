//! What a stone would make: a shape on each of its four lines, and a threat from all four.
//!
//! In the examples, `x` is an own stone, `o` is the other side's or the edge, and `.` is empty.

use super::cell::LINES;

/// What a stone makes on one line. Each shape is defined by what one more stone can make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineShape {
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

impl LineShape {
    /// All but [`LineShape::Foul`], which is never played.
    pub const ALL: [LineShape; 12] = {
        use LineShape::*;
        [
            Dead, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four, OpenFour,
            Five,
        ]
    };

    /// The shape of a line in which one more stone makes `best` and nothing better, on this many
    /// cells (`ways`). For example, a line where two cells make five is an open four.
    pub fn before(best: LineShape, ways: usize) -> LineShape {
        match best {
            LineShape::Five if ways > 1 => LineShape::OpenFour,
            LineShape::Five => LineShape::Four,
            LineShape::OpenFour if ways > 1 => LineShape::WideThree,
            LineShape::OpenFour => LineShape::OpenThree,
            LineShape::Four => LineShape::Three,
            LineShape::WideThree => LineShape::WideTwo,
            LineShape::OpenThree => LineShape::OpenTwo,
            LineShape::Three => LineShape::Two,
            LineShape::WideTwo => LineShape::OpenOne,
            LineShape::OpenTwo | LineShape::Two => LineShape::One,
            LineShape::OpenOne | LineShape::One | LineShape::Dead | LineShape::Foul => {
                LineShape::Dead
            }
        }
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, LineShape::OpenThree | LineShape::WideThree)
    }
}

/// A *cross*: the shapes that a stone makes on its four lines, in four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cross(u16);

impl Cross {
    /// Every cross's [`number`](Cross::number) is below this.
    pub const LIMIT: usize = 1 << 16;

    /// Every cross that there is.
    pub fn all() -> Vec<Cross> {
        let mut crosses = vec![Cross::default()];
        for line in 0..LINES {
            let mut longer = Vec::new();
            for cross in crosses {
                for shape in LineShape::ALL {
                    longer.push(cross.with(line, shape));
                }
                longer.push(cross.with(line, LineShape::Foul));
            }
            crosses = longer;
        }
        crosses
    }

    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.0)
    }

    /// The shape on one line.
    #[inline]
    pub fn on(self, line: usize) -> LineShape {
        let number = (self.number() >> (4 * line)) & 0xF;
        if number < LineShape::ALL.len() { LineShape::ALL[number] } else { LineShape::Foul }
    }

    /// This cross with another shape on one line.
    #[inline]
    pub fn with(self, line: usize, shape: LineShape) -> Cross {
        let other_lines = self.0 & !(0xF << (4 * line));
        Cross(other_lines | ((shape as u16) << (4 * line)))
    }

    /// The four shapes, strongest first.
    pub fn strongest_first(self) -> [LineShape; 4] {
        let mut shapes = [self.on(0), self.on(1), self.on(2), self.on(3)];
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        shapes
    }

    pub fn makes_five(self) -> bool {
        (0..LINES).any(|line| self.on(line) == LineShape::Five)
    }

    /// The two strongest shapes decide what a stone threatens.
    pub fn threat(self) -> Threat {
        use LineShape::*;
        match self.strongest_first() {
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
pub const THREAT_KINDS: usize = Threat::Five as usize + 1;

/// A set of threats, with one bit for each but [`Threat::None`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreatSet(pub u8);

impl ThreatSet {
    /// The set of just this threat. Threat number `n` is bit `n - 1`.
    #[inline(always)]
    pub fn only(threat: Threat) -> ThreatSet {
        ThreatSet(((1_u16 << threat as u8) >> 1) as u8)
    }

    /// This threat and all that are stronger. Negating a single bit sets all the bits above it.
    #[inline(always)]
    pub fn at_least(weakest: Threat) -> ThreatSet {
        ThreatSet(ThreatSet::only(weakest).0.wrapping_neg())
    }

    /// Whether the two sets have a threat in common.
    #[inline(always)]
    pub fn intersects(self, other: ThreatSet) -> bool {
        self.0 & other.0 != 0
    }

    /// The number of each threat in the set, and first that of [`Threat::None`].
    pub fn numbers(self) -> Vec<usize> {
        let mut numbers = vec![0];
        for number in 1..THREAT_KINDS {
            if (self.0 >> (number - 1)) & 1 == 1 {
                numbers.push(number);
            }
        }
        numbers
    }

    /// The number of the strongest threat in the set.
    #[inline(always)]
    pub fn strongest(self) -> usize {
        (u8::BITS - self.0.leading_zeros()) as usize
    }
}
