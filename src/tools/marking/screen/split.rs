//! The ways to split a line of the screen into symbols, some of which may be squares.

use unicode_width::UnicodeWidthChar;
use vt100::Color;

use super::page::Glyph;

/// The characters of a symbol that are kept. No stone has more, and a `String` for each is slow.
const LONGEST_SYMBOL: usize = 4;

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '｜' | '丨' | '¦' | '┆' | '┊' | '╎' | '‖' | '∣')
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '─' | '━' | '═' | '—' | '―' | '－' | '_' | '┄' | '┈' | '╌')
}

/// Brackets and arrows frame a square or mark the last move, and say nothing of what stands there.
/// Nor do the marks of a printed Python list.
fn is_bracket(c: char) -> bool {
    matches!(c, '[' | ']' | '(' | ')' | '<' | '>' | '{' | '}' | '【' | '】' | '（' | '）')
        || matches!(c, '→' | '←' | '➡' | '⬅' | '►' | '◄' | '\'' | ',')
}

fn is_blank(glyph: &Glyph) -> bool {
    glyph.character.is_whitespace()
}

/// Whether a glyph can be part of a symbol's text.
fn is_text(glyph: &Glyph) -> bool {
    !is_blank(glyph) && !is_bracket(glyph.character)
}

/// A piece of a line that may stand for one square, such as `X`, `-1` or a red blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symbol {
    /// The characters, filled up with spaces.
    pub text: [char; LONGEST_SYMBOL],
    /// The colour of the text, or of the background where there is no text.
    pub colour: Color,
}

impl Symbol {
    pub const BLANK: Symbol = Symbol { text: [' '; LONGEST_SYMBOL], colour: Color::Default };

    fn from_glyphs(glyphs: &[Glyph]) -> Symbol {
        let mut symbol = Symbol::BLANK;
        let mut length = 0;
        for glyph in glyphs {
            if is_text(glyph) && length < LONGEST_SYMBOL {
                if length == 0 {
                    symbol.colour = glyph.foreground;
                }
                symbol.text[length] = glyph.character;
                length += 1;
            }
        }
        if length == 0 {
            symbol.colour = colour_of_blanks(glyphs);
        }
        symbol
    }

    /// One character for all symbols that may be the same empty square. Every part of a drawn grid
    /// is a `+`, since a corner, an edge and a crossing are each drawn in their own way: `┌┬┼`.
    pub fn class(&self) -> char {
        match self.text[0] {
            '\u{2500}'..='\u{256f}' | '十' | '＋' | '|' | '-' => '+',
            first => first,
        }
    }
}

/// The background of some blanks. A patch of another colour within it is a stone, and counts first.
fn colour_of_blanks(glyphs: &[Glyph]) -> Color {
    let Some(first) = glyphs.first() else { return Color::Default };
    for glyph in glyphs {
        if glyph.background != first.background {
            return glyph.background;
        }
    }
    first.background
}

/// A line that has been split.
#[derive(Clone, Debug)]
pub(super) struct SymbolLine {
    /// The number or letter that the line starts with, if it was split as a labelled row.
    pub label: String,
    pub symbols: Vec<Symbol>,
}

/// One way to split a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SplitMethod {
    /// What lies between bars or commas, even if it is blank: `| X |   | O |`.
    BetweenBars,
    /// Each character that is not blank, less the bars and dashes that join them: `┼─●─┼`.
    Crossings,
    /// Each character that is not blank or a bar, for boards where a dash is a square: `- - X O`.
    AllButBars,
    /// Each character that is not blank, for boards where a bar is a square on the edge.
    AllCharacters,
    /// What lies between spaces: `0 -1 1`.
    Words,
    /// The same where each empty square shows its own number: `33 X 35` or `33|X|35`.
    NumberedSquares,
    /// Each column of the screen, for blank squares with nothing between them.
    Columns,
    /// Each column of a Chinese console, where `●` and `┼` are two columns wide.
    WideColumns,
    /// Each character after the label, for blank squares that shift when the label has two digits.
    AfterLabel,
}

impl SplitMethod {
    /// Every method. Those that a stone of an unexpected width cannot upset come first.
    pub const ALL: [SplitMethod; 9] = [
        SplitMethod::BetweenBars,
        SplitMethod::Crossings,
        SplitMethod::AllButBars,
        SplitMethod::AllCharacters,
        SplitMethod::Words,
        SplitMethod::NumberedSquares,
        SplitMethod::Columns,
        SplitMethod::WideColumns,
        SplitMethod::AfterLabel,
    ];

    pub fn is_by_column(self) -> bool {
        matches!(self, SplitMethod::Columns | SplitMethod::WideColumns | SplitMethod::AfterLabel)
    }

    /// Splits a line. `None` if the line is empty, or cannot be a row of this kind.
    pub fn split(self, line: &[Glyph], is_labelled: bool) -> Option<SymbolLine> {
        if line.is_empty() {
            return None;
        }
        let (label, rest) = if is_labelled { split_label(line)? } else { (String::new(), line) };
        let symbols = match self {
            SplitMethod::BetweenBars => between_bars(rest),
            SplitMethod::Crossings => by_character(rest, |c| is_bar(c) || is_dash(c)),
            SplitMethod::AllButBars => by_character(rest, is_bar),
            SplitMethod::AllCharacters => by_character(rest, |_| false),
            SplitMethod::Words => by_word(rest, is_blank),
            SplitMethod::NumberedSquares => {
                without_numbers(by_word(rest, |glyph| is_blank(glyph) || is_bar(glyph.character)))?
            }
            SplitMethod::Columns => by_column(line, UnicodeWidthChar::width),
            SplitMethod::WideColumns => by_column(line, UnicodeWidthChar::width_cjk),
            SplitMethod::AfterLabel if is_labelled => by_column(rest, |_| Some(1)),
            SplitMethod::AfterLabel => return None,
        };
        Some(SymbolLine { label, symbols })
    }

    /// Splits each of `lines`.
    pub fn split_all(self, lines: &[Vec<Glyph>], is_labelled: bool) -> Vec<Option<SymbolLine>> {
        lines.iter().map(|line| self.split(line, is_labelled)).collect()
    }

    /// The symbol at `index` in a line. A screen's columns go on, blank, after the line has ended.
    pub fn symbol_at(self, line: &SymbolLine, index: usize) -> Option<&Symbol> {
        if self.is_by_column() && index >= line.symbols.len() {
            return Some(&Symbol::BLANK);
        }
        line.symbols.get(index)
    }
}

fn between_bars(glyphs: &[Glyph]) -> Vec<Symbol> {
    let mut pieces: Vec<&[Glyph]> =
        glyphs.split(|glyph| is_bar(glyph.character) || glyph.character == ',').collect();
    // If no bar closes the last square, a label or a remark may follow it: `| X | O  3`.
    if let [.., before, last] = pieces.as_mut_slice() {
        *last = &last[..usize::min(last.len(), before.len())];
    }
    pieces.into_iter().map(Symbol::from_glyphs).collect()
}

fn by_character(glyphs: &[Glyph], is_left_out: fn(char) -> bool) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for &glyph in glyphs {
        if is_text(&glyph) && !is_left_out(glyph.character) {
            symbols.push(Symbol::from_glyphs(&[glyph]));
        }
    }
    symbols
}

fn by_word(glyphs: &[Glyph], is_separator: fn(&Glyph) -> bool) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for word in glyphs.split(is_separator) {
        if !word.is_empty() {
            symbols.push(Symbol::from_glyphs(word));
        }
    }
    symbols
}

/// Gives every number one symbol. `None` if a number comes twice.
fn without_numbers(words: Vec<Symbol>) -> Option<Vec<Symbol>> {
    let mut numbers = Vec::new();
    let mut symbols = Vec::new();
    for word in words {
        if word.text.iter().any(char::is_ascii_digit) {
            if numbers.contains(&word) {
                return None;
            }
            numbers.push(word);
            symbols.push(Symbol::BLANK);
        } else {
            symbols.push(word);
        }
    }
    Some(symbols)
}

/// A symbol for each column, so a wide character gives two.
fn by_column(glyphs: &[Glyph], width: fn(char) -> Option<usize>) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for &glyph in glyphs {
        for _ in 0..width(glyph.character).unwrap_or(1) {
            symbols.push(Symbol::from_glyphs(&[glyph]));
        }
    }
    symbols
}

/// Takes a row's label off the front of a line. A label is one or two digits, or one letter. One
/// character of a frame may come before it, as in `| 12 |`.
fn split_label(line: &[Glyph]) -> Option<(String, &[Glyph])> {
    let is_frame = |c: char| is_bar(c) || is_bracket(c) || c == '#' || c == '*';
    let mut rest = skip_blanks(line);
    if is_frame(rest.first()?.character) {
        rest = skip_blanks(&rest[1..]);
    }
    let first = rest.first()?.character;
    if is_frame(first) || !first.is_alphanumeric() {
        return None;
    }

    let mut label = first.to_string();
    rest = &rest[1..];
    if let Some(second) = rest.first() {
        if first.is_ascii_digit() && second.character.is_ascii_digit() {
            label.push(second.character);
            rest = &rest[1..];
        }
    }
    Some((label, rest))
}

fn skip_blanks(glyphs: &[Glyph]) -> &[Glyph] {
    let blanks = glyphs.iter().take_while(|glyph| is_blank(glyph)).count();
    &glyphs[blanks..]
}
