//! Drawing a Junqi board.
//!
//! Stations take every other line, and the ways between them the lines in between. The board is
//! drawn in layers: roads, then railways over them, then the stations and their pieces.
//! A compact board leaves out the lines in between, and has its notes and last fight beside it.

mod canvas;
mod spacing;
#[cfg(test)]
mod tests;

use unicode_width::UnicodeWidthStr;

use super::fights::last_fight;
use super::lines::shortened;
use super::map::{HOME_DEPTH, Map, Place};
use super::notes::{Note, list_notes};
use super::piece::Seen;
use super::view::View;
use crate::basics::{Locale, Say, Square, tr};
use crate::console::{Ink, Paint};
use canvas::{Canvas, Point};
pub(super) use spacing::{NEWS_LINES, Spacing, legend};

/// Columns of text from one station to the next, within the five columns of the two home areas.
const WIDE_STEP: usize = 6;
/// The same in the large board's side areas, which must be narrower to fit 80 columns.
const NARROW_STEP: usize = 4;
/// Columns of text from the start of a row's number to its first station.
const MARGIN: usize = 4;
/// Columns of text that the curve of a compact board takes, beside a front row.
const CURVE: usize = 3;
/// Columns of text beside a home area, for the last fight and the notes.
const PANEL: usize = 21;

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
pub(super) fn draw(
    view: &View,
    notes: &[Note],
    spacing: Spacing,
    locale: Locale,
    paint: Paint,
) -> String {
    let map = view.map();
    let mut drawing = Drawing { view, notes, map, spacing, locale, canvas: Canvas::default() };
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
    if spacing == Spacing::Compact {
        drawing.panels();
    } else if !notes.is_empty() {
        return format!("{}\n{}", drawing.canvas.finish(paint), list_notes(notes, locale));
    }
    drawing.canvas.finish(paint)
}

/// A board that is being drawn.
struct Drawing<'a> {
    view: &'a View,
    notes: &'a [Note<'a>],
    map: &'a Map,
    spacing: Spacing,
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
            line: self.spacing.line(self.map, row),
            column: MARGIN + (0..column).map(step).sum::<usize>(),
        }
    }

    /// Letters above the columns, and below if there is room, and a number before each row.
    fn coordinates(&mut self) {
        let below = (self.spacing == Spacing::Usual).then_some(2 * usize::from(self.map.rows()));
        for line in [0].into_iter().chain(below) {
            for column in 0..self.map.columns() {
                let point = Point { line, ..self.point(Square::new(0, column)) };
                self.canvas.write(point, &Square::letter(column).to_string(), None);
            }
        }
        for row in 0..self.map.rows() {
            let stations = self.map.stations().filter(|square| square.row == row);
            if let Some(first) = stations.map(|at| self.point(at)).min_by_key(|point| point.column)
            {
                let past_curve = self.spacing == Spacing::Compact && first.column > MARGIN;
                let start = first.left(if past_curve { MARGIN + CURVE } else { MARGIN });
                self.canvas.write(start, &format!("{:2}", row + 1), None);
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
            if self.spacing == Spacing::Usual {
                self.canvas.write(from.halfway_to(to).left(lean), slope, ink);
            } else if pen.ink == RAILWAY.ink {
                // With no line between the rows, a curve stands beside its end in the front row.
                let end = if (from.column < to.column) == on_the_left { to } else { from };
                let column = if on_the_left { end.column - CURVE } else { end.column + CURVE - 1 };
                self.canvas.write(Point { column, ..end }, slope, ink);
            }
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
            _ if self.spacing == Spacing::Compact && !self.map.tracks(square).is_empty() => {
                ("", "+", "")
            }
            _ => ("", "o", ""),
        };
        let start = self.point(square).left(open.len());
        match self.view.at(square) {
            // The side's letter goes to the left, so that the rank is in line with its column.
            Some(piece) => (start.left(1), format!("{open}{}{close}", self.name(square, piece))),
            None => (start, format!("{open}{empty}{close}")),
        }
    }

    /// A hidden piece with a note shows a question mark and the guess.
    fn name(&self, square: Square, piece: Seen) -> String {
        match self.notes.iter().find(|note| note.square == square && piece.rank.is_none()) {
            Some(note) => format!("?{}", note.sign(self.locale)),
            None => piece.label(self.locale),
        }
    }

    /// The last fight to the right of the upper home, and the notes to the right of the lower.
    fn panels(&mut self) {
        let (view, locale) = (self.view, self.locale);
        let mut notes: Vec<String> = self.notes.iter().map(|note| note.say(locale)).collect();
        if !notes.is_empty() {
            notes.insert(0, tr!(locale, "Notes", "标记"));
        }
        if notes.len() >= HOME_DEPTH {
            notes.truncate(HOME_DEPTH - 2);
            notes.push(tr!(locale, "(note lists them all)", "（输入“标记”看全部）"));
        }
        // The second row's rightmost station, which is clear of the side areas and the curves.
        let corner = self.point(self.map.home(view.side(), 9));
        let column = corner.column + WIDE_STEP;
        let fight = last_fight(view, locale).into_iter().flatten();
        for (line, text) in (1..).zip(fight).chain((corner.line..).zip(notes)) {
            self.canvas.write(Point { line, column }, &shortened(&text, PANEL), None);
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
