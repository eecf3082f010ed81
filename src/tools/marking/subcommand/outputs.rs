//! The files that `--csv` asks for: the marks sheet, and beside it a folder of feedback.

use std::path::{Path, PathBuf};

use super::student_result::StudentResult;
use crate::basics::{Language, Locale, phrase, tr};
use crate::system::file::{self, FileKind, Inputs, Output};
use crate::system::text::file_name;
use crate::tools::feedback::{distinct_file_names, folder_beside, keep_earlier, write_in};
use crate::tools::marking::hand_in::FEEDBACK_SUFFIX;
use crate::tools::marking::mark::MarkSettings;
use crate::tools::marking::report::sheet_header;
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::sheet::{has_header, write_sheet};

const MARKS_SHEET: FileKind =
    FileKind { name: phrase!("a marks sheet", "成绩表"), recognises: is_marks_sheet };

fn is_marks_sheet(text: &str) -> bool {
    for language in [Language::English, Language::Chinese] {
        // A sheet that was written with `--brief`, or for the other game, has these headings too.
        let header =
            sheet_header(MarkedGame::Reversi, false, Locale { language, ..Locale::default() });
        if has_header(text, &header) {
            return true;
        }
    }
    false
}

/// The sheet and its feedback. They are kept up to date, so an interrupted run loses little.
pub(super) struct MarkFiles {
    sheet: PathBuf,
    folder: PathBuf,
    /// Whether an earlier sheet or its feedback is still in place.
    has_earlier: bool,
    /// The header, and then the students by name.
    rows: Vec<Vec<String>>,
    /// For each student in order, the name of their page less its `.txt`.
    page_names: Vec<String>,
    /// The name and the text of each file that is still to be written.
    unwritten_feedback: Vec<(String, String)>,
    settings: MarkSettings,
}

impl MarkFiles {
    /// Finds out whether the files may be written, before any time is spent. Nothing is changed.
    pub fn new<'a>(
        sheet: &Path,
        students: impl IntoIterator<Item = &'a str>,
        inputs: &Inputs,
        settings: &MarkSettings,
    ) -> Result<MarkFiles, String> {
        let locale = settings.locale;
        let folder = folder_beside(sheet, FEEDBACK_SUFFIX);
        let output = Output { flag: "--csv", example: Some("marks.csv"), inputs, locale };
        output.check_file(sheet, MARKS_SHEET)?;
        Output { example: None, ..output }.check_whole_folder(&folder)?;
        file::check_writable(sheet, locale)?;
        Ok(MarkFiles {
            has_earlier: file::holds_something(sheet) || file::holds_something(&folder),
            sheet: sheet.to_owned(),
            folder,
            rows: vec![sheet_header(settings.kind, settings.brief, locale)],
            page_names: distinct_file_names(students),
            unwritten_feedback: Vec::new(),
            settings: settings.clone(),
        })
    }

    /// Writes the result of the student at `index`. An earlier sheet gives way only once a program
    /// has marks, so a run with a mistyped name or no compiler leaves it untouched.
    pub fn add(&mut self, index: usize, result: &StudentResult) -> Result<(), String> {
        let page_name = &self.page_names[index];
        self.rows.push(result.sheet_row(page_name, &self.settings));
        self.rows[1..].sort();
        self.unwritten_feedback.extend(result.feedback_files(page_name, self.settings.locale));
        if self.has_earlier {
            if result.program.is_none() {
                return Ok(());
            }
            keep_earlier(&self.sheet, &[FEEDBACK_SUFFIX], self.settings.locale)?;
            self.has_earlier = false;
        }
        let locale = self.settings.locale;
        write_sheet(&self.sheet, &self.rows, locale)?;
        for (name, text) in self.unwritten_feedback.drain(..) {
            write_in(&self.folder, &name, &text, locale)?;
        }
        Ok(())
    }

    /// Whether the results are in the files, and no earlier ones are there instead.
    pub fn are_written(&self) -> bool {
        !self.has_earlier
    }

    /// Says where the results are, or why they are nowhere.
    pub fn summary(&self) -> String {
        let sheet = file_name(&self.sheet);
        let folder = file_name(&self.folder);
        if self.are_written() {
            tr!(
                self.settings.locale,
                "Sheet: {sheet}; feedback: {folder}",
                "成绩表：{sheet}；反馈：{folder}"
            )
        } else {
            tr!(
                self.settings.locale,
                "No program could be marked, so {sheet} and {folder} are left as they were",
                "没有一份程序能够评分，所以 {sheet} 和 {folder} 保持原样"
            )
        }
    }
}
