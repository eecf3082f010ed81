//! Finding what may be a board on a screen that has never been seen before.
//!
//! At the start of a game nearly all squares are empty, so a board is a square block of symbols
//! that nearly all look alike. A screen may hold several such blocks: the boxes of a grid, and
//! also its crossings. All are offered, and a trial move shows which is right.

use std::ops::RangeInclusive;

use super::layout::{BoardLayout, RowPattern, SymbolGrid};
use super::page::{Glyph, Page, TALLEST_ROW};
use super::split::{SplitMethod, Symbol, SymbolLine};

/// How many squares may differ from the rest, in one row and on the whole board. They are first
/// stones, hints and star points.
const MOST_ODD_IN_ROW: usize = 4;
const MOST_ODD_ON_BOARD: usize = 12;
/// Split by column, the words and blanks of any menu would pass for a board smaller than this.
const SMALLEST_BY_COLUMN: usize = 6;
/// A flood of output is searched only in this many lines at its end.
const MOST_LINES: usize = 300;

/// The board to look for.
pub(crate) struct WantedBoard {
    pub sizes: RangeInclusive<usize>,
    /// Reversi starts with discs of two kinds in the centre.
    pub has_centre_discs: bool,
}

/// A block of the screen that may be the board.
#[derive(Clone)]
pub(crate) struct BoardCandidate {
    pub layout: BoardLayout,
    pub grid: SymbolGrid,
}

/// Every block on the page that may be the board. The likeliest come first.
pub(crate) fn find_boards(page: &Page, wanted: &WantedBoard) -> Vec<BoardCandidate> {
    let lines = &page.lines[page.lines.len().saturating_sub(MOST_LINES)..];
    let mut found: Vec<BoardCandidate> = Vec::new();
    for method in SplitMethod::ALL {
        for is_labelled in [true, false] {
            for candidate in find_with_method(lines, method, is_labelled, wanted) {
                if !found.iter().any(|known| known.layout == candidate.layout) {
                    found.push(candidate);
                }
            }
        }
    }

    let mut candidates = Vec::new();
    for candidate in &found {
        if !found.iter().any(|other| is_half_of(&candidate.layout, &other.layout)) {
            candidates.push(candidate.clone());
        }
    }
    // `false` sorts before `true`, so each test names what makes a block less likely.
    candidates.sort_by_key(|BoardCandidate { layout, .. }| {
        (!layout.is_labelled(), layout.method.is_by_column(), layout.frame, layout.symbol_step > 1)
    });
    candidates
}

/// Whether the `small` block may be only every other row and column of the `large` one.
fn is_half_of(small: &BoardLayout, large: &BoardLayout) -> bool {
    small.method == large.method
        && small.is_labelled() == large.is_labelled()
        && large.size() + 1 >= 2 * small.size()
}

/// Splits the lines in one way, and tries each symbol near the start of a line as a board's corner.
fn find_with_method(
    lines: &[Vec<Glyph>],
    method: SplitMethod,
    is_labelled: bool,
    wanted: &WantedBoard,
) -> Vec<BoardCandidate> {
    let unlabelled_lines = method.split_all(lines, false);
    let lines = method.split_all(lines, is_labelled);
    let widest_margin = if method.is_by_column() { 60 } else { 5 };
    let widest_square = if method.is_by_column() { 6 } else { 2 };

    let mut candidates = Vec::new();
    for (top, line) in lines.iter().enumerate() {
        let Some(line) = line else { continue };
        // A row of blanks may end at its label, a little short of its first square.
        for first_symbol in 0..usize::min(widest_margin, line.symbols.len() + 6) {
            for symbol_step in 1..=widest_square {
                let corner = BoardCorner {
                    method,
                    lines: &lines,
                    unlabelled_lines: &unlabelled_lines,
                    top,
                    first_symbol,
                    symbol_step,
                };
                candidates.extend(corner.boards(wanted));
            }
        }
    }
    candidates
}

/// A symbol that may be a board's top left square. Its methods take a `line` of the page and a
/// `column` of that board.
struct BoardCorner<'a> {
    method: SplitMethod,
    /// The page's lines, split with or without labels.
    lines: &'a [Option<SymbolLine>],
    /// The page's lines, split without labels. The heading of the columns is looked for here.
    unlabelled_lines: &'a [Option<SymbolLine>],
    top: usize,
    first_symbol: usize,
    symbol_step: usize,
}

impl BoardCorner<'_> {
    /// The boards of every wanted size that start at this corner.
    fn boards(&self, wanted: &WantedBoard) -> Vec<BoardCandidate> {
        let mut boards = Vec::new();
        // A frame makes a block two larger than its board.
        for size in *wanted.sizes.start()..=wanted.sizes.end() + 2 {
            if wanted.has_centre_discs && size % 2 != 0 {
                continue;
            }
            let is_only_size = wanted.sizes.start() == wanted.sizes.end();
            if self.method.is_by_column() && size < SMALLEST_BY_COLUMN && !is_only_size {
                continue;
            }
            if self.odd_squares(self.top, size).is_none() {
                break;
            }
            for line_step in 1..=TALLEST_ROW {
                let Some(block) = self.block(size, line_step, wanted) else { continue };
                let may_have_frame = !block.is_labelled() && self.class(self.top, 0) == Some('+');
                let thickest_frame = if may_have_frame { 1 } else { 0 };
                for frame in 0..=thickest_frame {
                    let layout = BoardLayout { frame, ..block.clone() };
                    let grid = self.grid(&layout);
                    let has_size = wanted.sizes.contains(&usize::from(layout.size()));
                    if has_size && (!wanted.has_centre_discs || has_centre_discs(&grid)) {
                        boards.push(BoardCandidate { layout, grid });
                    }
                }
            }
        }
        boards
    }

    /// The block of this size that starts here, if it is uniform and not part of a larger one.
    fn block(&self, size: usize, line_step: usize, wanted: &WantedBoard) -> Option<BoardLayout> {
        let bottom = self.top + (size - 1) * line_step;
        // Most blocks fail one of these quick tests.
        if self.symbol(bottom, 0).is_none()
            || !self.has_width(size, line_step, wanted)
            || self.odd_squares(bottom, size).is_none()
        {
            return None;
        }

        let mut rows = Vec::new();
        let mut odd_on_board = 0;
        for line in (self.top..=bottom).step_by(line_step) {
            odd_on_board += self.odd_squares(line, size)?;
            let line = self.line(line)?;
            rows.push(RowPattern { label: line.label.clone(), symbol_count: line.symbols.len() });
        }
        let repeats_label =
            rows.windows(2).any(|pair| !pair[0].label.is_empty() && pair[0].label == pair[1].label);
        if odd_on_board > MOST_ODD_ON_BOARD || repeats_label {
            return None;
        }

        let layout = BoardLayout {
            method: self.method,
            rows,
            line_step,
            first_symbol: self.first_symbol,
            symbol_step: self.symbol_step,
            frame: 0,
        };
        let goes_on_above = self.top >= line_step && self.is_row(self.top - line_step, &layout);
        let goes_on_below = self.is_row(bottom + line_step, &layout);
        if goes_on_above || goes_on_below { None } else { Some(layout) }
    }

    /// Whether anything shows that the block is `size` squares wide, and no wider.
    fn has_width(&self, size: usize, line_step: usize, wanted: &WantedBoard) -> bool {
        let corner = self.class(self.top, 0);
        if !self.method.is_by_column() || corner != Some(' ') {
            return (size..size + 3).any(|column| self.class(self.top, column) != corner);
        }
        // Blank squares run on into the blank screen, so only their discs or their heading can tell.
        if wanted.has_centre_discs {
            let middle = size / 2;
            let lower = self.top + middle * line_step;
            let upper = lower - line_step;
            let is_crosswise = self.symbol(upper, middle - 1) == self.symbol(lower, middle)
                && self.symbol(upper, middle) == self.symbol(lower, middle - 1);
            // The scattered words of a menu may pass for any other start.
            let is_labelled = self
                .line(self.top)
                .is_some_and(|line| line.label.starts_with(|c: char| c.is_ascii()));
            self.symbol(lower, middle) != self.symbol(self.top, 0) && (is_crosswise || is_labelled)
        } else {
            self.has_heading(size, self.top + size * line_step)
        }
    }

    /// Whether a line just above or below the block has a label for each of its columns.
    fn has_heading(&self, size: usize, line_below: usize) -> bool {
        let above = self.top.saturating_sub(2)..self.top;
        let below = line_below - 1..line_below + 2;
        for line in above.chain(below) {
            let Some(Some(heading)) = self.unlabelled_lines.get(line) else { continue };
            let has_label = |column: usize| {
                let symbol = heading.symbols.get(self.first_symbol + column * self.symbol_step);
                symbol.is_some_and(|symbol| symbol.class().is_alphanumeric())
            };
            if (0..size).all(has_label) {
                return true;
            }
        }
        false
    }

    /// Whether a line outside a block could be one more row of it.
    fn is_row(&self, line: usize, block: &BoardLayout) -> bool {
        let Some(split_line) = self.line(line) else { return false };
        if !matches!(self.odd_squares(line, block.rows.len()), Some(0 | 1)) {
            return false;
        }
        // A line of the grid may pass for a row, but it has no label, and not as many symbols.
        self.method.is_by_column()
            || block.is_labelled()
            || block.rows.iter().any(|row| row.symbol_count == split_line.symbols.len())
    }

    /// How many of a line's first `size` squares are unlike the corner. `None` if the line is too
    /// short for a row, or has too many such squares.
    fn odd_squares(&self, line: usize, size: usize) -> Option<usize> {
        let usual = self.class(self.top, 0)?;
        let mut odd = 0;
        for column in 0..size {
            if self.class(line, column)? != usual {
                odd += 1;
            }
            if odd > MOST_ODD_IN_ROW || odd == size {
                return None;
            }
        }
        Some(odd)
    }

    fn line(&self, line: usize) -> Option<&SymbolLine> {
        self.lines.get(line)?.as_ref()
    }

    fn symbol(&self, line: usize, column: usize) -> Option<&Symbol> {
        self.method.symbol_at(self.line(line)?, self.first_symbol + column * self.symbol_step)
    }

    fn class(&self, line: usize, column: usize) -> Option<char> {
        self.symbol(line, column).map(Symbol::class)
    }

    fn grid(&self, layout: &BoardLayout) -> SymbolGrid {
        let mut rows = Vec::new();
        for row in 0..layout.rows.len() {
            if let Some(line) = self.line(self.top + row * layout.line_step) {
                rows.push(layout.squares_in(line));
            }
        }
        SymbolGrid { rows }.without_frame(layout.frame)
    }
}

/// Whether the centre holds discs of exactly two kinds, neither of which is an empty square.
fn has_centre_discs(grid: &SymbolGrid) -> bool {
    let mut kinds = Vec::new();
    for symbol in grid.centre() {
        if !kinds.contains(&symbol) {
            kinds.push(symbol);
        }
    }
    grid.size() % 2 == 0 && kinds.len() == 2 && !kinds.contains(grid.corner())
}
