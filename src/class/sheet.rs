//! A sheet of results, as CSV that a spreadsheet opens rightly.

use std::path::Path;

use crate::basics::{Locale, Say, cannot_write, write_file};

/// Writes rows of cells, the header first, or says why it cannot.
pub(crate) fn write_sheet(path: &Path, rows: &[Vec<String>], locale: Locale) -> Result<(), String> {
    let bytes = sheet(rows).map_err(|error| cannot_write(path, &error.say(locale), locale))?;
    write_file(path, &bytes, locale)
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
