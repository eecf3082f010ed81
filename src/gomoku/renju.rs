//! Renju's forbidden moves, as the Renju International Federation defines them. They bind only black.

use std::ops::Range;

use crate::basics::{Board, Direction, Locale, Say, Side, Square, list_of, tr, words};

/// Why black may not play a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forbidden {
    pub(crate) kind: Foul,
    /// Which of [`Direction::LINES`] hold the overline, the fours or the threes.
    lines: [bool; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

/// A move that makes exactly five is never forbidden. Any other is, if it makes an overline,
/// two fours or two threes.
pub(crate) fn forbidden(board: &Board, point: Square) -> Option<Forbidden> {
    let lines = Direction::LINES.map(|direction| RenjuLine::through(board, point, direction));
    if lines.iter().any(|line| line.run().len() == 5) {
        return None;
    }
    let overlines = lines.map(|line| line.run().len() > 5);
    if overlines.contains(&true) {
        return Some(Forbidden { kind: Foul::Overline, lines: overlines });
    }
    let fours = lines.map(RenjuLine::fours);
    if fours.iter().sum::<usize>() >= 2 {
        return Some(Forbidden { kind: Foul::DoubleFour, lines: fours.map(|count| count > 0) });
    }
    let threes = lines.map(|line| is_three(board, line));
    if threes.iter().filter(|&&is_three| is_three).count() >= 2 {
        return Some(Forbidden { kind: Foul::DoubleThree, lines: threes });
    }
    None
}

/// A three is three stones that one more would make a straight four,
/// by a move that does not make five and is not itself forbidden.
fn is_three(board: &Board, line: RenjuLine) -> bool {
    for place in line.empty_places() {
        let four = line.with_stone(place);
        if four.run().contains(&place) && four.is_straight_four() {
            let mut after = board.clone();
            after.put(line.squares[MIDDLE], Side::Black);
            let next = line.squares[place];
            // This is the recursion in Renju's rule: whether a point is forbidden can depend on
            // whether another one is.
            if !makes_five(&after, next) && forbidden(&after, next).is_none() {
                return true;
            }
        }
    }
    false
}

fn makes_five(board: &Board, point: Square) -> bool {
    Direction::LINES.iter().any(|&along| RenjuLine::through(board, point, along).run().len() == 5)
}

/// The new stone's place in a [`RenjuLine`]. A five reaches four places from it, and the fifth
/// shows whether that five is exact.
const MIDDLE: usize = 5;

const LENGTH: usize = 2 * MIDDLE + 1;

/// Eleven places in a row, with black's new stone in the middle.
#[derive(Clone, Copy)]
struct RenjuLine {
    squares: [Square; LENGTH],
    points: [Point; LENGTH],
}

/// What a place holds, as black sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Point {
    Black,
    Empty,
    /// White's, or off the board.
    Blocked,
}

impl RenjuLine {
    fn through(board: &Board, middle: Square, direction: Direction) -> RenjuLine {
        let mut squares = [middle; LENGTH];
        for step in 1..=MIDDLE {
            squares[MIDDLE + step] = squares[MIDDLE + step - 1].next(direction);
            squares[MIDDLE - step] = squares[MIDDLE - step + 1].next(-direction);
        }
        let mut points = squares.map(|square| match board.at(square) {
            Some(Side::Black) => Point::Black,
            None if board.contains(square) => Point::Empty,
            _ => Point::Blocked,
        });
        points[MIDDLE] = Point::Black;
        RenjuLine { squares, points }
    }

    /// The empty places near enough to share a five with the new stone.
    fn empty_places(self) -> impl Iterator<Item = usize> {
        (1..LENGTH - 1).filter(move |&place| self.points[place] == Point::Empty)
    }

    fn with_stone(mut self, place: usize) -> RenjuLine {
        self.points[place] = Point::Black;
        self
    }

    /// The places of the unbroken black stones that the new one belongs to.
    fn run(self) -> Range<usize> {
        let mut start = MIDDLE;
        while start > 0 && self.points[start - 1] == Point::Black {
            start -= 1;
        }
        let mut end = MIDDLE + 1;
        while end < LENGTH && self.points[end] == Point::Black {
            end += 1;
        }
        start..end
    }

    /// On how many places one more stone would make exactly five.
    fn ways_to_five(self) -> usize {
        self.empty_places().filter(|&place| self.with_stone(place).run().len() == 5).count()
    }

    /// Four unbroken stones with two ways to make five.
    fn is_straight_four(self) -> bool {
        self.run().len() == 4 && self.ways_to_five() == 2
    }

    /// A four is four stones that one more would make exactly five. A straight four counts once,
    /// but `x.xxx.x` holds two.
    fn fours(self) -> usize {
        if self.is_straight_four() { 1 } else { self.ways_to_five() }
    }
}

words! { Foul, locale,
    Foul::Overline => ("an overline", "长连"),
    Foul::DoubleFour => ("a double four", "四四"),
    Foul::DoubleThree => ("a double three", "三三"),
}

impl Say for Forbidden {
    fn say(&self, locale: Locale) -> String {
        let mut lines = Vec::new();
        for (direction, is_part) in Direction::LINES.into_iter().zip(self.lines) {
            if is_part {
                lines.push(direction);
            }
        }
        tr!(locale, "{} ({})", "{}（{}）", self.kind.say(locale), list_of(&lines, locale))
    }
}
