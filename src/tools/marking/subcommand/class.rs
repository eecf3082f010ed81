//! `--class`: marking every program in a folder or a zip, several at once.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use super::flags::with_flags_entry;
use super::outputs::MarkFiles;
use super::student_result::{StudentResult, wanted_game};
use crate::basics::{Locale, Say, tr};
use crate::system::file::Inputs;
use crate::system::text::escape;
use crate::system::threads::in_parallel;
use crate::tools::consent::HandInSnapshot;
use crate::tools::failure::Failure;
use crate::tools::marking::hand_in::{ClassList, HandIn, Student};
use crate::tools::marking::mark::MarkSettings;
use crate::tools::status_line::StatusLine;

pub(super) fn mark_class(
    path: &Path,
    settings: &MarkSettings,
    jobs: usize,
    sheet: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let locale = settings.locale;
    let list = ClassList::read(path, locale).map_err(Failure::Usage)?;
    let class = &list.students;
    let mut files = None;
    if let Some(sheet) = sheet {
        let mut inputs = Inputs::default();
        list.add_to_inputs(&mut inputs);
        let names = class.iter().map(|student| student.name.as_str());
        files = Some(MarkFiles::new(sheet, names, &inputs, settings).map_err(Failure::Usage)?);
    }

    let snapshot = HandInSnapshot::take(list.disk_paths());
    let mut totals = ClassTotals::default();
    let mut status = StatusLine::default();
    // A result is written to the files at once, but waits here to be printed in the class's order.
    let mut unprinted = BTreeMap::new();
    let mut next_to_print = 0;
    status.show(&marking_progress(0, class.len(), locale));
    let take_result = |index: usize, mut result: StudentResult| -> Result<(), Failure> {
        status.wipe();
        if let Some(files) = &mut files {
            files.add(index, &result).map_err(Failure::Usage)?;
        }
        totals.add(&result);
        // The program's folders need not stay on the disk while the result waits.
        result.program = None;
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
        status.show(&marking_progress(totals.all(), class.len(), locale));
        Ok(())
    };
    in_parallel(jobs, class.iter(), |student| mark_student(student, settings), take_result)?;
    status.wipe();

    let has_changed = snapshot.report_changes(locale, out)?;
    for line in list.left_out_lines(locale) {
        writeln!(out, "{line}")?;
    }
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

pub(crate) fn mark_student(student: &Student, class_settings: &MarkSettings) -> StudentResult {
    let name = student.name.clone();
    match with_flags_entry(student.flags.as_ref(), class_settings) {
        Ok(settings) => {
            let hand_in = HandIn::open(student, wanted_game(&settings));
            StudentResult::mark_hand_in(name, hand_in, &settings)
        }
        Err(why) => StudentResult::error(name, why),
    }
}

pub(crate) fn marking_progress(done: usize, all: usize, locale: Locale) -> String {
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
