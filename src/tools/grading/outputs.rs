//! The files that a run writes: the workbook, and beside it the pages, the sources and the progress.

use std::path::{Path, PathBuf};

use super::copies::lay_out_sources;
use super::grades::ClassGrades;
use super::progress::PROGRESS;
use super::workbook::make_workbook;
use crate::basics::{Locale, phrase, tr};
use crate::system::file::{self, FileKind, Inputs, Output, cannot_write, write_file};
use crate::system::text::file_name;
use crate::tools::feedback::{folder_beside, keep_earlier, write_in};
use crate::tools::marking::{
    FEEDBACK_SUFFIX, HandInContents, MarkedGame, PROGRESS_EXTENSION, SOURCES_SUFFIX,
};

/// A workbook is a zip, and every zip starts with these letters.
const WORKBOOK: FileKind = FileKind {
    name: phrase!("a workbook", "Excel 工作簿"),
    recognises: |text| text.starts_with("PK"),
};

pub(super) struct GradeFiles {
    workbook: PathBuf,
    feedback: PathBuf,
    sources: PathBuf,
    pub progress: PathBuf,
}

impl GradeFiles {
    /// Finds out whether the files may be written. Nothing is changed.
    pub fn new(workbook: &Path, inputs: &Inputs, locale: Locale) -> Result<GradeFiles, String> {
        if file::extension(workbook) != "xlsx" {
            let cause = tr!(locale, "its name must end in .xlsx", "文件名必须以 .xlsx 结尾");
            return Err(cannot_write(workbook, &cause, locale));
        }
        let files = GradeFiles {
            workbook: workbook.to_owned(),
            feedback: folder_beside(workbook, FEEDBACK_SUFFIX),
            sources: folder_beside(workbook, SOURCES_SUFFIX),
            progress: workbook.with_extension(PROGRESS_EXTENSION),
        };
        let output = Output { flag: "--out", example: None, inputs, locale };
        output.check_file(workbook, WORKBOOK)?;
        if files.progress.exists() {
            output.check_file(&files.progress, PROGRESS)?;
        }
        output.check_whole_folder(&files.feedback)?;
        output.check_whole_folder(&files.sources)?;
        file::check_writable(workbook, locale)?;
        Ok(files)
    }

    /// Writes all but the progress. An earlier workbook, which may hold the teacher's own marks, is
    /// kept under another name.
    pub fn write(
        &self,
        grades: &ClassGrades,
        contents: &[HandInContents],
        game: MarkedGame,
        locale: Locale,
    ) -> Result<(), String> {
        let bytes = make_workbook(grades, locale)
            .map_err(|error| cannot_write(&self.workbook, &error.to_string(), locale))?;

        // The teacher may have opened the earlier workbook meanwhile.
        file::check_writable(&self.workbook, locale)?;
        keep_earlier(&self.workbook, &[FEEDBACK_SUFFIX, SOURCES_SUFFIX], locale)?;
        write_file(&self.workbook, &bytes, locale)?;
        let mut names = Vec::new();
        for student in &grades.students {
            let name = &student.page_name;
            names.push(name.clone());
            write_in(&self.feedback, &format!("{name}.txt"), &student.page, locale)?;
            for (check, input) in &student.failing_inputs {
                write_in(&self.feedback, &format!("{name}.{check}.in"), input, locale)?;
            }
        }
        lay_out_sources(&self.sources, &names, contents, game, locale)
    }

    pub fn summary(&self, locale: Locale) -> String {
        tr!(
            locale,
            "Workbook: {}; feedback: {}; sources: {}",
            "成绩册：{}；反馈：{}；源码：{}",
            file_name(&self.workbook),
            file_name(&self.feedback),
            file_name(&self.sources)
        )
    }
}
