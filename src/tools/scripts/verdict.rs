//! Whether a script has passed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::difference::differences;
use super::script::CompletedScript;
use crate::basics::{Locale, Say, tr, words};
use crate::console::Console;
use crate::system::file::{self, cannot_read, write_file};
use crate::system::text::file_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
pub(super) enum ScriptStatus {
    Passed,
    /// `--bless` wrote the script's transcript to its `.out` file.
    Blessed,
    Failed,
}

words! { ScriptStatus, locale,
    ScriptStatus::Passed => ("ok", "通过"),
    ScriptStatus::Blessed => ("blessed", "已写入"),
    ScriptStatus::Failed => ("FAILED", "失败"),
}

/// The flags of `qipan test` that a verdict depends on.
#[derive(Clone, Copy, Default)]
pub(super) struct JudgingFlags {
    pub bless: bool,
    pub strict: bool,
}

pub(super) struct ScriptVerdict {
    pub status: ScriptStatus,
    /// The cause of a failure, or warnings.
    pub notes: String,
}

impl ScriptVerdict {
    pub fn failed(cause: String) -> ScriptVerdict {
        ScriptVerdict { status: ScriptStatus::Failed, notes: cause }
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

pub(super) fn checks_nothing(locale: Locale) -> String {
    tr!(
        locale,
        "it checks nothing: add an expect line, or write its .out file with --bless",
        "它什么也没有检查：请加上 expect 行，或用 --bless 生成 .out 文件"
    )
}

/// The file that holds what a script should print.
pub(super) fn transcript_path(script: &Path) -> PathBuf {
    script.with_extension("out")
}

/// Judges the `run` of a script by its transcript and its rejected lines.
pub(super) fn judge(
    script: &Path,
    run: Result<CompletedScript, String>,
    flags: JudgingFlags,
    locale: Locale,
) -> ScriptVerdict {
    match run.and_then(|run| check(script, run, flags, locale)) {
        Ok(verdict) => verdict,
        Err(cause) => ScriptVerdict::failed(cause),
    }
}

fn check(
    script: &Path,
    run: CompletedScript,
    flags: JudgingFlags,
    locale: Locale,
) -> Result<ScriptVerdict, String> {
    let out_path = transcript_path(script);
    let expected = read_expected(&out_path, locale)?;
    let mismatch = match &expected {
        Some(expected) => differences(expected, &run.transcript, &file_name(&out_path), locale),
        None if run.expects_held > 0 && !flags.bless => None,
        None => Some(checks_nothing(locale)),
    };
    let must_bless = flags.bless && mismatch.is_some();

    // A `.out` file that stays expects the errors that it shows. But nobody means to mistype
    // `expect`.
    let errors_are_expected = expected.is_some() && !must_bless;
    let mut unexpected = Vec::new();
    let mut warnings = String::new();
    for rejection in run.rejections {
        if rejection.is_mistyped_expect || !errors_are_expected {
            warnings += &tr!(locale, "warning: {}\n", "警告：{}\n", rejection.message);
            unexpected.push(rejection.message);
        }
    }

    if let Some(mismatch) = mismatch {
        if !flags.bless {
            return Err(format!("{mismatch}\n{warnings}"));
        }
    }
    if flags.strict && !unexpected.is_empty() {
        return Err(unexpected.join("\n"));
    }
    if must_bless {
        write_file(&out_path, run.transcript.as_bytes(), locale)?;
        return Ok(ScriptVerdict { status: ScriptStatus::Blessed, notes: warnings });
    }
    Ok(ScriptVerdict { status: ScriptStatus::Passed, notes: warnings })
}

/// The text of a `.out` file, or `None` if there is no such file.
pub(super) fn read_expected(path: &Path, locale: Locale) -> Result<Option<String>, String> {
    if !path.exists() {
        return Ok(None);
    }
    match file::read_text(path, Console::LONGEST_TRANSCRIPT as u64) {
        Ok(text) => Ok(Some(text)),
        Err(error) => Err(cannot_read(path, &error.say(locale), locale)),
    }
}
