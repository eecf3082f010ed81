//! The files that `--csv` asks for: the marks sheet, and beside it a folder of feedback.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::basics::{Language, Locale, Say, phrase, tr};
use crate::system::file::{self, FileKind, Inputs, Output, cannot_write, write_file};
use crate::system::text::file_name;
use crate::tools::marking::{FEEDBACK, has_header, sheet_header, write_sheet};

const MARKS_SHEET: FileKind =
    FileKind { name: phrase!("a marks sheet", "成绩表"), recognises: is_marks_sheet };

fn is_marks_sheet(text: &str) -> bool {
    [Language::English, Language::Chinese]
        .into_iter()
        .any(|language| has_header(text, &sheet_header(Locale { language, ..Locale::default() })))
}

/// What is written for one student.
pub(super) struct Entry {
    pub row: Vec<String>,
    /// The name and the text of each file of feedback.
    pub feedback: Vec<(String, String)>,
    /// False if the program could not be built or started.
    pub has_marks: bool,
}

/// The sheet and its feedback. They are kept up to date, so an interrupted run loses little.
pub(super) struct Outputs {
    sheet: PathBuf,
    folder: PathBuf,
    /// Whether an earlier sheet or its feedback is still in place.
    has_earlier: bool,
    rows: Vec<Vec<String>>,
    unwritten_feedback: Vec<(String, String)>,
    locale: Locale,
}

impl Outputs {
    /// Finds out whether the files may be written, before any time is spent. It changes nothing.
    pub fn new(sheet: &Path, inputs: &Inputs, locale: Locale) -> Result<Outputs, String> {
        let folder = feedback_folder(sheet);
        let output = Output { flag: "--csv", example: Some("marks.csv"), inputs, locale };
        output.check_file(sheet, MARKS_SHEET)?;
        Output { example: None, ..output }.check_whole_folder(&folder)?;
        file::check_writable(sheet, locale)?;
        Ok(Outputs {
            has_earlier: file::holds_something(sheet) || file::holds_something(&folder),
            sheet: sheet.to_owned(),
            folder,
            rows: vec![sheet_header(locale)],
            unwritten_feedback: Vec::new(),
            locale,
        })
    }

    /// Writes one student's result. An earlier sheet gives way only once a program has marks,
    /// so a run with a mistyped name or no compiler leaves it untouched.
    pub fn add(&mut self, entry: Entry) -> Result<(), String> {
        self.rows.push(entry.row);
        self.rows[1..].sort();
        self.unwritten_feedback.extend(entry.feedback);
        if self.has_earlier {
            if !entry.has_marks {
                return Ok(());
            }
            self.keep_earlier()?;
            self.has_earlier = false;
        }
        let (folder, locale) = (&self.folder, self.locale);
        write_sheet(&self.sheet, &self.rows, locale)?;
        fs::create_dir_all(folder)
            .map_err(|error| cannot_write(folder, &error.say(locale), locale))?;
        for (name, text) in self.unwritten_feedback.drain(..) {
            write_file(&folder.join(name), text.as_bytes(), locale)?;
        }
        Ok(())
    }

    /// Whether the results are in the files, and no earlier ones are there instead.
    pub fn is_written(&self) -> bool {
        !self.has_earlier
    }

    /// Says where the results are, or why they are nowhere.
    pub fn summary(&self) -> String {
        let (sheet, folder) = (file_name(&self.sheet), file_name(&self.folder));
        if self.is_written() {
            tr!(
                self.locale,
                "Sheet: {sheet}; feedback: {folder}",
                "成绩表：{sheet}；反馈：{folder}"
            )
        } else {
            tr!(
                self.locale,
                "No program could be marked, so {sheet} and {folder} are left as they were",
                "没有一份程序能够评分，所以 {sheet} 和 {folder} 保持原样"
            )
        }
    }

    /// Keeps the earlier sheet and its feedback under names that still go together:
    /// `marks.old.csv` and `marks.old-feedback`.
    fn keep_earlier(&self) -> Result<(), String> {
        let (old_sheet, old_folder) = self.free_backup_names();
        for (path, backup) in [(&self.sheet, &old_sheet), (&self.folder, &old_folder)] {
            if file::holds_something(path) {
                let notice = file::back_up_as(path, backup, self.locale)?;
                let _ = writeln!(io::stderr(), "{notice}");
            }
        }
        // Feedback that only the teacher could read stays so.
        if let Ok(old) = fs::metadata(&old_folder) {
            fs::create_dir(&self.folder)
                .and_then(|()| fs::set_permissions(&self.folder, old.permissions()))
                .map_err(|why| cannot_write(&self.folder, &why.say(self.locale), self.locale))?;
        }
        Ok(())
    }

    fn free_backup_names(&self) -> (PathBuf, PathBuf) {
        let mut number = 1;
        loop {
            let sheet = file::backup_path(&self.sheet, number);
            // Without an extension after it, `.old` would itself be taken for one.
            let with_extension = file::backup_path(&self.sheet.with_extension("csv"), number);
            let folder = feedback_folder(&with_extension);
            if file::is_free_name(&sheet) && file::is_free_name(&folder) {
                return (sheet, folder);
            }
            number += 1;
        }
    }
}

/// `marks-feedback` for `marks.csv`.
fn feedback_folder(sheet: &Path) -> PathBuf {
    let mut folder = sheet.with_extension("").into_os_string();
    folder.push(FEEDBACK);
    folder.into()
}
