//! Carrying what the teacher has typed into an earlier workbook over to the new one.
//!
//! A hidden sheet holds each student's checks as they were written, so a check that now differs
//! was typed. Rows are matched by the student's page and columns by their headings, so the teacher
//! may sort the rows and add columns.

use std::collections::BTreeMap;
use std::path::Path;

use super::grades::{ClassGrades, RESULT_PART, StudentGrade};
use super::workbook::{
    AS_WRITTEN_SHEET, FINGERPRINT_HEADING, GRADES_SHEET, NAME_HEADING, PAGE_HEADING, WEIGHTS_LABEL,
    fingerprint_text, page_text, rounded,
};
use super::xlsx::XlsxFile;
use crate::basics::{Locale, Say, tr};
use crate::system::file::{self, LARGEST_RECORD};
use crate::system::text::{escape, file_name};

/// A row under the headings: the text of each cell, by the heading of its column.
type HeadedRow = BTreeMap<String, String>;

/// What has been carried over so far, and what could not be.
struct CarryOver {
    marks: usize,
    left_behind: Vec<String>,
    locale: Locale,
}

/// Puts the teacher's marks and weights from the workbook at `path` into the new `grades`.
/// Gives the lines that say what was carried over, and what was not.
pub(super) fn carry_over(path: &Path, grades: &mut ClassGrades, locale: Locale) -> Vec<String> {
    if !file::holds_something(path) {
        return Vec::new();
    }
    let name = file_name(path);
    let mut carried = CarryOver { marks: 0, left_behind: Vec::new(), locale };
    if let Err(cause) = carried.take_from(path, grades) {
        carried.left_behind.push(tr!(
            locale,
            "any marks that you typed into {name}, since {cause}",
            "您在 {name} 里填写的所有分数，因为{cause}"
        ));
    }

    let mut lines = Vec::new();
    let marks = carried.marks;
    if marks > 0 {
        lines.push(tr!(
            locale,
            "Carried over: {marks} of your marks and weights from {name}, but no formula or column of your own",
            "已沿用：您在 {name} 里填写的 {marks} 个分数和分值（不包括您自己加的公式和列）"
        ));
    }
    for what in carried.left_behind {
        lines.push(tr!(locale, "Not carried over: {what}", "未沿用：{what}"));
    }
    lines
}

impl CarryOver {
    fn take_from(&mut self, path: &Path, grades: &mut ClassGrades) -> Result<(), String> {
        let locale = self.locale;
        let bytes = file::read(path, LARGEST_RECORD).map_err(|error| error.say(locale))?;
        let mut workbook =
            XlsxFile::open(bytes).ok_or_else(|| tr!(locale, "it is damaged", "文件已损坏"))?;
        let mut needed = vec![NAME_HEADING(locale)];
        for part in &grades.form {
            needed.push(part.heading.clone());
        }
        let typed_rows = read_sheet(&mut workbook, &GRADES_SHEET(locale), &needed, locale)?;
        let written_rows = read_sheet(&mut workbook, AS_WRITTEN_SHEET, &[], locale)?;

        let page_heading = PAGE_HEADING(locale);
        let mut written_by_page = BTreeMap::new();
        for row in &written_rows {
            written_by_page.insert(cell(row, &page_heading), row);
        }
        for typed in &typed_rows {
            let page = cell(typed, &page_heading);
            if page.is_empty() && cell(typed, &NAME_HEADING(locale)) == WEIGHTS_LABEL(locale) {
                self.take_weights(typed, grades);
            } else {
                // Of a row that the teacher has copied, only the first is taken.
                self.take_row(typed, written_by_page.remove(page), grades);
            }
        }
        Ok(())
    }

    fn take_weights(&mut self, typed: &HeadedRow, grades: &mut ClassGrades) {
        let label = WEIGHTS_LABEL(self.locale);
        for column in grades.form.iter_mut().chain(&mut grades.columns) {
            let weight = match typed.get(&column.heading) {
                None => continue,
                // The formulas count an empty cell as 0.
                Some(text) if text.is_empty() => 0.0,
                Some(text) => match self.number(text, &label, &column.heading) {
                    Some(weight) => weight,
                    None => continue,
                },
            };
            if weight != column.weight {
                column.weight = weight;
                self.marks += 1;
            }
        }
    }

    /// Takes one student's marks. `written` is that student's row of the hidden sheet.
    fn take_row(
        &mut self,
        typed: &HeadedRow,
        written: Option<&HeadedRow>,
        grades: &mut ClassGrades,
    ) {
        let locale = self.locale;
        let page = cell(typed, &PAGE_HEADING(locale));
        let who = match page.strip_suffix(".txt") {
            Some(label) => escape(label),
            None => escape(cell(typed, &NAME_HEADING(locale))),
        };
        let mut changes = Vec::new();
        for (index, part) in grades.form.iter().enumerate() {
            if !cell(typed, &part.heading).is_empty() {
                changes.push((TypedCell::Form(index), &part.heading));
            }
        }
        for (index, check) in grades.columns.iter().enumerate() {
            if written.is_some_and(|written| is_retyped(typed, written, &check.heading)) {
                changes.push((TypedCell::Check(index), &check.heading));
            }
        }
        if changes.is_empty() {
            return;
        }

        let student = grades.students.iter_mut().find(|student| page_text(student) == page);
        let (Some(student), Some(written)) = (student, written) else {
            self.left_behind.push(tr!(
                locale,
                "your marks for {who}, whose row is gone or has another name",
                "您给 {who} 的分数，因为这一行已经没有了或改了名字"
            ));
            return;
        };
        let is_same_work = cell(written, FINGERPRINT_HEADING) == fingerprint_text(student);
        for (place, heading) in changes {
            let Some(mark) = self.number(cell(typed, heading), &who, heading) else { continue };
            if place.judges_the_work() && !is_same_work {
                self.left_behind.push(tr!(
                    locale,
                    "{who}, {heading}: your {mark} was for work that has changed since",
                    "{who}，{heading}：您给的 {mark} 是针对改动之前的作业的"
                ));
            } else {
                place.set(student, mark);
                self.marks += 1;
            }
        }
    }

    /// The number in a cell. Any other text is left behind.
    fn number(&mut self, text: &str, who: &str, heading: &str) -> Option<f64> {
        let number = read_number(text);
        if number.is_none() {
            let text = self.locale.quote(text);
            self.left_behind.push(tr!(
                self.locale,
                "{who}, {heading}: {text} is not a number",
                "{who}，{heading}：{text}不是数字"
            ));
        }
        number
    }
}

/// A cell of a student's row in which the teacher has typed.
#[derive(Clone, Copy)]
enum TypedCell {
    /// This part of the form: conduct, ability or the result.
    Form(usize),
    /// The check with this number.
    Check(usize),
}

impl TypedCell {
    /// Conduct and ability are marks for the student, and hold whatever is handed in later.
    fn judges_the_work(self) -> bool {
        matches!(self, TypedCell::Form(RESULT_PART) | TypedCell::Check(_))
    }

    fn set(self, student: &mut StudentGrade, mark: f64) {
        match self {
            TypedCell::Form(part) => student.form_marks[part] = Some(mark),
            TypedCell::Check(check) => {
                student.typed_checks.insert(check, mark);
            }
        }
    }
}

/// Whether the teacher has typed over a check. A cell that was only emptied does not count.
fn is_retyped(typed: &HeadedRow, written: &HeadedRow, heading: &str) -> bool {
    let now = cell(typed, heading);
    let before = cell(written, heading);
    match (read_number(now), read_number(before)) {
        // A spreadsheet may save 0.35 as 0.34999999999999998.
        (Some(now), Some(before)) => rounded(now) != rounded(before),
        _ => !now.is_empty() && now != before,
    }
}

fn read_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The text under a heading. It is empty if the sheet has no such column.
fn cell<'a>(row: &'a HeadedRow, heading: &str) -> &'a str {
    row.get(heading).map_or("", String::as_str)
}

/// The rows under a sheet's headings, which must have the page's and all that are `needed`.
fn read_sheet(
    workbook: &mut XlsxFile,
    name: &str,
    needed: &[String],
    locale: Locale,
) -> Result<Vec<HeadedRow>, String> {
    let Some(rows) = workbook.sheet(name) else {
        let name = locale.quote(name);
        return Err(tr!(
            locale,
            "it has no sheet {name} that can be read",
            "读不到其中的工作表{name}"
        ));
    };
    let lacks = |heading: &str| {
        let heading = locale.quote(heading);
        tr!(locale, "it has no column {heading}", "其中没有{heading}这一列")
    };

    // The teacher may have put a title above the headings.
    let page_heading = PAGE_HEADING(locale);
    let header = rows.iter().position(|row| row.values().any(|text| *text == page_heading));
    let header = header.ok_or_else(|| lacks(&page_heading))?;
    let headings = &rows[header];
    for heading in needed {
        if !headings.values().any(|text| text == heading) {
            return Err(lacks(heading));
        }
    }

    let mut headed_rows = Vec::new();
    for row in &rows[header + 1..] {
        let mut headed = HeadedRow::new();
        for (column, heading) in headings {
            let text = row.get(column).map_or("", |text| text.trim());
            headed.insert(heading.clone(), text.to_owned());
        }
        headed_rows.push(headed);
    }
    Ok(headed_rows)
}
