//! Finding what may be a board on a screen that has never been seen before.
//!
//! At the start of a game nearly all squares are empty, so a board is a square block of symbols
//! that nearly all look alike. A screen may hold several such blocks: the boxes of a grid, and
//! also its crossings. All are offered, and a trial move shows which is right.

use std::ops::RangeInclusive;

use super::layout::{BoardLayout, RowPattern, SymbolGrid, are_consecutive};
use super::page::{Glyph, Page, TALLEST_ROW};
use super::split::{SplitMethod, Symbol, SymbolLine, is_bar};

/// How many squares may differ from the rest, in one row and on the whole board. They are first
/// stones, hints and star points.
const MOST_ODD_IN_ROW: usize = 4;
const MOST_ODD_ON_BOARD: usize = 12;
/// Split by column, the words and blanks of any menu would pass for a board smaller than this.
const SMALLEST_BY_COLUMN: usize = 6;
/// How many different letters and digits a first board may show: a stone and a cursor in Gomoku,
/// and in Reversi two discs and numbered hints. A block with more is the box round a menu.
const MOST_LETTERS_IN_GOMOKU: usize = 2;
const MOST_LETTERS_IN_REVERSI: usize = 8;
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

    // Where rows are counted, a smaller block is only a part of the board, or of something else.
    let counted = found.iter().filter(|candidate| candidate.layout.counts_its_rows());
    let least_size = counted.map(|candidate| candidate.layout.size()).max().unwrap_or(0);
    found.retain(|candidate| candidate.layout.size() >= least_size);

    let mut candidates = Vec::new();
    for candidate in &found {
        if !found.iter().any(|other| is_half_of(&candidate.layout, &other.layout)) {
            candidates.push(candidate.clone());
        }
    }
    // `false` sorts before `true`, so each test names what makes a block less likely.
    candidates.sort_by_key(|BoardCandidate { layout, .. }| {
        // What is drawn with `gotoxy` keeps its columns, but a cursor may rub out its bars.
        let is_unsuited = layout.method.is_by_column() != page.is_whole_screen;
        (
            !layout.counts_its_rows(),
            layout.is_doubtful(),
            !layout.is_labelled(),
            layout.method == SplitMethod::AfterLabel,
            is_unsuited,
            layout.frame,
            layout.symbol_step > 1,
        )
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
    let (widest_margin, widest_square) = match method {
        SplitMethod::Columns | SplitMethod::WideColumns => (100, 8),
        SplitMethod::AfterLabel => (5, 4),
        _ => (5, 2),
    };

    let mut candidates = Vec::new();
    for (top, line) in lines.iter().enumerate() {
        let Some(line) = line else { continue };
        // A row of blanks may end at its label, a little short of its first square.
        for first_symbol in 0..usize::min(widest_margin, line.symbols.len() + 6) {
            for symbol_step in 1..=widest_square {
                let mut corner = BoardCorner {
                    method,
                    lines: &lines,
                    unlabelled_lines: &unlabelled_lines,
                    top,
                    first_symbol,
                    symbol_step,
                    usual: Symbol::BLANK,
                };
                let Some(usual) = corner.empty_square() else { continue };
                corner.usual = usual;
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
    /// What an empty square looks like, if a board starts here.
    usual: Symbol,
}

impl BoardCorner<'_> {
    /// The corner's own symbol, unless that looks like a cursor: the squares beside it and below
    /// it are all of one other kind.
    fn empty_square(&self) -> Option<Symbol> {
        let corner = self.class(self.top, 0);
        let beside = self.class(self.top, 1);
        let is_cursor = beside != corner
            && beside == self.class(self.top, 2)
            && (1..=TALLEST_ROW).any(|down| self.class(self.top + down, 0) == beside)
            && (1..=TALLEST_ROW).all(|down| self.class(self.top + down, 0) != corner);
        self.symbol(self.top, usize::from(is_cursor)).copied()
    }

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
                let may_have_frame = !block.is_labelled() && self.usual.class() == '+';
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
        let most_letters =
            if wanted.has_centre_discs { MOST_LETTERS_IN_REVERSI } else { MOST_LETTERS_IN_GOMOKU };
        if odd_on_board > MOST_ODD_ON_BOARD
            || repeats_label
            || self.letter_count(size, line_step) > most_letters
            || (self.top..=bottom).step_by(line_step).all(|line| self.is_odd(line, size - 1))
        {
            return None;
        }

        let layout = BoardLayout {
            method: self.method,
            rows,
            line_step,
            first_symbol: self.first_symbol,
            symbol_step: self.symbol_step,
            frame: 0,
            may_be_larger: self.has_further_column(size, line_step)
                || self.has_further_label(bottom, line_step),
        };
        let goes_on_above = self.top >= line_step && self.is_row(self.top - line_step, &layout, 0);
        let goes_on_below = self.is_row(bottom + line_step, &layout, size - 1);
        if goes_on_above || goes_on_below { None } else { Some(layout) }
    }

    /// Whether each row of a block is followed by one more square that looks empty.
    fn has_further_column(&self, size: usize, line_step: usize) -> bool {
        let goes_on = |row: usize| match self.symbol(self.top + row * line_step, size) {
            Some(symbol) => symbol.class() == self.usual.class() && !is_bar(symbol.text[0]),
            None => false,
        };
        self.usual.class() != ' ' && (0..size).all(goes_on)
    }

    /// Whether the count of the rows goes on below the `bottom` one.
    fn has_further_label(&self, bottom: usize, line_step: usize) -> bool {
        let number = |line: usize| self.line(line)?.label.parse::<usize>().ok();
        let is_long = self.line(bottom + line_step).is_some_and(|line| line.symbols.len() > 4);
        let last = number(bottom).unwrap_or(0);
        is_long && last > 1 && number(bottom + line_step) == Some(last + 1)
    }

    /// How many different letters and digits stand in the block's rows, on the squares or between
    /// them. An empty square's own does not count.
    fn letter_count(&self, size: usize, line_step: usize) -> usize {
        let width = (size - 1) * self.symbol_step + 1;
        let mut letters = Vec::new();
        for row in 0..size {
            let Some(line) = self.line(self.top + row * line_step) else { continue };
            for symbol in line.symbols.iter().skip(self.first_symbol).take(width) {
                let class = symbol.class();
                if class.is_alphanumeric()
                    && class != self.usual.class()
                    && !letters.contains(&class)
                {
                    letters.push(class);
                }
            }
        }
        letters.len()
    }

    /// Whether anything shows that the block is `size` squares wide, and no wider.
    fn has_width(&self, size: usize, line_step: usize, wanted: &WantedBoard) -> bool {
        let usual = self.usual.class();
        if !self.method.is_by_column() || usual != ' ' {
            // Both ends count. What lies beyond them may be a frame, a label or nothing.
            let ends_on_right =
                (size..size + 3).any(|column| self.class(self.top, column) != Some(usual));
            return ends_on_right
                && !self.goes_on_to_left()
                && self.method != SplitMethod::AfterLabel;
        }
        // Blank squares run on into the blank screen, so something else has to tell.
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
            self.symbol(lower, middle) != Some(&self.usual) && (is_crosswise || is_labelled)
        } else {
            // A lone number above rows that have a grid is the echo of a menu's answer.
            let is_short = |line: usize| self.line(line).is_some_and(|it| it.symbols.len() <= 2);
            let next_row = self.top + line_step;
            if is_short(self.top) && self.fills_line(next_row, size) && !is_short(next_row) {
                return false;
            }
            self.has_heading(size, self.top + size * line_step)
                || self.fills_line(self.top, size)
                || self.fills_line(next_row, size)
                || (self.has_only_label(self.top) && self.has_only_label(next_row))
        }
    }

    /// Whether two more empty squares stand before the corner, which is then no corner.
    fn goes_on_to_left(&self) -> bool {
        let Some(line) = self.line(self.top) else { return false };
        (1..=2).all(|back| match self.first_symbol.checked_sub(back * self.symbol_step) {
            Some(index) => line.symbols.get(index).is_some_and(|symbol| *symbol == self.usual),
            None => false,
        })
    }

    /// Whether all that a line shows, such as its bars or its background, begins and ends within
    /// one square of the block.
    fn fills_line(&self, line: usize, size: usize) -> bool {
        let Some(line) = self.line(line) else { return false };
        let Some(start) = line.symbols.iter().position(|symbol| *symbol != Symbol::BLANK) else {
            return false;
        };
        let end = line.symbols.len() - 1;
        let last_square = self.first_symbol + (size - 1) * self.symbol_step;
        let has_squares_inside = (start..=start + self.symbol_step).contains(&self.first_symbol)
            && (last_square..=last_square + self.symbol_step).contains(&end);
        // Dashes may join blank crossings, as in ` -- -- `.
        let has_squares_at_ends = self.first_symbol + 1 == start
            && end + 1 == last_square
            && line.symbols[start].class() == '+';
        has_squares_inside || has_squares_at_ends
    }

    /// Whether nothing follows a line's label. The number of rows is then all there is to go by.
    fn has_only_label(&self, line: usize) -> bool {
        self.method == SplitMethod::AfterLabel
            && self.line(line).is_some_and(|line| line.symbols.is_empty())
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

    /// Whether a line outside a block could be one more row of it, next to the row `neighbour`.
    fn is_row(&self, line: usize, block: &BoardLayout, neighbour: usize) -> bool {
        let Some(split_line) = self.line(line) else { return false };
        let neighbour_label = &block.rows[neighbour].label;
        if block.counts_its_rows() && !are_consecutive(&split_line.label, neighbour_label) {
            return false;
        }
        // The line ` _ _ _` above the rows `|_|_|_|` differs only between its squares.
        let between = |line: usize| {
            let symbol = self.method.symbol_at(self.line(line)?, self.first_symbol + 1)?;
            Some(symbol.class())
        };
        if self.symbol_step > 1 && between(line) != between(self.top + neighbour * block.line_step)
        {
            return false;
        }
        if !matches!(self.odd_squares(line, block.rows.len()), Some(0 | 1)) {
            return false;
        }
        // A line of the grid may pass for a row, but it has no label, and not as many symbols.
        self.method.is_by_column()
            || block.is_labelled()
            || block.rows.iter().any(|row| row.symbol_count == split_line.symbols.len())
    }

    /// How many of a line's first `size` squares are unlike an empty one. `None` if the line is too
    /// short for a row, or has too many such squares.
    fn odd_squares(&self, line: usize, size: usize) -> Option<usize> {
        let usual = self.usual.class();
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

    fn is_odd(&self, line: usize, column: usize) -> bool {
        self.class(line, column) != Some(self.usual.class())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::marking::screen::{SymbolWidth, VirtualScreen};

    /// The size of the likeliest board for Gomoku on a screen.
    fn likeliest_size(screen: &str) -> Option<u8> {
        let page = VirtualScreen::new(SymbolWidth::Single).show(screen.as_bytes());
        let wanted = WantedBoard { sizes: 5..=26, has_centre_discs: false };
        find_boards(&page, &wanted).first().map(|candidate| candidate.layout.size())
    }

    /// Eleven rows, each made from its number, and a prompt.
    fn eleven_rows(row: impl Fn(usize) -> String) -> String {
        let rows: Vec<String> = (0..11).map(row).collect();
        rows.join("\n") + "\nX to move:"
    }

    #[test]
    fn a_board_is_found_however_its_empty_squares_are_drawn() {
        let numbers = |row: usize| -> String {
            (0..11).map(|column| (11 * row + column).to_string() + " ").collect()
        };
        let with_cursor =
            |row: usize| format!("{}{}", if row == 0 { "@" } else { "." }, " .".repeat(10));
        for screen in [
            eleven_rows(|row| format!("{row} {}", "  ".repeat(11))),
            eleven_rows(|row| format!("{row:<3}[{}' ']", "' ', ".repeat(10))),
            eleven_rows(|_| format!("\x1b[47m{}\x1b[m", " ".repeat(11))),
            eleven_rows(numbers),
            eleven_rows(|_| format!("{}\n{}", " --".repeat(10), "|  ".repeat(11))),
            eleven_rows(with_cursor),
            eleven_rows(|row| numbers(row).replace(' ', "|")),
        ] {
            assert_eq!(likeliest_size(&screen), Some(11), "{screen}");
        }
    }

    #[test]
    fn a_typed_0_above_a_board_is_not_its_first_row() {
        let heading: String = (1..=11).map(|column| format!("{column:<4}")).collect();
        let rule = "-".repeat(44);
        let rows = eleven_rows(|row| format!("{:<3}{}\n   {rule}", row + 1, "   |".repeat(11)));
        assert_eq!(likeliest_size(&format!("0\n   {heading}\n{rows}")), Some(11));
    }

    #[test]
    fn a_menu_in_a_box_of_stars_is_no_board() {
        let edge = "*".repeat(40);
        let mut menu = format!("{edge}\n{edge}\n");
        for item in ["1.Play", "2.Help", "0.Quit"] {
            menu += &format!("{item:*^40}\n");
        }
        assert_eq!(likeliest_size(&format!("{menu}{edge}\n{edge}\n")), None);
    }
}
