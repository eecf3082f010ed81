//! The ways to cut a line of the screen into pieces, some of which may be squares.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthChar;
use vt100::Color;

use super::page::Glyph;

/// The characters of a piece that are kept. No stone has more, and a `String` for each is slow.
const MOST_LETTERS: usize = 4;

fn is_bar(letter: char) -> bool {
    matches!(letter, '|' | '│' | '┃' | '║' | '｜' | '丨' | '¦' | '┆' | '┊' | '╎' | '‖' | '∣')
}

fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '─' | '━' | '═' | '—' | '―' | '－' | '_' | '┄' | '┈' | '╌')
}

/// These frame a square, or mark the last move, and say nothing of what stands there.
fn is_bracket(letter: char) -> bool {
    matches!(letter, '[' | ']' | '(' | ')' | '<' | '>' | '{' | '}' | '【' | '】' | '（' | '）')
        || matches!(letter, '→' | '←' | '➡' | '⬅' | '►' | '◄')
}

/// How a piece of a line looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Look {
    /// Filled up with spaces.
    pub text: [char; MOST_LETTERS],
    /// The colour of the text, or of the ground where there is no text.
    pub colour: Color,
}

impl Look {
    const BLANK: Look = Look { text: [' '; MOST_LETTERS], colour: Color::Default };

    fn of(glyphs: &[Glyph]) -> Look {
        let inked = || glyphs.iter().filter(|glyph| !is_blank(glyph) && !is_bracket(glyph.letter));
        let mut text = Look::BLANK.text;
        text.iter_mut().zip(inked()).for_each(|(letter, glyph)| *letter = glyph.letter);
        let ground = glyphs.first().map(|glyph| glyph.paper).unwrap_or_default();
        let patch = glyphs.iter().map(|glyph| glyph.paper).find(|&paper| paper != ground);
        let ink = inked().next().map(|glyph| glyph.ink);
        Look { text, colour: ink.or(patch).unwrap_or(ground) }
    }

    /// One character for all looks that may be the same empty square. Every part of a drawn grid
    /// is a `+`, since a corner, an edge and a crossing are each drawn in their own way.
    pub fn kin(&self) -> char {
        match self.text[0] {
            '\u{2500}'..='\u{256f}' | '十' | '＋' | '|' | '-' => '+',
            first => first,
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
        let singly = |is_left_out: fn(char) -> bool| {
            let is_kept = |glyph: &&Glyph| {
                !is_blank(glyph) && !is_bracket(glyph.letter) && !is_left_out(glyph.letter)
            };
            rest.iter().filter(is_kept).map(|glyph| Look::of(&[*glyph])).collect()
        };
        let pieces = match self {
            Cut::BetweenBars => rest.split(|glyph| is_bar(glyph.letter)).map(Look::of).collect(),
            Cut::Crossings => singly(|letter| is_bar(letter) || is_dash(letter)),
            Cut::Symbols => singly(is_bar),
            Cut::Everything => singly(|_| false),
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
        row.pieces.get(place).or(self.counts_columns().then_some(&Look::BLANK))
    }
}

fn is_blank(glyph: &Glyph) -> bool {
    glyph.letter.is_whitespace()
}

fn columns(line: &[Glyph], width: fn(char) -> Option<usize>) -> Vec<Look> {
    line.iter()
        .flat_map(|glyph| repeat_n(Look::of(&[*glyph]), width(glyph.letter).unwrap_or(1)))
        .collect()
}

/// A label is a number or one letter, perhaps behind a frame.
fn split_label(line: &[Glyph]) -> Option<(String, &[Glyph])> {
    let is_frame =
        |&Glyph { letter, .. }| is_bar(letter) || is_bracket(letter) || "#*".contains(letter);
    let mut marks = line.iter().enumerate().filter(|(_, glyph)| !is_blank(glyph)).take(2);
    let line = &line[marks.find(|(_, glyph)| !is_frame(glyph))?.0..];
    let digits = line.iter().take(2).take_while(|glyph| glyph.letter.is_ascii_digit()).count();
    let (label, rest) = line.split_at(digits.max(1));
    let label: String = label.iter().map(|glyph| glyph.letter).collect();
    label.chars().all(char::is_alphanumeric).then_some((label, rest))
}
