//! A teacher's scripts, each of which `qipan grade` uses as a check.

use std::path::{Path, PathBuf};

use super::script::is_mistyped_expect;
use super::verdict::{
    JudgingFlags, ScriptStatus, checks_nothing, judge, read_expected, transcript_path,
};
use super::{USUAL_TIME_LIMIT, find_scripts, program};
use crate::basics::{Locale, Say, did_you_mean, on_line, tr};
use crate::console::{EXPECT, EXPECT_NOT, ParsedLine};
use crate::system::file::{self, cannot_read};
use crate::system::text::file_name;
use crate::tools::marking::{Runnable, Transport};

const LARGEST_SCRIPT: u64 = 1 << 20;
/// Each script is a column of the workbook.
const MOST_SCRIPTS: usize = 200;

/// The hash covers its text and its `.out` file, so a script that is changed is run again.
#[derive(Hash)]
pub(crate) struct TeachersScript {
    /// Its path from the folder of scripts.
    pub name: String,
    path: PathBuf,
    text: String,
    transcript: Option<String>,
}

/// The scripts in a folder. A fault in one is refused here, since it would fail the whole class.
pub(crate) fn read_teachers_scripts(
    folder: &Path,
    locale: Locale,
) -> Result<Vec<TeachersScript>, String> {
    let refuse = |cause: String| cannot_read(folder, &cause, locale);
    let mut paths = Vec::new();
    find_scripts(folder, &mut paths).map_err(|error| refuse(error.say(locale)))?;
    if paths.is_empty() {
        return Err(refuse(tr!(locale, "it holds no .moves script", "里面没有 .moves 脚本")));
    }
    if paths.len() > MOST_SCRIPTS {
        let cause =
            tr!(locale, "the limit is {MOST_SCRIPTS} scripts", "脚本最多 {MOST_SCRIPTS} 个");
        return Err(refuse(cause));
    }

    let mut scripts = Vec::new();
    for path in paths {
        let refuse = |cause: String| cannot_read(&path, &cause, locale);
        let text = file::read_text(&path, LARGEST_SCRIPT).map_err(|why| refuse(why.say(locale)))?;
        let transcript = read_expected(&transcript_path(&path), locale)?;
        if count_expectations(&text, locale).map_err(refuse)? == 0 && transcript.is_none() {
            return Err(refuse(checks_nothing(locale)));
        }
        let inside = path.strip_prefix(folder).ok().filter(|_| folder.is_dir());
        let name = file_name(inside.unwrap_or(&path));
        scripts.push(TeachersScript { name, path, text, transcript });
    }
    Ok(scripts)
}

/// Counts the `expect` lines, or names one that is mistyped.
fn count_expectations(text: &str, locale: Locale) -> Result<usize, String> {
    let mut count = 0;
    for (index, line) in text.lines().enumerate() {
        let on_this_line = |cause: String| on_line(index + 1, &cause, locale);
        let parsed = ParsedLine::read(line, &[EXPECT, EXPECT_NOT], locale).map_err(on_this_line)?;
        if parsed.command.is_some() {
            count += 1;
        } else if is_mistyped_expect(&parsed.argument) {
            return Err(on_this_line(did_you_mean("expect", locale)));
        }
    }
    Ok(count)
}

impl TeachersScript {
    /// Types the script at a student's game. The error is the cause for which it fails.
    pub fn run(&self, game: &Runnable, wants_pipes: bool, locale: Locale) -> Result<(), String> {
        let transport = if wants_pipes { Transport::Pipes } else { Transport::usual() };
        let run = program::run_file(&self.path, game, transport, USUAL_TIME_LIMIT, locale);
        let verdict = judge(&self.path, run, JudgingFlags::default(), locale);
        if verdict.status == ScriptStatus::Failed { Err(verdict.notes) } else { Ok(()) }
    }
}
