//! Drawing a square board in the three styles: the coursework's `display`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::paint::{Ink, Paint};
use super::window::Window;
use crate::basics::{Locale, Numbering, Square, read_name, tr, words};

/// The largest board that is drawn as a grid unless a style is asked for.
const LARGEST_GRID: u8 = 10;
/// The columns that a label takes. With one more, 20 labels would not fit across a window.
const LABEL_WIDTH: usize = 3;
/// A label has room for a piece and two digits.
const MOVES_NUMBERED: usize = 100;

/// How a square board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Style {
    Grid,
    Compact,
    Lines,
}

impl Style {
    pub const ALL: [Style; 3] = [Style::Grid, Style::Compact, Style::Lines];

    /// The style called `word` in either language.
    pub fn read(word: &str) -> Option<Style> {
        read_name(word, Style::ALL)
    }
}

words! { Style, locale,
    Style::Grid => ("grid", "方格"),
    Style::Compact => ("compact", "紧凑"),
    Style::Lines => ("lines", "线条"),
}

/// How the user wants to see and choose squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub numbering: Numbering,
    /// Without one, the board's size decides.
    pub style: Option<Style>,
    /// Whether arrow keys choose the square.
    pub cursor: bool,
    /// Whether each piece shows the number of its move.
    pub numbers: bool,
}

impl Look {
    /// The style that was asked for, or the one that suits a board of this size.
    pub fn style_for(self, size: u8) -> Style {
        self.style.unwrap_or(if size <= LARGEST_GRID { Style::Grid } else { Style::Compact })
    }
}

/// What stands in each cell, and how it is to be drawn.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    size: u8,
    /// All the rows, unless the picture has been cropped.
    rows_drawn: Range<u8>,
    cells: Vec<Option<(char, Ink)>>,
    /// Short texts that are drawn in the place of their cells.
    labels: BTreeMap<Square, (String, Ink)>,
    style: Style,
    numbering: Numbering,
    paint: Paint,
    /// Lines under the board.
    pub captions: Vec<String>,
}

impl Picture {
    /// An empty board.
    pub fn new(size: u8, look: Look, paint: Paint) -> Picture {
        let cells = vec![None; usize::from(size).pow(2)];
        Picture {
            size,
            rows_drawn: 0..size,
            cells,
            labels: BTreeMap::new(),
            style: look.style_for(size),
            numbering: look.numbering,
            paint,
            captions: Vec::new(),
        }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    /// How `square` is typed on this board.
    pub fn name(&self, square: Square) -> String {
        self.numbering.write(square)
    }

    pub fn put(&mut self, square: Square, glyph: char, ink: Ink) {
        let index = self.index(square);
        self.cells[index] = Some((glyph, ink));
    }

    /// Writes a text of up to three characters on a square.
    pub fn label(&mut self, square: Square, text: String, ink: Ink) {
        self.labels.insert(square, (text, ink));
    }

    /// Labels each piece with the number of the move that placed it, as in `x12`.
    /// In a long game only the last hundred are labelled, so that no two labels are alike.
    pub fn number_moves(&mut self, moves: &[Square], locale: Locale) {
        let skipped = moves.len().saturating_sub(MOVES_NUMBERED);
        for (index, &square) in moves.iter().enumerate().skip(skipped) {
            if square == Square::PASS {
                continue;
            }
            if let Some((glyph, ink)) = self.cells[self.index(square)] {
                let text = match index + 1 {
                    number @ ..MOVES_NUMBERED => format!("{glyph}{number}"),
                    number => format!("{glyph}{:02}", number % MOVES_NUMBERED),
                };
                self.label(square, text, ink);
            }
        }
        if moves.len() >= MOVES_NUMBERED {
            self.captions.push(tr!(
                locale,
                "Numbers: the last two digits of moves {} to {}",
                "手数：第 {} 到 {} 手，只标出末两位",
                skipped + 1,
                moves.len()
            ));
        }
    }

    /// The columns and lines that the drawing takes.
    pub fn extent(&self) -> (usize, usize) {
        let corner = Square::new(0, self.size - 1);
        let text = Picture { paint: Paint::Plain, ..self.clone() }.draw(Some(corner));
        (text.lines().map(str::width).max().unwrap_or(0), text.lines().count())
    }

    /// Leaves out empty rows at the top and the bottom until the drawing takes at most so many
    /// `lines`. One empty row stays on each side of the pieces, so it may still take more.
    pub fn crop_to(&mut self, lines: usize) {
        let used_rows: Vec<u8> = (0..self.size).filter(|&row| self.is_used(row)).collect();
        let (Some(&first), Some(&last)) = (used_rows.first(), used_rows.last()) else { return };
        while self.extent().1 > lines {
            let empty_above = first - self.rows_drawn.start;
            let empty_below = self.rows_drawn.end - 1 - last;
            if empty_above <= 1 && empty_below <= 1 {
                return;
            } else if empty_above > empty_below {
                self.rows_drawn.start += 1;
            } else {
                self.rows_drawn.end -= 1;
            }
        }
    }

    /// Whether a row holds anything but empty squares and star points.
    fn is_used(&self, row: u8) -> bool {
        (0..self.size).any(|column| {
            let square = Square::new(row, column);
            let is_blank = matches!(self.cells[self.index(square)], None | Some((_, Ink::Star)));
            !is_blank || self.labels.contains_key(&square)
        })
    }

    /// The board, with brackets round the cursor if there is one.
    pub fn draw(&self, cursor: Option<Square>) -> String {
        let mut text = String::with_capacity(1024);
        match self.style {
            Style::Grid => self.draw_grid(&mut text, cursor),
            _ if self.labels.is_empty() => self.draw_rows(&mut text, cursor),
            _ => self.draw_labelled_rows(&mut text, cursor),
        }
        for caption in &self.captions {
            text.push('\n');
            text.push_str(caption);
        }
        text
    }

    /// Each cell in a box of `|` and `+---+`.
    fn draw_grid(&self, text: &mut String, cursor: Option<Square>) {
        let rule = format!("\n  +{}", "---+".repeat(self.size.into()));
        text.push(' ');
        self.column_labels(text, 4);
        text.push_str(&rule);
        for row in self.rows_drawn.clone() {
            self.row_label(text, row);
            for column in 0..self.size {
                text.push('|');
                self.wide_cell(text, Square::new(row, column), cursor, [' '; 3]);
            }
            text.push('|');
            text.push_str(&rule);
        }
    }

    /// One line for each row, with `|` or a box-drawing line between its cells.
    fn draw_rows(&self, text: &mut String, cursor: Option<Square>) {
        let has_lines = self.style == Style::Lines;
        // Column numbers of two digits need wider cells than letters do.
        let is_wide = self.numbering == Numbering::FromZero && self.size > 10;
        let cell_width = if is_wide { 3 } else { 2 };
        let has_room_for_last_bar =
            3 + cell_width * usize::from(self.size) <= Window::USUAL.columns;
        text.push_str("  ");
        self.column_labels(text, cell_width);
        for row in self.rows_drawn.clone() {
            self.row_label(text, row);
            let has_cursor = |column| cursor == Some(Square::new(row, column));
            for column in 0..self.size {
                // Two marks stand left of a wide cell, and one left of any other.
                let (mut first, mut second) = match (has_lines, column) {
                    (false, _) => ('|', ' '),
                    (true, 0) => (' ', ' '),
                    (true, _) => ('─', '─'),
                };
                if column > 0 && has_cursor(column - 1) {
                    first = ']';
                } else if has_cursor(column) && is_wide {
                    second = '[';
                } else if has_cursor(column) {
                    first = '[';
                }
                self.between_cells(text, first);
                if is_wide {
                    self.between_cells(text, second);
                }
                let square = Square::new(row, column);
                self.cell(text, square, if has_lines { self.crossing(square) } else { '.' });
            }
            if has_cursor(self.size - 1) {
                self.between_cells(text, ']');
            } else if !has_lines && has_room_for_last_bar {
                self.between_cells(text, '|');
            }
        }
    }

    /// One line for each row, with cells wide enough for labels.
    fn draw_labelled_rows(&self, text: &mut String, cursor: Option<Square>) {
        let size = usize::from(self.size);
        let has_room_for_gaps = 2 + (LABEL_WIDTH + 1) * size <= Window::USUAL.columns;
        // A column's name stands over the middle of its cells.
        text.push(' ');
        self.column_labels(text, if has_room_for_gaps { LABEL_WIDTH + 1 } else { LABEL_WIDTH });
        for row in self.rows_drawn.clone() {
            self.row_label(text, row);
            for column in 0..self.size {
                let square = Square::new(row, column);
                let empty = if self.style == Style::Lines {
                    let left = if column == 0 { ' ' } else { '─' };
                    let right = if column == self.size - 1 { ' ' } else { '─' };
                    [left, self.crossing(square), right]
                } else {
                    [' ', '.', ' ']
                };
                if has_room_for_gaps {
                    self.between_cells(text, empty[0]);
                }
                self.wide_cell(text, square, cursor, empty);
            }
            text.truncate(text.trim_end_matches(' ').len());
        }
    }

    /// A cell of three columns, which looks like `empty` if nothing is on it.
    /// The cursor's brackets take the room of a label.
    fn wide_cell(
        &self,
        text: &mut String,
        square: Square,
        cursor: Option<Square>,
        [left, empty, right]: [char; 3],
    ) {
        let has_cursor = cursor == Some(square);
        match self.labels.get(&square) {
            Some((label, ink)) if !has_cursor => {
                for _ in label.chars().count()..LABEL_WIDTH {
                    self.between_cells(text, left);
                }
                for glyph in label.chars() {
                    self.push(text, glyph, *ink);
                }
            }
            _ => {
                self.between_cells(text, if has_cursor { '[' } else { left });
                self.cell(text, square, empty);
                self.between_cells(text, if has_cursor { ']' } else { right });
            }
        }
    }

    fn column_labels(&self, text: &mut String, cell_width: usize) {
        for column in 0..self.size {
            let _ = match self.numbering {
                Numbering::FromZero => write!(text, "{column:>cell_width$}"),
                _ => write!(text, "{:>cell_width$}", Square::letter(column)),
            };
        }
    }

    fn row_label(&self, text: &mut String, row: u8) {
        let _ = write!(text, "\n{:>2}", self.numbering.row_number(row));
    }

    fn cell(&self, text: &mut String, square: Square, empty: char) {
        let (glyph, ink) = self.cells[self.index(square)].unwrap_or((empty, Ink::Faint));
        self.push(text, glyph, ink);
    }

    /// Writes a piece of the grid, or a bracket of the cursor in its place.
    fn between_cells(&self, text: &mut String, mark: char) {
        let is_bracket = mark == '[' || mark == ']';
        self.push(text, mark, if is_bracket { Ink::Notice } else { Ink::Faint });
    }

    fn push(&self, text: &mut String, glyph: char, ink: Ink) {
        if self.paint == Paint::Plain || glyph == ' ' {
            text.push(glyph);
        } else if self.style == Style::Lines {
            text.push_str(&self.paint.text_on_blue(&glyph.to_string(), ink));
        } else {
            text.push_str(&self.paint.text(&glyph.to_string(), ink));
        }
    }

    /// The box-drawing character where a square's lines meet.
    fn crossing(&self, square: Square) -> char {
        let last = self.size - 1;
        let [left, middle, right] = match square.row {
            0 => ['┌', '┬', '┐'],
            row if row == last => ['└', '┴', '┘'],
            _ => ['├', '┼', '┤'],
        };
        match square.column {
            0 => left,
            column if column == last => right,
            _ => middle,
        }
    }

    fn index(&self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.size) + usize::from(square.column)
    }
}
