//! The shapes that test a Gomoku program: fives of every kind, and what only looks like one.

use crate::basics::{Board, Dice, Direction, Side, Square};
use crate::tools::marking::follow::{edges, longest};

/// The fives that are put at random, beside those at the centre, the edges and the corners.
const RANDOM_FIVES: usize = 12;

/// What a shape is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Five along this line, of which the one at this place, from 0 to 4, is played last.
    Five(Direction, usize),
    /// Five that are in a line only if the board's edges are joined.
    Wrapped,
    /// Two short arms that meet at an angle.
    Bent,
    /// Five in a line with an empty square among them.
    Gapped,
}

/// One side's stones, in the order of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub form: Form,
    pub stones: Vec<Square>,
}

/// A row and a column, which may be off the board.
type Point = (i32, i32);

fn along((row, column): Point, direction: Direction, steps: i32) -> Point {
    (row + steps * i32::from(direction.down), column + steps * i32::from(direction.right))
}

impl Shape {
    /// A shape of these points, if all are on the board. The one at `last` is played last.
    fn new(
        form: Form,
        points: impl Iterator<Item = Point>,
        last: usize,
        size: u8,
    ) -> Option<Shape> {
        let place = |at: i32| u8::try_from(at).ok().filter(|&at| at < size);
        let square = |(row, column)| Some(Square::new(place(row)?, place(column)?));
        let mut stones: Vec<Square> = points.map(square).collect::<Option<_>>()?;
        stones[last..].rotate_left(1);
        let is_repeated = |nth: usize| stones[..nth].contains(&stones[nth]);
        (!(0..stones.len()).any(is_repeated)).then_some(Shape { form, stones })
    }

    fn five(start: Square, line: Direction, last: usize, size: u8) -> Option<Shape> {
        let start = (start.row.into(), start.column.into());
        Shape::new(Form::Five(line, last), (0..5).map(|nth| along(start, line, nth)), last, size)
    }

    /// Whether it has stones on two opposite edges.
    pub fn spans_board(&self, size: u8) -> bool {
        let spans = |part: fn(&Square) -> u8| {
            [0, size - 1].iter().all(|end| self.stones.iter().any(|at| part(at) == *end))
        };
        spans(|at| at.row) || spans(|at| at.column)
    }

    pub fn touches_edge(&self, size: u8) -> bool {
        self.stones.iter().any(|&at| edges(at, size) > 0)
    }
}

/// Fives in each direction: in the centre with each stone last, and then at each corner and edge.
pub(super) fn fives(size: u8) -> Vec<Shape> {
    let (mut central, mut outer, mut dice) = (Vec::new(), Vec::new(), Dice::new(0));
    for line in Direction::LINES {
        let squares = Board::empty(size).squares();
        let starts: Vec<Square> =
            squares.filter(|&at| Shape::five(at, line, 0, size).is_some()).collect();
        let (Some(&first), Some(&last)) = (starts.first(), starts.last()) else { continue };
        let rows = [first.row, (first.row + last.row) / 2, last.row];
        let columns = [first.column, (first.column + last.column) / 2, last.column];
        for (down, across) in (0..3).flat_map(|down| (0..3).map(move |across| (down, across))) {
            let five =
                |last| Shape::five(Square::new(rows[down], columns[across]), line, last, size);
            match (down, across) {
                (1, 1) => central.extend([4, 2, 0, 1, 3].into_iter().filter_map(five)),
                (1, _) | (_, 1) => outer.extend(five(1 + dice.below(3))),
                _ => outer.extend([0, 4].into_iter().filter_map(five)),
            }
        }
        for _ in 0..RANDOM_FIVES / Direction::LINES.len() {
            outer.extend(
                dice.pick(&starts).and_then(|at| Shape::five(at, line, dice.below(5), size)),
            );
        }
    }
    central.sort_by_key(|shape| !matches!(shape.form, Form::Five(_, 4)));
    // Mixed, so that a run that is cut short has still tried some of each kind.
    dice.shuffle(&mut outer);
    let mut all: Vec<Shape> = Vec::new();
    for shape in central.into_iter().chain(outer) {
        all.extend(Some(shape).filter(|shape| !all.contains(shape)));
    }
    all
}

/// Shapes of five stones that must not win. Each is given at all the places where it fits.
pub(super) fn near_fives(size: u8) -> Vec<Vec<Shape>> {
    let side = i32::from(size);
    let points = || (0..side).flat_map(move |row| (0..side).map(move |column| (row, column)));
    let mut all: Vec<Vec<Shape>> = Vec::new();
    for (nth, one) in Direction::ALL.into_iter().enumerate() {
        for other in Direction::ALL.into_iter().skip(nth + 1).filter(|&other| other != -one) {
            let arms = |apex| {
                [(one, 2), (one, 1), (other, 2), (other, 1), (one, 0)]
                    .map(|(way, steps)| along(apex, way, steps))
            };
            all.push(
                points()
                    .filter_map(|apex| Shape::new(Form::Bent, arms(apex).into_iter(), 4, size))
                    .collect(),
            );
        }
    }
    for line in Direction::LINES {
        for steps in [[0, 1, 3, 5, 4], [0, 1, 2, 5, 3], [5, 4, 3, 0, 2]] {
            let gapped = |start| {
                Shape::new(
                    Form::Gapped,
                    steps.into_iter().map(|nth| along(start, line, nth)),
                    4,
                    size,
                )
            };
            all.push(points().filter_map(gapped).collect());
        }
        // An index past a row's end reads the next row in C; -1 reads the far side in Python.
        let joins: [&dyn Fn(Point) -> Point; 3] = [
            &|(row, column)| (row + column.div_euclid(side), column.rem_euclid(side)),
            &|(row, column)| (row, column.rem_euclid(side)),
            &|(row, column)| (row.rem_euclid(side), column),
        ];
        for (join, inside, last) in joins.into_iter().flat_map(|join| {
            [(1, 0), (2, 4), (3, 0), (4, 4), (4, 0), (1, 4)]
                .map(|(inside, last)| (join, inside, last))
        }) {
            let is_on =
                |(row, column): Point| (0..side).contains(&row) && (0..side).contains(&column);
            let starts = points().filter(|&at| {
                is_on(along(at, line, inside - 1)) && !is_on(along(at, line, inside))
            });
            let wrapped = |start| {
                Shape::new(
                    Form::Wrapped,
                    (0..5).map(|nth| join(along(start, line, nth))),
                    last,
                    size,
                )
            };
            all.push(starts.filter_map(wrapped).collect());
        }
    }
    all.retain(|places| !places.is_empty());
    all
}

/// Whether a move makes three or more in two lines at once. Renju forbids some such moves to the
/// side that starts, and programs differ on which, so none of them is held against a program.
pub(super) fn may_be_foul(board: &Board, square: Square, side: Side) -> bool {
    let threats = |line: Direction| {
        let point = (square.row.into(), square.column.into());
        let at = |steps| {
            let (row, column) = along(point, line, steps);
            board.at(Square::new(row as u8, column as u8))
        };
        let own = |from: i32| (from..from + 5).filter(|&steps| at(steps) == Some(side)).count();
        let is_free = |from: &i32| (*from..from + 5).all(|steps| at(steps) != Some(!side));
        let most = (-4..=0).filter(is_free).map(own).max().unwrap_or(0);
        // Two fours may lie in one line, on either side of the move.
        let in_line = (-4..=4).filter(|&steps| at(steps) == Some(side)).count();
        usize::from(most >= 2) + usize::from(most >= 3 && in_line >= 5)
    };
    side == Side::Black && Direction::LINES.into_iter().map(threats).sum::<usize>() >= 2
}

/// Whether a move ends the game under no usual rule.
pub(super) fn is_quiet(board: &Board, square: Square, side: Side) -> bool {
    board.at(square).is_none()
        && longest(board, square, side) < 5
        && !may_be_foul(board, square, side)
}

/// A move that makes nothing, and keeps out of the way of `avoided`.
pub(super) fn idle_move(board: &Board, side: Side, avoided: &[Square]) -> Option<Square> {
    let is_near = |one: Square, other: Square| {
        one.row.abs_diff(other.row).max(one.column.abs_diff(other.column)) <= 1
    };
    let mut free: Vec<Square> = board.empty_squares().filter(|at| !avoided.contains(at)).collect();
    free.sort_by_cached_key(|&at| {
        let is_on_edge = edges(at, board.size()) > 0;
        (longest(board, at, side), avoided.iter().any(|&other| is_near(at, other)), is_on_edge)
    });
    free.into_iter().find(|&at| is_quiet(board, at, side))
}

/// Games in which both sides build near-fives, as many at a time as the board holds.
pub(super) fn pack(near_fives: Vec<Vec<Shape>>, size: u8) -> Vec<Vec<Shape>> {
    let (mut left, mut games, mut dice) = (near_fives, Vec::new(), Dice::new(0));
    left.iter_mut().for_each(|places| dice.shuffle(places));
    loop {
        let (mut board, mut game) = (Board::empty(size), Vec::new());
        for side in [Side::Black, Side::White].into_iter().cycle() {
            let built = |shape: &Shape| {
                let mut board = board.clone();
                let put = |&at: &Square| {
                    is_quiet(&board, at, side).then(|| board.put(at, side)).is_some()
                };
                shape.stones.iter().all(put).then(|| (shape.clone(), board))
            };
            let fitting = left
                .iter()
                .enumerate()
                .find_map(|(nth, places)| Some((nth, places.iter().take(12).find_map(built)?)));

            let Some((nth, (shape, fuller))) = fitting else { break };
            left.remove(nth);
            game.push(shape);
            board = fuller;
        }
        if game.is_empty() {
            // What is left would be a foul for black.
            return games;
        }
        games.push(game);
    }
}
