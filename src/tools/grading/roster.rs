//! The school's list of students, from a CSV file as a spreadsheet saves it.

use std::path::Path;

use crate::basics::{Locale, Say, normalise, on_line, to_half_width, tr};
use crate::system::file::{self, cannot_read};
use crate::system::text::escape;

const LARGEST_FILE: u64 = 1 << 20;
const MOST_STUDENTS: usize = 5000;

// Headings, in lower case and with only their letters.
const NUMBER_HEADINGS: [&str; 10] = [
    "学号",
    "學號",
    "学籍号",
    "考号",
    "studentnumber",
    "studentid",
    "studentno",
    "idnumber",
    "matriculationnumber",
    "sisuserid",
];
/// These may also head a column of row numbers, so each is tried only if no earlier one was found.
const VAGUE_NUMBER_HEADINGS: [&str; 5] = ["sid", "id", "number", "编号", "no"];
const NAME_HEADINGS: [&str; 6] = ["姓名", "名字", "name", "studentname", "fullname", "student"];
const FIRST_NAME_HEADINGS: [&str; 3] = ["firstname", "givenname", "forename"];
const LAST_NAME_HEADINGS: [&str; 3] = ["lastname", "familyname", "surname"];

/// One student on the list. The number or the name may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Enrolled {
    pub number: String,
    pub name: String,
}

impl Enrolled {
    /// The number and the name, as in `0071 张三`.
    pub fn label(&self) -> String {
        escape(format!("{} {}", self.number, self.name).trim())
    }
}

pub(super) struct Roster {
    pub students: Vec<Enrolled>,
    /// A line on what was read, and one for each row that names no new student.
    pub remarks: Vec<String>,
}

/// A row that is not empty.
struct RosterRow {
    line: u64,
    cells: Vec<String>,
}

/// Where in a row one student stands. A printed list may have two of these side by side.
struct RosterColumns {
    number: Option<usize>,
    /// The whole name, or its two parts.
    name: Vec<usize>,
}

impl Roster {
    pub fn read(path: &Path, locale: Locale) -> Result<Roster, String> {
        let refuse = |cause: String| cannot_read(path, &cause, locale);
        let bytes = file::read(path, LARGEST_FILE).map_err(|why| refuse(why.say(locale)))?;
        // These are the first bytes of an `.xlsx` and of an `.xls`.
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(refuse(tr!(
                locale,
                "it is a workbook; open it, and save it as CSV",
                "这是 Excel 工作簿；请打开后“另存为”CSV"
            )));
        }
        Roster::parse(&file::decode(&bytes), locale).map_err(refuse)
    }

    fn parse(text: &str, locale: Locale) -> Result<Roster, String> {
        let rows = split_rows(text);
        let header = find_header(&rows);
        let (lists, body) = match header {
            Some(index) => (headed_columns(&rows[index].cells), &rows[index + 1..]),
            None => (vec![guessed_columns(&rows, locale)?], &rows[..]),
        };

        let mut roster = Roster { students: Vec::new(), remarks: Vec::new() };
        for columns in &lists {
            for row in body {
                // A list that was made for printing repeats its header on each page.
                let is_header = header.is_some_and(|index| rows[index].cells == row.cells);
                if !is_header {
                    roster
                        .add(row, columns, locale)
                        .map_err(|why| on_line(row.line, &why, locale))?;
                }
            }
        }
        let (Some(first), Some(last)) = (roster.students.first(), roster.students.last()) else {
            return Err(tr!(locale, "it lists no student", "里面没有学生"));
        };
        let summary = tr!(
            locale,
            "Roster: {} students, from {} to {}",
            "名单：共 {} 人，从 {} 到 {}",
            roster.students.len(),
            first.label(),
            last.label()
        );
        roster.remarks.insert(0, summary);
        if lists[0].number.is_none() || lists[0].name.is_empty() {
            roster.remarks.push(tr!(
                locale,
                "Only the roster's numbers or only its names were found. If it has both, head them Number and Name.",
                "名单里只找到了学号或姓名中的一列。如果两列都有，请把表头写成“学号”和“姓名”。"
            ));
        }
        Ok(roster)
    }

    /// Adds the student who stands in these columns of a row, if there is one.
    fn add(
        &mut self,
        row: &RosterRow,
        columns: &RosterColumns,
        locale: Locale,
    ) -> Result<(), String> {
        let cell = |index: usize| row.cells.get(index).map_or("", String::as_str);
        let typed_number = columns.number.map_or("", cell);
        let name_parts: Vec<&str> = columns.name.iter().map(|&index| cell(index)).collect();
        let student = Enrolled {
            number: plain_number(typed_number),
            name: name_parts.join(" ").trim().into(),
        };
        if student.number.is_empty() && student.name.is_empty() {
            return Ok(());
        }
        if is_rounded(&student.number) {
            return Err(tr!(
                locale,
                "the spreadsheet has shortened a number to {}; give that column the format 0 or Text, and save the original again",
                "学号被表格软件缩写成了{}；请把原表这一列的格式设为“0”或“文本”，再另存一次",
                locale.quote(&student.number)
            ));
        }

        if !student.number.is_empty() {
            if !is_number(&student.number) {
                self.leave_out(
                    row,
                    &student,
                    tr!(locale, "it is no student", "这不是学生"),
                    locale,
                );
                return Ok(());
            }
            if self.students.contains(&student) {
                self.leave_out(row, &student, tr!(locale, "it is a repeat", "与前面重复"), locale);
                return Ok(());
            }
            if let Some(earlier) = self.students.iter().find(|it| it.number == student.number) {
                return Err(tr!(
                    locale,
                    "{} and {} have the same number",
                    "{} 和 {} 的学号相同",
                    earlier.label(),
                    student.label()
                ));
            }
        }
        if self.students.len() == MOST_STUDENTS {
            return Err(tr!(
                locale,
                "the limit is {MOST_STUDENTS} students",
                "最多 {MOST_STUDENTS} 人"
            ));
        }
        self.students.push(student);
        Ok(())
    }

    fn leave_out(&mut self, row: &RosterRow, text: &Enrolled, why: String, locale: Locale) {
        self.remarks.push(tr!(
            locale,
            "Left out: line {} of the roster, {}: {why}",
            "未计入：名单第 {} 行{}：{why}",
            row.line,
            locale.quote(&text.label())
        ));
    }
}

/// The rows, split by the delimiter that finds the most headings, or else splits the most rows.
fn split_rows(text: &str) -> Vec<RosterRow> {
    let mut best = Vec::new();
    let mut best_score = None;
    for delimiter in [b'\t', b';', b'|', b','] {
        let rows = rows_by(delimiter, text);
        let headings = find_header(&rows).map(|index| count_headings(&rows[index].cells));
        let split = rows.iter().filter(|row| row.cells.len() > 1).count();
        if Some((headings, split)) > best_score {
            best_score = Some((headings, split));
            best = rows;
        }
    }
    best
}

fn rows_by(delimiter: u8, text: &str) -> Vec<RosterRow> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records().flatten() {
        let cells: Vec<String> = record.iter().map(with_plain_spaces).collect();
        let is_empty = cells.iter().all(String::is_empty);
        // Excel reads a first line such as `sep=;` as the name of the delimiter.
        if !is_empty && !cells[0].starts_with("sep=") {
            rows.push(RosterRow { line: record.position().map_or(0, csv::Position::line), cells });
        }
    }
    rows
}

/// A cell with one space between its words, whatever white space it had there.
fn with_plain_spaces(cell: &str) -> String {
    let words: Vec<&str> = cell.split_whitespace().collect();
    words.join(" ")
}

/// The first row that heads both numbers and names, or else the first that heads either.
/// A title may stand above it.
fn find_header(rows: &[RosterRow]) -> Option<usize> {
    let heads_both = rows.iter().position(|row| count_headings(&row.cells) == 2);
    heads_both.or_else(|| rows.iter().position(|row| count_headings(&row.cells) == 1))
}

/// Of the number and the name, how many have a heading in this row.
fn count_headings(cells: &[String]) -> usize {
    match headed_columns(cells).first() {
        Some(columns) => usize::from(columns.number.is_some()) + columns.name.len().min(1),
        None => 0,
    }
}

/// The columns that a header names. It is empty if the row is no header.
fn headed_columns(cells: &[String]) -> Vec<RosterColumns> {
    let mut numbers = find_headings(cells, &NUMBER_HEADINGS);
    for heading in VAGUE_NUMBER_HEADINGS {
        if numbers.is_empty() {
            numbers = find_headings(cells, &[heading]);
        }
    }
    let names = find_headings(cells, &NAME_HEADINGS);
    let mut lists = Vec::new();
    if numbers.len() == names.len() {
        for (&number, &name) in numbers.iter().zip(&names) {
            lists.push(RosterColumns { number: Some(number), name: vec![name] });
        }
    }

    let mut name = Vec::from_iter(names.first().copied());
    if name.is_empty() {
        name = find_headings(cells, &FIRST_NAME_HEADINGS);
        name.extend(find_headings(cells, &LAST_NAME_HEADINGS));
    }
    if lists.is_empty() && !(numbers.is_empty() && name.is_empty()) {
        lists.push(RosterColumns { number: numbers.first().copied(), name });
    }
    lists
}

/// The columns that have one of these headings. `学生学号` and `学号 (ID)` count as `学号`.
fn find_headings(cells: &[String], headings: &[&str]) -> Vec<usize> {
    let mut found = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let mut letters = normalise(cell);
        letters.retain(char::is_alphabetic);
        let chinese: String = letters.chars().filter(|letter| !letter.is_ascii()).collect();
        let has_digit = cell.contains(|letter: char| letter.is_ascii_digit());
        let is_heading = headings.contains(&letters.as_str())
            || headings.contains(&chinese.trim_start_matches("学生"));
        if is_heading && !has_digit {
            found.push(index);
        }
    }
    found
}

/// With no header, the number is the cell with the most digits, and the name is the one cell that
/// has none. The middle row is looked at, since a title or a total may stand at either end.
fn guessed_columns(rows: &[RosterRow], locale: Locale) -> Result<RosterColumns, String> {
    let mut columns = RosterColumns { number: None, name: Vec::new() };
    let Some(row) = rows.get(rows.len() / 2) else { return Ok(columns) };
    let mut most_digits = 0;
    for (index, cell) in row.cells.iter().enumerate() {
        let number = plain_number(cell);
        let digits = number.chars().filter(char::is_ascii_digit).count();
        if digits == 0 && !cell.is_empty() {
            columns.name.push(index);
        } else if digits > most_digits && (is_number(&number) || is_rounded(&number)) {
            most_digits = digits;
            columns.number = Some(index);
        }
    }
    if columns.name.len() > 1 || (columns.name.is_empty() && columns.number.is_none()) {
        return Err(tr!(
            locale,
            "its columns cannot be told apart; head them Number and Name, in a row above the students",
            "分不清哪一列是学号、哪一列是姓名；请在最上面加一行表头“学号”和“姓名”"
        ));
    }
    Ok(columns)
}

/// A student's number less what spreadsheets add: `'0071`, `="0071"`, `71.00` and `2,014,110`.
fn plain_number(cell: &str) -> String {
    let half_width: String = cell.chars().map(to_half_width).collect();
    let mut number = half_width.trim_matches(['\'', '=', '"', ' ']);
    if let Some((whole, decimals)) = number.rsplit_once(['.', ',']) {
        if decimals == "0" || decimals == "00" {
            number = whole;
        }
    }
    let digits = number.replace([',', '.', ' ', '\''], "");
    if digits.bytes().all(|byte| byte.is_ascii_digit()) { digits } else { number.to_owned() }
}

/// Whether a cell may be a student's number, such as `0071` or `U2014-123`. `合计 60 人` is not.
fn is_number(cell: &str) -> bool {
    cell.contains(|letter: char| letter.is_ascii_digit())
        && cell.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_/.".contains(letter))
}

/// Whether a number has lost digits, as `201411000123` does when it is saved as `2.01411E+11`.
fn is_rounded(number: &str) -> bool {
    number.to_lowercase().contains("e+") && number.replace(',', ".").parse::<f64>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(text: &str) -> Vec<String> {
        Roster::parse(text, Locale::default())
            .unwrap()
            .students
            .iter()
            .map(Enrolled::label)
            .collect()
    }

    #[test]
    fn every_way_to_save_a_list_gives_the_same_students() {
        for text in [
            "学号,姓名\n0071,张三\n201411000123,李四\n",
            "0071,张三\n201411000123,李四",
            "sep=;\nName;Student ID\n张三;'0071\n;\n李四;201411000123.0\n",
            "2024 级 学号姓名表,,\n\n序号,姓 名,学生学号\n1,张三,\"=\"\"0071\"\"\"\n2,李四,\"201,411,000,123\"\n",
            "No.\tID\tName\tRemark\n1\t００７１\t张三\ta, b\nNo.\tID\tName\tRemark\n2\t201411000123\t李四\tc, d\n",
            "学号,姓名,,学号,姓名\n0071,张三,,201411000123,李四\n合计 2 人,,,,\n",
            "名单\n1,0071,张三\n2,201411000123,李四\n",
        ] {
            assert_eq!(labels(text), ["0071 张三", "201411000123 李四"], "{text}");
        }
        assert_eq!(labels("Surname,First name,ID number\nLee,Ann,U71\n"), ["U71 Ann Lee"]);
        assert_eq!(labels("Ann\u{a0} Lee\nBob\n"), ["Ann Lee", "Bob"]);
        let half_read = Roster::parse("Roll,Name\n0071,Ann\n", Locale::default()).unwrap();
        assert!(half_read.remarks[1].contains("head them Number and Name"));
    }

    #[test]
    fn a_list_that_cannot_be_trusted_is_refused_with_the_cause() {
        for (text, cause) in [
            ("学号,姓名\n0071,张三\n2.01411E+11,李四\n", "line 3: the spreadsheet has shortened"),
            ("学号,姓名\n0071,张三\n0071,李四\n", "0071 张三 and 0071 李四 have the same number"),
            ("0071,男,张三\n", "head them Number and Name"),
            ("学号,姓名\n", "it lists no student"),
        ] {
            let refusal = Roster::parse(text, Locale::default()).err().unwrap();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
