//! A two-dimensional array with a place for every square of the larger board.

use crate::basics::Square;

/// The rows, and the columns, of the larger board.
const SIZE: usize = 17;

/// Nothing or one value for each square. A square beyond the array always holds nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    /// The rows, one after another.
    cells: [Option<T>; SIZE * SIZE],
}

impl<T> Grid<T> {
    pub fn empty() -> Grid<T> {
        Grid { cells: [const { None }; SIZE * SIZE] }
    }

    pub fn get(&self, square: Square) -> Option<&T> {
        self.cells[index_of(square)?].as_ref()
    }

    /// Changes what `square` holds, and gives back what it held.
    pub fn set(&mut self, square: Square, value: Option<T>) -> Option<T> {
        std::mem::replace(&mut self.cells[index_of(square)?], value)
    }

    /// The squares that hold something, by row and then column, each with what it holds.
    pub fn iter(&self) -> impl Iterator<Item = (Square, &T)> {
        self.cells.iter().enumerate().filter_map(|(index, cell)| {
            let value = cell.as_ref()?;
            Some((Square::new((index / SIZE) as u8, (index % SIZE) as u8), value))
        })
    }
}

fn index_of(square: Square) -> Option<usize> {
    let row = usize::from(square.row);
    let column = usize::from(square.column);
    if row < SIZE && column < SIZE { Some(row * SIZE + column) } else { None }
}
