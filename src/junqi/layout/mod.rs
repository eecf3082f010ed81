//! How a side arranges its 25 pieces before a game.

mod files;
pub(super) mod random;
#[cfg(test)]
mod tests;
mod text;

use super::map::{HOME, HOME_DEPTH, HOME_WIDTH, Map, Place};
use super::piece::Piece;
use super::rank::Rank;
use super::variant::BoardKind;
use crate::basics::{Side, Square, words};

/// The cells of a layout, camps included.
pub(super) const CELLS: usize = HOME.len();
/// The most bytes that a layout file may have.
pub(super) const LARGEST_FILE: u64 = 64 * 1024;

/// A legal arrangement of one side's pieces. It fits either side of either board.
///
/// Cells run from the front row to the back, and from left to right as the owner sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout([Option<Rank>; CELLS]);

/// Why a layout is refused. Lines, rows, places and bytes are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadLayout {
    /// A piece stands in a camp.
    InCamp(Rank),
    /// A cell that is no camp is empty.
    Gap {
        row: usize,
        place: usize,
    },
    /// There are too many of one rank, and so too few of another.
    Count {
        extra: Rank,
        missing: Rank,
    },
    FlagOutsideHeadquarters,
    MineTooFarForward,
    BombInFrontRow,
    /// A square to swap is outside the side's home area.
    NotHome(Square),
    /// A line of text holds something that is not a piece.
    Unreadable {
        line: usize,
        text: String,
    },
    /// A row of text does not have five cells.
    RowLength {
        line: usize,
        found: usize,
    },
    /// A text has this many rows, not six.
    Rows(usize),
    /// A binary file has the wrong length.
    Length {
        found: usize,
        wanted: usize,
    },
    /// A binary file holds a value that its form does not allow there.
    Byte {
        at: usize,
        value: u8,
    },
}

/// Whether a file holds a legal layout, in any of its forms.
pub(crate) fn is_layout(bytes: &[u8]) -> bool {
    bytes.len() as u64 <= LARGEST_FILE && Layout::from_bytes(bytes).is_ok()
}

/// The flag stands in a headquarters, mines in the back two rows, and no bomb in the front row.
pub(super) fn may_stand(rank: Rank, cell: usize) -> bool {
    let row = cell / HOME_WIDTH;
    match rank {
        Rank::Flag => HOME[cell] == Place::Headquarters,
        Rank::Mine => row >= HOME_DEPTH - 2,
        Rank::Bomb => row > 0,
        _ => true,
    }
}

impl Layout {
    /// A sound layout to start from: mines round the flag, and a bomb behind each major general.
    pub fn standard() -> Layout {
        const ROWS: [&str; HOME_DEPTH] = ["73527", "4.1.5", "B8.9B", "1.3.1", "6M462", "MFM23"];
        let mut cells = [None; CELLS];
        for (cell, text) in cells.iter_mut().zip(ROWS.concat().chars()) {
            *cell = Rank::from_char(text);
        }
        Layout(cells)
    }

    /// The layout with these cells, `None` for each camp, if it keeps the rules.
    pub fn from_cells(cells: [Option<Rank>; CELLS]) -> Result<Layout, BadLayout> {
        for (cell, rank) in cells.into_iter().enumerate() {
            check_cell(cell, rank)?;
        }
        let count = |rank| cells.iter().filter(|&&cell| cell == Some(rank)).count();
        let extra = Rank::ALL.into_iter().find(|&rank| count(rank) > rank.count());
        let missing = Rank::ALL.into_iter().find(|&rank| count(rank) < rank.count());
        match extra.zip(missing) {
            Some((extra, missing)) => Err(BadLayout::Count { extra, missing }),
            None => Ok(Layout(cells)),
        }
    }

    /// The rank in each cell; `None` for a camp.
    pub fn cells(&self) -> [Option<Rank>; CELLS] {
        self.0
    }

    /// This layout with the pieces on two of `side`'s squares exchanged.
    pub fn swapped(
        &self,
        board: BoardKind,
        side: Side,
        first: Square,
        second: Square,
    ) -> Result<Layout, BadLayout> {
        let cell = |square| Map::of(board).cell(side, square).ok_or(BadLayout::NotHome(square));
        let (first, second) = (cell(first)?, cell(second)?);
        if let (Some(rank), None) | (None, Some(rank)) = (self.0[first], self.0[second]) {
            return Err(BadLayout::InCamp(rank));
        }
        let mut cells = self.0;
        cells.swap(first, second);
        Layout::from_cells(cells)
    }

    /// Each piece's number in the original program, from 0 to 24; see [`Rank::from_index`].
    pub fn indices(&self) -> [Option<u8>; CELLS] {
        let mut unused: Vec<(u8, Rank)> = (0..).zip(Rank::army()).collect();
        self.cells().map(|cell| {
            let first_of_rank = unused.iter().position(|&(_, rank)| Some(rank) == cell)?;
            Some(unused.remove(first_of_rank).0)
        })
    }

    /// The pieces, each with the square that it has when `side` uses this layout.
    pub(super) fn pieces(self, map: &Map, side: Side) -> impl Iterator<Item = (Square, Piece)> {
        let cells = self.0.into_iter().enumerate();
        cells.filter_map(move |(cell, rank)| {
            Some((map.home(side, cell), Piece { side, rank: rank? }))
        })
    }
}

/// Camps stay empty, and every other cell holds a piece that may stand there.
fn check_cell(cell: usize, rank: Option<Rank>) -> Result<(), BadLayout> {
    match (HOME[cell], rank) {
        (Place::Camp, None) => Ok(()),
        (Place::Camp, Some(rank)) => Err(BadLayout::InCamp(rank)),
        (_, None) => {
            Err(BadLayout::Gap { row: cell / HOME_WIDTH + 1, place: cell % HOME_WIDTH + 1 })
        }
        (_, Some(rank)) if may_stand(rank, cell) => Ok(()),
        (_, Some(Rank::Flag)) => Err(BadLayout::FlagOutsideHeadquarters),
        (_, Some(Rank::Mine)) => Err(BadLayout::MineTooFarForward),
        (_, Some(_)) => Err(BadLayout::BombInFrontRow),
    }
}

words! { BadLayout, locale,
    BadLayout::InCamp(rank) =>
        ("the {} cannot start in a camp: camps stay empty",
         "{}不能放在行营里：布局时行营必须空着", rank.say(locale)),
    BadLayout::Gap { row, place } =>
        ("place {place} of row {row} from the front has no piece: only camps stay empty",
         "从前往后第 {row} 排的第 {place} 个位置没有棋子：只有行营可以空着"),
    BadLayout::Count { extra, missing } =>
        ("too many of the {} and too few of the {}: a side has {} and {}",
         "{}多了，{}少了：每方应分别有 {} 枚和 {} 枚", extra.say(locale), missing.say(locale),
         extra.count(), missing.count()),
    BadLayout::FlagOutsideHeadquarters =>
        ("the flag must stand in a headquarters", "军旗必须放在大本营里"),
    BadLayout::MineTooFarForward =>
        ("a mine must stand in the back two rows", "地雷只能放在最后两排"),
    BadLayout::BombInFrontRow => ("a bomb cannot start in the front row", "炸弹不能放在第一排"),
    BadLayout::NotHome(square) =>
        ("{} is outside your home area", "{} 不在你的阵地里", square.say(locale)),
    BadLayout::Unreadable { line, text } =>
        ("line {line}: {} is not a piece (9 to 1, B, M, F, or . for a camp)",
         "第 {line} 行：{}不是棋子（可写棋子名称、9 到 1、B、M、F，行营写 .）", locale.quote(&text)),
    BadLayout::RowLength { line, found } =>
        ("line {line}: a row has 5 cells, not {found} (write . for a camp)",
         "第 {line} 行：每排应有 5 个位置，这里有 {found} 个（行营写 .）"),
    BadLayout::Rows(found) =>
        ("a layout has 6 rows, not {found}", "布局应有 6 排，这里有 {found} 排"),
    BadLayout::Length { found, wanted } =>
        ("a layout file of this form has {wanted} bytes, not {found}",
         "这种布局文件应有 {wanted} 字节，这里有 {found} 字节"),
    BadLayout::Byte { at, value } =>
        ("the file is damaged: byte {at} cannot be {value}",
         "文件已损坏：第 {at} 个字节不应是 {value}"),
}
