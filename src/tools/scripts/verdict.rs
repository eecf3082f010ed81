//! Whether a script has passed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::difference::differences;
use super::flags::SuiteArgs;
use super::script::Passed;
use crate::basics::{Locale, Say, tr, words};
use crate::console::Console;
use crate::system::file::{self, cannot_read, write_file};
use crate::system::text::file_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
pub(super) enum Mark {
    Passed,
    /// Its transcript was written.
    Blessed,
    Failed,
}

words! { Mark, locale,
    Mark::Passed => ("ok", "通过"),
    Mark::Blessed => ("blessed", "已写入"),
    Mark::Failed => ("FAILED", "失败"),
}

pub(super) struct Verdict {
    pub mark: Mark,
    /// The cause of a failure, or warnings.
    pub notes: String,
}

impl Verdict {
    pub fn failed(cause: String) -> Verdict {
        Verdict { mark: Mark::Failed, notes: cause }
    }
}

pub(super) fn too_slow(limit: Duration, locale: Locale) -> String {
    let seconds = limit.as_secs_f32();
    tr!(
        locale,
        "it timed out after {seconds} s; --timeout sets the limit",
        "运行超过了 {seconds} 秒；可以用 --timeout 调整时限"
    )
}

/// The file that holds what a script should print.
pub(super) fn transcript_path(script: &Path) -> PathBuf {
    script.with_extension("out")
}

/// Judges the `run` of a script by its transcript and its rejected lines.
pub(super) fn judge(
    script: &Path,
    run: Result<Passed, String>,
    args: &SuiteArgs,
    locale: Locale,
) -> Verdict {
    run.and_then(|run| check(script, run, args, locale)).unwrap_or_else(Verdict::failed)
}

fn check(script: &Path, run: Passed, args: &SuiteArgs, locale: Locale) -> Result<Verdict, String> {
    let out_path = transcript_path(script);
    let read = || file::read_text(&out_path, Console::LONGEST_TRANSCRIPT as u64);
    let expected = out_path.exists().then(read).transpose();
    let expected = expected.map_err(|error| cannot_read(&out_path, &error.say(locale), locale))?;
    let fault = match &expected {
        Some(expected) => differences(expected, &run.transcript, &file_name(&out_path), locale),
        None if run.expects > 0 && !args.bless => None,
        None => Some(tr!(
            locale,
            "it checks nothing: add an expect line, or write its .out file with --bless",
            "它什么也没有检查：请加上 expect 行，或用 --bless 生成 .out 文件"
        )),
    };

    // A transcript expects the errors that it shows. But nobody means to mistype `expect`.
    let is_shown = expected.is_some() && (fault.is_none() || !args.bless);
    let unexpected = run.rejections.into_iter().filter(|&(mistyped, _)| mistyped || !is_shown);
    let unexpected: Vec<String> = unexpected.map(|(_, words)| words).collect();
    let warn = |words: &String| tr!(locale, "warning: {words}\n", "警告：{words}\n");
    let notes: String = unexpected.iter().map(warn).collect();
    match fault {
        Some(fault) if !args.bless => Err(format!("{fault}\n{notes}")),
        _ if args.strict && !unexpected.is_empty() => Err(unexpected.join("\n")),
        Some(_) => write_file(&out_path, run.transcript.as_bytes(), locale)
            .map(|()| Verdict { mark: Mark::Blessed, notes }),
        None => Ok(Verdict { mark: Mark::Passed, notes }),
    }
}
