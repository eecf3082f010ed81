//! Fours, open threes and double threats, worked out from the plain rules.
//!
//! Each shape is defined by the next: a four is one stone short of five, an open three is one
//! short of an open four, and so on. So the definitions hold under every rule and at the edge.

use super::renju;
use super::rules::{Gomoku, Rule};
use crate::basics::{Board, Direction, Side, Square, words};

/// Two stones of one five are at most this far apart.
pub(super) const REACH: usize = 4;

/// What a side's stones form on one line, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// One more stone makes an open three.
    OpenTwo,
    /// One more stone makes a four, but no open four.
    ClosedThree,
    /// One more stone makes an open four.
    OpenThree,
    /// One more stone makes five.
    Four,
    /// Four unbroken stones that make five at either end.
    OpenFour,
    Five,
}

impl Shape {
    const STRONGEST_FIRST: [Shape; 6] = [
        Shape::Five,
        Shape::OpenFour,
        Shape::Four,
        Shape::OpenThree,
        Shape::ClosedThree,
        Shape::OpenTwo,
    ];

    fn stone_count(self) -> usize {
        match self {
            Shape::OpenTwo => 2,
            Shape::ClosedThree | Shape::OpenThree => 3,
            Shape::Four | Shape::OpenFour => 4,
            Shape::Five => 5,
        }
    }

    /// What one more stone turns this shape into.
    fn grown(self) -> Shape {
        match self {
            Shape::OpenTwo => Shape::OpenThree,
            Shape::ClosedThree => Shape::Four,
            Shape::OpenThree => Shape::OpenFour,
            Shape::Four | Shape::OpenFour | Shape::Five => Shape::Five,
        }
    }
}

/// What one stone threatens on its four lines together, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attack {
    OpenThree,
    Four,
    DoubleThree,
    FourThree,
    /// A four of white's that black may not block, since the point is forbidden.
    UnblockableFour,
    DoubleFour,
    OpenFour,
    Five,
}

impl Attack {
    /// Whether the other side must stop a five with its next move, or has already lost.
    pub fn has_four(self) -> bool {
        self == Attack::Four || self >= Attack::FourThree
    }

    /// Whether this is more than one threat, or one that cannot be blocked.
    pub fn is_decisive(self) -> bool {
        self >= Attack::DoubleThree
    }
}

/// The stones of a position and its rule. Unlike a game, it lets either side try a stone.
#[derive(Clone)]
pub(crate) struct Stones {
    board: Board,
    rule: Rule,
}

impl Stones {
    pub fn of(game: &Gomoku) -> Stones {
        Stones { board: game.board().clone(), rule: game.rule() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// These stones and one more.
    pub fn with(&self, point: Square, side: Side) -> Stones {
        let mut after = self.clone();
        after.board.put(point, side);
        after
    }

    /// Whether `point` is empty, and not forbidden to `side`.
    pub fn may_play(&self, point: Square, side: Side) -> bool {
        if !self.board.contains(point) || self.board.at(point).is_some() {
            return false;
        }
        !self.rule.restricts(side) || renju::forbidden(&self.board, point).is_none()
    }

    /// The strongest shape that a stone on the empty `point` would make along one line.
    fn shape(&self, point: Square, side: Side, line: Direction) -> Option<Shape> {
        Shape::STRONGEST_FIRST.into_iter().find(|&shape| self.makes(shape, point, side, line))
    }

    /// Each shape that a stone on `point` would make, with its line, the strongest first.
    /// There is none if `side` may not play there.
    pub fn shapes(&self, point: Square, side: Side) -> Vec<(Shape, Direction)> {
        let mut shapes = Vec::new();
        if self.may_play(point, side) {
            for line in Direction::LINES {
                if let Some(shape) = self.shape(point, side, line) {
                    shapes.push((shape, line));
                }
            }
        }
        shapes.sort_by_key(|&(shape, _)| std::cmp::Reverse(shape));
        shapes
    }

    /// What a stone on `point` would threaten. Nothing, if `side` may not play there.
    pub fn attack(&self, point: Square, side: Side) -> Option<Attack> {
        let mut blocks = Vec::new();
        let mut open_threes = 0;
        let mut has_open_four = false;
        for line in Direction::LINES {
            if self.makes(Shape::Five, point, side, line) {
                return if self.may_play(point, side) { Some(Attack::Five) } else { None };
            } else if self.makes(Shape::Four, point, side, line) {
                blocks.extend(self.growing_points(Shape::Four, point, side, line));
                has_open_four |= self.makes(Shape::OpenFour, point, side, line);
            } else if self.makes(Shape::OpenThree, point, side, line) {
                open_threes += 1;
            }
        }
        let attack = match (blocks.len(), open_threes) {
            (0, 0) => return None,
            (0, 1) => Attack::OpenThree,
            (0, _) => Attack::DoubleThree,
            (1, _) if !self.with(point, side).may_play(blocks[0], !side) => Attack::UnblockableFour,
            (1, 0) => Attack::Four,
            (1, _) => Attack::FourThree,
            _ if has_open_four => Attack::OpenFour,
            _ => Attack::DoubleFour,
        };
        if self.may_play(point, side) { Some(attack) } else { None }
    }

    /// Every threat that `side` could make with one stone, the strongest first.
    pub fn attacks(&self, side: Side) -> Vec<(Attack, Square)> {
        let mut attacks = Vec::new();
        for point in self.board.empty_squares() {
            if let Some(attack) = self.attack(point, side) {
                attacks.push((attack, point));
            }
        }
        attacks.sort_by_key(|&(attack, _)| std::cmp::Reverse(attack));
        attacks
    }

    /// The points where `side` would make five.
    pub fn five_points(&self, side: Side) -> Vec<Square> {
        let mut points = Vec::new();
        for point in self.board.empty_squares() {
            if Direction::LINES.iter().any(|&line| self.makes(Shape::Five, point, side, line)) {
                points.push(point);
            }
        }
        points
    }

    /// The stones on the board with which a stone on `point` makes `shape` along `line`.
    pub fn partners(
        &self,
        shape: Shape,
        point: Square,
        side: Side,
        line: Direction,
    ) -> Vec<Square> {
        let mut partners = Vec::new();
        if shape == Shape::Five {
            for direction in [line, -line] {
                let (length, _) = self.board.run(point, direction, side);
                partners.extend(self.board.ray(point, direction).take(length));
            }
        } else if let Some(&next) = self.growing_points(shape, point, side, line).first() {
            // The shape is grown into a five, whose stones are easy to find.
            partners = self.with(point, side).partners(shape.grown(), next, side, line);
            partners.retain(|&stone| stone != point);
        }
        partners.sort();
        partners
    }

    /// Whether a stone on the empty `point` would make `shape` along `line`.
    fn makes(&self, shape: Shape, point: Square, side: Side, line: Direction) -> bool {
        if shape == Shape::Five {
            return self.rule.wins(side, self.run_length(point, side, line));
        }
        // Most lines hold too few stones, and need no closer look.
        if 1 + self.points_near(point, line, Some(side)).len() < shape.stone_count() {
            return false;
        }
        let ways_to_grow = self.growing_points(shape, point, side, line).len();
        if shape == Shape::OpenFour {
            ways_to_grow == 2 && self.run_length(point, side, line) == 4
        } else {
            ways_to_grow > 0
        }
    }

    /// The points where a second stone would grow `shape`, but only with a first on `point`.
    fn growing_points(
        &self,
        shape: Shape,
        point: Square,
        side: Side,
        line: Direction,
    ) -> Vec<Square> {
        let after = self.with(point, side);
        let grown = shape.grown();
        let mut points = Vec::new();
        for next in self.points_near(point, line, None) {
            if after.makes(grown, next, side, line)
                && !self.makes(grown, next, side, line)
                && after.may_play(next, side)
            {
                points.push(next);
            }
        }
        points
    }

    /// The length of the unbroken run that a stone on `point` would be part of.
    fn run_length(&self, point: Square, side: Side, line: Direction) -> usize {
        let (ahead, _) = self.board.run(point, line, side);
        let (behind, _) = self.board.run(point, -line, side);
        behind + 1 + ahead
    }

    /// The points of a line that could share a five with `point`, and that hold this `content`.
    fn points_near(&self, point: Square, line: Direction, content: Option<Side>) -> Vec<Square> {
        let mut points = Vec::new();
        for direction in [-line, line] {
            for near in self.board.ray(point, direction).take(REACH) {
                if self.board.at(near) == content {
                    points.push(near);
                }
            }
        }
        points
    }
}

words! { Shape, locale,
    Shape::OpenTwo => ("open two", "活二"),
    Shape::ClosedThree => ("closed three", "眠三"),
    Shape::OpenThree => ("open three", "活三"),
    Shape::Four => ("four", "冲四"),
    Shape::OpenFour => ("open four", "活四"),
    Shape::Five => ("five", "五连"),
}

words! { Attack, locale,
    Attack::OpenThree => ("an open three", "活三"),
    Attack::Four => ("a four", "冲四"),
    Attack::DoubleThree => ("two open threes", "双活三"),
    Attack::FourThree => ("a four-three", "四三"),
    Attack::UnblockableFour => ("a four whose block is forbidden", "冲四抓禁手"),
    Attack::DoubleFour => ("two fours", "双四"),
    Attack::OpenFour => ("an open four", "活四"),
    Attack::Five => ("five in a row", "五连"),
}
