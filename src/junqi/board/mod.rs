//! Drawing a Junqi board.
//!
//! Stations take every other line, and the ways between them the lines in between. The board is
//! drawn in layers: roads, then railways over them, then the stations and their pieces.
//! A compact board leaves out the lines in between, and has its notes and last fight beside it.

mod canvas;
#[cfg(test)]
mod tests;

use unicode_width::UnicodeWidthChar;

use super::fights::last_fight;
use super::map::{HOME_DEPTH, HOME_WIDTH, Map, Station};
use super::notes::{VisibleNote, list_notes};
use super::piece::SeenPiece;
use super::variant::BoardKind;
use super::view::View;
use crate::basics::{Locale, Say, Square, tr};
use crate::console::{Ink, Paint, Window};
use crate::system::text::width;
use canvas::{Canvas, CanvasPoint};

/// The lines that a window needs besides the board: two moves, a fight for each, and the prompt.
const OTHER_LINES: usize = 5;

/// How far apart a board's rows are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// There is a line for the roads and railways between each row and the next.
    Usual,
    /// There is a line between two rows only for the mountains.
    Compact,
}

impl Spacing {
    /// The usual board, unless it is too tall for the window.
    pub fn to_fit(board: BoardKind, window: Option<Window>) -> Spacing {
        match window {
            Some(window) if !Spacing::Usual.fits(board, window) => Spacing::Compact,
            _ => Spacing::Usual,
        }
    }

    /// Whether the window shows the whole board together with the last two moves and the prompt.
    pub fn fits(self, board: BoardKind, window: Window) -> bool {
        self.height(board) + OTHER_LINES <= window.rows
    }

    /// The lines that a board takes, with the column letters above and below it.
    fn height(self, board: BoardKind) -> usize {
        let map = Map::of(board);
        self.line_of_row(map, map.rows() - 1) + 2
    }

    /// The line on which a row is drawn, counting rows from the top of the screen.
    /// Line 0 is for the column letters.
    fn line_of_row(self, map: &Map, row: u8) -> usize {
        let is_below_mountains = map.mountains().iter().any(|[above, _]| row > above.row);
        let row = usize::from(row);
        match self {
            Spacing::Usual => 1 + 2 * row,
            Spacing::Compact if is_below_mountains => 2 + row,
            Spacing::Compact => 1 + row,
        }
    }
}

/// What the signs on the board mean.
pub(super) fn legend(spacing: Spacing, locale: Locale) -> String {
    let pieces = tr!(
        locale,
        "r red, g green; ranks 9 (highest) to 1 (engineer), B bomb, M mine, F flag",
        "r 红方，g 绿方；从大到小：司军师旅团营连排兵；炸 炸弹，雷 地雷，旗 军旗"
    );
    let places = match spacing {
        Spacing::Usual => tr!(
            locale,
            "\
? hidden rank   * last move   o station   ( ) camp   [ ] headquarters
- | / \\ road   = # railway   // \\\\ curved railway   ^^^ mountain",
            "\
？暗子   * 上一步   o 兵站   ( ) 行营   [ ] 大本营
- | / \\ 公路   = # 铁路   // \\\\ 弧形铁路   ^^^ 山界"
        ),
        Spacing::Compact => tr!(
            locale,
            "? hidden  * last move  ( ) camp  [ ] headquarters  + = # // railway  ^ mountain",
            "？暗子  * 上一步  o 兵站  ( ) 行营  [ ] 大本营  + = # // 铁路  ^ 山界"
        ),
    };
    format!("{pieces}\n{places}")
}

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

/// How a road or a railway is drawn in each direction.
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
    notes: &[VisibleNote],
    spacing: Spacing,
    locale: Locale,
    paint: Paint,
) -> String {
    let map = view.map();
    let mut drawing = Drawing { view, notes, map, spacing, locale, canvas: Canvas::default() };
    drawing.draw_column_letters();
    drawing.draw_row_numbers();
    for from in map.stations() {
        for &to in map.roads(from) {
            drawing.draw_way(from, to, &ROAD);
        }
    }
    for from in map.stations() {
        for track in map.tracks(from) {
            drawing.draw_way(from, track[0], &RAILWAY);
        }
    }
    for &[above, below] in map.mountains() {
        drawing.draw_mountain(above, below);
    }
    for square in map.stations() {
        drawing.draw_station(square);
    }
    if let Some(last) = view.last() {
        drawing.mark_last_move(last.chosen.from);
        drawing.mark_last_move(last.chosen.to);
    }
    if spacing == Spacing::Compact {
        drawing.draw_panels();
    }

    let mut text = drawing.canvas.finish(paint);
    if spacing == Spacing::Usual && !notes.is_empty() {
        text += &format!("\n{}", list_notes(notes, locale));
    }
    text
}

/// A board that is being drawn.
struct Drawing<'a> {
    view: &'a View,
    notes: &'a [VisibleNote<'a>],
    map: &'a Map,
    spacing: Spacing,
    locale: Locale,
    canvas: Canvas,
}

impl Drawing<'_> {
    /// Where the middle of `square` is drawn.
    fn point(&self, square: Square) -> CanvasPoint {
        let on_screen = self.map.seen_by(self.view.side(), square);
        let middle = self.map.columns() / 2;
        let mut column = MARGIN;
        for passed in 0..on_screen.column {
            let is_between_homes = (middle - 2..middle + 2).contains(&passed);
            column += if is_between_homes { WIDE_STEP } else { NARROW_STEP };
        }
        CanvasPoint { line: self.spacing.line_of_row(self.map, on_screen.row), column }
    }

    /// The letters stand at both ends of the board, so each player has them beside their pieces.
    fn draw_column_letters(&mut self) {
        let last_line = self.spacing.height(self.view.variant().board) - 1;
        for board_column in 0..self.map.columns() {
            let letter = Square::letter(board_column).to_string();
            let column = self.point(Square::new(0, board_column)).column;
            for line in [0, last_line] {
                self.canvas.write(CanvasPoint { line, column }, &letter, None);
            }
        }
    }

    /// A row's number stands just before its leftmost station.
    fn draw_row_numbers(&mut self) {
        for row in 0..self.map.rows() {
            let mut leftmost = self.point(Square::new(row, self.map.columns() / 2));
            for square in self.map.stations() {
                if square.row == row {
                    leftmost.column = leftmost.column.min(self.point(square).column);
                }
            }
            let leaves_room_for_curve =
                self.spacing == Spacing::Compact && leftmost.column > MARGIN;
            let gap = if leaves_room_for_curve { MARGIN + CURVE } else { MARGIN };
            self.canvas.write(leftmost.left(gap), &format!("{:2}", row + 1), None);
        }
    }

    /// Draws a road or railway between two stations, if `from` is its upper or left end.
    fn draw_way(&mut self, from: Square, to: Square, pen: &Pen) {
        let from = self.point(from);
        let to = self.point(to);
        if from.line == to.line {
            for column in from.column + 1..to.column {
                let point = CanvasPoint { line: from.line, column };
                self.canvas.write(point, pen.across, Some(pen.ink));
            }
        } else if from.column == to.column {
            for line in from.line + 1..to.line {
                let point = CanvasPoint { line, column: from.column };
                self.canvas.write(point, pen.down, Some(pen.ink));
            }
        } else if from.line < to.line {
            self.draw_diagonal(from, to, pen);
        }
    }

    /// Draws a road out of a camp, or the curve of a railway.
    fn draw_diagonal(&mut self, upper: CanvasPoint, lower: CanvasPoint, pen: &Pen) {
        let goes_right = upper.column < lower.column;
        let slope = if goes_right { pen.down_right } else { pen.down_left };
        let middle = self.point(Square::new(0, self.map.columns() / 2));
        let is_on_the_left = upper.column < middle.column;

        if self.spacing == Spacing::Usual {
            // A sign that is two columns wide leans outwards, so that the board is symmetrical.
            let lean = if is_on_the_left { slope.len() - 1 } else { 0 };
            self.canvas.write(upper.halfway_to(lower).left(lean), slope, Some(pen.ink));
        } else if pen.ink == RAILWAY.ink {
            // With no line between the rows, a curve stands beside its end in a home's front row,
            // which is the end nearer to the middle column.
            let mut point = if goes_right == is_on_the_left { lower } else { upper };
            if is_on_the_left {
                point.column -= CURVE;
            } else {
                point.column += CURVE - 1;
            }
            self.canvas.write(point, slope, Some(pen.ink));
        }
    }

    fn draw_mountain(&mut self, above: Square, below: Square) {
        let between = self.point(above).halfway_to(self.point(below));
        self.canvas.write(between.left(1), "^^^", None);
    }

    fn draw_station(&mut self, square: Square) {
        let mut ink = None;
        if let Some(piece) = self.view.at(square) {
            let last = self.view.last();
            let has_just_moved =
                last.is_some_and(|last| last.chosen.to == square && last.side == piece.side);
            ink = Some(if has_just_moved {
                Ink::LastMove(piece.side)
            } else {
                Ink::Piece(piece.side)
            });
        }
        let (start, text) = self.station_label(square);
        self.canvas.write(start, &text, ink);
    }

    /// Where the text of a station starts, and that text, with any piece that stands there.
    fn station_label(&self, square: Square) -> (CanvasPoint, String) {
        // A compact board has no lines to show a railway that runs up and down.
        let shows_railway = self.spacing == Spacing::Compact && self.map.is_on_railway(square);
        let (open, empty, close) = match self.map.station(square) {
            Some(Station::Camp) => ("(", " ", ")"),
            Some(Station::Headquarters) => ("[", " ", "]"),
            _ if shows_railway => ("", "+", ""),
            _ => ("", "o", ""),
        };
        let start = self.point(square).left(open.len());
        let Some(piece) = self.view.at(square) else {
            return (start, format!("{open}{empty}{close}"));
        };
        // The side's letter goes to the left, so that the rank is in line with its column.
        (start.left(1), format!("{open}{}{close}", self.piece_label(square, piece)))
    }

    /// A hidden piece with a note shows a question mark and the guess.
    fn piece_label(&self, square: Square, piece: SeenPiece) -> String {
        for note in self.notes {
            if note.square == square && piece.rank.is_none() {
                return format!("?{}", note.sign(self.locale));
            }
        }
        piece.label(self.locale)
    }

    /// Marks an end of the last move, just after its label.
    fn mark_last_move(&mut self, square: Square) {
        let (mut point, text) = self.station_label(square);
        point.column += width(&text);
        // In a side area a camp's label can touch the next piece. The mark then takes the bracket.
        if self.canvas.holds_piece(point) {
            point.column -= 1;
        }
        self.canvas.write(point, LAST_MOVE, None);
    }

    /// The last fight goes to the right of the upper home, and the notes to the right of the lower.
    fn draw_panels(&mut self) {
        let locale = self.locale;
        // The rightmost station of the viewer's second row is clear of the side areas and curves.
        let corner = self.point(self.map.home(self.view.side(), 2 * HOME_WIDTH - 1));
        let column = corner.column + WIDE_STEP;
        self.draw_panel(CanvasPoint { line: 1, column }, &last_fight(self.view, PANEL, locale));

        if self.notes.is_empty() {
            return;
        }
        let mut lines = vec![tr!(locale, "Notes", "标记")];
        for note in self.notes {
            lines.push(note.say(locale));
        }
        let room = HOME_DEPTH - 1;
        if lines.len() > room {
            lines.truncate(room - 1);
            lines.push(tr!(locale, "(note lists them all)", "（输入“标记”看全部）"));
        }
        self.draw_panel(CanvasPoint { line: corner.line, column }, &lines);
    }

    fn draw_panel(&mut self, top_left: CanvasPoint, lines: &[String]) {
        let mut point = top_left;
        for line in lines {
            self.canvas.write(point, &shortened(line, PANEL), None);
            point.line += 1;
        }
    }
}

/// `text`, cut short with dots if it takes more than `columns`.
fn shortened(text: &str, columns: usize) -> String {
    const DOTS: &str = "...";
    if width(text) <= columns {
        return text.to_owned();
    }
    let mut kept = String::new();
    for c in text.chars() {
        if width(&kept) + c.width().unwrap_or(0) + DOTS.len() > columns {
            break;
        }
        kept.push(c);
    }
    kept + DOTS
}
