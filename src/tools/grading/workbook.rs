//! The workbook: a sheet of grades whose totals are formulas, a sheet of notes, and a hidden sheet.
//!
//! Text is always written as text, so `0071` keeps its zeros and no name becomes a formula. Each
//! formula is stored with its value, since a preview or a protected view computes nothing.

use rust_xlsxwriter::utility::column_number_to_name;
use rust_xlsxwriter::{
    ColNum, ConditionalFormatFormula, Format, FormatAlign, FormatBorder, Formula, RowNum, Workbook,
    Worksheet, XlsxError,
};

use super::games::Mark;
use super::grades::{ClassGrades, StudentGrade};
use crate::basics::{Locale, Phrase, Say, phrase, tr};
use crate::system::text::escape;

// The rows and columns of the grades, counted from 0. The formulas call these columns A to H.
const HEADINGS: RowNum = 0;
const WEIGHTS: RowNum = 1;
const FIRST_STUDENT: RowNum = 2;
const NUMBER: ColNum = 0;
const NAME: ColNum = 1;
const TOTAL: ColNum = 2;
/// The first of the form's three parts.
const CONDUCT: ColNum = 3;
const CHECKED_RESULT: ColNum = 6;
const TO_CHECK: ColNum = 7;
const FIRST_CHECK: ColNum = 8;

// What a later run looks for, when it carries the teacher's marks over.
pub(super) const GRADES_SHEET: Phrase = phrase!("Grades", "成绩");
pub(super) const NAME_HEADING: Phrase = phrase!("Name", "姓名");
pub(super) const PAGE_HEADING: Phrase = phrase!("Page", "反馈页");
pub(super) const WEIGHTS_LABEL: Phrase = phrase!("Weight", "分值");
pub(super) const AS_WRITTEN_SHEET: &str = "qipan";
pub(super) const FINGERPRINT_HEADING: &str = "fingerprint";

/// Excel refuses a cell of more than 32,767 characters. The page has the rest.
const LONGEST_TEXT: usize = 4000;

const GREY: &str = "#E7E6E6";
const BLUE: &str = "#DDEBF7";
const YELLOW: &str = "#FFE699";

/// The bytes of the workbook.
pub(super) fn make_workbook(grades: &ClassGrades, locale: Locale) -> Result<Vec<u8>, XlsxError> {
    let mut sheet = GradesSheet { cells: Worksheet::new(), grades, locale };
    sheet.cells.set_name(GRADES_SHEET(locale))?;
    sheet.write_headings()?;
    sheet.write_weights()?;
    for (row, student) in (FIRST_STUDENT..).zip(&grades.students) {
        sheet.write_student(row, student)?;
        sheet.write_totals(row, student)?;
    }
    sheet.highlight_work_to_do()?;

    let mut workbook = Workbook::new();
    workbook.push_worksheet(sheet.cells);
    workbook.push_worksheet(notes_sheet(grades, locale)?);
    workbook.push_worksheet(as_written_sheet(grades, locale)?);
    workbook.save_to_buffer()
}

struct GradesSheet<'a> {
    cells: Worksheet,
    grades: &'a ClassGrades,
    locale: Locale,
}

impl GradesSheet<'_> {
    fn last_check(&self) -> ColNum {
        FIRST_CHECK + self.grades.columns.len() as ColNum - 1
    }

    fn last_row(&self) -> RowNum {
        WEIGHTS + self.grades.students.len() as RowNum
    }

    fn write_headings(&mut self) -> Result<(), XlsxError> {
        let locale = self.locale;
        let [conduct, ability, own_result] = &self.grades.form;
        // Each heading has its column's width, in characters.
        let mut headings = vec![
            (tr!(locale, "Number", "学号"), 15),
            (NAME_HEADING(locale), 16),
            (tr!(locale, "Total", "总分"), 9),
            (conduct.heading.clone(), 9),
            (ability.heading.clone(), 9),
            (own_result.heading.clone(), 10),
            (tr!(locale, "Result, by the checks", "成果（自动评）"), 10),
            (tr!(locale, "Checks left to you", "待评项数"), 9),
        ];
        for column in &self.grades.columns {
            headings.push((column.heading.clone(), 10));
        }
        if self.grades.has_players {
            headings.push((tr!(locale, "Rank", "名次"), 7));
            headings.push((tr!(locale, "Against classic", "对经典对手的战绩"), 26));
        }
        headings.push((tr!(locale, "Identical sources", "雷同的源码"), 30));
        headings.push((tr!(locale, "Handed in", "所交文件"), 30));
        headings.push((PAGE_HEADING(locale), 22));
        headings.push((tr!(locale, "Notes", "说明"), 80));

        let format = Format::new()
            .set_bold()
            .set_text_wrap()
            .set_align(FormatAlign::Center)
            .set_align(FormatAlign::VerticalCenter)
            .set_background_color(GREY);
        for (column, (heading, width)) in (0..).zip(&headings) {
            self.cells.write_string_with_format(HEADINGS, column, heading, &format)?;
            self.cells.set_column_width(column, *width)?;
        }
        self.cells.set_row_height(HEADINGS, 45)?;
        self.cells.set_freeze_panes(FIRST_STUDENT, CONDUCT)?;
        // The filter's buttons are on the row of weights, so that sorting leaves that row alone.
        self.cells.autofilter(WEIGHTS, 0, self.last_row(), headings.len() as ColNum - 1)?;
        Ok(())
    }

    fn write_weights(&mut self) -> Result<(), XlsxError> {
        let format = for_the_teacher().set_bold().set_align(FormatAlign::Left);
        let label = WEIGHTS_LABEL(self.locale);
        self.cells.write_string_with_format(WEIGHTS, NAME, label, &Format::new().set_bold())?;
        let full_marks: f64 = self.grades.form.iter().map(|part| part.weight).sum();
        let sum = Formula::new("=SUM(D2:F2)").set_result(full_marks.to_string());
        let left = Format::new().set_bold().set_align(FormatAlign::Left);
        self.cells.write_formula_with_format(WEIGHTS, TOTAL, sum, &left)?;
        for (column, part) in (CONDUCT..).zip(&self.grades.form) {
            self.cells.write_number_with_format(WEIGHTS, column, part.weight, &format)?;
        }
        for (column, check) in (FIRST_CHECK..).zip(&self.grades.columns) {
            self.cells.write_number_with_format(WEIGHTS, column, check.weight, &format)?;
        }
        Ok(())
    }

    fn write_student(&mut self, row: RowNum, student: &StudentGrade) -> Result<(), XlsxError> {
        let locale = self.locale;
        // With this format they stay text even if the teacher corrects them.
        let mut text = Format::new().set_num_format("@");
        if student.is_in_doubt {
            text = text.set_background_color(YELLOW);
        }
        self.cells.write_string_with_format(row, NUMBER, fitted(&student.person.number), &text)?;
        self.cells.write_string_with_format(row, NAME, fitted(&student.person.name), &text)?;
        for (column, mark) in (CONDUCT..).zip(student.form_marks) {
            match mark {
                Some(mark) => {
                    self.cells.write_number_with_format(row, column, mark, &for_the_teacher())?
                }
                None => self.cells.write_blank(row, column, &for_the_teacher())?,
            };
        }
        for (column, mark) in (FIRST_CHECK..).zip(student.final_marks()) {
            write_mark(&mut self.cells, row, column, mark, locale)?;
        }

        let mut column = self.last_check() + 1;
        if self.grades.has_players {
            if let Some(rank) = student.rank {
                self.cells.write_number(row, column, rank as f64)?;
            }
            self.cells.write_string(row, column + 1, &student.against_classic)?;
            column += 2;
        }

        let mut hand_in = student.hand_in.join(" | ");
        if hand_in.is_empty() && !student.is_in_doubt {
            hand_in = tr!(locale, "nothing", "未交");
        }
        let texts =
            [student.copies.join(" | "), hand_in, page_text(student), student.notes.join(" | ")];
        for (column, text) in (column..).zip(texts) {
            self.cells.write_string(row, column, fitted(&text))?;
        }
        Ok(())
    }

    /// A result is given only when every check that has a weight has a number.
    fn write_totals(&mut self, row: RowNum, student: &StudentGrade) -> Result<(), XlsxError> {
        // Formulas count the rows from 1.
        let n = row + 1;
        let first = column_number_to_name(FIRST_CHECK);
        let last = column_number_to_name(self.last_check());
        let marks = format!("{first}{n}:{last}{n}");
        let weights = format!("${first}$2:${last}$2");
        let to_check = tr!(self.locale, "to check", "待评");

        let count = self.grades.checks_to_do(student);
        let count_formula = format!("=SUMPRODUCT(({weights}<>0)*(1-ISNUMBER({marks})))");
        let result_formula = format!(
            "=IF(H{n}>0,\"{to_check}\",ROUND($F$2*SUMPRODUCT({marks},{weights})/SUM({weights}),1))"
        );
        // The teacher's own result, if there is one, takes the place of the checks'.
        let total_formula = format!(
            "=IF(ISNUMBER(F{n}),SUM(D{n}:F{n}),IF(ISNUMBER(G{n}),SUM(D{n}:E{n},G{n}),G{n}))"
        );

        let shown = |points: Option<f64>| match points {
            Some(points) => rounded(points).to_string(),
            None => to_check.clone(),
        };
        for (column, formula, value) in [
            (TO_CHECK, count_formula, count.to_string()),
            (CHECKED_RESULT, result_formula, shown(self.grades.checked_result(student))),
            (TOTAL, total_formula, shown(self.grades.total(student))),
        ] {
            self.cells.write_formula(row, column, Formula::new(formula).set_result(value))?;
        }
        Ok(())
    }

    /// A mark or a total is yellow for as long as it is a word and not a number.
    fn highlight_work_to_do(&mut self) -> Result<(), XlsxError> {
        for (first, last) in [(TOTAL, TOTAL), (FIRST_CHECK, self.last_check())] {
            let rule = format!("=ISTEXT({}{})", column_number_to_name(first), FIRST_STUDENT + 1);
            let yellow = ConditionalFormatFormula::new()
                .set_rule(rule.as_str())
                .set_format(Format::new().set_background_color(YELLOW));
            self.cells.add_conditional_format(
                FIRST_STUDENT,
                first,
                self.last_row(),
                last,
                &yellow,
            )?;
        }
        Ok(())
    }
}

fn write_mark(
    sheet: &mut Worksheet,
    row: RowNum,
    column: ColNum,
    mark: Mark,
    locale: Locale,
) -> Result<(), XlsxError> {
    match mark {
        Mark::Earned(part) => sheet.write_number(row, column, rounded(part))?,
        Mark::Unknown | Mark::Error => sheet.write_string(row, column, mark.say(locale))?,
    };
    Ok(())
}

/// A number to three decimals.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// The cell that names a student's page.
pub(super) fn page_text(student: &StudentGrade) -> String {
    format!("{}.txt", student.page_name)
}

/// A fingerprint is stored as text, since a spreadsheet keeps only 15 digits of a number.
pub(super) fn fingerprint_text(student: &StudentGrade) -> String {
    format!("#{:x}", student.fingerprint)
}

/// The look of a cell that the teacher may fill or change.
fn for_the_teacher() -> Format {
    Format::new().set_background_color(BLUE).set_border(FormatBorder::Hair)
}

/// A text that is safe to show, and short enough for a cell.
fn fitted(text: &str) -> String {
    escape(text).chars().take(LONGEST_TEXT).collect()
}

/// How to use the grades, and then all that the run had to report.
fn notes_sheet(grades: &ClassGrades, locale: Locale) -> Result<Worksheet, XlsxError> {
    let mut lines = vec![
        tr!(
            locale,
            "Blue cells are yours: the weights in row 2, and your marks for conduct and ability.",
            "蓝色单元格由您填写或修改：第 2 行的分值，以及平时表现、能力水平两列。"
        ),
        tr!(
            locale,
            "A check is 1 for a pass and 0 for a fail. Their weighted average, scaled to cell F2, is the result.",
            "每项检查通过记 1，不通过记 0。各项按分值加权，折算成 F2 的满分，就是成果分。"
        ),
        tr!(
            locale,
            "Yellow cells are left to you. Read the notes, and type a number from 0 to 1 over each; or give your own result in column F.",
            "黄色单元格需要人工评定：请看“说明”一列，改填 0 到 1 之间的数；也可以直接在 F 列给出成果分。"
        ),
        String::new(),
    ];
    lines.extend(grades.remarks.clone());

    let mut sheet = Worksheet::new();
    sheet.set_name(tr!(locale, "Notes", "说明"))?;
    sheet.set_column_width(0, 120)?;
    for (row, line) in (0..).zip(lines) {
        sheet.write_string(row, 0, fitted(&line))?;
    }
    Ok(sheet)
}

/// Each student's page, work and checks as this run found them. A later run compares the grades
/// with this hidden sheet, to find what the teacher has typed.
fn as_written_sheet(grades: &ClassGrades, locale: Locale) -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name(AS_WRITTEN_SHEET)?;
    sheet.set_hidden(true);
    sheet.write_string(0, 0, PAGE_HEADING(locale))?;
    sheet.write_string(0, 1, FINGERPRINT_HEADING)?;
    for (column, check) in (2..).zip(&grades.columns) {
        sheet.write_string(0, column, &check.heading)?;
    }
    for (row, student) in (1..).zip(&grades.students) {
        sheet.write_string(row, 0, page_text(student))?;
        sheet.write_string(row, 1, fingerprint_text(student))?;
        for (column, &mark) in (2..).zip(&student.marks) {
            write_mark(&mut sheet, row, column, mark, locale)?;
        }
    }
    Ok(sheet)
}
