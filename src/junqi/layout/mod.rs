//! A layout: how a side arranges its 25 pieces before a game, and the rules that it must keep.

pub(super) mod files;
pub(super) mod random;
#[cfg(test)]
mod tests;

use super::map::{HOME, HOME_DEPTH, HOME_WIDTH, Map, Station};
use super::piece::Rank;
use super::variant::BoardKind;
use crate::basics::{Side, Square, words};

/// The cells of a layout, camps included.
pub(super) const CELLS: usize = HOME.len();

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

/// The flag stands in a headquarters, mines in the back two rows, and no bomb in the front row.
pub(super) fn may_stand(rank: Rank, cell: usize) -> bool {
    let row = cell / HOME_WIDTH;
    match rank {
        Rank::Flag => HOME[cell] == Station::Headquarters,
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
        for (cell, symbol) in ROWS.concat().chars().enumerate() {
            cells[cell] = Rank::from_char(symbol);
        }
        Layout(cells)
    }

    /// The layout with these cells, `None` for each camp, if it keeps the rules.
    pub fn from_cells(cells: [Option<Rank>; CELLS]) -> Result<Layout, BadLayout> {
        for (cell, rank) in cells.into_iter().enumerate() {
            check_cell(cell, rank)?;
        }
        // All 25 cells are filled, so if one rank is extra, another is missing.
        let extra = Rank::ALL.into_iter().find(|&rank| count_of(rank, &cells) > rank.count());
        let missing = Rank::ALL.into_iter().find(|&rank| count_of(rank, &cells) < rank.count());
        if let (Some(extra), Some(missing)) = (extra, missing) {
            return Err(BadLayout::Count { extra, missing });
        }
        Ok(Layout(cells))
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
        let map = Map::of(board);
        let first = map.cell(side, first).ok_or(BadLayout::NotHome(first))?;
        let second = map.cell(side, second).ok_or(BadLayout::NotHome(second))?;
        let mut cells = self.cells();
        match (cells[first], cells[second]) {
            (Some(rank), None) | (None, Some(rank)) => return Err(BadLayout::InCamp(rank)),
            _ => cells.swap(first, second),
        }
        Layout::from_cells(cells)
    }

    /// Each piece's number in the original program, from 0 to 24; see [`Rank::from_index`].
    /// Pieces of one rank are numbered from the front.
    pub fn indices(&self) -> [Option<u8>; CELLS] {
        let mut indices = [None; CELLS];
        let mut next_index = 0;
        for rank in Rank::ALL {
            for (cell, held) in self.cells().into_iter().enumerate() {
                if held == Some(rank) {
                    indices[cell] = Some(next_index);
                    next_index += 1;
                }
            }
        }
        indices
    }

    /// Each piece's square and rank, when `side` uses this layout.
    pub(super) fn pieces(self, map: &Map, side: Side) -> Vec<(Square, Rank)> {
        let mut pieces = Vec::new();
        for (cell, held) in self.cells().into_iter().enumerate() {
            if let Some(rank) = held {
                pieces.push((map.home(side, cell), rank));
            }
        }
        pieces
    }
}

/// How many of the `cells` hold this rank.
fn count_of(rank: Rank, cells: &[Option<Rank>]) -> usize {
    cells.iter().filter(|&&held| held == Some(rank)).count()
}

/// Camps stay empty, and every other cell holds a piece that may stand there.
fn check_cell(cell: usize, held: Option<Rank>) -> Result<(), BadLayout> {
    let is_camp = HOME[cell] == Station::Camp;
    match held {
        None if is_camp => Ok(()),
        None => Err(BadLayout::Gap { row: cell / HOME_WIDTH + 1, place: cell % HOME_WIDTH + 1 }),
        Some(rank) if is_camp => Err(BadLayout::InCamp(rank)),
        Some(rank) if may_stand(rank, cell) => Ok(()),
        Some(Rank::Flag) => Err(BadLayout::FlagOutsideHeadquarters),
        Some(Rank::Mine) => Err(BadLayout::MineTooFarForward),
        Some(_) => Err(BadLayout::BombInFrontRow),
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
