//! The flags that several tools share, and the parser's help and errors in both languages.
//!
//! Each value is parsed as text and read later, so that a bad one is refused in the user's language.

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use clap::error::{ContextKind, ErrorKind};

use super::failure::Failure;
use crate::basics::{Language, Locale, Phrase, Seed, did_you_mean, tr};
use crate::console::{BadFlag, FlagValue, SEED_FLAG, TIME_FLAG, cannot_go_with, optional};
use crate::system::process::confinement;
use crate::system::text::escape;
use crate::system::threads::cores;

/// Each job holds a few open files, of which a process may have only so many.
const MOST_JOBS: usize = 64;

/// `--seed` and `--time`, as a game at the prompt has them. A tool never draws a fresh seed.
#[derive(clap::Args, Default)]
pub(crate) struct SeedAndTimeFlags {
    #[arg(long = SEED_FLAG.name, value_name = SEED_FLAG.value, allow_negative_numbers = true)]
    #[arg(help = both("Fixes all chance (default 0)", "随机种子（默认 0）"))]
    seed: Option<String>,

    #[arg(long = TIME_FLAG.name, value_name = TIME_FLAG.value, allow_negative_numbers = true)]
    #[arg(help = in_both_languages(TIME_FLAG.help))]
    time: Option<String>,
}

impl SeedAndTimeFlags {
    pub fn seed(&self, locale: Locale) -> Result<Seed, BadFlag> {
        let given = optional("--seed", &self.seed, locale, FlagValue::seed)?;
        Ok(given.unwrap_or_default())
    }

    pub fn time(&self, locale: Locale) -> Result<Option<Duration>, BadFlag> {
        optional("--time", &self.time, locale, FlagValue::seconds)
    }
}

/// `--timeout`. Each tool adds the line of help, which says what is timed.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct TimeoutFlag {
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    timeout: Option<String>,
}

impl TimeoutFlag {
    pub fn seconds(&self, locale: Locale) -> Result<Option<Duration>, BadFlag> {
        optional("--timeout", &self.timeout, locale, FlagValue::seconds)
    }
}

/// `--csv`. Each tool adds the line of help, which says what the sheet holds.
#[derive(clap::Args)]
pub(crate) struct CsvFlag {
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl CsvFlag {
    pub fn path(&self) -> Option<&Path> {
        self.csv.as_deref()
    }
}

/// `--game`, for `--load` and `replay`.
#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct GameNumberFlag {
    #[arg(long = "game", value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Only game N of a file that holds several", "只取文件里的第 N 局"))]
    game_number: Option<String>,
}

impl GameNumberFlag {
    /// The number, counted from 1.
    pub fn number(&self, locale: Locale) -> Result<Option<usize>, BadFlag> {
        let takes = tr!(locale, "a game's number, from 1", "对局的序号（从 1 开始）");
        let positive = |text: &str| text.parse().ok().filter(|&number| number > 0);
        optional("--game", &self.game_number, locale, |value| value.read(&takes, positive))
    }
}

/// `--jobs`. Where a job is a thread of a search, the tool gives a line of help that says so.
#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct Jobs {
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("How many run at once (default: one for each core)", "同时进行的个数（默认等于处理器核数）"))]
    jobs: Option<String>,
}

impl Jobs {
    pub fn given(&self, locale: Locale) -> Result<Option<usize>, BadFlag> {
        optional("--jobs", &self.jobs, locale, |jobs| jobs.number(1..=MOST_JOBS))
    }

    /// The number that is given, or else one for each core.
    pub fn count(&self, locale: Locale) -> Result<usize, BadFlag> {
        Ok(self.given(locale)?.unwrap_or_else(|| cores().min(MOST_JOBS)))
    }
}

/// The line of help for `--jobs` wherever a game can be studied.
pub(crate) fn study_jobs_help() -> String {
    both(
        "Threads for review and analyse (default: all cores)",
        "“复盘”和“分析”的线程数（默认等于处理器核数）",
    )
}

/// `--unconfined`.
#[derive(clap::Args)]
pub(crate) struct UnconfinedFlag {
    #[arg(long)]
    #[arg(help = both(
        "Run students' programs with your own rights to files and the network",
        "不隔离学生的程序，让它们以你的权限访问文件和网络",
    ))]
    pub unconfined: bool,
}

impl UnconfinedFlag {
    /// Sets up the confinement, before anything is built. No program may read the `inputs`, or
    /// what lies beside the `sheet`.
    pub fn apply(&self, inputs: &[PathBuf], sheet: Option<&Path>) {
        if self.unconfined {
            confinement::turn_off();
        }
        for input in inputs {
            confinement::keep_private(input);
        }
        if let Some(Ok(sheet)) = sheet.map(path::absolute) {
            confinement::keep_private(sheet.parent().unwrap_or(&sheet));
        }
    }
}

/// A line of `--help` in both languages, joined by a NUL. A flag's attributes cannot see the
/// language of the run, so [`in_one_language`] picks a half later.
pub(crate) fn both(english: &str, chinese: &str) -> String {
    format!("{english}\0{chinese}")
}

/// Like [`both`], for a line of help that is a [`Phrase`].
pub(crate) fn in_both_languages(phrase: Phrase) -> String {
    let english = Locale { language: Language::English, ..Locale::default() };
    let chinese = Locale { language: Language::Chinese, ..Locale::default() };
    both(&phrase(english), &phrase(chinese))
}

/// The user's half of a line from [`both`]. Any other text stays as it is.
pub(crate) fn in_one_language(text: &str, locale: Locale) -> String {
    match text.split_once('\0') {
        Some((english, chinese)) => tr!(locale, "{english}", "{chinese}"),
        None => text.to_owned(),
    }
}

/// The parser's complaint about a command line, in the user's language.
pub(crate) fn refusal(error: &clap::Error, locale: Locale) -> Failure {
    let flag = detail(error, ContextKind::InvalidArg);
    let other = detail(error, ContextKind::PriorArg);
    let cause = match error.kind() {
        ErrorKind::UnknownArgument => {
            tr!(locale, "unexpected argument {flag}", "无法识别的参数 {flag}")
        }
        ErrorKind::InvalidValue => tr!(locale, "{flag} needs a value", "{flag} 缺少取值"),
        ErrorKind::TooManyValues => tr!(locale, "{flag} takes no value", "{flag} 不需要取值"),
        ErrorKind::MissingRequiredArgument => tr!(locale, "missing {flag}", "缺少 {flag}"),
        ErrorKind::ArgumentConflict if flag == other => {
            tr!(locale, "{flag} is given twice", "{flag} 出现了两次")
        }
        ErrorKind::ArgumentConflict => cannot_go_with(&flag, &other, locale),
        ErrorKind::InvalidUtf8 => {
            tr!(locale, "an argument is not valid text", "有一个参数不是有效的文字")
        }
        kind => tr!(locale, "{kind}", "参数有误：{kind}"),
    };
    let suggested = detail(error, ContextKind::SuggestedArg);
    let advice = if suggested.is_empty() {
        tr!(locale, "see --help", "请查看 --help")
    } else {
        did_you_mean(&suggested, locale)
    };
    Failure::Usage(tr!(locale, "{cause}; {advice}", "{cause}；{advice}"))
}

/// One detail of the parser's error, safe to print. It is empty if the error has none of this kind.
fn detail(error: &clap::Error, kind: ContextKind) -> String {
    match error.get(kind) {
        Some(value) => escape(&value.to_string()),
        None => String::new(),
    }
}
