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
        writer.write_record(row.iter().map(|cell| keep_as_text(cell)))?;
    }
    writer.into_inner().map_err(|failed| failed.into_error())
}

/// Puts an apostrophe before text that a spreadsheet would not keep as it is. It would run a formula
/// (CSV injection), drop the zeros of `0071`, round a long number, and take `3-12` for a date.
/// A plain number such as `-12.5` stays a number.
fn keep_as_text(cell: &str) -> String {
    let is_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    let looks_like_number = cell.contains(|letter: char| letter.is_ascii_digit())
        && cell.chars().all(|letter| letter.is_ascii_digit() || " .,-/:%()eE".contains(letter));
    let would_change = (is_formula || looks_like_number) && !is_plain_number(cell);
    if would_change { format!("'{cell}") } else { cell.to_owned() }
}

/// Whether a cell is a number that a spreadsheet shows in full, with at most one decimal.
fn is_plain_number(cell: &str) -> bool {
    /// Excel shows a longer number as `2.02E+11`.
    const MOST_DIGITS: usize = 11;
    let unsigned = cell.strip_prefix('-').unwrap_or(cell);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let all_digits = whole.chars().chain(decimals.chars()).all(|letter| letter.is_ascii_digit());
    let has_leading_zero = whole.len() > 1 && whole.starts_with('0');
    all_digits
        && (1..=MOST_DIGITS).contains(&whole.len())
        && decimals.len() == 1
        && !has_leading_zero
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
    fn a_students_number_stays_text() {
        for number in ["0071", "202401020304", "3-12", "12e3", "2024.10"] {
            assert_eq!(keep_as_text(number), format!("'{number}"));
        }
        for unchanged in ["0", "71", "-107", "12.0", "0.5", "0071_甲", "ee", ""] {
            assert_eq!(keep_as_text(unchanged), unchanged);
        }
    }

    #[test]
    fn a_header_is_found_below_a_title_but_not_inside_a_cell() {
        let header = ["student", "rules", "passed", "notes"].map(String::from);
        assert!(has_header("Class 3\n\n\"Student\"; Passed ;extra\nann;4;\n", &header));
        assert!(has_header("rules\tstudent\n", &header));
        assert!(!has_header("name,todo\nann,\"student,rules,notes\"\n", &header));
    }
}
