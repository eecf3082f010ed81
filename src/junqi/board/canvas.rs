//! Lines of text that can be written on anywhere, later writing over earlier.

use unicode_width::UnicodeWidthChar;

use crate::console::{Ink, Paint};

/// A place on the canvas, counted from 0 at the top left.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub line: usize,
    pub column: usize,
}

impl Point {
    pub fn left(self, columns: usize) -> Point {
        Point { column: self.column - columns, ..self }
    }

    pub fn halfway_to(self, other: Point) -> Point {
        Point { line: (self.line + other.line) / 2, column: (self.column + other.column) / 2 }
    }
}

/// One column of one line.
#[derive(Clone, Copy)]
struct Cell {
    /// `None` where the right half of a Chinese character lies.
    sign: Option<char>,
    ink: Option<Ink>,
}

const BLANK: Cell = Cell { sign: Some(' '), ink: None };

/// It grows to hold what is written, so no line ends in spaces.
#[derive(Default)]
pub(super) struct Canvas {
    lines: Vec<Vec<Cell>>,
}

impl Canvas {
    /// Writes `text` from `start` to the right.
    pub fn write(&mut self, start: Point, text: &str, ink: Option<Ink>) {
        let halves = |sign: char| [Some(sign), None].into_iter().take(sign.width().unwrap_or(1));
        self.lines.resize(self.lines.len().max(start.line + 1), Vec::new());
        let line = &mut self.lines[start.line];
        for (column, sign) in (start.column..).zip(text.chars().flat_map(halves)) {
            line.resize(line.len().max(column + 1), BLANK);
            line[column] = Cell { sign, ink };
        }
    }

    /// Whether part of a piece's label is written at `point`.
    pub fn holds_piece(&self, point: Point) -> bool {
        let cell = self.lines.get(point.line).and_then(|line| line.get(point.column));
        matches!(cell.and_then(|cell| cell.ink), Some(Ink::Piece(_) | Ink::LastMove(_)))
    }

    /// All the lines, with no newline after the last.
    pub fn finish(self, paint: Paint) -> String {
        let painted = |run: &[Cell]| {
            let text: String = run.iter().filter_map(|cell| cell.sign).collect();
            run[0].ink.map(|ink| paint.text(&text, ink)).unwrap_or(text)
        };
        let line = |cells: &Vec<Cell>| cells.chunk_by(|a, b| a.ink == b.ink).map(painted).collect();
        self.lines.iter().map(line).collect::<Vec<String>>().join("\n")
    }
}
