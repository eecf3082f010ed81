//! The shapes that test a Gomoku program: fives of every kind, and what only looks like one.

use super::safe_moves::is_safe;
use crate::basics::{Board, Dice, Direction, Side, Square};
use crate::tools::marking::rules::edge_count;

/// The fives in each direction that are put at random, beside those at fixed places.
const RANDOM_FIVES: usize = 3;
/// How many places are tried for a near-five, before it is left for a later game.
const PLACES_TRIED: usize = 12;

/// What a shape is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TestShapeKind {
    /// Five along `direction`. The stone at index `last` of the line, from 0 to 4, is played last.
    Five { direction: Direction, last: usize },
    /// Five that are in a line only if the board's edges are joined.
    Wrapped,
    /// Two short arms that meet at an angle.
    Bent,
    /// Five in a line with an empty square among them.
    Gapped,
}

/// One side's stones, in the order of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TestShape {
    pub kind: TestShapeKind,
    pub stones: Vec<Square>,
}

/// One near-five, at each place on the board where it fits.
pub(super) type Placements = Vec<TestShape>;

/// A row and a column, which may be off the board.
#[derive(Clone, Copy)]
struct Coordinates {
    row: i32,
    column: i32,
}

impl Coordinates {
    fn of(square: Square) -> Coordinates {
        Coordinates { row: square.row.into(), column: square.column.into() }
    }

    fn moved(self, direction: Direction, steps: i32) -> Coordinates {
        Coordinates {
            row: self.row + steps * i32::from(direction.down),
            column: self.column + steps * i32::from(direction.right),
        }
    }

    /// The square with these coordinates, if a board of this size has one.
    fn square(self, size: u8) -> Option<Square> {
        let range = 0..i32::from(size);
        if range.contains(&self.row) && range.contains(&self.column) {
            Some(Square::new(self.row as u8, self.column as u8))
        } else {
            None
        }
    }
}

/// What a program may read in place of a square that is off the board.
#[derive(Clone, Copy)]
enum WrapAround {
    /// In a C array, an index past the end of a row reads the next row.
    IntoNextRow,
    /// A scan of the columns may carry its count on from the end of one to the start of the next.
    IntoNextColumn,
    /// In Python, column -1 is the last of the same row.
    WithinRow,
    /// In Python, row -1 is the last row.
    WithinColumn,
}

impl WrapAround {
    const ALL: [WrapAround; 4] = [
        WrapAround::IntoNextRow,
        WrapAround::IntoNextColumn,
        WrapAround::WithinRow,
        WrapAround::WithinColumn,
    ];

    fn apply(self, Coordinates { row, column }: Coordinates, size: u8) -> Coordinates {
        let size = i32::from(size);
        match self {
            WrapAround::IntoNextRow => {
                Coordinates { row: row + column.div_euclid(size), column: column.rem_euclid(size) }
            }
            WrapAround::IntoNextColumn => {
                Coordinates { row: row.rem_euclid(size), column: column + row.div_euclid(size) }
            }
            WrapAround::WithinRow => Coordinates { row, column: column.rem_euclid(size) },
            WrapAround::WithinColumn => Coordinates { row: row.rem_euclid(size), column },
        }
    }
}

impl TestShape {
    /// A shape of these points, if they are five different squares of the board. The one at index
    /// `last` is played last.
    fn new(kind: TestShapeKind, points: [Coordinates; 5], last: usize, size: u8) -> Option<Self> {
        let mut stones = Vec::new();
        for point in points {
            let square = point.square(size)?;
            if stones.contains(&square) {
                return None;
            }
            stones.push(square);
        }
        let last_stone = stones.remove(last);
        stones.push(last_stone);
        Some(TestShape { kind, stones })
    }

    fn five(start: Square, direction: Direction, last: usize, size: u8) -> Option<TestShape> {
        let points = [0, 1, 2, 3, 4].map(|steps| Coordinates::of(start).moved(direction, steps));
        TestShape::new(TestShapeKind::Five { direction, last }, points, last, size)
    }

    /// The direction of a five. Other shapes have none.
    pub fn direction(&self) -> Option<Direction> {
        match self.kind {
            TestShapeKind::Five { direction, .. } => Some(direction),
            _ => None,
        }
    }

    /// The square just beyond a five, at its far end or its near one, if the board goes on there.
    pub fn square_beyond_end(&self, is_far_end: bool, size: u8) -> Option<Square> {
        let TestShapeKind::Five { direction, last } = self.kind else { return None };
        let last_stone = Coordinates::of(*self.stones.last()?);
        let place_in_line = if is_far_end { 5 } else { -1 };
        last_stone.moved(direction, place_in_line - last as i32).square(size)
    }

    /// Whether the shape has stones on two opposite edges.
    pub fn spans_board(&self, size: u8) -> bool {
        let has_row = |row| self.stones.iter().any(|stone| stone.row == row);
        let has_column = |column| self.stones.iter().any(|stone| stone.column == column);
        (has_row(0) && has_row(size - 1)) || (has_column(0) && has_column(size - 1))
    }

    pub fn touches_edge(&self, size: u8) -> bool {
        self.stones.iter().any(|&stone| edge_count(stone, size) > 0)
    }
}

/// Fives in each direction: in the centre with each stone last, and then at each corner and edge.
pub(super) fn fives(size: u8) -> Vec<TestShape> {
    let mut dice = Dice::new(0);
    let mut central = Vec::new();
    let mut outer = Vec::new();
    for direction in Direction::LINES {
        // The squares from which a five fits in this direction. They make a rectangle.
        let mut starts: Vec<Square> = Board::empty(size).squares().collect();
        starts.retain(|&start| TestShape::five(start, direction, 0, size).is_some());
        let (Some(&top_left), Some(&bottom_right)) = (starts.first(), starts.last()) else {
            continue;
        };

        let rows = ends_and_middle(top_left.row, bottom_right.row);
        let columns = ends_and_middle(top_left.column, bottom_right.column);
        for (row_index, &row) in rows.iter().enumerate() {
            for (column_index, &column) in columns.iter().enumerate() {
                let five = |last| TestShape::five(Square::new(row, column), direction, last, size);
                if row_index == 1 && column_index == 1 {
                    for last in [4, 2, 0, 1, 3] {
                        central.extend(five(last));
                    }
                } else if row_index == 1 || column_index == 1 {
                    // At the middle of an edge, an inner stone is last.
                    outer.extend(five(1 + dice.below(3)));
                } else {
                    // In a corner, each end stone is last.
                    outer.extend(five(0));
                    outer.extend(five(4));
                }
            }
        }
        for _ in 0..RANDOM_FIVES {
            if let Some(start) = dice.pick(&starts) {
                outer.extend(TestShape::five(start, direction, dice.below(5), size));
            }
        }
    }

    // The plainest fives come first: those that are played from one end to the other.
    central.sort_by_key(|shape| !matches!(shape.kind, TestShapeKind::Five { last: 4, .. }));
    // The rest are mixed, so that a check that is cut short has still tried some of each kind.
    dice.shuffle(&mut outer);
    let mut all = Vec::new();
    for shape in central.into_iter().chain(outer) {
        if !all.contains(&shape) {
            all.push(shape);
        }
    }
    all
}

fn ends_and_middle(first: u8, last: u8) -> [u8; 3] {
    [first, (first + last) / 2, last]
}

/// Shapes of five stones that must not win.
pub(super) fn near_fives(size: u8) -> Vec<Placements> {
    let mut all = Vec::new();
    for (index, &one) in Direction::ALL.iter().enumerate() {
        for &other in &Direction::ALL[index + 1..] {
            if other != -one {
                all.push(bent_shapes(one, other, size));
            }
        }
    }
    for direction in Direction::LINES {
        for steps in [[0, 1, 3, 5, 4], [0, 1, 2, 5, 3], [5, 4, 3, 0, 2]] {
            all.push(gapped_shapes(direction, steps, size));
        }
        for wrap in WrapAround::ALL {
            // Against a computer only every third near-five is built. So the first and the fourth
            // here are those that split two and three, which it is least likely to block.
            for (before_edge, last) in [(2, 4), (1, 0), (4, 4), (3, 0), (4, 0), (1, 4)] {
                all.push(wrapped_shapes(direction, wrap, before_edge, last, size));
            }
        }
    }
    all.retain(|placements| !placements.is_empty());
    all
}

/// An arm of two stones in each of two directions. The stone where they meet is played last.
fn bent_shapes(one: Direction, other: Direction, size: u8) -> Placements {
    let mut placements = Vec::new();
    for square in Board::empty(size).squares() {
        let apex = Coordinates::of(square);
        let points = [
            apex.moved(one, 2),
            apex.moved(one, 1),
            apex.moved(other, 2),
            apex.moved(other, 1),
            apex,
        ];
        placements.extend(TestShape::new(TestShapeKind::Bent, points, 4, size));
    }
    placements
}

/// Stones that are these `steps` along a line, and are played in that order.
fn gapped_shapes(direction: Direction, steps: [i32; 5], size: u8) -> Placements {
    let mut placements = Vec::new();
    for square in Board::empty(size).squares() {
        let points = steps.map(|steps| Coordinates::of(square).moved(direction, steps));
        placements.extend(TestShape::new(TestShapeKind::Gapped, points, 4, size));
    }
    placements
}

/// Lines that leave the board after `before_edge` stones, and go on where `wrap` takes them.
fn wrapped_shapes(
    direction: Direction,
    wrap: WrapAround,
    before_edge: i32,
    last: usize,
    size: u8,
) -> Placements {
    let mut placements = Vec::new();
    for square in Board::empty(size).squares() {
        let start = Coordinates::of(square);
        let is_on_board = |steps| start.moved(direction, steps).square(size).is_some();
        if is_on_board(before_edge - 1) && !is_on_board(before_edge) {
            let points =
                [0, 1, 2, 3, 4].map(|steps| wrap.apply(start.moved(direction, steps), size));
            placements.extend(TestShape::new(TestShapeKind::Wrapped, points, last, size));
        }
    }
    placements
}

/// Games in which Black and White build near-fives by turns, as many as the board holds.
pub(super) fn near_five_games(size: u8) -> Vec<Vec<TestShape>> {
    let mut dice = Dice::new(0);
    let mut unplaced = near_fives(size);
    for placements in &mut unplaced {
        dice.shuffle(placements);
    }

    let mut games = Vec::new();
    loop {
        let mut board = Board::empty(size);
        let mut side = Side::Black;
        let mut shapes = Vec::new();
        while let Some(shape) = place_one(&mut unplaced, &mut board, side) {
            shapes.push(shape);
            side = !side;
        }
        // Any near-five that does not fit on an empty board would be a foul for Black.
        if shapes.is_empty() {
            return games;
        }
        games.push(shapes);
    }
}

/// Takes the first of the `unplaced` near-fives that `side` can safely build, and builds it.
fn place_one(unplaced: &mut Vec<Placements>, board: &mut Board, side: Side) -> Option<TestShape> {
    for (index, placements) in unplaced.iter().enumerate() {
        for shape in placements.iter().take(PLACES_TRIED) {
            if let Some(fuller) = with_shape(board, shape, side) {
                let shape = shape.clone();
                unplaced.remove(index);
                *board = fuller;
                return Some(shape);
            }
        }
    }
    None
}

/// A copy of `board` with the shape on it, if each of its stones is a safe move.
fn with_shape(board: &Board, shape: &TestShape, side: Side) -> Option<Board> {
    let mut board = board.clone();
    for &stone in &shape.stones {
        if !is_safe(&board, stone, side) {
            return None;
        }
        board.put(stone, side);
    }
    Some(board)
}
