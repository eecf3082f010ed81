//! What the flags of several tools share.

use clap::error::{ContextKind, ErrorKind};

use super::failure::Failure;
use crate::basics::{Locale, did_you_mean, tr};
use crate::console::{BadFlag, cannot_go_with, optional};
use crate::system::text::escape;
use crate::system::threads::cores;

/// Each job holds a few open files, of which a process may have only so many.
const MOST_JOBS: usize = 64;

#[derive(clap::Args)]
pub(crate) struct Jobs {
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("How many run at once (default: one for each core)", "同时进行的个数（默认等于处理器核数）"))]
    jobs: Option<String>,
}

impl Jobs {
    pub fn count(&self, locale: Locale) -> Result<usize, BadFlag> {
        let given = optional("--jobs", &self.jobs, locale, |jobs| jobs.number(1..=MOST_JOBS))?;
        Ok(given.unwrap_or_else(|| cores().min(MOST_JOBS)))
    }
}

/// A line of `--help` in both languages. The command line later keeps one of them.
pub(crate) fn both(english: &str, chinese: &str) -> String {
    format!("{english}\0{chinese}")
}

/// The parser's complaint about a command line, in the user's language.
pub(crate) fn refusal(error: &clap::Error, locale: Locale) -> Failure {
    let part = |kind| error.get(kind).map(|value| escape(&value.to_string())).unwrap_or_default();
    let (flag, other) = (part(ContextKind::InvalidArg), part(ContextKind::PriorArg));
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
    let advice = match part(ContextKind::SuggestedArg) {
        nearest if nearest.is_empty() => tr!(locale, "see --help", "请查看 --help"),
        nearest => did_you_mean(&nearest, locale),
    };
    Failure::Usage(tr!(locale, "{cause}; {advice}", "{cause}；{advice}"))
}
