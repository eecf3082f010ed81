//! Where a program puts the squares of its board, and reading its boards off a page.

use super::cut::{Cut, Look, Row};
use super::page::Page;
use crate::basics::Square;

/// The shape of a program's printed board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(super) cut: Cut,
    /// For each row its label, which may be empty, and how many pieces its line had at the start.
    pub(super) rows: Vec<(String, usize)>,
    /// The lines from one row to the next.
    pub(super) gap: usize,
    /// Which piece of a line is the first square, and the pieces from one square to the next.
    pub(super) first: usize,
    pub(super) step: usize,
    /// 1 if the outermost rows and columns are only a frame, and otherwise 0.
    pub(super) frame: usize,
}

/// How each square of one printed board looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub(super) rows: Vec<Vec<Look>>,
}

impl Picture {
    pub fn size(&self) -> u8 {
        self.rows.len() as u8
    }

    pub(super) fn at(&self, square: Square) -> &Look {
        &self.rows[usize::from(square.row)][usize::from(square.column)]
    }

    pub(super) fn looks(&self) -> impl Iterator<Item = &Look> {
        self.rows.iter().flatten()
    }

    /// The four squares where Reversi starts.
    pub(super) fn centre(&self) -> [&Look; 4] {
        let (near, far) = (self.size() / 2 - 1, self.size() / 2);
        [(near, near), (near, far), (far, near), (far, far)]
            .map(|(row, column)| self.at(Square::new(row, column)))
    }
}

impl Layout {
    pub fn size(&self) -> u8 {
        (self.rows.len() - 2 * self.frame) as u8
    }

    /// The label of the top row, which is empty if rows have none.
    pub fn top_label(&self) -> &str {
        &self.rows[0].0
    }

    pub fn is_labelled(&self) -> bool {
        !self.top_label().is_empty()
    }

    /// The boards on a page, from the top, and whether something like a board follows them
    /// that could not be read.
    pub(super) fn read(
        &self,
        page: &Page,
        is_known: &dyn Fn(&Look) -> bool,
    ) -> (Vec<Picture>, bool) {
        let rows: Vec<Option<Row>> =
            page.lines.iter().map(|line| self.cut.row(line, self.is_labelled())).collect();
        let is_familiar = |row: &Row| {
            let known = self.squares(row).filter(|look| look.is_some_and(is_known)).count();
            3 * known >= self.rows.len()
        };
        let board_at = |top: usize| {
            let row = |nth: usize| {
                let row = rows.get(top + nth * self.gap)?.as_ref()?;
                let fits = self.fits(row, nth) && (self.is_labelled() || is_familiar(row));
                self.squares(row).map(|look| look.filter(|_| fits).cloned()).collect()
            };
            let board = (0..self.rows.len()).map(row).collect::<Option<Vec<Vec<Look>>>>()?;
            // A table of scores may have the shape of the board, and its labels.
            let known = board.iter().flatten().filter(|look| is_known(look)).count();
            (3 * known >= board.len() * board.len()).then_some(board)
        };
        let (mut pictures, mut top, mut end) = (Vec::new(), 0, 0);
        while top < rows.len() {
            // In a tall row, the lines above and below the stones look like an empty board.
            let variety = |board: &Vec<Vec<Look>>| {
                board.iter().flatten().filter(|&look| *look != board[0][0]).count()
            };
            let near = board_at(top).map(|_| (top..top + self.gap).filter_map(board_at));
            if let Some(board) = near.and_then(|boards| boards.max_by_key(variety)) {
                pictures.push(self.unframed(board));
                // On to the last line of the last row, which may be the rule above the next board.
                top += self.rows.len() * self.gap - usize::from(self.gap > 1);
                end = top.min(rows.len());
            } else {
                top += 1;
            }
        }
        let stray_rows = rows[end..].iter().flatten().filter(|row| is_familiar(row)).count();
        if page.is_whole_screen {
            pictures.drain(..pictures.len().saturating_sub(1));
        }
        (pictures, 2 * stray_rows > self.rows.len())
    }

    /// Whether a line can be the `nth` row. A piece or two too many would shift its squares,
    /// whereas many more are a remark beside the board.
    fn fits(&self, row: &Row, nth: usize) -> bool {
        let (label, at_start) = &self.rows[nth];
        let needed = self.first + self.step * (self.rows.len() - 1) + 1;
        let has_remark = row.pieces.len().max(*at_start) > needed + 3;
        // With no label to know it by, any short line would pass for a row of blanks.
        let is_long_enough = self.is_labelled() || row.pieces.len() + 2 >= *at_start;
        let cannot_shift =
            self.cut == Cut::BetweenBars || (self.cut.counts_columns() && is_long_enough);
        row.label == *label && (cannot_shift || has_remark || row.pieces.len() == *at_start)
    }

    pub(super) fn squares<'a>(&self, row: &'a Row) -> impl Iterator<Item = Option<&'a Look>> {
        (0..self.rows.len()).map(|nth| self.cut.piece(row, self.first + nth * self.step))
    }

    pub(super) fn unframed(&self, rows: Vec<Vec<Look>>) -> Picture {
        let inside = self.frame..rows.len() - self.frame;
        let rows = rows[inside.clone()].iter().map(|row| row[inside.clone()].to_vec());
        Picture { rows: rows.collect() }
    }
}
