//! One student's result: the marks, or the reason why there are none.

use crate::basics::{Locale, Say, tr};
use crate::system::text::escape;
use crate::tools::marking::build::Runnable;
use crate::tools::marking::build_error::BuildError;
use crate::tools::marking::hand_in::{HandIn, HandInError, ProgramRole, WantedProgram};
use crate::tools::marking::mark::{MarkSettings, mark};
use crate::tools::marking::report::{MarkReport, error_row};
use crate::tools::marking::rules::MarkedGame;

/// The most lines of a compiler's messages that are passed on.
const MOST_MESSAGE_LINES: usize = 30;

pub(crate) struct StudentResult {
    pub name: String,
    /// The report, or why the program could not be built or started.
    pub report: Result<MarkReport, String>,
    /// What the compiler said: its errors if it refused the program, and otherwise its warnings.
    pub compiler_messages: String,
    /// The program, if one was run. After a toss-up there is a report, but none was.
    pub program: Option<Runnable>,
    /// The lines that name the files marked and those passed over.
    pub choice: String,
}

/// Marking wants the whole game among a student's files, and not the tournament player.
pub(crate) fn wanted_game(settings: &MarkSettings) -> WantedProgram<'static> {
    let game = match settings.kind {
        MarkedGame::Reversi => "reversi",
        MarkedGame::Gomoku => "gomoku",
    };
    WantedProgram { role: ProgramRole::Game, game }
}

impl StudentResult {
    /// The result of a student whose program is not even built, and `why`.
    pub fn error(name: String, why: String) -> Self {
        StudentResult {
            name,
            report: Err(why),
            compiler_messages: String::new(),
            program: None,
            choice: String::new(),
        }
    }

    /// Builds and marks the program that was chosen in a hand-in, if one could be.
    pub fn mark_hand_in(
        name: String,
        hand_in: Result<HandIn, HandInError>,
        settings: &MarkSettings,
    ) -> Self {
        let locale = settings.locale;
        match hand_in {
            Ok(hand_in) => {
                let result = StudentResult::mark(name, Runnable::from_hand_in(&hand_in), settings);
                StudentResult { choice: describe_choice(&hand_in, locale), ..result }
            }
            Err(toss_up @ HandInError::TossUp(..)) => {
                let report = Ok(MarkReport::all_unknown(
                    settings.kind,
                    settings.brief,
                    toss_up.say(locale),
                    locale,
                ));
                StudentResult { report, ..StudentResult::error(name, String::new()) }
            }
            Err(error) => StudentResult::error(name, error.say(locale)),
        }
    }

    /// Marks a program, if it could be `built`.
    pub fn mark(
        name: String,
        built: Result<Runnable, BuildError>,
        settings: &MarkSettings,
    ) -> Self {
        let messages = match &built {
            Ok(runnable) => runnable.warnings.as_str(),
            Err(BuildError::Compile(errors)) => errors.as_str(),
            Err(_) => "",
        };
        let mut compiler_messages = String::new();
        for line in messages.lines().take(MOST_MESSAGE_LINES) {
            compiler_messages += &escape(&line.replace('\t', " "));
            compiler_messages.push('\n');
        }
        let (report, program) = match built {
            Ok(runnable) => match mark(&runnable, settings) {
                Ok(report) => (Ok(report), Some(runnable)),
                Err(why) => (Err(why), None),
            },
            Err(error) => (Err(error.say(settings.locale)), None),
        };
        StudentResult { name, report, compiler_messages, program, choice: String::new() }
    }

    /// The whole result, for the student to read.
    pub fn page(&self, locale: Locale) -> String {
        let StudentResult { compiler_messages, choice, .. } = self;
        let report = match &self.report {
            Ok(report) => report,
            Err(why) => {
                let error = tr!(locale, "Error: {why}", "错误：{why}");
                return format!("{error}\n{choice}{compiler_messages}");
            }
        };
        let mut page = report.page(choice, locale);
        if report.has_failed() && !compiler_messages.is_empty() {
            let heading = tr!(
                locale,
                "The compiler's warnings, which may name the fault:",
                "编译器的警告（可能指出了问题所在）："
            );
            page += &format!("\n{heading}\n{compiler_messages}");
        }
        page
    }

    /// The result in a few words, for the list of a class.
    pub fn summary(&self, locale: Locale) -> String {
        match &self.report {
            Ok(report) => report.summary(locale),
            Err(why) => why.clone(),
        }
    }

    /// The student's row. Its notes name the page, if that is not called after the student.
    pub fn sheet_row(&self, page_name: &str, settings: &MarkSettings) -> Vec<String> {
        let locale = settings.locale;
        let name = escape(&self.name);
        let mut row = match &self.report {
            Ok(report) => report.sheet_row(&name, locale),
            Err(why) => error_row(settings.kind, settings.brief, &name, why, locale),
        };
        if page_name != self.name {
            if let Some(notes) = row.last_mut() {
                if !notes.is_empty() {
                    *notes += " | ";
                }
                *notes += &tr!(locale, "the page is {page_name}.txt", "反馈页是 {page_name}.txt");
            }
        }
        row
    }

    /// The name and the text of each file of feedback: the page, and the input that shows each fault.
    pub fn feedback_files(&self, page_name: &str, locale: Locale) -> Vec<(String, String)> {
        let mut files = vec![(format!("{page_name}.txt"), self.page(locale))];
        if let Ok(report) = &self.report {
            for (check, input) in report.failing_inputs() {
                files.push((format!("{page_name}.{check}.in"), input));
            }
        }
        files
    }
}

/// A line for the files that are marked, and one for each reason to pass files over.
fn describe_choice(hand_in: &HandIn, locale: Locale) -> String {
    let mut lines = tr!(locale, "Marked: {}\n", "评分的文件：{}\n", hand_in.chosen(locale));
    for files in hand_in.passed_over(locale) {
        lines += &tr!(locale, "Passed over: {files}\n", "未采用：{files}\n");
    }
    lines
}
