//! What a stone would make: a shape on each of its four lines, and a threat from all four.

use super::cell::{LINES, REACH};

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
    /// Five or more.
    Five,
}

/// How many shapes there are.
pub const SHAPES: usize = Shape::ALL.len();

impl Shape {
    pub const ALL: [Shape; 12] = {
        use Shape::*;
        [
            Dead, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four, OpenFour,
            Five,
        ]
    };

    /// The shape that one more stone can turn into `best` at most, in so many `ways`.
    fn before(best: Shape, ways: usize) -> Shape {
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
            Shape::OpenOne | Shape::One | Shape::Dead => Shape::Dead,
        }
    }
}

/// The shape of every line that a stone can be put in.
pub struct ShapeTable(Box<[[Shape; 256]; 256]>);

impl ShapeTable {
    pub fn new() -> ShapeTable {
        let mut table = ShapeTable(Box::new([[Shape::Dead; 256]; 256]));
        // One more stone makes `own` a larger number, so counting down finds it already done.
        for own in (0..=u8::MAX).rev() {
            for blocked in (0..=u8::MAX).filter(|blocked| blocked & own == 0) {
                table.0[usize::from(own)][usize::from(blocked)] = table.work_out(own, blocked);
            }
        }
        table
    }

    /// The shape that a stone makes among eight [neighbours](super::cell::Cell::neighbour), one
    /// bit for each. They are its `own` side's, `blocked` by the other side or the edge, or empty.
    pub fn get(&self, own: u8, blocked: u8) -> Shape {
        self.0[usize::from(own)][usize::from(blocked)]
    }

    fn work_out(&self, own: u8, blocked: u8) -> Shape {
        // Four neighbours in a row lie next to the new stone or round it.
        if (0..=REACH).any(|first| own >> first & 0b1111 == 0b1111) {
            return Shape::Five;
        }
        let empty = (0..2 * REACH).map(|nth| 1 << nth).filter(|bit| (own | blocked) & bit == 0);
        let next = empty.map(|bit| self.get(own | bit, blocked));
        let best = next.clone().max().unwrap_or(Shape::Dead);
        Shape::before(best, next.filter(|&shape| shape == best).count())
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
            let grow = |cross: Cross| Shape::ALL.map(|shape| cross.with(line, shape));
            crosses.into_iter().flat_map(grow).collect()
        })
    }

    pub fn number(self) -> usize {
        self.0.into()
    }

    /// The shape on one line.
    pub fn on(self, line: usize) -> Shape {
        Shape::ALL[self.number() >> (4 * line) & 0xF]
    }

    /// The same cross with another shape on one line.
    pub fn with(self, line: usize, shape: Shape) -> Cross {
        Cross(self.0 & !(0xF << (4 * line)) | (shape as u16) << (4 * line))
    }

    /// The four shapes, strongest first.
    fn ranked(self) -> [Shape; 4] {
        let mut shapes = [0, 1, 2, 3].map(|line| self.on(line));
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        shapes
    }

    /// The six ways to pick two of the four shapes, each with the stronger one first.
    pub fn pairs(self) -> [(Shape, Shape); 6] {
        let [a, b, c, d] = self.ranked();
        [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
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
