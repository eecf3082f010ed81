//! The three forms of a layout file: text, QQ's `.jql`, and the original program's `MyFile.txt`.

use std::path::Path;

use super::{BadLayout, CELLS, Layout};
use crate::basics::to_half_width;
use crate::junqi::map::{HOME_DEPTH, HOME_WIDTH};
use crate::junqi::piece::{NO_PIECE, Rank};
use crate::system::file;

/// The most bytes that a layout file may have.
pub(crate) const LARGEST_FILE: u64 = 64 * 1024;

/// Whether a file holds a legal layout, in any of its forms.
pub(crate) fn is_layout(bytes: &[u8]) -> bool {
    bytes.len() as u64 <= LARGEST_FILE && Layout::from_bytes(bytes).is_ok()
}

impl Layout {
    /// Reads a file in any of the three forms, which its content tells apart.
    pub fn from_bytes(bytes: &[u8]) -> Result<Layout, BadLayout> {
        if bytes.starts_with(JQL_NAME) {
            read_jql(bytes)
        } else if bytes.starts_with(&original_point(0, 0)) {
            read_original(bytes)
        } else {
            Layout::from_text(&file::decode(bytes))
        }
    }

    /// The content for a file called `path`, whose name chooses the form.
    pub fn to_bytes(self, path: &Path) -> Vec<u8> {
        if file::extension(path) == "jql" {
            [JQL_NAME, JQL_VERSION, &self.cells().map(jql_code)].concat()
        } else if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(ORIGINAL_FILE)) {
            write_original(self)
        } else {
            write_text(self).into_bytes()
        }
    }
}

// Text: six rows of five, front row first.

const CAMP: char = '.';
/// What a Chinese input method types for a full stop.
const CHINESE_CAMP: char = '。';
const CAMP_NAMES: [&str; 2] = ["行营", "camp"];

impl Layout {
    /// Reads six rows, each on its own line or joined by `/`, or all 30 cells in one run.
    /// A piece is its symbol, short name or full name, and a camp is `.` or its name.
    /// Spaces, commas and `#` comments are skipped.
    pub fn from_text(text: &str) -> Result<Layout, BadLayout> {
        let mut cells = Vec::new();
        for (index, line_text) in text.lines().enumerate() {
            let line = index + 1;
            let without_comment: String =
                line_text.chars().map(to_half_width).take_while(|&c| c != '#').collect();
            for row_text in without_comment.split('/') {
                let row =
                    read_row(row_text).map_err(|text| BadLayout::Unreadable { line, text })?;
                if ![0, HOME_WIDTH, CELLS].contains(&row.len()) {
                    return Err(BadLayout::RowLength { line, found: row.len() });
                }
                cells.extend(row);
            }
        }
        let rows = cells.len() / HOME_WIDTH;
        match cells.try_into() {
            Ok(all_cells) => Layout::from_cells(all_cells),
            Err(_) => Err(BadLayout::Rows(rows)),
        }
    }

    /// All 30 cells, one character each.
    pub fn one_line(&self) -> String {
        self.cells().into_iter().map(cell_symbol).collect()
    }
}

fn write_text(layout: Layout) -> String {
    let mut text = String::new();
    for (cell, held) in layout.cells().into_iter().enumerate() {
        let ends_row = (cell + 1) % HOME_WIDTH == 0;
        text.push(cell_symbol(held));
        text.push(if ends_row { '\n' } else { ' ' });
    }
    text
}

fn cell_symbol(held: Option<Rank>) -> char {
    match held {
        Some(rank) => rank.symbol(),
        None => CAMP,
    }
}

/// The cells of one row, or else the text that cannot be read.
fn read_row(row: &str) -> Result<Vec<Option<Rank>>, String> {
    // 军旗 is the flag's full name, but also the short names of a general and a flag side by
    // side. It means those two only in a row of short names that comes out right that way.
    if let Ok(cells) = read_cells(row, false) {
        if cells.len() == HOME_WIDTH || cells.len() == CELLS {
            return Ok(cells);
        }
    }
    read_cells(row, true)
}

fn read_cells(row: &str, takes_full_names: bool) -> Result<Vec<Option<Rank>>, String> {
    let mut cells = Vec::new();
    let mut rest = row;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let in_full = Rank::ALL
            .into_iter()
            .find(|rank| takes_full_names && rest.starts_with(rank.chinese_name()));
        if let Some(rank) = in_full {
            cells.push(Some(rank));
            length = rank.chinese_name().len();
        } else if let Some(name) = CAMP_NAMES.into_iter().find(|name| rest.starts_with(name)) {
            cells.push(None);
            length = name.len();
        } else if first == CAMP || first == CHINESE_CAMP {
            cells.push(None);
        } else if let Some(rank) = Rank::from_char(first) {
            cells.push(Some(rank));
        } else if !first.is_whitespace() && first != ',' {
            return Err(first.to_string());
        }
        rest = &rest[length..];
    }
    Ok(cells)
}

// QQ's `.jql`: a header, and then a byte for each cell.

/// What every `.jql` file starts with.
const JQL_NAME: &[u8] = b"QQGame JQL File\0";
/// The four bytes between that name and the cells.
const JQL_VERSION: &[u8] = &[0x57, 0x04, 0, 0];

/// A cell's byte in a `.jql` file.
fn jql_code(cell: Option<Rank>) -> u8 {
    match cell {
        None => 0,
        Some(Rank::Flag) => 2,
        Some(Rank::Mine) => 3,
        Some(Rank::Bomb) => 4,
        // From 5 for the marshal down the ranks to 13 for an engineer.
        Some(rank) => 5 + (Rank::Marshal as u8 - rank as u8),
    }
}

fn read_jql(bytes: &[u8]) -> Result<Layout, BadLayout> {
    let header = JQL_NAME.len() + JQL_VERSION.len();
    check_length(bytes, header + CELLS)?;
    let mut cells = [None; CELLS];
    for (cell, &code) in bytes[header..].iter().enumerate() {
        cells[cell] = Rank::ALL.into_iter().find(|&rank| jql_code(Some(rank)) == code);
        if cells[cell].is_none() && code != jql_code(None) {
            return Err(bad_byte(bytes, header + cell));
        }
    }
    Layout::from_cells(cells)
}

// The original's file: column by column, three bytes for each cell: x, y and the piece's index.

/// The name that the original program gives its layout file.
pub(crate) const ORIGINAL_FILE: &str = "MyFile.txt";

/// The x and y that the original gives a cell, whichever the colour.
fn original_point(column: usize, row: usize) -> [u8; 2] {
    [7 + column as u8, 12 + row as u8]
}

fn write_original(layout: Layout) -> Vec<u8> {
    let indices = layout.indices();
    let mut bytes = Vec::new();
    for column in 0..HOME_WIDTH {
        for row in 0..HOME_DEPTH {
            bytes.extend(original_point(column, row));
            bytes.push(indices[row * HOME_WIDTH + column].unwrap_or(NO_PIECE));
        }
    }
    bytes
}

fn read_original(bytes: &[u8]) -> Result<Layout, BadLayout> {
    check_length(bytes, 3 * CELLS)?;
    let mut cells = [None; CELLS];
    let mut at = 0;
    for column in 0..HOME_WIDTH {
        for row in 0..HOME_DEPTH {
            for wanted in original_point(column, row) {
                if bytes[at] != wanted {
                    return Err(bad_byte(bytes, at));
                }
                at += 1;
            }
            if bytes[at] != NO_PIECE {
                let rank = Rank::from_index(bytes[at]).ok_or(bad_byte(bytes, at))?;
                cells[row * HOME_WIDTH + column] = Some(rank);
            }
            at += 1;
        }
    }
    Layout::from_cells(cells)
}

fn check_length(bytes: &[u8], wanted: usize) -> Result<(), BadLayout> {
    let found = bytes.len();
    if found == wanted { Ok(()) } else { Err(BadLayout::Length { found, wanted }) }
}

fn bad_byte(bytes: &[u8], index: usize) -> BadLayout {
    BadLayout::Byte { at: index + 1, value: bytes[index] }
}
