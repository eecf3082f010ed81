//! The start position in a `FEN` tag, as Edax writes it.

use crate::basics::{Board, Side, Square, empty_board, first_side, to_half_width};
use crate::reversi::Reversi;
use crate::tools::records::errors::Cause;

/// Reads a position: rows from the last to the first, with `p` for black, `P` for white and
/// a digit that counts empty squares; then `b` or `w` for the side to move.
pub(super) fn read_fen(fen: &str) -> Result<Reversi, Cause> {
    let bad = || Cause::NotAPosition(fen.to_owned());
    let half_width: String = fen.chars().map(to_half_width).collect();
    let mut fields = half_width.split_whitespace();
    let rows = fields.next().ok_or_else(bad)?;
    if rows.contains('k') && rows.contains('K') {
        return Err(Cause::Chess);
    }
    let turn = match fields.next() {
        Some("b" | "B") => Side::Black,
        Some("w" | "W") => Side::White,
        _ => return Err(bad()),
    };
    let size = rows.split('/').count();
    let mut board =
        empty_board(size, |size| Reversi::with_size(size, turn)).map_err(Cause::Size)?;
    for (row, cells) in rows.rsplit('/').enumerate() {
        let mut column: u8 = 0;
        for cell in cells.bytes() {
            let square = Square::new(row as u8, column);
            let mut width = 1;
            match cell {
                b'p' => board.put(square, Side::Black),
                b'P' => board.put(square, Side::White),
                b'1'..=b'8' => width = cell - b'0',
                _ => return Err(bad()),
            }
            column = column.saturating_add(width);
        }
        if column != board.size() {
            return Err(bad());
        }
    }
    Reversi::from_board(board, turn).map_err(Cause::Size)
}

/// Writes a position. The last four fields are chess's, and mean nothing here.
pub(super) fn write_fen(start: &Reversi) -> String {
    let mut rows = Vec::new();
    for row in (0..start.board().size()).rev() {
        rows.push(write_row(start.board(), row));
    }
    let turn = if first_side(start) == Side::Black { 'b' } else { 'w' };
    format!("{} {turn} - - 0 1", rows.join("/"))
}

fn write_row(board: &Board, row: u8) -> String {
    let mut text = String::new();
    let mut empty_squares = 0;
    for column in 0..board.size() {
        let Some(side) = board.at(Square::new(row, column)) else {
            empty_squares += 1;
            continue;
        };
        if empty_squares > 0 {
            text += &empty_squares.to_string();
            empty_squares = 0;
        }
        text.push(if side == Side::Black { 'p' } else { 'P' });
    }
    if empty_squares > 0 {
        text += &empty_squares.to_string();
    }
    text
}
