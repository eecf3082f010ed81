//! Lines of text that can be written on anywhere, later writing over earlier.

use unicode_width::UnicodeWidthChar;

use crate::console::{Ink, Paint};

/// A place on the canvas, counted from 0 at the top left.
#[derive(Clone, Copy)]
pub(super) struct CanvasPoint {
    pub line: usize,
    pub column: usize,
}

impl CanvasPoint {
    pub fn left(self, columns: usize) -> CanvasPoint {
        CanvasPoint { line: self.line, column: self.column - columns }
    }

    pub fn halfway_to(self, other: CanvasPoint) -> CanvasPoint {
        CanvasPoint { line: (self.line + other.line) / 2, column: (self.column + other.column) / 2 }
    }
}

/// One column of one line.
#[derive(Clone, Copy)]
struct CanvasCell {
    /// `None` where the right half of a Chinese character lies.
    character: Option<char>,
    ink: Option<Ink>,
}

const BLANK: CanvasCell = CanvasCell { character: Some(' '), ink: None };

/// The canvas grows to hold what is written, so no line ends in spaces.
#[derive(Default)]
pub(super) struct Canvas {
    lines: Vec<Vec<CanvasCell>>,
}

impl Canvas {
    /// Writes `text` from `start` to the right.
    pub fn write(&mut self, start: CanvasPoint, text: &str, ink: Option<Ink>) {
        if self.lines.len() <= start.line {
            self.lines.resize(start.line + 1, Vec::new());
        }
        let line = &mut self.lines[start.line];
        let mut column = start.column;
        for character in text.chars() {
            for half in 0..character.width().unwrap_or(1) {
                if line.len() <= column {
                    line.resize(column + 1, BLANK);
                }
                let character = if half == 0 { Some(character) } else { None };
                line[column] = CanvasCell { character, ink };
                column += 1;
            }
        }
    }

    /// Whether part of a piece's label is written at `point`.
    pub fn holds_piece(&self, point: CanvasPoint) -> bool {
        let Some(line) = self.lines.get(point.line) else { return false };
        let Some(cell) = line.get(point.column) else { return false };
        matches!(cell.ink, Some(Ink::Piece(_) | Ink::LastMove(_)))
    }

    /// All the lines, with no newline after the last.
    pub fn finish(self, paint: Paint) -> String {
        let mut lines = Vec::new();
        for cells in &self.lines {
            let mut line = String::new();
            // Neighbouring cells of one ink share one colour code.
            for run in cells.chunk_by(|left, right| left.ink == right.ink) {
                let text: String = run.iter().filter_map(|cell| cell.character).collect();
                match run[0].ink {
                    Some(ink) => line += &paint.text(&text, ink),
                    None => line += &text,
                }
            }
            lines.push(line);
        }
        lines.join("\n")
    }
}
