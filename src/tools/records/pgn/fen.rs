//! The start position in a `FEN` tag, as Edax writes it.

use crate::basics::{Side, Square, empty_board, first_side, to_half_width};
use crate::reversi::Reversi;
use crate::tools::records::errors::Cause;

/// Reads a position: rows from the last to the first, with `p` for black, `P` for white and
/// a digit for so many empty squares; then `b` or `w` for the side to move.
pub(super) fn read_fen(fen: &str) -> Result<Reversi, Cause> {
    let bad = || Cause::NotAPosition(fen.to_owned());
    let narrowed: String = fen.chars().map(to_half_width).collect();
    let mut fields = narrowed.split_whitespace();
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
    for (row, cells) in (0..).zip(rows.rsplit('/')) {
        let mut column: u8 = 0;
        for cell in cells.bytes() {
            match cell {
                b'p' => board.put(Square::new(row, column), Side::Black),
                b'P' => board.put(Square::new(row, column), Side::White),
                b'1'..=b'8' => {}
                _ => return Err(bad()),
            }
            column = column.saturating_add(if cell.is_ascii_digit() { cell - b'0' } else { 1 });
        }
        if column != board.size() {
            return Err(bad());
        }
    }
    Reversi::from_board(board, turn).map_err(Cause::Size)
}

pub(super) fn write_fen(start: &Reversi) -> String {
    let size = start.board().size();
    let cell = |row, column| match start.board().at(Square::new(row, column)) {
        Some(Side::Black) => 'p',
        Some(_) => 'P',
        None => '-',
    };
    let row = |row| (0..size).map(|column| cell(row, column)).collect::<String>();
    let mut rows = (0..size).rev().map(row).collect::<Vec<_>>().join("/");
    for empties in (1..=size).rev() {
        rows = rows.replace(&"-".repeat(empties.into()), &empties.to_string());
    }
    let turn = if first_side(start) == Side::Black { 'b' } else { 'w' };
    format!("{rows} {turn} - - 0 1")
}
