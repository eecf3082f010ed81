//! A sheet of results, as CSV that a spreadsheet opens rightly.

use std::path::Path;

use crate::basics::{Locale, Say};
use crate::system::file::{cannot_write, write_file};

/// A title or notes may have been put above the header, which is looked for in this many lines.
const HEADER_WITHIN: usize = 20;

/// Writes rows of cells, the header first, or says why it cannot.
pub(crate) fn write_sheet(path: &Path, rows: &[Vec<String>], locale: Locale) -> Result<(), String> {
    let bytes = sheet(rows).map_err(|error| cannot_write(path, &error.say(locale), locale))?;
    write_file(path, &bytes, locale)
}

/// Whether a text is a sheet with this header, even after a teacher has worked on it: one of its
/// first lines has at least half of the headings, in any order and with any usual separator.
pub(crate) fn has_header(text: &str, header: &[String]) -> bool {
    for line in text.lines().take(HEADER_WITHIN) {
        let cells: Vec<String> = line
            .split([',', ';', '\t'])
            .map(|cell| cell.trim_matches([' ', '"']).to_lowercase())
            .collect();
        let found = header.iter().filter(|heading| cells.contains(heading)).count();
        if 2 * found >= header.len() {
            return true;
        }
    }
    false
}

fn sheet(rows: &[Vec<String>]) -> std::io::Result<Vec<u8>> {
    // Without the byte-order mark, Excel reads UTF-8 as the system's own encoding.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    writer.into_inner().map_err(|failed| failed.into_error())
}

/// An apostrophe keeps a cell that starts like a formula from being run. A number stays a number.
fn as_text(cell: &str) -> String {
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !is_number { format!("'{cell}") } else { cell.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_and_numbers_are_kept_and_formulas_become_text() {
        let row = ["张三", "=1+1", "-12.5", "-a1", "@x", "a,\"b\""].map(String::from).to_vec();
        let text = String::from_utf8(sheet(&[row]).unwrap()).unwrap();
        assert_eq!(text, "\u{feff}张三,'=1+1,-12.5,'-a1,'@x,\"a,\"\"b\"\"\"\r\n");
    }
}
