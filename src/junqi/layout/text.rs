//! A layout as text: six rows of five, front row first, with `.` for a camp.

use super::{BadLayout, CELLS, Layout};
use crate::basics::to_half_width;
use crate::junqi::map::HOME_WIDTH;
use crate::junqi::rank::Rank;

const CAMP: char = '.';
/// What a Chinese input method types for a full stop.
const CHINESE_CAMP: char = '。';
/// A camp by name. Its last character alone is a major, so this is looked for first.
const CAMP_NAMES: [&str; 2] = ["行营", "camp"];

impl Layout {
    /// Reads six rows, each on its own line or joined by `/`, or all 30 cells in one run.
    /// A piece is its text, short name or full name, and a camp is `.` or its name.
    /// Spaces, commas and `#` comments are skipped.
    pub fn from_text(text: &str) -> Result<Layout, BadLayout> {
        let mut cells = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            let text: String = text.chars().map(to_half_width).take_while(|&c| c != '#').collect();
            for row in text.split('/') {
                let row = read_row(row).map_err(|text| BadLayout::Unreadable { line, text })?;
                if ![0, HOME_WIDTH, CELLS].contains(&row.len()) {
                    return Err(BadLayout::RowLength { line, found: row.len() });
                }
                cells.extend(row);
            }
        }
        let rows = cells.len() / HOME_WIDTH;
        Layout::from_cells(cells.try_into().map_err(|_| BadLayout::Rows(rows))?)
    }

    /// All 30 cells, one character each.
    pub fn one_line(&self) -> String {
        self.0.into_iter().map(write_cell).collect()
    }

    /// Six lines of five cells.
    pub(super) fn to_text(self) -> String {
        let line = |row: &[Option<Rank>]| {
            let cells: Vec<String> = row.iter().map(|&cell| write_cell(cell).into()).collect();
            cells.join(" ") + "\n"
        };
        self.0.chunks(HOME_WIDTH).map(line).collect()
    }
}

fn write_cell(cell: Option<Rank>) -> char {
    cell.map_or(CAMP, Rank::text)
}

/// The cells of one row, or else the text that cannot be read.
fn read_row(row: &str) -> Result<Vec<Option<Rank>>, String> {
    // 军旗 is the flag's full name, but also the short names of a general and a flag side by
    // side. It means those two only in a row of short names that comes out right that way.
    match read_cells(row, &[]) {
        Ok(cells) if [HOME_WIDTH, CELLS].contains(&cells.len()) => Ok(cells),
        _ => read_cells(row, &Rank::ALL),
    }
}

/// Reads cells of one character, and the full names of the ranks in `named_in_full`.
fn read_cells(row: &str, named_in_full: &[Rank]) -> Result<Vec<Option<Rank>>, String> {
    let mut cells = Vec::new();
    for mut word in row.split(|c: char| c.is_whitespace() || c == ',') {
        while let Some(first) = word.chars().next() {
            let in_full = named_in_full.iter().find(|rank| word.starts_with(rank.full_name()));
            let camp = CAMP_NAMES.into_iter().find(|name| word.starts_with(name));
            let (cell, length) = match (in_full, camp, first) {
                (Some(&rank), _, _) => (Some(rank), rank.full_name().len()),
                (_, Some(name), _) => (None, name.len()),
                (_, _, CAMP | CHINESE_CAMP) => (None, first.len_utf8()),
                _ => (Some(Rank::from_char(first).ok_or(first)?), first.len_utf8()),
            };
            cells.push(cell);
            word = &word[length..];
        }
    }
    Ok(cells)
}
