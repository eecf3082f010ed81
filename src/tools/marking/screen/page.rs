//! From bytes to lines of coloured characters, through a terminal emulator.

use std::borrow::Cow;
use std::num::NonZeroU16;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK};
use vt100::Color;

/// The most lines that a board's row may take. So many blank lines keep two boards apart.
pub(super) const TALLEST_ROW: usize = 4;

/// One character on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    pub letter: char,
    pub ink: Color,
    pub paper: Color,
}

/// What a program printed in answer to one line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub(super) lines: Vec<Vec<Glyph>>,
    /// The program drew here and there, so this is the whole screen, old parts and all.
    pub(super) is_whole_screen: bool,
}

impl Page {
    /// The lines, without their colours.
    pub fn text(&self) -> impl DoubleEndedIterator<Item = String> {
        self.lines.iter().map(|line| line.iter().map(|glyph| glyph.letter).collect())
    }

    /// The last line with anything on it: as a rule, the prompt.
    pub fn last_line(&self) -> String {
        let last = self.text().rfind(|line| !line.trim().is_empty());
        last.unwrap_or_default().trim().into()
    }
}

/// A terminal's window.
pub(crate) struct Screen {
    emulator: vt100::Parser,
    /// The program's encoding, once it has printed something that is not UTF-8.
    encoding: Option<&'static Encoding>,
}

impl Screen {
    /// Room for the largest boards, so that none wraps.
    pub const ROWS: u16 = 100;
    pub const COLUMNS: u16 = 200;

    pub fn new() -> Screen {
        let size = |count| NonZeroU16::new(count).unwrap_or(NonZeroU16::MIN);
        let emulator = vt100::Parser::new(size(Screen::ROWS), size(Screen::COLUMNS), 0);
        Screen { emulator, encoding: None }
    }

    /// Shows some output. Each line is noted as it ends, before it can be cleared or scroll away.
    pub fn show(&mut self, bytes: &[u8]) -> Page {
        if self.encoding.is_none() && std::str::from_utf8(bytes).is_err() {
            self.encoding = Some(guess_encoding(bytes));
        }
        let mut page = Page::default();
        for (nth, line) in bytes.split(|&byte| byte == b'\n').enumerate() {
            let line = decode(line, self.encoding);
            if nth > 0 {
                self.emulator.process(b"\r\n");
            }
            self.emulator.process(line.trim_end_matches('\r').as_bytes());
            for (numbers, command) in commands(&line) {
                let is_home = numbers.split(';').all(|number| ["", "0", "1"].contains(&number));
                match command {
                    'H' | 'f' if is_home => page.lines.extend(vec![Vec::new(); TALLEST_ROW]),
                    'H' | 'f' | 'A' | 'F' | 'd' | 'u' => page.is_whole_screen = true,
                    _ => {}
                }
            }
            let (row, column) = self.emulator.screen().cursor_position();
            page.lines.push(self.line(row, column));
        }
        if page.is_whole_screen {
            page.lines = (0..Screen::ROWS).map(|row| self.line(row, Screen::COLUMNS)).collect();
        }
        page
    }

    fn line(&self, row: u16, width: u16) -> Vec<Glyph> {
        let cells = (0..width).filter_map(|column| self.emulator.screen().cell(row, column));
        let mut line: Vec<Glyph> =
            cells.filter(|cell| !cell.is_wide_continuation()).map(glyph).collect();
        let is_used = |glyph: &Glyph| glyph.letter != ' ' || glyph.paper != Color::Default;
        line.truncate(line.iter().rposition(is_used).map_or(0, |last| last + 1));
        line
    }
}

fn glyph(cell: &vt100::Cell) -> Glyph {
    const WHITE: Color = Color::Idx(7);
    let letter = cell.contents().chars().next().unwrap_or(' ');
    match (cell.inverse(), cell.fgcolor(), cell.bgcolor()) {
        (false, ink, paper) => Glyph { letter, ink, paper },
        (true, Color::Default, ink) => Glyph { letter, ink, paper: WHITE },
        (true, paper, ink) => Glyph { letter, ink, paper },
    }
}

/// The terminal commands in a line, as their numbers and their letter: `ESC[3;5H` is `("3;5", 'H')`.
fn commands(line: &str) -> impl Iterator<Item = (&str, char)> {
    line.split("\x1b[").skip(1).filter_map(|rest| {
        let (end, letter) = rest.char_indices().find(|(_, letter)| letter.is_ascii_alphabetic())?;
        Some((&rest[..end], letter))
    })
}

/// GBK if it fits, as a screen of symbols gives the detector too little to go by.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let is_unassigned = |letter| matches!(letter, '\u{e000}'..='\u{f8ff}' | '\u{fffd}');
    if !GBK.decode_without_bom_handling(bytes).0.contains(is_unassigned) {
        return GBK;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// A line that is plainly UTF-8 is read as that, even among others that are not.
fn decode<'a>(line: &'a [u8], encoding: Option<&'static Encoding>) -> Cow<'a, str> {
    match (std::str::from_utf8(line), encoding) {
        (Ok(text), _) if text.chars().any(|letter| letter.len_utf8() > 2) => text.into(),
        (_, Some(encoding)) => encoding.decode_without_bom_handling(line).0,
        (_, None) => String::from_utf8_lossy(line),
    }
}
