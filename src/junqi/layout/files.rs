//! The three forms of a layout file: text, QQ's `.jql`, and the original program's `MyFile.txt`.

use std::path::Path;

use super::{BadLayout, CELLS, Layout};
use crate::junqi::map::{HOME_DEPTH, HOME_WIDTH};
use crate::junqi::rank::Rank;
use crate::system::file;

/// What every `.jql` file starts with.
const JQL_NAME: &[u8] = b"QQGame JQL File\0";
/// The four bytes between that name and the cells.
const JQL_VERSION: &[u8] = &[0x57, 0x04, 0, 0];

/// The name that the original program gives its layout file.
const ORIGINAL_NAME: &str = "MyFile.txt";
/// The (x, y) that the original gives the first cell, whichever the colour.
const ORIGINAL_CORNER: [u8; 2] = [7, 12];
/// The original's index for no piece.
const NO_PIECE: u8 = 101;

impl Layout {
    /// Reads a file in any of the three forms, which its content tells apart.
    pub fn from_bytes(bytes: &[u8]) -> Result<Layout, BadLayout> {
        if bytes.starts_with(JQL_NAME) {
            read_jql(bytes)
        } else if bytes.starts_with(&ORIGINAL_CORNER) {
            read_original(bytes)
        } else {
            Layout::from_text(&file::decode(bytes))
        }
    }

    /// The content for a file called `path`, whose name chooses the form.
    pub fn to_bytes(self, path: &Path) -> Vec<u8> {
        if file::extension(path) == "jql" {
            [JQL_NAME, JQL_VERSION, &self.0.map(jql_code)].concat()
        } else if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(ORIGINAL_NAME)) {
            let indices = self.indices();
            let triple =
                |(cell, [x, y]): (usize, [u8; 2])| [x, y, indices[cell].unwrap_or(NO_PIECE)];
            original_order().flat_map(triple).collect()
        } else {
            self.to_text().into_bytes()
        }
    }
}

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
    for (at, cell) in (header..).zip(&mut cells) {
        let mut kinds = Rank::ALL.map(Some).into_iter().chain([None]);
        *cell = kinds.find(|&kind| jql_code(kind) == bytes[at]).ok_or(bad_byte(bytes, at))?;
    }
    Layout::from_cells(cells)
}

/// Each cell with its (x, y), column by column, as the original writes them.
fn original_order() -> impl Iterator<Item = (usize, [u8; 2])> {
    let [left, front] = ORIGINAL_CORNER;
    (0..CELLS).map(move |nth| {
        let (column, row) = (nth / HOME_DEPTH, nth % HOME_DEPTH);
        (row * HOME_WIDTH + column, [left + column as u8, front + row as u8])
    })
}

/// Reads 30 triples of x, y and a piece's index.
fn read_original(bytes: &[u8]) -> Result<Layout, BadLayout> {
    check_length(bytes, 3 * CELLS)?;
    let mut cells = [None; CELLS];
    for (at, (cell, [x, y])) in (0..).step_by(3).zip(original_order()) {
        cells[cell] = match bytes[at + 2] {
            _ if bytes[at] != x => return Err(bad_byte(bytes, at)),
            _ if bytes[at + 1] != y => return Err(bad_byte(bytes, at + 1)),
            NO_PIECE => None,
            index => Some(Rank::from_index(index).ok_or(bad_byte(bytes, at + 2))?),
        };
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
