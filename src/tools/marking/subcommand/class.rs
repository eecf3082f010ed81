//! `--class`: marking every program in a folder, several at once.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use super::flags::with_flags_file;
use super::outputs::MarkFiles;
use super::student_result::StudentResult;
use crate::basics::{Locale, Say, tr};
use crate::system::file::{Inputs, cannot_read};
use crate::system::text::{escape, file_name};
use crate::system::threads::in_parallel;
use crate::tools::consent::HandInSnapshot;
use crate::tools::failure::Failure;
use crate::tools::marking::build::Runnable;
use crate::tools::marking::mark::MarkSettings;
use crate::tools::marking::students::{Student, is_hand_in, students};
use crate::tools::status_line::StatusLine;

pub(super) fn mark_class(
    folder: &Path,
    settings: &MarkSettings,
    jobs: usize,
    sheet: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let locale = settings.locale;
    let class = students(folder)
        .map_err(|error| Failure::Usage(cannot_read(folder, &error.say(locale), locale)))?;
    if class.is_empty() {
        let name = file_name(folder);
        return Err(Failure::Usage(tr!(locale, "{name} holds no programs", "{name} 里没有程序")));
    }
    let mut files = None;
    if let Some(sheet) = sheet {
        let mut inputs = Inputs::default();
        inputs.add_search(folder, is_hand_in);
        for student in &class {
            inputs.add(&student.path);
        }
        files = Some(MarkFiles::new(sheet, &inputs, locale).map_err(Failure::Usage)?);
    }

    let snapshot = HandInSnapshot::take(class.iter().map(|student| student.path.clone()).collect());
    let mut totals = ClassTotals::default();
    let mut status = StatusLine::default();
    // A result is written to the files at once, but waits here to be printed in the class's order.
    let mut unprinted = BTreeMap::new();
    let mut next_to_print = 0;
    status.show(&progress(0, class.len(), locale));
    let take_result = |index: usize, result: StudentResult| -> Result<(), Failure> {
        status.wipe();
        if let Some(files) = &mut files {
            files.add(&result).map_err(Failure::Usage)?;
        }
        totals.add(&result);
        unprinted.insert(index, result);
        while let Some(result) = unprinted.remove(&next_to_print) {
            let name = escape(&result.name);
            if files.is_some() {
                let summary = result.summary(locale);
                writeln!(out, "{}", tr!(locale, "{name}: {summary}", "{name}：{summary}"))?;
            } else {
                writeln!(out, "== {name} ==\n{}", result.page(locale))?;
            }
            next_to_print += 1;
        }
        out.flush()?;
        status.show(&progress(totals.all(), class.len(), locale));
        Ok(())
    };
    in_parallel(jobs, class.iter(), |student| mark_student(student, settings), take_result)?;
    status.wipe();

    let has_changed = snapshot.report_changes(locale, out)?;
    writeln!(out, "{}", totals.say(locale))?;
    if let Some(files) = &files {
        writeln!(out, "{}", files.summary())?;
    }
    if has_changed || totals.failed + totals.not_started > 0 {
        Err(Failure::Check(String::new()))
    } else {
        Ok(())
    }
}

fn mark_student(student: &Student, class_settings: &MarkSettings) -> StudentResult {
    let name = student.name.clone();
    match with_flags_file(&student.path, class_settings) {
        Ok(settings) => StudentResult::mark(name, Runnable::from_path(&student.path), &settings),
        Err(why) => StudentResult { name, report: Err(why), compiler_messages: String::new() },
    }
}

fn progress(done: usize, all: usize, locale: Locale) -> String {
    tr!(locale, "Marking: {done} of {all} done", "正在评分：已完成 {done}/{all}")
}

/// How many students have each kind of result.
#[derive(Default)]
struct ClassTotals {
    passed: usize,
    /// No check has failed, but not all have passed.
    with_unknown: usize,
    failed: usize,
    not_started: usize,
}

impl ClassTotals {
    fn add(&mut self, result: &StudentResult) {
        match &result.report {
            Ok(report) if report.has_failed() => self.failed += 1,
            Ok(report) if report.has_passed() => self.passed += 1,
            Ok(_) => self.with_unknown += 1,
            Err(_) => self.not_started += 1,
        }
    }

    fn all(&self) -> usize {
        self.passed + self.with_unknown + self.failed + self.not_started
    }
}

impl Say for ClassTotals {
    fn say(&self, locale: Locale) -> String {
        let ClassTotals { passed, with_unknown, failed, not_started } = self;
        let all = self.all();
        let no_fail = passed + with_unknown;
        let mut note = String::new();
        if *with_unknown > 0 {
            note = tr!(
                locale,
                " ({with_unknown} of them with an unknown)",
                "（其中 {with_unknown} 份有无法判断的项目）"
            );
        }
        tr!(
            locale,
            "Marked {all}: {no_fail} with no fail{note}, {failed} with a fail, {not_started} not built or started",
            "共评 {all} 份：{no_fail} 份没有不通过的项目{note}，{failed} 份有不通过的项目，{not_started} 份无法编译或启动"
        )
    }
}
