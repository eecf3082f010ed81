//! Marking each student's game: the marker's checks, and then the teacher's scripts.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::matching::GradeRow;
use super::progress::ProgressFile;
use crate::basics::{Locale, Say, tr};
use crate::system::threads::{in_order, in_parallel};
use crate::tools::failure::Failure;
use crate::tools::marking::{
    Check, CheckVerdict, FAIL_WORD, HandInContents, MarkSettings, PASS_WORD, Student,
    StudentResult, UNKNOWN_WORD, detail, mark_student, marking_progress, with_flags_entry,
};
use crate::tools::scripts::teachers::TeachersScript;
use crate::tools::status_line::StatusLine;

/// What every game is put through.
pub(super) struct GameChecks {
    pub settings: MarkSettings,
    pub scripts: Vec<TeachersScript>,
}

impl GameChecks {
    pub fn of_marker(&self) -> &'static [Check] {
        Check::marked(self.settings.kind, self.settings.brief)
    }

    fn count(&self) -> usize {
        self.of_marker().len() + self.scripts.len()
    }
}

/// The outcome of one check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Mark {
    /// The part of the check's weight that is earned: 1 for a pass, and 0 for a fail.
    Earned(f64),
    /// The marker cannot tell, so the teacher must.
    Unknown,
    /// The program was not built or started here. It may work elsewhere, so this is no fail.
    Error,
}

impl Mark {
    pub const PASS: Mark = Mark::Earned(1.0);
    pub const FAIL: Mark = Mark::Earned(0.0);

    pub fn pass_if(passes: bool) -> Mark {
        if passes { Mark::PASS } else { Mark::FAIL }
    }
}

impl Say for Mark {
    fn say(&self, locale: Locale) -> String {
        match self {
            Mark::Earned(_) if *self == Mark::PASS => PASS_WORD(locale),
            Mark::Earned(_) => FAIL_WORD(locale),
            Mark::Unknown => UNKNOWN_WORD(locale),
            Mark::Error => tr!(locale, "error", "出错"),
        }
    }
}

/// The result of one student's game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct GameMarks {
    /// One for each of the marker's checks, and then one for each script.
    pub marks: Vec<Mark>,
    /// Why each check that did not pass did not, for the teacher.
    pub notes: Vec<String>,
    /// The same in full, for the student.
    pub page: String,
    /// For each check that failed, its name for files and the input that shows the fault.
    pub failing_inputs: Vec<(String, String)>,
}

impl GameMarks {
    /// The same mark for every check, and the one reason for it.
    pub fn all(mark: Mark, why: String, checks: &GameChecks) -> GameMarks {
        GameMarks {
            marks: vec![mark; checks.count()],
            page: format!("{why}\n"),
            notes: vec![why],
            failing_inputs: Vec::new(),
        }
    }

    fn summary(&self, locale: Locale) -> String {
        if self.marks.contains(&Mark::Error) {
            return self.notes.concat();
        }
        let count = |wanted: Mark| self.marks.iter().filter(|&&mark| mark == wanted).count();
        let passed = count(Mark::PASS);
        let failed = count(Mark::FAIL);
        let unknown = count(Mark::Unknown);
        tr!(
            locale,
            "{passed} pass, {failed} fail, {unknown} unknown",
            "通过 {passed} 项，不通过 {failed} 项，无法判断 {unknown} 项"
        )
    }
}

/// The files of each row. They are empty if there is no work, or if it cannot be read.
pub(super) fn read_hand_ins(rows: &[GradeRow], jobs: usize) -> Vec<HandInContents> {
    let read = |row: &GradeRow| match &row.work {
        Some(work) => HandInContents::read(work).unwrap_or_default(),
        None => HandInContents::default(),
    };
    let mut contents = Vec::new();
    in_order(jobs, rows.iter(), read, |files| contents.push(files));
    contents
}

/// A game that no earlier run has marked.
struct UnmarkedGame<'a> {
    row: usize,
    work: &'a Student,
    /// The key of its result in the file of progress.
    key: u64,
}

/// Marks the game of each row, and prints a line for each as soon as it is done.
pub(super) fn mark_games(
    rows: &[GradeRow],
    contents: &[HandInContents],
    checks: &GameChecks,
    jobs: usize,
    progress: &mut ProgressFile,
    out: &mut dyn Write,
) -> Result<Vec<GameMarks>, Failure> {
    let locale = checks.settings.locale;
    let mut results = vec![GameMarks::default(); rows.len()];
    let mut tasks = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let Some(work) = &row.work else {
            results[index] = without_work(row, checks);
            continue;
        };
        // The settings include the student's own `.flags` file.
        let settings = format!("{:?}", with_flags_entry(work.flags.as_ref(), &checks.settings));
        let key = progress.key((contents[index].fingerprint, settings, &checks.scripts));
        match progress.find(key) {
            Some(earlier) => results[index] = earlier,
            None => tasks.push(UnmarkedGame { row: index, work, key }),
        }
    }

    let all = rows.iter().filter(|row| row.work.is_some()).count();
    let mut done = all - tasks.len();
    let mut status = StatusLine::default();
    status.show(&marking_progress(done, all, locale));
    let mark = |task: &UnmarkedGame| mark_game(task.work, checks);
    in_parallel(jobs, tasks.iter(), mark, |number, marks| {
        let UnmarkedGame { row, key, .. } = tasks[number];
        // An error is tried again, since a missing compiler may have been installed by then.
        if !marks.marks.contains(&Mark::Error) {
            progress.add(key, &marks).map_err(Failure::Usage)?;
        }
        done += 1;
        let name = rows[row].person.label();
        let summary = marks.summary(locale);
        status.wipe();
        writeln!(out, "[{done}/{all}] {}", tr!(locale, "{name}: {summary}", "{name}：{summary}"))?;
        out.flush()?;
        status.show(&marking_progress(done, all, locale));
        results[row] = marks;
        Ok::<(), Failure>(())
    })?;
    Ok(results)
}

fn without_work(row: &GradeRow, checks: &GameChecks) -> GameMarks {
    let locale = checks.settings.locale;
    if row.doubt.is_some() {
        let why =
            tr!(locale, "no hand-in is certainly this student's", "没有哪份作业能确定是这名学生的");
        GameMarks::all(Mark::Unknown, why, checks)
    } else {
        GameMarks::all(Mark::FAIL, tr!(locale, "nothing was handed in", "没有交作业"), checks)
    }
}

fn mark_game(work: &Student, checks: &GameChecks) -> GameMarks {
    let locale = checks.settings.locale;
    let result = mark_student(work, &checks.settings);
    let page = result.page(locale);
    let report = match &result.report {
        Ok(report) => report,
        Err(why) => return GameMarks { page, ..GameMarks::all(Mark::Error, why.clone(), checks) },
    };

    let mut game = GameMarks { page, ..GameMarks::default() };
    for &check in checks.of_marker() {
        let Some(outcome) = report.result(check) else {
            game.marks.push(Mark::Unknown);
            continue;
        };
        game.marks.push(match outcome.verdict {
            CheckVerdict::Pass(_) => Mark::PASS,
            CheckVerdict::Fail(_) => Mark::FAIL,
            CheckVerdict::Unknown(_) => Mark::Unknown,
        });
        let why = detail(outcome, locale);
        // Several checks may fail for one cause, which is noted once.
        if !outcome.is_pass() && !game.notes.iter().any(|note| note.ends_with(&why)) {
            game.notes.push(tr!(locale, "{}: {why}", "{}：{why}", check.say(locale)));
        }
    }
    for (check, input) in report.failing_inputs() {
        game.failing_inputs.push((check.to_owned(), input));
    }
    run_scripts(work, &result, checks, &mut game);
    game
}

fn run_scripts(work: &Student, result: &StudentResult, checks: &GameChecks, game: &mut GameMarks) {
    let locale = checks.settings.locale;
    let Some(runnable) = &result.program else {
        game.marks.resize(checks.count(), Mark::Unknown);
        return;
    };
    let settings = with_flags_entry(work.flags.as_ref(), &checks.settings);
    let wants_pipes = settings.is_ok_and(|settings| settings.hints.pipes);
    if !checks.scripts.is_empty() {
        game.page.push('\n');
    }
    for script in &checks.scripts {
        let name = &script.name;
        let outcome = script.run(runnable, wants_pipes, locale);
        game.marks.push(Mark::pass_if(outcome.is_ok()));
        let Err(cause) = outcome else {
            game.page += &tr!(locale, "Script {name}: pass\n", "脚本 {name}：通过\n");
            continue;
        };
        let first_line = cause.lines().next().unwrap_or_default();
        game.notes.push(tr!(locale, "{name}: {first_line}", "{name}：{first_line}"));
        game.page +=
            &tr!(locale, "Script {name}: fail, {cause}\n", "脚本 {name}：不通过，{cause}\n");
    }
}
