//! A sheet of results, as CSV that a spreadsheet opens rightly.

use std::io;
use std::path::Path;

use crate::basics::{Locale, Say};
use crate::system::file::{cannot_write, write_file};

/// A title or notes may have been put above the header, which is looked for in this many rows.
const HEADER_WITHIN: usize = 20;
/// What a spreadsheet may put between cells when it saves the sheet again.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// Writes rows of cells, the header first, or says why it cannot.
pub(crate) fn write_sheet(path: &Path, rows: &[Vec<String>], locale: Locale) -> Result<(), String> {
    let bytes = to_csv(rows).map_err(|error| cannot_write(path, &error.say(locale), locale))?;
    write_file(path, &bytes, locale)
}

/// Whether a text is a sheet with this header, even after a teacher has worked on it: one of its
/// first rows has at least half of the headings, in any order and with any usual delimiter.
pub(crate) fn has_header(text: &str, header: &[String]) -> bool {
    for delimiter in DELIMITERS {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        for row in reader.records().take(HEADER_WITHIN) {
            let Ok(row) = row else { break };
            let cells: Vec<String> = row.iter().map(str::to_lowercase).collect();
            let found = header.iter().filter(|heading| cells.contains(heading)).count();
            if 2 * found >= header.len() {
                return true;
            }
        }
    }
    false
}

fn to_csv(rows: &[Vec<String>]) -> io::Result<Vec<u8>> {
    // Without the byte-order mark, Excel reads UTF-8 as the system's own encoding.
    let byte_order_mark = "\u{feff}".as_bytes().to_vec();
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer(byte_order_mark);
    for row in rows {
        writer.write_record(row.iter().map(|cell| escape_formula(cell)))?;
    }
    writer.into_inner().map_err(|failed| failed.into_error())
}

/// Prevents CSV injection: an apostrophe keeps a cell that starts like a formula from being run.
/// A number such as `-12.5` stays a number.
fn escape_formula(cell: &str) -> String {
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !is_number { format!("'{cell}") } else { cell.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_and_numbers_are_kept_and_formulas_become_text() {
        let row = ["张三", "=1+1", "-12.5", "-a1", "@x", "a,\"b\""].map(String::from).to_vec();
        let text = String::from_utf8(to_csv(&[row]).unwrap()).unwrap();
        assert_eq!(text, "\u{feff}张三,'=1+1,-12.5,'-a1,'@x,\"a,\"\"b\"\"\"\r\n");
    }

    #[test]
    fn a_header_is_found_below_a_title_but_not_inside_a_cell() {
        let header = ["student", "rules", "passed", "notes"].map(String::from);
        assert!(has_header("Class 3\n\n\"Student\"; Passed ;extra\nann;4;\n", &header));
        assert!(has_header("rules\tstudent\n", &header));
        assert!(!has_header("name,todo\nann,\"student,rules,notes\"\n", &header));
    }
}
