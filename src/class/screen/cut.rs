//! The ways to cut a line of the screen into pieces, some of which may be squares.

use unicode_width::UnicodeWidthChar;
use vt100::Color;

use super::page::Glyph;

const BARS: &str = "|│┃║｜丨¦┆┊╎‖∣";
const DASHES: &str = "-─━═—―－_┄┈╌";
/// These frame a square, or mark the last move, and say nothing of what stands there.
const BRACKETS: &str = "[]()<>{}【】（）→←➡⬅►◄";

/// How a piece of a line looks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub text: String,
    /// The colour of the text, or of the ground where there is no text.
    pub colour: Color,
}

impl Look {
    fn of(glyphs: &[Glyph]) -> Look {
        let is_ink = |glyph: &&Glyph| !is_blank(glyph) && !BRACKETS.contains(glyph.letter);
        let text = glyphs.iter().filter(is_ink).map(|glyph| glyph.letter).collect();
        let ground = glyphs.first().map(|glyph| glyph.paper).unwrap_or_default();
        let patch = glyphs.iter().map(|glyph| glyph.paper).find(|&paper| paper != ground);
        let ink = glyphs.iter().find(is_ink).map(|glyph| glyph.ink);
        Look { text, colour: ink.or(patch).unwrap_or(ground) }
    }

    /// One character for all looks that may be the same empty square. Every part of a drawn grid
    /// is a `+`, since a corner, an edge and a crossing are each drawn in their own way.
    pub fn kin(&self) -> char {
        match self.text.chars().next() {
            Some('\u{2500}'..='\u{256f}' | '十' | '＋' | '|' | '-') => '+',
            first => first.unwrap_or(' '),
        }
    }
}

/// One way to cut a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// What lies between bars, even if it is blank: `| X |   | O |`.
    BetweenBars,
    /// Each character that is not blank, less the lines that join them: `┼─●─┼`.
    Crossings,
    /// The same where a dash is a square: `- - X O`.
    Symbols,
    /// The same where a bar is a square too, on the board's edge.
    Everything,
    /// What lies between spaces: `0 -1 1`.
    Words,
    /// Each column of the screen, for blank squares with nothing between them.
    Columns,
    /// The same on a Chinese console, where `●` and `┼` are two columns wide.
    WideColumns,
}

/// A line, cut up.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// The number or letter that it starts with, if it was cut as a labelled row.
    pub label: String,
    pub pieces: Vec<Look>,
}

impl Cut {
    /// Those that a stone of an odd width cannot upset come first.
    pub const ALL: [Cut; 7] = [
        Cut::BetweenBars,
        Cut::Crossings,
        Cut::Symbols,
        Cut::Everything,
        Cut::Words,
        Cut::Columns,
        Cut::WideColumns,
    ];

    pub fn counts_columns(self) -> bool {
        matches!(self, Cut::Columns | Cut::WideColumns)
    }

    /// Cuts a line. There is no row if the line is empty, or lacks the label that it should have.
    pub fn row(self, line: &[Glyph], labelled: bool) -> Option<Row> {
        let (label, rest) = if labelled { split_label(line)? } else { (String::new(), line) };
        let singly = |left_out: &[&str]| {
            let is_kept = |glyph: &&Glyph| {
                !is_blank(glyph) && !left_out.iter().any(|set| set.contains(glyph.letter))
            };
            rest.iter().filter(is_kept).map(|glyph| Look::of(&[*glyph])).collect()
        };
        let pieces = match self {
            Cut::BetweenBars => {
                rest.split(|glyph| BARS.contains(glyph.letter)).map(Look::of).collect()
            }
            Cut::Crossings => singly(&[BRACKETS, BARS, DASHES]),
            Cut::Symbols => singly(&[BRACKETS, BARS]),
            Cut::Everything => singly(&[BRACKETS]),
            Cut::Words => {
                rest.split(is_blank).filter(|word| !word.is_empty()).map(Look::of).collect()
            }
            Cut::Columns => columns(line, UnicodeWidthChar::width),
            Cut::WideColumns => columns(line, UnicodeWidthChar::width_cjk),
        };
        (!line.is_empty()).then_some(Row { label, pieces })
    }

    /// The piece at a place in a row. A screen's columns go on, blank, after the line has ended.
    pub fn piece(self, row: &Row, place: usize) -> Option<&Look> {
        static BLANK: Look = Look { text: String::new(), colour: Color::Default };
        row.pieces.get(place).or(self.counts_columns().then_some(&BLANK))
    }
}

fn is_blank(glyph: &Glyph) -> bool {
    glyph.letter.is_whitespace()
}

fn columns(line: &[Glyph], width: fn(char) -> Option<usize>) -> Vec<Look> {
    line.iter()
        .flat_map(|glyph| vec![Look::of(&[*glyph]); width(glyph.letter).unwrap_or(1)])
        .collect()
}

/// A label is a number or one letter, perhaps behind a frame.
fn split_label(line: &[Glyph]) -> Option<(String, &[Glyph])> {
    let is_frame =
        |glyph: &Glyph| [BARS, BRACKETS, "#*"].iter().any(|set| set.contains(glyph.letter));
    let mut marks = line.iter().enumerate().filter(|(_, glyph)| !is_blank(glyph)).take(2);
    let line = &line[marks.find(|(_, glyph)| !is_frame(glyph))?.0..];
    let digits = line.iter().take(2).take_while(|glyph| glyph.letter.is_ascii_digit()).count();
    let (label, rest) = line.split_at(digits.max(1));
    let label: String = label.iter().map(|glyph| glyph.letter).collect();
    label.chars().all(char::is_alphanumeric).then_some((label, rest))
}
