//! A position as one word: its rows from the top, joined by `/`.

use super::board::{BadSize, Board, empty_board};
use super::game::{BySide, Side};
use super::language::words;
use super::reading::characters::normalise;
use super::square::Square;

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
}

words! { BadRows, locale,
    BadRows::Size(bad) => { bad.say(locale) },
    BadRows::Ragged { row, cells, rows } =>
        ("row {row} has {cells} cells, but the board has {rows} rows and must be square",
         "第 {row} 行有 {cells} 格，但棋盘有 {rows} 行，行数和列数必须相同"),
    BadRows::Cell { row, cell, pieces: BySide([black, white]) } =>
        ("row {row} holds {}, but a cell is {black}, {white} or .",
         "第 {row} 行里有{}，但每一格只能是 {black}、{white} 或 .", locale.quote(&cell.to_string())),
}

/// Writes a board with `.` for an empty cell, as in `..../.o*./.*o./....`.
pub(crate) fn write_rows(board: &Board, pieces: BySide<char>) -> String {
    let mut text = String::new();
    for square in board.squares() {
        if square.column == 0 && square.row > 0 {
            text.push('/');
        }
        match board.at(square) {
            Some(side) => text.push(pieces[side]),
            None => text.push('.'),
        }
    }
    text
}

/// Reads rows onto a board, if `rules` can start a game of that size.
/// In either game, black may be written `*`, `x` or `b`, and white `o` or `w`.
pub(crate) fn read_rows<G>(
    text: &str,
    pieces: BySide<char>,
    rules: impl Fn(usize) -> Result<G, BadSize>,
) -> Result<Board, BadRows> {
    let text = normalise(text);
    let rows = text.split('/').count();
    let mut board = empty_board(rows, rules).map_err(BadRows::Size)?;
    for (row, line) in text.split('/').enumerate() {
        let cells = line.chars().count();
        if cells != rows {
            return Err(BadRows::Ragged { row: row + 1, cells, rows });
        }
        for (column, cell) in line.chars().enumerate() {
            let square = Square::new(row as u8, column as u8);
            match cell {
                '*' | 'x' | 'b' => board.put(square, Side::Black),
                'o' | 'w' => board.put(square, Side::White),
                '.' | '-' | '。' => {}
                _ => return Err(BadRows::Cell { row: row + 1, cell, pieces }),
            }
        }
    }
    Ok(board)
}
