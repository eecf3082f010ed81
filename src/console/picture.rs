//! Drawing a square board in the three styles: the coursework's `display`.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::paint::{Ink, Paint};
use super::window::Window;
use crate::basics::{Numbering, Square};

/// The largest board that is drawn as a grid unless a style is asked for.
const LARGEST_GRID: u8 = 10;
/// How a square board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Style {
    Grid,
    Compact,
    Lines,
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

    fn draw_grid(&self, text: &mut String, cursor: Option<Square>) {
        let rule = format!("\n  +{}", "---+".repeat(self.size.into()));
        text.push(' ');
        self.column_labels(text, 4);
        text.push_str(&rule);
        for row in 0..self.size {
            self.row_label(text, row);
            for square in (0..self.size).map(|column| Square::new(row, column)) {
                let here = cursor == Some(square);
                text.push('|');
                self.bracket_or(text, here.then_some('['), ' ');
                self.cell(text, square, ' ');
                self.bracket_or(text, here.then_some(']'), ' ');
            }
            text.push('|');
            text.push_str(&rule);
        }
    }

    /// One line for each row, with `|` or a box-drawing line between its cells.
    fn draw_rows(&self, text: &mut String, cursor: Option<Square>) {
        let lines = self.style == Style::Lines;
        // Column numbers of two digits need wider cells than letters do.
        let wide = self.numbering == Numbering::FromZero && self.size > 10;
        let pitch = 2 + usize::from(wide);
        let closed = !lines && 3 + pitch * usize::from(self.size) <= Window::USUAL.columns;
        text.push_str("  ");
        self.column_labels(text, pitch);
        for row in 0..self.size {
            self.row_label(text, row);
            let at_cursor = |column| cursor == Some(Square::new(row, column));
            for column in 0..self.size {
                let (between, filler) = match (lines, column) {
                    (false, _) => ('|', ' '),
                    (true, 0) => (' ', ' '),
                    (true, _) => ('─', '─'),
                };
                let opening = at_cursor(column).then_some('[');
                let closing = (column > 0 && at_cursor(column - 1)).then_some(']');
                if wide {
                    self.bracket_or(text, closing, between);
                    self.bracket_or(text, opening, filler);
                } else {
                    self.bracket_or(text, opening.or(closing), between);
                }
                let square = Square::new(row, column);
                self.cell(text, square, if lines { self.crossing(square) } else { '.' });
            }
            if closed || at_cursor(self.size - 1) {
                self.bracket_or(text, at_cursor(self.size - 1).then_some(']'), '|');
            }
        }
    }

    fn column_labels(&self, text: &mut String, pitch: usize) {
        for column in 0..self.size {
            let _ = match self.numbering {
                Numbering::FromZero => write!(text, "{column:>pitch$}"),
                _ => write!(text, "{:>pitch$}", Square::letter(column)),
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

    fn bracket_or(&self, text: &mut String, bracket: Option<char>, otherwise: char) {
        match bracket {
            Some(bracket) => self.push(text, bracket, Ink::Notice),
            None if self.style == Style::Grid => text.push(otherwise),
            None => self.push(text, otherwise, Ink::Faint),
        }
    }

    fn push(&self, text: &mut String, glyph: char, ink: Ink) {
        if self.paint == Paint::Plain || glyph == ' ' {
            text.push(glyph);
        } else {
            text.push_str(&self.paint.text(&glyph.to_string(), ink));
        }
    }

    /// The box-drawing character where a square's lines meet.
    fn crossing(&self, square: Square) -> char {
        let third = |at: u8| usize::from(at > 0) + usize::from(at == self.size - 1);
        [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']][third(square.row)][third(square.column)]
    }

    fn index(&self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.size) + usize::from(square.column)
    }
}
