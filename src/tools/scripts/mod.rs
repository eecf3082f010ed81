//! `qipan test`: move scripts as a regression suite.

mod difference;
pub(crate) mod flags;
mod junit;
mod outputs;
mod program;
pub(crate) mod script;
mod subprocess;
mod verdict;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use walkdir::WalkDir;

use super::failure::Failure;
use super::marking::Runnable;
use crate::basics::{Locale, Say, cannot_start, tr};
use crate::console::{Catalogue, FlagValue, optional};
use crate::system::file::{cannot_read, write_file};
use crate::system::text::{file_name, pad};
use flags::SuiteArgs;
use junit::Case;
use outputs::{check_outputs, is_script};
use verdict::{Mark, judge};

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(120);

pub(crate) fn run_suite(
    args: &SuiteArgs,
    catalogue: &Catalogue,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let limit = optional("--timeout", &args.timeout, locale, FlagValue::seconds)?
        .unwrap_or(USUAL_TIME_LIMIT);
    if let ([script], true) = (&args.paths[..], args.alone) {
        subprocess::start_watchdog(limit, locale)?;
        let run = script::run_file(script, args.strict, catalogue, locale);
        return Ok(subprocess::report_to_parent(&judge(script, run, args, locale), out)?);
    }
    let mut scripts = Vec::new();
    for path in &args.paths {
        find_scripts(path, &mut scripts)
            .map_err(|error| Failure::Usage(cannot_read(path, &error.say(locale), locale)))?;
    }
    check_outputs(args, &scripts, locale).map_err(Failure::Usage)?;
    if scripts.is_empty() {
        writeln!(out, "{}", tr!(locale, "No .moves script was found.", "没有找到 .moves 脚本。"))?;
    }
    let build = |command: &String| {
        Runnable::from_text(command)
            .map_err(|why| Failure::Usage(cannot_start(command, &why.say(locale), locale)))
    };
    let students = args.program.as_ref().map(build).transpose()?;
    let mut cases = Vec::new();
    for script in scripts {
        let began = Instant::now();
        let verdict = match &students {
            Some(runnable) => {
                let run = program::run_file(&script, runnable, limit, locale);
                judge(&script, run, args, locale)
            }
            None => subprocess::run_in_child(&script, args, limit, locale)
                .unwrap_or_else(|error| verdict::Verdict::failed(error.say(locale))),
        };
        writeln!(out, "{}{}", pad(&verdict.mark.say(locale), 8), file_name(&script))?;
        verdict.notes.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
        out.flush()?;
        cases.push(Case { script, verdict, time: began.elapsed() });
    }
    let failed = cases.iter().filter(|case| case.verdict.mark == Mark::Failed).count();
    let passed = cases.len() - failed;
    writeln!(
        out,
        "{}",
        tr!(locale, "{passed} passed, {failed} failed", "{passed} 个通过，{failed} 个失败")
    )?;
    if let Some(path) = &args.junit {
        write_file(path, junit::report(&cases).as_bytes(), locale).map_err(Failure::Usage)?;
    }
    if failed == 0 && passed > 0 { Ok(()) } else { Err(Failure::Check(String::new())) }
}

/// Adds `path`, or the `.moves` files under it in order. Links to folders, which could
/// lead in a circle, are not followed.
fn find_scripts(path: &Path, scripts: &mut Vec<PathBuf>) -> io::Result<()> {
    fs::metadata(path)?;
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        if !entry.path().is_dir() && (entry.depth() == 0 || is_script(entry.path())) {
            scripts.push(entry.into_path());
        }
    }
    Ok(())
}
