//! `qipan test`: move scripts as a regression suite.

mod difference;
pub(crate) mod flags;
mod junit;
mod outputs;
mod program;
pub(crate) mod script;
mod subprocess;
pub(crate) mod teachers;
mod verdict;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use walkdir::WalkDir;

use super::failure::Failure;
use super::marking::{ProgramRole, Runnable, Transport, WantedProgram};
use crate::basics::{Locale, Say, cannot_start, tr};
use crate::system::file::{cannot_read, write_file};
use crate::system::text::{file_name, pad};
use flags::SuiteArgs;
use junit::{TestCase, count_failures};
use outputs::{check_outputs, is_script};
use script::PlayScript;
use verdict::{ScriptVerdict, judge, transcript_path};

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(120);
/// The columns that `ok` or `FAILED` takes before a script's name.
const STATUS_WIDTH: usize = 8;

/// Runs every script that `args` names, and prints a line for each.
pub(crate) fn run_suite(
    args: &SuiteArgs,
    play_script: PlayScript,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let limit = args.timeout.seconds(locale)?.unwrap_or(USUAL_TIME_LIMIT);
    if args.alone && args.paths.len() == 1 {
        // This process is the child that `subprocess::run_in_child` starts for one script.
        let script = &args.paths[0];
        subprocess::start_watchdog(limit, locale)?;
        let run = script::run_file(script, args.strict, play_script, locale);
        subprocess::report_to_parent(&judge(script, run, args.judging(), locale), out)?;
        return Ok(());
    }

    let mut scripts = Vec::new();
    for path in &args.paths {
        find_scripts(path, &mut scripts)
            .map_err(|error| Failure::Usage(cannot_read(path, &error.say(locale), locale)))?;
    }
    drop_transcripts(&mut scripts);
    check_outputs(args, &scripts, locale).map_err(Failure::Usage)?;
    if scripts.is_empty() {
        writeln!(out, "{}", tr!(locale, "No .moves script was found.", "没有找到 .moves 脚本。"))?;
    }
    let own_program = build_own_program(args, locale)?;

    let mut cases = Vec::new();
    for script in scripts {
        let began = Instant::now();
        let verdict = run_one(&script, own_program.as_ref(), args, limit, locale);
        writeln!(out, "{}{}", pad(&verdict.status.say(locale), STATUS_WIDTH), file_name(&script))?;
        for line in verdict.notes.lines() {
            writeln!(out, "  {line}")?;
        }
        out.flush()?;
        cases.push(TestCase { script, verdict, time: began.elapsed() });
    }

    let failed = count_failures(&cases);
    let passed = cases.len() - failed;
    let total = tr!(locale, "{passed} passed, {failed} failed", "{passed} 个通过，{failed} 个失败");
    writeln!(out, "{total}")?;
    if let Some(path) = &args.junit {
        write_file(path, junit::report(&cases).as_bytes(), locale).map_err(Failure::Usage)?;
    }
    if failed == 0 && passed > 0 { Ok(()) } else { Err(Failure::Check(String::new())) }
}

/// Adds `path`, or the `.moves` files under it in order. Links to folders, which could
/// lead in a circle, are not followed.
fn find_scripts(path: &Path, scripts: &mut Vec<PathBuf>) -> io::Result<()> {
    // This gives a plainer error for a missing file than the walk would.
    fs::metadata(path)?;
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        // A file that the user names is a script, whatever its extension.
        let is_named = entry.depth() == 0;
        if !entry.path().is_dir() && (is_named || is_script(entry.path())) {
            scripts.push(entry.into_path());
        }
    }
    Ok(())
}

/// A pattern such as `bug*` names `bug.out` beside `bug.moves`. That is its transcript, and no script.
fn drop_transcripts(scripts: &mut Vec<PathBuf>) {
    let mut transcripts = HashSet::new();
    for script in scripts.iter() {
        if is_script(script) {
            transcripts.insert(transcript_path(script));
        }
    }
    scripts.retain(|path| !transcripts.contains(path));
}

/// Builds the program of `--program`, if that flag is given.
fn build_own_program(args: &SuiteArgs, locale: Locale) -> Result<Option<Runnable>, Failure> {
    let Some(command) = &args.program else { return Ok(None) };
    args.confinement.apply(&args.paths, args.junit.as_deref());
    match Runnable::from_text(command, WantedProgram { role: ProgramRole::Game, game: "" }) {
        Ok(runnable) => Ok(Some(runnable)),
        Err(why) => Err(Failure::Usage(cannot_start(command, &why.say(locale), locale))),
    }
}

/// Runs one script, on the user's own program if there is one, and otherwise on qipan.
fn run_one(
    script: &Path,
    own_program: Option<&Runnable>,
    args: &SuiteArgs,
    limit: Duration,
    locale: Locale,
) -> ScriptVerdict {
    if let Some(runnable) = own_program {
        let run = program::run_file(script, runnable, Transport::usual(), limit, locale);
        return judge(script, run, args.judging(), locale);
    }
    match subprocess::run_in_child(script, args, limit, locale) {
        Ok(verdict) => verdict,
        Err(error) => ScriptVerdict::failed(error.say(locale)),
    }
}
