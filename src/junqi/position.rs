//! A position as one word: rows from the top, joined by `/`.
//!
//! In a row, `.` is an empty station and `-` a square with no station. A piece is `r` or `g`
//! for its side, then its rank's text, or `?` if that is hidden: `r9`, `gM`, `g?`.

use super::grid::Grid;
use super::layout::may_stand;
use super::map::Map;
use super::moves::no_station;
use super::piece::{Piece, Rank, SeenPiece};
use super::rules::Junqi;
use super::variant::{BoardKind, Variant};
use super::view::View;
use crate::basics::{Game, Locale, Side, Square, normalise, words};

const EMPTY: char = '.';
const NO_STATION: char = '-';
const HIDDEN: char = '?';

/// Why some text is not a position that a game could reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadJunqiPosition {
    /// Neither board has this many rows.
    Rows(usize),
    /// A row, counted from 1, has the wrong number of squares.
    RowLength {
        row: usize,
        found: usize,
        wanted: u8,
    },
    /// A row holds text that is neither a piece nor an empty square.
    Unreadable {
        row: usize,
        text: String,
    },
    /// A piece's rank is not given.
    Hidden(Square),
    NoStation(Square),
    TooMany(Side, Rank),
    NoFlag(Side),
    /// A mine or flag stands where no layout puts it.
    Misplaced(Square, Rank),
}

impl View {
    /// The position as one word. Red's home is at the bottom, whoever is looking.
    pub fn rows(&self) -> String {
        let map = self.map();
        let mut rows = Vec::new();
        for row in 0..map.rows() {
            let mut text = String::new();
            for column in 0..map.columns() {
                let square = Square::new(row, column);
                if let Some(piece) = self.at(square) {
                    text += &piece.label(Locale::default());
                } else if map.station(square).is_some() {
                    text.push(EMPTY);
                } else {
                    text.push(NO_STATION);
                }
            }
            rows.push(text);
        }
        rows.join("/")
    }
}

impl Junqi {
    /// Reads what [`View::rows`] writes for an open view. The number of rows chooses the board.
    pub fn from_rows(variant: Variant, rows: &str, turn: Side) -> Result<Junqi, BadJunqiPosition> {
        let rows = normalise(rows);
        let rows: Vec<&str> = rows.trim().split('/').collect();
        let board = match rows.len() {
            17 => BoardKind::Large,
            12 => BoardKind::Small,
            other => return Err(BadJunqiPosition::Rows(other)),
        };
        let pieces = read_pieces(Map::of(board), &rows)?;
        for side in Junqi::SIDES {
            check_army(&pieces, side)?;
        }
        Ok(Junqi::from_pieces(Variant { board, ..variant }, pieces, turn))
    }
}

fn read_pieces(map: &Map, rows: &[&str]) -> Result<Grid<Piece>, BadJunqiPosition> {
    let mut pieces = Grid::empty();
    for (row, text) in rows.iter().enumerate() {
        let cells =
            read_row(text).map_err(|text| BadJunqiPosition::Unreadable { row: row + 1, text })?;
        let wanted = map.columns();
        if cells.len() != usize::from(wanted) {
            return Err(BadJunqiPosition::RowLength { row: row + 1, found: cells.len(), wanted });
        }
        for (column, cell) in cells.into_iter().enumerate() {
            if let Some(seen) = cell {
                let square = Square::new(row as u8, column as u8);
                pieces.set(square, Some(check_piece(map, square, seen)?));
            }
        }
    }
    Ok(pieces)
}

/// What stands on each square of a row, or else the text that cannot be read.
fn read_row(row: &str) -> Result<Vec<Option<SeenPiece>>, String> {
    let mut cells = Vec::new();
    let mut chars = row.chars();
    while let Some(first) = chars.next() {
        let side = match first {
            EMPTY | NO_STATION => {
                cells.push(None);
                continue;
            }
            'r' => Side::Red,
            'g' => Side::Green,
            _ => return Err(first.to_string()),
        };
        let Some(second) = chars.next() else { return Err(first.to_string()) };
        let rank = Rank::from_char(second);
        if rank.is_none() && second != HIDDEN {
            return Err(format!("{first}{second}"));
        }
        cells.push(Some(SeenPiece { side, rank }));
    }
    Ok(cells)
}

/// A piece stands on a station, and one that never moves stands where a layout may put it.
fn check_piece(map: &Map, square: Square, seen: SeenPiece) -> Result<Piece, BadJunqiPosition> {
    if map.station(square).is_none() {
        return Err(BadJunqiPosition::NoStation(square));
    }
    let rank = seen.rank.ok_or(BadJunqiPosition::Hidden(square))?;
    let could_start_here = map.cell(seen.side, square).is_some_and(|cell| may_stand(rank, cell));
    if !rank.can_move() && !could_start_here {
        return Err(BadJunqiPosition::Misplaced(square, rank));
    }
    Ok(Piece { side: seen.side, rank })
}

/// A side has its flag, and no more of any rank than it starts with.
fn check_army(pieces: &Grid<Piece>, side: Side) -> Result<(), BadJunqiPosition> {
    let mut counts = [0; Rank::ALL.len()];
    for (_, piece) in pieces.iter() {
        if piece.side == side {
            counts[piece.rank as usize] += 1;
        }
    }
    for rank in Rank::ALL {
        if counts[rank as usize] > rank.count() {
            return Err(BadJunqiPosition::TooMany(side, rank));
        }
    }
    if counts[Rank::Flag as usize] == 0 {
        return Err(BadJunqiPosition::NoFlag(side));
    }
    Ok(())
}

words! { BadJunqiPosition, locale,
    BadJunqiPosition::Rows(found) =>
        ("a Junqi position has 17 or 12 rows, not {found}",
         "军棋局面应有 17 行或 12 行，这里有 {found} 行"),
    BadJunqiPosition::RowLength { row, found, wanted } =>
        ("row {row} must have {wanted} squares, not {found}",
         "第 {row} 行应有 {wanted} 格，这里有 {found} 格"),
    BadJunqiPosition::Unreadable { row, text } =>
        ("row {row}: {} is not a piece, such as r9 or gM, nor . or -",
         "第 {row} 行：{}既不是棋子（如 r9、gM），也不是 . 或 -", locale.quote(&text)),
    BadJunqiPosition::Hidden(square) =>
        ("the piece on {} has no rank: a position must give them all",
         "{} 的棋子没有写明是什么：摆局面时每枚棋子都要写明", square.say(locale)),
    BadJunqiPosition::NoStation(square) => { no_station(square, locale) },
    BadJunqiPosition::TooMany(side, rank) =>
        ("{} has too many of the {}: a side has {}",
         "{}的{}太多：每方只有 {} 枚", side.say(locale), rank.say(locale), rank.count()),
    BadJunqiPosition::NoFlag(side) => ("{} has no flag", "{}没有军旗", side.say(locale)),
    BadJunqiPosition::Misplaced(square, Rank::Flag) =>
        ("the flag on {} is not in one of its own headquarters",
         "{} 的军旗不在本方大本营里", square.say(locale)),
    BadJunqiPosition::Misplaced(square, _) =>
        ("the mine on {} is not in its own back two rows",
         "{} 的地雷不在本方最后两排", square.say(locale)),
}
