//! From a program's output to lines of coloured characters, through a terminal emulator.

use std::num::NonZeroU16;

use unicode_width::UnicodeWidthChar;
use vt100::Color;

use crate::system::file;

/// The most lines that one row of a board may take.
pub(super) const TALLEST_ROW: usize = 4;

/// The escape sequence that does what a carriage return does.
const TO_FIRST_COLUMN: &str = "\x1b[G";

/// Fills the second column of a double-width symbol. It is a private-use character.
const RIGHT_HALF: char = '\u{e000}';

/// The columns that a symbol such as `●` or `┼` fills. Unicode calls their width "ambiguous": it is
/// two in a Chinese console, and one elsewhere. That matters to a program that uses `gotoxy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SymbolWidth {
    Single,
    Double,
}

impl SymbolWidth {
    pub fn other(self) -> SymbolWidth {
        match self {
            SymbolWidth::Single => SymbolWidth::Double,
            SymbolWidth::Double => SymbolWidth::Single,
        }
    }
}

fn has_ambiguous_width(c: char) -> bool {
    !c.is_ascii() && c.width() == Some(1) && c.width_cjk() == Some(2)
}

/// One character on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    pub character: char,
    pub foreground: Color,
    pub background: Color,
}

impl Glyph {
    fn from_cell(cell: &vt100::Cell) -> Glyph {
        const WHITE: Color = Color::Idx(7);
        let character = cell.contents().chars().next().unwrap_or(' ');
        if !cell.inverse() {
            return Glyph { character, foreground: cell.fgcolor(), background: cell.bgcolor() };
        }
        let background = if cell.fgcolor() == Color::Default { WHITE } else { cell.fgcolor() };
        Glyph { character, foreground: cell.bgcolor(), background }
    }

    fn is_visible(&self) -> bool {
        self.character != ' ' || self.background != Color::Default
    }
}

/// What a program printed at its start, or in answer to one line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub(super) lines: Vec<Vec<Glyph>>,
    /// The program moved the cursor about, so this is the whole screen, old parts and all.
    pub is_whole_screen: bool,
}

impl Page {
    /// The lines, without their colours.
    pub fn text(&self) -> impl DoubleEndedIterator<Item = String> {
        self.lines.iter().map(|line| line.iter().map(|glyph| glyph.character).collect())
    }

    /// The last line with anything on it: as a rule, the prompt.
    pub fn last_line(&self) -> String {
        match self.text().rfind(|line| !line.trim().is_empty()) {
            Some(line) => line.trim().to_owned(),
            None => String::new(),
        }
    }
}

/// The window that a program prints into. It exists only in memory.
pub(crate) struct VirtualScreen {
    emulator: vt100::Parser,
    symbol_width: SymbolWidth,
    /// The output is known to be in GBK. One stone, printed alone, is too little to guess from.
    pub is_in_gbk: bool,
    has_ambiguous_symbols: bool,
    has_moved_cursor: bool,
}

impl VirtualScreen {
    /// Room for the largest boards, so that none wraps.
    pub const ROWS: u16 = 100;
    pub const COLUMNS: u16 = 200;

    pub fn new(symbol_width: SymbolWidth) -> VirtualScreen {
        let rows = NonZeroU16::new(Self::ROWS).unwrap_or(NonZeroU16::MIN);
        let columns = NonZeroU16::new(Self::COLUMNS).unwrap_or(NonZeroU16::MIN);
        VirtualScreen {
            emulator: vt100::Parser::new(rows, columns, 0),
            symbol_width,
            is_in_gbk: false,
            has_ambiguous_symbols: false,
            has_moved_cursor: false,
        }
    }

    /// Whether the screen might look different with the other [`SymbolWidth`].
    pub fn depends_on_width(&self) -> bool {
        self.has_ambiguous_symbols && self.has_moved_cursor
    }

    /// All that is on the screen, for comparing with another.
    pub fn snapshot(&self) -> String {
        self.emulator.screen().contents_formatted()
    }

    /// Shows output that nobody will read, but that later output may be drawn over.
    pub fn draw(&mut self, output: &[u8]) {
        let text = self.text_for_emulator(output);
        let mut page = Page::default();
        note_cursor_moves(&text, &mut page);
        if page.is_whole_screen {
            self.has_moved_cursor = true;
        }
        self.emulator.process(text.replace('\n', "\r\n").as_bytes());
    }

    /// Decodes output, and makes it fill the columns that it would in the program's own console.
    fn text_for_emulator(&mut self, output: &[u8]) -> String {
        let bytes = replace_controls(output);
        let text = if self.is_in_gbk {
            encoding_rs::GBK.decode(&bytes).0.into_owned()
        } else {
            file::decode(&bytes)
        };
        let text: String = text.chars().map(as_on_windows).collect();
        if !text.contains(has_ambiguous_width) {
            return text;
        }
        self.has_ambiguous_symbols = true;
        if self.symbol_width == SymbolWidth::Single {
            return text;
        }
        let mut widened = String::new();
        for c in text.chars() {
            widened.push(c);
            if has_ambiguous_width(c) {
                widened.push(RIGHT_HALF);
            }
        }
        widened
    }

    /// Shows some output. Each line is noted as it ends, before it can be cleared or scroll away.
    pub fn show(&mut self, output: &[u8]) -> Page {
        let text = self.text_for_emulator(output);
        let mut page = Page::default();
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.emulator.process(b"\r\n");
            }
            self.emulator.process(line.trim_end_matches(TO_FIRST_COLUMN).as_bytes());
            note_cursor_moves(line, &mut page);
            let (row, column) = self.emulator.screen().cursor_position();
            page.lines.push(self.line(row, column));
        }
        // A stone may be printed just where the cursor has been steered to.
        if self.has_moved_cursor && !text.contains('\n') {
            page.is_whole_screen = true;
        }
        // A cursor that is left at the top of a board is there to be steered.
        if self.emulator.screen().cursor_position() == (0, 0)
            && !self.line(0, Self::COLUMNS).is_empty()
        {
            page.is_whole_screen = true;
        }
        if page.is_whole_screen {
            self.has_moved_cursor = true;
            page.lines.clear();
            // Reading a cell is slow, so each row is read only as far as it has been printed on.
            for (row, text) in (0..).zip(self.emulator.screen().rows(0, Self::COLUMNS)) {
                let width: usize = text.chars().map(|c| c.width().unwrap_or(1)).sum();
                page.lines.push(self.line(row, width as u16));
            }
        }
        page
    }

    /// The first `width` columns of a row of the screen, less the blanks at their end.
    fn line(&self, row: u16, width: u16) -> Vec<Glyph> {
        let mut line: Vec<Glyph> = Vec::new();
        let mut previous = ' ';
        for column in 0..width {
            let Some(cell) = self.emulator.screen().cell(row, column) else { continue };
            // A Chinese character fills two cells.
            if cell.is_wide_continuation() {
                continue;
            }
            let glyph = Glyph::from_cell(cell);
            let follows_left_half = self.symbol_width == SymbolWidth::Double
                && previous != RIGHT_HALF
                && has_ambiguous_width(previous);
            // Printing over either half of a double-width symbol rubs out the other.
            if glyph.character != RIGHT_HALF {
                if let (true, Some(left_half)) = (follows_left_half, line.last_mut()) {
                    left_half.character = ' ';
                }
                line.push(glyph);
            } else if !follows_left_half {
                line.push(Glyph { character: ' ', ..glyph });
            }
            previous = glyph.character;
        }
        while line.last().is_some_and(|glyph| !glyph.is_visible()) {
            line.pop();
        }
        line
    }
}

/// Windows' console shows the control characters from 1 to 6 as pictures, which serve as stones.
fn as_on_windows(c: char) -> char {
    const PICTURES: [char; 6] = ['☺', '☻', '♥', '♦', '♣', '♠'];
    match c {
        '\x01'..='\x06' => PICTURES[c as usize - 1],
        _ => c,
    }
}

/// Writes each carriage return as an escape sequence. In a text file it would end a line, and
/// [`file::decode`] takes it so, but on a screen the same line is printed over.
/// Also writes NUL as a blank, which is how Windows' console shows it.
fn replace_controls(output: &[u8]) -> Vec<u8> {
    let mut replaced = Vec::with_capacity(output.len());
    for &byte in output {
        match byte {
            b'\r' => replaced.extend(TO_FIRST_COLUMN.as_bytes()),
            0 => replaced.push(b' '),
            _ => replaced.push(byte),
        }
    }
    replaced
}

/// Looks in a line for the ANSI escape sequences that move the cursor to another row.
/// `ESC[3;5H` has the numbers `3;5` and the command `H`.
fn note_cursor_moves(line: &str, page: &mut Page) {
    for sequence in line.split("\x1b[").skip(1) {
        let Some(end) = sequence.find(|c: char| c.is_ascii_alphabetic()) else { continue };
        let numbers = &sequence[..end];
        let command = &sequence[end..=end];
        let is_top_left = numbers.split(';').all(|number| ["", "0", "1"].contains(&number));
        match command {
            // The screen is begun afresh. Blank lines keep the next board apart from the last.
            "H" | "f" if is_top_left => page.lines.extend(vec![Vec::new(); TALLEST_ROW]),
            "H" | "f" | "A" | "B" | "F" | "d" | "u" => page.is_whole_screen = true,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(output: &[u8]) -> Vec<String> {
        VirtualScreen::new(SymbolWidth::Single).show(output).text().collect()
    }

    #[test]
    fn a_carriage_return_prints_over_its_line() {
        assert_eq!(shown(b"wait\rready\r\r\nmove: "), ["ready", "move:"]);
    }

    #[test]
    fn nul_is_a_blank() {
        assert_eq!(shown(b"1\0\0B\0W"), ["1  B W"]);
    }

    #[test]
    fn the_first_control_characters_are_pictures() {
        assert_eq!(shown(b"1 . \x01 \x02 ."), ["1 . ☺ ☻ ."]);
    }

    #[test]
    fn a_stone_is_placed_by_the_width_of_the_symbols() {
        let output = "\n┼┼┼┼┼┼\x1b[2;5H●".as_bytes();
        for (width, row) in [(SymbolWidth::Single, "┼┼┼┼●┼"), (SymbolWidth::Double, "┼┼●┼┼┼")]
        {
            let mut screen = VirtualScreen::new(width);
            assert_eq!(screen.show(output).last_line(), row);
            assert!(screen.depends_on_width());
        }
    }

    #[test]
    fn a_board_in_gbk_is_read_with_no_word_beside_it() {
        for row in [
            "┼┼┼┼┼",
            "┼●○┼┼",
            "十十●十十",
            "□■□□□",
            "＋＋◎＋＋",
            "· · ★ ☆ ·",
            "┏━┳━┓",
            "口黑白口口",
        ] {
            let board = format!("\x1b[33m 1{row}\x1b[m\r\n").repeat(15);
            let (bytes, _, _) = encoding_rs::GBK.encode(&board);
            assert_eq!(shown(&bytes)[0], format!(" 1{row}"));
        }
    }
}
