//! Where a program puts the squares of its board, and reading its boards off a page.

use std::collections::HashSet;

use super::page::{Glyph, Page};
use super::split::{SplitMethod, Symbol, SymbolLine};
use crate::basics::{Board, Square};

/// The symbol on each square of one printed board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SymbolGrid {
    pub(super) rows: Vec<Vec<Symbol>>,
}

impl SymbolGrid {
    pub fn size(&self) -> u8 {
        self.rows.len() as u8
    }

    pub(super) fn at(&self, square: Square) -> &Symbol {
        &self.rows[usize::from(square.row)][usize::from(square.column)]
    }

    /// The characters that are printed on a square.
    pub fn text_at(&self, square: Square) -> String {
        self.at(square).text.iter().filter(|&&c| c != ' ').collect()
    }

    /// The squares whose symbols differ from those of an `earlier` grid of the same size.
    pub fn changes_from(&self, earlier: &SymbolGrid) -> Vec<Square> {
        let squares = Board::empty(self.size()).squares();
        squares.filter(|&square| self.at(square) != earlier.at(square)).collect()
    }

    /// Every symbol, by row and then column.
    pub(super) fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.rows.iter().flatten()
    }

    /// The top left symbol. At the start of a game it is taken for an empty square. A cursor may
    /// stand there, so the far corners can outvote it.
    pub(super) fn corner(&self) -> &Symbol {
        let last = self.rows.len() - 1;
        let top_right = &self.rows[0][last];
        let is_outvoted = top_right.class() == self.rows[last][0].class()
            && top_right.class() != self.rows[0][0].class();
        if is_outvoted { top_right } else { &self.rows[0][0] }
    }

    /// The symbols on the four squares where Reversi starts.
    pub(super) fn centre(&self) -> [Symbol; 4] {
        let far = self.rows.len() / 2;
        let near = far - 1;
        [self.rows[near][near], self.rows[near][far], self.rows[far][near], self.rows[far][far]]
    }

    /// The grid less `frame` rows or columns on each side.
    pub(super) fn without_frame(&self, frame: usize) -> SymbolGrid {
        let end = self.rows.len() - frame;
        let mut rows = Vec::new();
        for row in &self.rows[frame..end] {
            rows.push(row[frame..end].to_vec());
        }
        SymbolGrid { rows }
    }

    fn count_unlike_corner(&self) -> usize {
        self.symbols().filter(|&symbol| symbol != self.corner()).count()
    }
}

/// The line of one row, as it was on the program's first board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RowPattern {
    /// Empty if rows have no labels.
    pub label: String,
    pub symbol_count: usize,
}

/// Where the squares are in a program's printed board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BoardLayout {
    pub(super) method: SplitMethod,
    /// The rows from the top, a frame's too.
    pub(super) rows: Vec<RowPattern>,
    /// The number of lines from one row to the next.
    pub(super) line_step: usize,
    /// Which symbol of a line is the first square.
    pub(super) first_symbol: usize,
    /// The number of symbols from one square to the next.
    pub(super) symbol_step: usize,
    /// 1 if the outermost rows and columns are only a frame, and otherwise 0.
    pub(super) frame: usize,
    /// The rows or their labels go on past the last square, so the program's board may be larger than this one.
    pub may_be_larger: bool,
}

/// Whether two labels are next to each other in a count. After `9` may come `10`, `0` or `A`.
pub(super) fn are_consecutive(one: &str, other: &str) -> bool {
    let value = |label: &str| match label.parse::<u32>() {
        Ok(number) => number,
        Err(_) => label.chars().next().map_or(0, u32::from),
    };
    let follows_nine = |nine: &str, next: &str| nine == "9" && ["0", "a", "A"].contains(&next);
    let differ_by_one = value(one).abs_diff(value(other)) == 1;
    differ_by_one || follows_nine(one, other) || follows_nine(other, one)
}

/// Whether a line has a run of letters with more different ones in it than a row of stones can.
fn has_word(line: &[Glyph]) -> bool {
    const MOST_STONE_LETTERS: usize = 3;
    line.split(|glyph| !glyph.character.is_alphabetic()).any(|word| {
        let letters: HashSet<char> = word.iter().map(|glyph| glyph.character).collect();
        letters.len() > MOST_STONE_LETTERS
    })
}

/// Tells whether a symbol has been seen on the program's board before.
type IsKnown<'a> = &'a dyn Fn(&Symbol) -> bool;

impl BoardLayout {
    pub fn size(&self) -> u8 {
        (self.rows.len() - 2 * self.frame) as u8
    }

    /// The label of the top row, which is empty if rows have none.
    pub fn top_label(&self) -> &str {
        &self.rows[0].label
    }

    pub fn has_frame(&self) -> bool {
        self.frame > 0
    }

    pub fn is_labelled(&self) -> bool {
        !self.top_label().is_empty()
    }

    /// Whether the rows are labelled in order, up or down, as in `1 2 3` or `h g f`.
    pub(super) fn counts_its_rows(&self) -> bool {
        self.rows.windows(2).all(|pair| are_consecutive(&pair[0].label, &pair[1].label))
    }

    /// Whether this is as likely to be a piece of a banner, which few boards are as small as.
    pub fn is_doubtful(&self) -> bool {
        self.size() < 8 && !self.counts_its_rows()
    }

    /// The symbols of a line that stand where squares do. There are too few if the line is short.
    pub(super) fn squares_in(&self, line: &SymbolLine) -> Vec<Symbol> {
        let mut squares = Vec::new();
        for column in 0..self.rows.len() {
            let index = self.first_symbol + column * self.symbol_step;
            if let Some(&symbol) = self.method.symbol_at(line, index) {
                squares.push(symbol);
            }
        }
        squares
    }

    /// The boards on a page, from the top, and whether something like a board follows them
    /// that could not be read.
    pub(super) fn read(&self, page: &Page, is_known: IsKnown) -> (Vec<SymbolGrid>, bool) {
        let lines = self.method.split_all(&page.lines, self.is_labelled());
        let mut grids = Vec::new();
        let mut top = 0;
        let mut end_of_last_board = 0;
        while top < lines.len() {
            let Some(grid) = self.fullest_grid_at(&lines, top, is_known) else {
                top += 1;
                continue;
            };
            // With no labels, a line of text above the board may pass for its first row.
            let known_count = |grid: &SymbolGrid| grid.symbols().filter(|it| is_known(it)).count();
            if !self.is_labelled() && !grid.rows[0].iter().all(is_known) {
                let lower = self.fullest_grid_at(&lines, top + self.line_step, is_known);
                if lower.is_some_and(|lower| known_count(&lower) > known_count(&grid) + 1) {
                    top += 1;
                    continue;
                }
            }
            grids.push(grid.without_frame(self.frame));
            top += self.rows.len() * self.line_step;
            if self.line_step > 1 {
                // The last line of the last row may be the rule above the next board.
                top -= 1;
            }
            end_of_last_board = top.min(lines.len());
        }
        if page.is_whole_screen && grids.len() > 1 {
            // The boards higher up are left over from earlier pages.
            grids = grids.split_off(grids.len() - 1);
        }

        let mut stray_rows = 0;
        for (line, glyphs) in lines.iter().zip(&page.lines).skip(end_of_last_board) {
            // Where empty squares are blank, any short line of text looks like a row.
            let is_row = line.as_ref().is_some_and(|line| self.looks_like_row(line, is_known));
            if is_row && !has_word(glyphs) {
                stray_rows += 1;
            }
        }
        (grids, 2 * stray_rows > self.rows.len())
    }

    /// The board that starts at line `top`. In a tall row, the lines above and below the stones
    /// look like an empty board, so each line of the row is tried, and the fullest board is taken.
    fn fullest_grid_at(
        &self,
        lines: &[Option<SymbolLine>],
        top: usize,
        is_known: IsKnown,
    ) -> Option<SymbolGrid> {
        let mut fullest = self.grid_at(lines, top, is_known)?;
        for lower in top + 1..top + self.line_step {
            if let Some(grid) = self.grid_at(lines, lower, is_known) {
                if grid.count_unlike_corner() >= fullest.count_unlike_corner() {
                    fullest = grid;
                }
            }
        }
        Some(fullest)
    }

    /// The board whose first row is exactly at line `top`, with its frame.
    fn grid_at(
        &self,
        lines: &[Option<SymbolLine>],
        top: usize,
        is_known: IsKnown,
    ) -> Option<SymbolGrid> {
        let size = self.rows.len();
        let mut grid = SymbolGrid { rows: Vec::new() };
        for (row, pattern) in self.rows.iter().enumerate() {
            let line = lines.get(top + row * self.line_step)?.as_ref()?;
            let is_row = self.is_labelled() || self.looks_like_row(line, is_known);
            if !is_row || !self.fits(line, pattern) {
                return None;
            }
            let squares = self.squares_in(line);
            if squares.len() < size {
                return None;
            }
            grid.rows.push(squares);
        }
        // A table of scores may have the shape of the board and its labels, but not its symbols.
        let known = grid.symbols().filter(|symbol| is_known(symbol)).count();
        if 3 * known >= size * size { Some(grid) } else { None }
    }

    /// Whether at least a third of a line's squares hold known symbols.
    fn looks_like_row(&self, line: &SymbolLine, is_known: IsKnown) -> bool {
        let known = self.squares_in(line).iter().filter(|symbol| is_known(symbol)).count();
        3 * known >= self.rows.len()
    }

    /// Whether a line can be the row that `pattern` describes. A symbol or two too many would shift
    /// its squares, whereas many more are a remark beside the board, such as the score.
    fn fits(&self, line: &SymbolLine, pattern: &RowPattern) -> bool {
        if line.label != pattern.label {
            return false;
        }
        let count = line.symbols.len();
        let needed = self.first_symbol + self.symbol_step * (self.rows.len() - 1) + 1;
        let has_remark = count.max(pattern.symbol_count) > needed + 3;
        // With no label to know it by, any short line would pass for a row of blanks.
        let is_long_enough = self.is_labelled()
            || count + 2 >= pattern.symbol_count
            || count + self.symbol_step >= needed;
        let cannot_shift = self.method == SplitMethod::BetweenBars
            || (self.method.is_by_column() && is_long_enough);
        cannot_shift || has_remark || count == pattern.symbol_count
    }
}
