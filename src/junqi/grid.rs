//! A table with a place for every square of the larger board.

use crate::basics::Square;

/// The rows, and the columns, of the larger board.
const SIZE: u8 = 17;

/// Nothing or one value for each square. A square beyond the table always holds nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T>([[Option<T>; SIZE as usize]; SIZE as usize]);

impl<T> Grid<T> {
    pub fn empty() -> Grid<T> {
        Grid([const { [const { None }; SIZE as usize] }; SIZE as usize])
    }

    pub fn get(&self, square: Square) -> Option<&T> {
        self.0.get(usize::from(square.row))?.get(usize::from(square.column))?.as_ref()
    }

    /// Changes what `square` holds, and gives back what it held.
    pub fn set(&mut self, square: Square, value: Option<T>) -> Option<T> {
        let cell = self.0.get_mut(usize::from(square.row))?.get_mut(usize::from(square.column))?;
        std::mem::replace(cell, value)
    }

    /// The squares that hold something, by row and then column.
    pub fn iter(&self) -> impl Iterator<Item = (Square, &T)> {
        (0..SIZE).zip(&self.0).flat_map(|(row, cells)| {
            let cells = (0..SIZE).zip(cells);
            cells.filter_map(move |(column, cell)| Some((Square::new(row, column), cell.as_ref()?)))
        })
    }
}

impl<T> FromIterator<(Square, T)> for Grid<T> {
    fn from_iter<I: IntoIterator<Item = (Square, T)>>(values: I) -> Grid<T> {
        let mut grid = Grid::empty();
        for (square, value) in values {
            grid.set(square, Some(value));
        }
        grid
    }
}
