//! Drawing a square board in the three styles: the coursework's `display`.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::paint::{Ink, Paint};
use super::window::Window;
use crate::basics::{Numbering, Square, read_name, words};

/// The largest board that is drawn as a grid unless a style is asked for.
const LARGEST_GRID: u8 = 10;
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
    cells: Vec<Option<(char, Ink)>>,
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
            cells,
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

    /// The columns and lines that the drawing takes.
    pub fn extent(&self) -> (usize, usize) {
        let corner = Square::new(0, self.size - 1);
        let text = Picture { paint: Paint::Plain, ..self.clone() }.draw(Some(corner));
        (text.lines().map(str::width).max().unwrap_or(0), text.lines().count())
    }

    /// The board, with brackets round the cursor if there is one.
    pub fn draw(&self, cursor: Option<Square>) -> String {
        let mut text = String::with_capacity(1024);
        match self.style {
            Style::Grid => self.draw_grid(&mut text, cursor),
            Style::Compact | Style::Lines => self.draw_rows(&mut text, cursor),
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
        for row in 0..self.size {
            self.row_label(text, row);
            for column in 0..self.size {
                let square = Square::new(row, column);
                let (left, right) = if cursor == Some(square) { ('[', ']') } else { (' ', ' ') };
                text.push('|');
                self.push(text, left, Ink::Notice);
                self.cell(text, square, ' ');
                self.push(text, right, Ink::Notice);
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
        for row in 0..self.size {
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
