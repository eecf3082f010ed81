//! A position as one word: rows from the top, joined by `/`.
//!
//! In a row, `.` is an empty station and `-` a square with no station. A piece is `r` or `g`
//! for its side, then its rank's text, or `?` if that is hidden: `r9`, `gM`, `g?`.

use super::grid::Grid;
use super::layout::may_stand;
use super::map::Map;
use super::moves::no_station;
use super::piece::{Piece, Seen};
use super::rank::Rank;
use super::rules::Junqi;
use super::variant::{BoardKind, Variant};
use super::view::View;
use crate::basics::{Game, Locale, Side, Square, normalise, words};

const EMPTY: char = '.';
const NO_STATION: char = '-';
const HIDDEN: char = '?';

/// Why some text is not a position that a game could reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadSetUp {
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
        let text = |square| match (self.at(square), map.place(square)) {
            (Some(piece), _) => piece.label(Locale::default()),
            (None, Some(_)) => EMPTY.to_string(),
            (None, None) => NO_STATION.to_string(),
        };
        let row = |row| (0..map.columns()).map(|column| text(Square::new(row, column))).collect();
        (0..map.rows()).map(row).collect::<Vec<String>>().join("/")
    }
}

impl Junqi {
    /// Reads what [`View::rows`] writes for an open view. The number of rows chooses the board.
    pub fn from_rows(variant: Variant, rows: &str, turn: Side) -> Result<Junqi, BadSetUp> {
        let rows = normalise(rows);
        let rows: Vec<&str> = rows.trim().split('/').collect();
        let fits = |&board: &BoardKind| usize::from(Map::of(board).rows()) == rows.len();
        let board = [BoardKind::Large, BoardKind::Small].into_iter().find(fits);
        let board = board.ok_or(BadSetUp::Rows(rows.len()))?;
        let pieces = read_pieces(Map::of(board), &rows)?;
        for side in Junqi::SIDES {
            check_army(&pieces, side)?;
        }
        Ok(Junqi::set_up(Variant { board, ..variant }, pieces, turn))
    }
}

fn read_pieces(map: &Map, rows: &[&str]) -> Result<Grid<Piece>, BadSetUp> {
    let mut pieces = Grid::empty();
    for (row, text) in (0..map.rows()).zip(rows) {
        let number = usize::from(row) + 1;
        let cells = read_row(text).map_err(|text| BadSetUp::Unreadable { row: number, text })?;
        let wanted = map.columns();
        if cells.len() != usize::from(wanted) {
            return Err(BadSetUp::RowLength { row: number, found: cells.len(), wanted });
        }
        for (column, cell) in (0..wanted).zip(cells) {
            let square = Square::new(row, column);
            pieces.set(square, cell.map(|seen| check_piece(map, square, seen)).transpose()?);
        }
    }
    Ok(pieces)
}

/// What stands on each square of a row, or else the text that cannot be read.
fn read_row(row: &str) -> Result<Vec<Option<Seen>>, String> {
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
        let rank = match chars.next().ok_or(first)? {
            HIDDEN => None,
            second => Some(Rank::from_char(second).ok_or_else(|| format!("{first}{second}"))?),
        };
        cells.push(Some(Seen { side, rank }));
    }
    Ok(cells)
}

/// A piece stands on a station, and one that never moves stands where a layout may put it.
fn check_piece(map: &Map, square: Square, seen: Seen) -> Result<Piece, BadSetUp> {
    map.place(square).ok_or(BadSetUp::NoStation(square))?;
    let rank = seen.rank.ok_or(BadSetUp::Hidden(square))?;
    if rank.can_move() || map.cell(seen.side, square).is_some_and(|cell| may_stand(rank, cell)) {
        Ok(Piece { side: seen.side, rank })
    } else {
        Err(BadSetUp::Misplaced(square, rank))
    }
}

/// A side has its flag, and no more of any rank than it starts with.
fn check_army(pieces: &Grid<Piece>, side: Side) -> Result<(), BadSetUp> {
    let count = |rank| pieces.iter().filter(|(_, piece)| **piece == Piece { side, rank }).count();
    match Rank::ALL.into_iter().find(|&rank| count(rank) > rank.count()) {
        Some(rank) => Err(BadSetUp::TooMany(side, rank)),
        None if count(Rank::Flag) == 0 => Err(BadSetUp::NoFlag(side)),
        None => Ok(()),
    }
}

words! { BadSetUp, locale,
    BadSetUp::Rows(found) =>
        ("a Junqi position has 17 or 12 rows, not {found}",
         "军棋局面应有 17 行或 12 行，这里有 {found} 行"),
    BadSetUp::RowLength { row, found, wanted } =>
        ("row {row} must have {wanted} squares, not {found}",
         "第 {row} 行应有 {wanted} 格，这里有 {found} 格"),
    BadSetUp::Unreadable { row, text } =>
        ("row {row}: {} is not a piece, such as r9 or gM, nor . or -",
         "第 {row} 行：{}既不是棋子（如 r9、gM），也不是 . 或 -", locale.quote(&text)),
    BadSetUp::Hidden(square) =>
        ("the piece on {} has no rank: a position must give them all",
         "{} 的棋子没有写明是什么：摆局面时每枚棋子都要写明", square.say(locale)),
    BadSetUp::NoStation(square) => { no_station(square, locale) },
    BadSetUp::TooMany(side, rank) =>
        ("{} has too many of the {}: a side has {}",
         "{}的{}太多：每方只有 {} 枚", side.say(locale), rank.say(locale), rank.count()),
    BadSetUp::NoFlag(side) => ("{} has no flag", "{}没有军旗", side.say(locale)),
    BadSetUp::Misplaced(square, Rank::Flag) =>
        ("the flag on {} is not in one of its own headquarters",
         "{} 的军旗不在本方大本营里", square.say(locale)),
    BadSetUp::Misplaced(square, _) =>
        ("the mine on {} is not in its own back two rows",
         "{} 的地雷不在本方最后两排", square.say(locale)),
}
