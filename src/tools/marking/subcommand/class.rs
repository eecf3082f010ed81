//! Marking a whole class.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use super::flags::with_settings;
use super::outputs::{Entry, Outputs};
use crate::basics::{Locale, Say, tr};
use crate::system::file::{Inputs, cannot_read};
use crate::system::text::{escape, file_name};
use crate::system::threads::in_parallel;
use crate::tools::failure::Failure;
use crate::tools::marking::{
    BuildError, Report, Request, Runnable, Student, is_hand_in, mark, sheet_row, students,
};
use crate::tools::status_line::StatusLine;

/// The most lines of a compiler's messages that are passed on.
const MOST_MESSAGES: usize = 30;

/// One student's result.
pub(super) struct Marked {
    name: String,
    /// The report, or why the program could not be built or started.
    pub result: Result<Report, String>,
    /// What the compiler said, if it refused.
    pub messages: String,
}

impl Marked {
    pub fn new(name: String, built: Result<Runnable, BuildError>, request: &Request) -> Marked {
        let said = if let Err(BuildError::Compile(said)) = &built { said.as_str() } else { "" };
        let lines = said.lines().take(MOST_MESSAGES);
        let messages = lines.map(|line| escape(&line.replace('\t', " ")) + "\n").collect();
        let built = built.map_err(|error| error.say(request.locale));
        Marked { name, result: built.and_then(|runnable| mark(&runnable, request)), messages }
    }

    fn of(student: &Student, request: &Request) -> Marked {
        let name = student.name.clone();
        match with_settings(&student.path, request) {
            Ok(request) => Marked::new(name, Runnable::from_path(&student.path), &request),
            Err(why) => Marked { name, result: Err(why), messages: String::new() },
        }
    }

    fn page(&self, locale: Locale) -> String {
        match &self.result {
            Ok(report) => report.page(locale),
            Err(why) => tr!(locale, "Error: {why}\n{}", "错误：{why}\n{}", self.messages),
        }
    }

    /// The student's row of the sheet, page of feedback, and inputs that show each fault.
    pub fn for_the_files(&self, locale: Locale) -> Entry {
        let name = &self.name;
        let mut feedback = vec![(format!("{name}.txt"), self.page(locale))];
        if let Ok(report) = &self.result {
            for (check, input) in report.inputs() {
                feedback.push((format!("{name}.{check}.in"), input));
            }
        }
        let row = sheet_row(name, self.result.as_ref().map_err(String::as_str), locale);
        Entry { row, feedback, has_marks: self.result.is_ok() }
    }
}

pub(super) fn mark_class(
    folder: &Path,
    request: &Request,
    jobs: usize,
    sheet: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let locale = request.locale;
    let class = students(folder)
        .map_err(|error| Failure::Usage(cannot_read(folder, &error.say(locale), locale)))?;
    if class.is_empty() {
        let name = file_name(folder);
        return Err(Failure::Usage(tr!(locale, "{name} holds no programs", "{name} 里没有程序")));
    }
    let mut outputs = None;
    if let Some(sheet) = sheet {
        let mut inputs = Inputs::default();
        inputs.add_search(folder, is_hand_in);
        for student in &class {
            inputs.add(&student.path);
        }
        outputs = Some(Outputs::new(sheet, &inputs, locale).map_err(Failure::Usage)?);
    }
    let (mut passed, mut failed, mut broken, mut status) = (0, 0, 0, StatusLine::default());
    let progress = |done: usize| {
        tr!(locale, "Marking: {done} of {} done", "正在评分：已完成 {done}/{}", class.len())
    };
    // Results are printed in the class's order, whichever comes first.
    let (mut waiting, mut printed) = (BTreeMap::new(), 0);
    status.show(&progress(0));
    in_parallel(
        jobs,
        class.iter(),
        |student| Marked::of(student, request),
        |nth, marked| -> Result<(), Failure> {
            status.wipe();
            if let Some(outputs) = &mut outputs {
                outputs.add(marked.for_the_files(locale)).map_err(Failure::Usage)?;
            }
            failed += usize::from(marked.result.as_ref().is_ok_and(Report::has_failed));
            passed += usize::from(marked.result.as_ref().is_ok_and(Report::has_passed));
            broken += usize::from(marked.result.is_err());
            waiting.insert(nth, marked);
            while let Some(marked) = waiting.remove(&printed) {
                printed += 1;
                write!(out, "{}", entry(&marked, outputs.is_none(), locale))?;
            }
            out.flush()?;
            status.show(&progress(printed + waiting.len()));
            Ok(())
        },
    )?;
    status.wipe();
    let (all, clean) = (class.len(), class.len() - failed - broken);
    let unsure = match clean - passed {
        0 => String::new(),
        unsure => tr!(
            locale,
            " ({unsure} of them with an unknown)",
            "（其中 {unsure} 份有无法判断的项目）"
        ),
    };
    let total = tr!(
        locale,
        "Marked {all}: {clean} with no fail{unsure}, {failed} with a fail, {broken} not built or started",
        "共评 {all} 份：{clean} 份没有不通过的项目{unsure}，{failed} 份有不通过的项目，{broken} 份无法编译或启动"
    );
    writeln!(out, "{total}")?;
    if let Some(outputs) = &outputs {
        writeln!(out, "{}", outputs.summary())?;
    }
    if failed + broken > 0 { Err(Failure::Check(String::new())) } else { Ok(()) }
}

/// A student's whole page, or one line if the page goes to a file.
fn entry(marked: &Marked, is_whole: bool, locale: Locale) -> String {
    let name = escape(&marked.name);
    let summary =
        marked.result.as_ref().map_or_else(String::clone, |report| report.summary(locale));
    match is_whole {
        true => format!("== {name} ==\n{}\n", marked.page(locale)),
        false => tr!(locale, "{name}: {summary}\n", "{name}：{summary}\n"),
    }
}
