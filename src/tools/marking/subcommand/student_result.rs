//! One student's result: the marks, or the reason why there are none.

use crate::basics::{Locale, Say, tr};
use crate::system::text::escape;
use crate::tools::marking::build::Runnable;
use crate::tools::marking::build_error::BuildError;
use crate::tools::marking::mark::{MarkSettings, mark};
use crate::tools::marking::report::{MarkReport, error_row};

/// The most lines of a compiler's messages that are passed on.
const MOST_MESSAGE_LINES: usize = 30;

pub(super) struct StudentResult {
    pub name: String,
    /// The report, or why the program could not be built or started.
    pub report: Result<MarkReport, String>,
    /// What the compiler said: its errors if it refused the program, and otherwise its warnings.
    pub compiler_messages: String,
}

impl StudentResult {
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
        let report = match built {
            Ok(runnable) => mark(&runnable, settings),
            Err(error) => Err(error.say(settings.locale)),
        };
        StudentResult { name, report, compiler_messages }
    }

    /// The whole result, for the student to read.
    pub fn page(&self, locale: Locale) -> String {
        match &self.report {
            Ok(report) if report.has_failed() && !self.compiler_messages.is_empty() => {
                let heading = tr!(
                    locale,
                    "The compiler's warnings, which may name the fault:",
                    "编译器的警告（可能指出了问题所在）："
                );
                format!("{}\n{heading}\n{}", report.page(locale), self.compiler_messages)
            }
            Ok(report) => report.page(locale),
            Err(why) => tr!(locale, "Error: {why}\n{}", "错误：{why}\n{}", self.compiler_messages),
        }
    }

    /// The result in a few words, for the list of a class.
    pub fn summary(&self, locale: Locale) -> String {
        match &self.report {
            Ok(report) => report.summary(locale),
            Err(why) => why.clone(),
        }
    }

    pub fn sheet_row(&self, locale: Locale) -> Vec<String> {
        match &self.report {
            Ok(report) => report.sheet_row(&self.name, locale),
            Err(why) => error_row(&self.name, why, locale),
        }
    }

    /// The name and the text of each file of feedback: the page, and the input that shows each fault.
    pub fn feedback_files(&self, locale: Locale) -> Vec<(String, String)> {
        let name = &self.name;
        let mut files = vec![(format!("{name}.txt"), self.page(locale))];
        if let Ok(report) = &self.report {
            for (check, input) in report.failing_inputs() {
                files.push((format!("{name}.{check}.in"), input));
            }
        }
        files
    }
}
