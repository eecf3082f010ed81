//! Renju's forbidden moves, as the Renju International Federation defines them. They bind only black.

use std::ops::Range;

use crate::basics::{Board, Direction, Locale, Say, Side, Square, list_of, tr, words};

/// Why black may not play a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forbidden {
    pub(crate) kind: Kind,
    /// Which of [`Direction::LINES`] hold the overline, the fours or the threes.
    lines: [bool; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Overline,
    DoubleFour,
    DoubleThree,
}

/// A move that makes exactly five is never forbidden. Any other is, if it makes an overline,
/// two fours or two threes.
pub(crate) fn forbidden(board: &Board, point: Square) -> Option<Forbidden> {
    let lines = Direction::LINES.map(|direction| Line::through(board, point, direction));
    let at_least = |enough: usize, kind: Kind, counts: [usize; 4]| {
        let lines = counts.map(|count| count > 0);
        (counts.iter().sum::<usize>() >= enough).then_some(Forbidden { kind, lines })
    };
    if lines.iter().any(|line| line.run().len() == 5) {
        return None;
    }
    at_least(1, Kind::Overline, lines.map(|line| (line.run().len() > 5).into()))
        .or_else(|| at_least(2, Kind::DoubleFour, lines.map(Line::fours)))
        .or_else(|| at_least(2, Kind::DoubleThree, lines.map(|line| is_three(board, line).into())))
}

/// A three is three stones that one more would make a straight four,
/// by a move that does not make five and is not itself forbidden.
fn is_three(board: &Board, line: Line) -> bool {
    line.empty_places().any(|place| {
        let four = line.with_stone(place);
        four.run().contains(&place) && four.is_straight_four() && {
            let (mut after, next) = (board.clone(), line.square(place));
            after.put(line.square(MIDDLE), Side::Black);
            !makes_five(&after, next) && forbidden(&after, next).is_none()
        }
    })
}

fn makes_five(board: &Board, point: Square) -> bool {
    Direction::LINES.iter().any(|&along| Line::through(board, point, along).run().len() == 5)
}

/// The new stone's place in a [`Line`]. A five reaches four places from it, and the fifth
/// shows whether that five is exact.
const MIDDLE: usize = 5;

/// Eleven places in a row, with black's new stone in the middle.
#[derive(Clone, Copy)]
struct Line([(Square, Place); 2 * MIDDLE + 1]);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Black,
    Empty,
    /// White's, or off the board.
    Blocked,
}

impl Line {
    fn through(board: &Board, point: Square, direction: Direction) -> Line {
        let mut line = [(point, Place::Black); 2 * MIDDLE + 1];
        let place = |square| match board.at(square) {
            Some(Side::Black) => (square, Place::Black),
            None if board.contains(square) => (square, Place::Empty),
            _ => (square, Place::Blocked),
        };
        for step in 0..MIDDLE {
            line[MIDDLE + step + 1] = place(line[MIDDLE + step].0.next(direction));
            line[MIDDLE - step - 1] = place(line[MIDDLE - step].0.next(-direction));
        }
        Line(line)
    }

    fn square(self, place: usize) -> Square {
        self.0[place].0
    }

    fn empty_places(self) -> impl Iterator<Item = usize> {
        (1..2 * MIDDLE).filter(move |&place| self.0[place].1 == Place::Empty)
    }

    fn with_stone(mut self, place: usize) -> Line {
        self.0[place].1 = Place::Black;
        self
    }

    /// The unbroken black stones that the new one belongs to.
    fn run(self) -> Range<usize> {
        let is_black = |cell: &&(Square, Place)| cell.1 == Place::Black;
        let behind = self.0[..MIDDLE].iter().rev().take_while(is_black).count();
        let from_it = self.0[MIDDLE..].iter().take_while(is_black).count();
        MIDDLE - behind..MIDDLE + from_it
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

words! { Kind, locale,
    Kind::Overline => ("an overline", "长连"),
    Kind::DoubleFour => ("a double four", "四四"),
    Kind::DoubleThree => ("a double three", "三三"),
}

impl Say for Forbidden {
    fn say(&self, locale: Locale) -> String {
        let lines = Direction::LINES.into_iter().zip(self.lines);
        let lines: Vec<Direction> = lines.filter_map(|(line, has)| has.then_some(line)).collect();
        tr!(locale, "{} ({})", "{}（{}）", self.kind.say(locale), list_of(&lines, locale))
    }
}
