//! The square board of Reversi and Gomoku.

use super::game::Side;
use super::language::{Locale, Say, errors_in_english, tr, words};
use super::square::{Direction, Numbering, Square};

/// A square board whose cells are empty or hold one side's piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: u8,
    cells: Vec<Option<Side>>,
    /// How many cells each [`Side`] holds, in the order of that type's variants.
    counts: [usize; 4],
}

/// The game is not played on a board of the size asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadSize {
    /// Reversi takes 4, 6 or 8.
    Reversi(usize),
    /// Gomoku takes 5 to 26.
    Gomoku(usize),
}

impl Board {
    /// A board of so many rows and columns, with nothing on it.
    pub fn empty(size: u8) -> Board {
        Board { size, cells: vec![None; usize::from(size).pow(2)], counts: [0; 4] }
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Whether `square` is on this board.
    pub fn contains(&self, square: Square) -> bool {
        square.row < self.size && square.column < self.size
    }

    /// Whose piece stands on `square`: `None` if it is empty or off the board.
    pub fn at(&self, square: Square) -> Option<Side> {
        if self.contains(square) { self.cells[self.index(square)] } else { None }
    }

    /// The next square in a direction, or `None` at the edge.
    pub fn step(&self, from: Square, direction: Direction) -> Option<Square> {
        let next = from.next(direction);
        if self.contains(next) { Some(next) } else { None }
    }

    /// Counts `side`'s pieces in an unbroken line that starts next to `from`.
    /// Also gives the square where the line stops, or `None` if it reaches the edge.
    pub(crate) fn run(
        &self,
        from: Square,
        direction: Direction,
        side: Side,
    ) -> (usize, Option<Square>) {
        let mut length = 0;
        let mut end = from.next(direction);
        while self.at(end) == Some(side) {
            length += 1;
            end = end.next(direction);
        }
        (length, self.contains(end).then_some(end))
    }

    /// The squares from `from`, which is left out, to the edge.
    pub(crate) fn ray(&self, from: Square, direction: Direction) -> impl Iterator<Item = Square> {
        let next = move |&square: &Square| self.step(square, direction);
        std::iter::successors(next(&from), next)
    }

    /// Every square, by row and then column.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Square::new(row, column)))
    }

    /// Every empty square, by row and then column.
    pub(crate) fn empty_squares(&self) -> impl Iterator<Item = Square> {
        self.squares().filter(|&square| self.at(square).is_none())
    }

    /// How many pieces `side` has on the board.
    pub fn count(&self, side: Side) -> usize {
        self.counts[side as usize]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.counts == [0; 4]
    }

    pub(crate) fn is_full(&self) -> bool {
        self.counts.iter().sum::<usize>() == self.cells.len()
    }

    /// Puts `side`'s piece on a square. A square off the board is left alone.
    pub fn put(&mut self, square: Square, side: Side) {
        if self.contains(square) {
            let index = self.index(square);
            if let Some(flipped) = self.cells[index].replace(side) {
                self.counts[flipped as usize] -= 1;
            }
            self.counts[side as usize] += 1;
        }
    }

    fn index(&self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.size) + usize::from(square.column)
    }
}

words! { BadSize, locale,
    BadSize::Reversi(size) =>
        ("a Reversi board has size 4, 6 or 8, not {size}",
         "黑白棋的棋盘大小只能是 4、6 或 8，不能是 {size}"),
    BadSize::Gomoku(size) =>
        ("a Gomoku board has size 5 to 26, not {size}",
         "五子棋的棋盘大小只能是 5 到 26，不能是 {size}"),
}

pub(crate) fn occupied(square: Square, locale: Locale) -> String {
    tr!(locale, "{} is occupied", "{} 已经有棋子了", square.say(locale))
}

/// Says that `square` is off a board of so many rows and columns, and gives the range.
pub(crate) fn off_board(square: Square, rows: u8, columns: u8, locale: Locale) -> String {
    format!("{} {}", square.say(locale), is_off_board(rows, columns, locale))
}

/// The words that follow a square which is off the board, with the range of rows and columns.
pub(crate) fn is_off_board(rows: u8, columns: u8, locale: Locale) -> String {
    let (rows, columns) = match locale.numbering {
        Numbering::FromZero => (format!("0-{}", rows - 1), format!("0-{}", columns - 1)),
        _ => (format!("1-{rows}"), format!("a-{}", Square::letter(columns - 1))),
    };
    tr!(
        locale,
        "is off the board: rows are {rows}, columns {columns}",
        "超出棋盘：行号为 {rows}，列号为 {columns}"
    )
}

/// An empty board, if `rules` allow its size.
pub(crate) fn empty_board<G>(
    size: usize,
    rules: impl Fn(usize) -> Result<G, BadSize>,
) -> Result<Board, BadSize> {
    rules(size)?;
    Ok(Board::empty(size as u8))
}

errors_in_english!(BadSize);
