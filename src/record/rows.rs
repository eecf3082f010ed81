//! A position as one word: its rows from the top, joined by `/`.

use super::empty_board;
use crate::game::BySide;
use crate::junqi::{BadLayout, BadPosition};
use crate::notation::plain;
use crate::{BadSize, Board, Side, Square};

/// The pieces of black and white in Reversi.
pub(crate) const DISCS: BySide<char> = BySide(['*', 'o']);
/// The pieces of black and white in Gomoku.
pub(crate) const STONES: BySide<char> = BySide(['x', 'o']);

/// Why some rows are not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadRows {
    Size(BadSize),
    /// A row, counted from 1, is not as long as the board is high.
    Ragged {
        row: usize,
        cells: usize,
        rows: usize,
    },
    /// A character that is neither `.` nor one of `pieces`.
    Cell {
        row: usize,
        cell: char,
        pieces: BySide<char>,
    },
    TwoWinners,
    Junqi(BadPosition),
    Layout(BadLayout),
}

pub(crate) fn write(board: &Board, pieces: BySide<char>) -> String {
    let mut text = String::new();
    for square in board.squares() {
        if square.column == 0 && square.row > 0 {
            text.push('/');
        }
        text.push(board.at(square).map_or('.', |side| pieces[side]));
    }
    text
}

/// Reads rows onto a board, if `rules` allow so many.
/// Black may be written `*` or `x` in either game.
pub(super) fn read<G>(
    text: &str,
    pieces: BySide<char>,
    rules: impl Fn(usize) -> Result<G, BadSize>,
) -> Result<Board, BadRows> {
    let text = plain(text);
    let rows = text.split('/').count();
    let mut board = empty_board(rows, rules).map_err(BadRows::Size)?;
    for (index, line) in (0..).zip(text.split('/')) {
        let (row, cells) = (usize::from(index) + 1, line.chars().count());
        if cells != rows {
            return Err(BadRows::Ragged { row, cells, rows });
        }
        for (column, cell) in (0..).zip(line.chars()) {
            match cell {
                '*' | 'x' => board.put(Square::new(index, column), Side::Black),
                'o' => board.put(Square::new(index, column), Side::White),
                '.' | '-' | '。' => {}
                _ => return Err(BadRows::Cell { row, cell, pieces }),
            }
        }
    }
    Ok(board)
}
