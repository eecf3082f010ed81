//! Drawing a Junqi board.
//!
//! Stations take every other line, and the ways between them the lines in between. The board is
//! drawn in layers: roads, then railways over them, then the stations and their pieces.

mod canvas;
#[cfg(test)]
mod tests;

use unicode_width::UnicodeWidthStr;

use super::map::{Map, Place};
use super::piece::Seen;
use super::view::View;
use crate::basics::{Language, Locale, Square, tr};
use crate::console::{Ink, Paint};
use canvas::{Canvas, Point};

/// Columns of text from one station to the next, within the five columns of the two home areas.
const WIDE_STEP: usize = 6;
/// The same in the large board's side areas, which must be narrower to fit 80 columns.
const NARROW_STEP: usize = 4;
/// Columns of text from the start of a row's number to its first station.
const MARGIN: usize = 4;

/// Stands at both ends of the last move.
const LAST_MOVE: &str = "*";

/// How a way is drawn in each direction.
struct Pen {
    across: &'static str,
    down: &'static str,
    down_left: &'static str,
    down_right: &'static str,
    ink: Ink,
}

const ROAD: Pen = Pen { across: "-", down: "|", down_left: "/", down_right: "\\", ink: Ink::Faint };
const RAILWAY: Pen =
    Pen { across: "=", down: "#", down_left: "//", down_right: "\\\\", ink: Ink::Notice };

/// The board as `view` shows it, with the viewer's home at the bottom.
pub(crate) fn draw(view: &View, locale: Locale, paint: Paint) -> String {
    let map = view.map();
    let mut drawing = Drawing { view, map, locale, canvas: Canvas::default() };
    drawing.coordinates();
    for from in map.stations() {
        map.roads(from).iter().for_each(|&to| drawing.way(from, to, &ROAD));
    }
    for from in map.stations() {
        map.next_stops(from).for_each(|to| drawing.way(from, to, &RAILWAY));
    }
    map.mountains().iter().for_each(|&ends| drawing.mountain(ends));
    map.stations().for_each(|square| drawing.station(square));
    if let Some(last) = view.last() {
        drawing.mark(last.chosen.from);
        drawing.mark(last.chosen.to);
    }
    drawing.canvas.finish(paint)
}

/// What the signs on the board mean.
pub(crate) fn legend(locale: Locale) -> String {
    tr!(
        locale,
        "\
r red, g green; ranks 9 (highest) to 1 (engineer), B bomb, M mine, F flag
? hidden rank   * last move   o station   ( ) camp   [ ] headquarters
- | / \\ road   = # railway   // \\\\ curved railway   ^^^ mountain",
        "\
r 红方，g 绿方；从大到小：司军师旅团营连排兵；炸 炸弹，雷 地雷，旗 军旗
？暗子   * 上一步   o 兵站   ( ) 行营   [ ] 大本营
- | / \\ 公路   = # 铁路   // \\\\ 弧形铁路   ^^^ 山界"
    )
}

/// A board that is being drawn.
struct Drawing<'a> {
    view: &'a View,
    map: &'a Map,
    locale: Locale,
    canvas: Canvas,
}

impl Drawing<'_> {
    /// A square of the middle column.
    fn middle(&self) -> Square {
        Square::new(0, self.map.columns() / 2)
    }

    /// Where the middle of `square` is drawn. Line 0 is for the column letters.
    fn point(&self, square: Square) -> Point {
        let Square { row, column } = self.map.seen_by(self.view.side(), square);
        let middle = self.middle().column;
        let step =
            |from| if (middle - 2..middle + 2).contains(&from) { WIDE_STEP } else { NARROW_STEP };
        Point {
            line: 1 + 2 * usize::from(row),
            column: MARGIN + (0..column).map(step).sum::<usize>(),
        }
    }

    /// Letters above and below the columns, and a number to the left of each row's first station.
    fn coordinates(&mut self) {
        for line in [0, 2 * usize::from(self.map.rows())] {
            for column in 0..self.map.columns() {
                let point = Point { line, ..self.point(Square::new(0, column)) };
                self.canvas.write(point, &Square::letter(column).to_string(), None);
            }
        }
        for row in 0..self.map.rows() {
            let stations = self.map.stations().filter(|square| square.row == row);
            if let Some(first) = stations.map(|at| self.point(at)).min_by_key(|point| point.column)
            {
                self.canvas.write(first.left(MARGIN), &format!("{:2}", row + 1), None);
            }
        }
    }

    /// A road or railway between two stations. It is drawn from its upper or left end only.
    fn way(&mut self, from: Square, to: Square, pen: &Pen) {
        let (from, to) = (self.point(from), self.point(to));
        let ink = Some(pen.ink);
        if from.line == to.line {
            for column in from.column + 1..to.column {
                self.canvas.write(Point { column, ..from }, pen.across, ink);
            }
        } else if from.column == to.column {
            for line in from.line + 1..to.line {
                self.canvas.write(Point { line, ..from }, pen.down, ink);
            }
        } else if from.line < to.line {
            let slope = if to.column < from.column { pen.down_left } else { pen.down_right };
            // A sign that is two columns wide leans outwards, so that the board is symmetrical.
            let on_the_left = from.column < self.point(self.middle()).column;
            let lean = if on_the_left { slope.len() - 1 } else { 0 };
            self.canvas.write(from.halfway_to(to).left(lean), slope, ink);
        }
    }

    fn mountain(&mut self, [first, second]: [Square; 2]) {
        let between = self.point(first).halfway_to(self.point(second));
        self.canvas.write(between.left(1), "^^^", None);
    }

    fn station(&mut self, square: Square) {
        let (start, text) = self.label(square);
        let moved_last = |piece: Seen| {
            self.view.last().is_some_and(|last| last.chosen.to == square && last.side == piece.side)
        };
        let ink = self.view.at(square).map(|piece| match moved_last(piece) {
            true => Ink::LastMove(piece.side),
            false => Ink::Piece(piece.side),
        });
        self.canvas.write(start, &text, ink);
    }

    /// The text of a station with what stands on it, and where that text starts.
    fn label(&self, square: Square) -> (Point, String) {
        let (open, empty, close) = match self.map.place(square) {
            Some(Place::Camp) => ("(", " ", ")"),
            Some(Place::Headquarters) => ("[", " ", "]"),
            _ => ("", "o", ""),
        };
        let start = self.point(square).left(open.len());
        match self.view.at(square) {
            // The side's letter goes to the left, so that the rank is in line with its column.
            Some(piece) => (start.left(1), format!("{open}{}{close}", self.name(piece))),
            None => (start, format!("{open}{empty}{close}")),
        }
    }

    fn name(&self, piece: Seen) -> String {
        match self.locale.language {
            Language::English => piece.text(),
            Language::Chinese => {
                format!("{}{}", piece.letter(), piece.rank.map_or('？', |rank| rank.short_name()))
            }
        }
    }

    /// Marks an end of the last move, just after its label.
    fn mark(&mut self, square: Square) {
        let (start, text) = self.label(square);
        let after = Point { column: start.column + text.width(), ..start };
        // In a side area a camp's label can touch the next piece. The mark then takes the bracket.
        let point = if self.canvas.holds_piece(after) { after.left(1) } else { after };
        self.canvas.write(point, LAST_MOVE, None);
    }
}
