//! Each script runs in a process of its own, so that it can be stopped, and cannot spoil the next.
//!
//! That process is `qipan test --alone`. It ends its output with [`RESULT_MARK`], the script's
//! status on the rest of that line, and then the notes.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use super::flags::SuiteArgs;
use super::verdict::{ScriptVerdict, too_slow};
use crate::basics::{Locale, Say, tr};
use crate::system::process::{ChildProcess, OutputName};
use crate::system::signals;

/// An opponent from outside this crate may print what it likes before this mark.
const RESULT_MARK: &str = "\0verdict ";

/// Starts this program again for one script, and waits for its result.
pub(super) fn run_in_child(
    script: &Path,
    args: &SuiteArgs,
    limit: Duration,
    locale: Locale,
) -> io::Result<ScriptVerdict> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["test", "--alone", "--lang", &tr!(locale, "en", "zh")]);
    command.args(["--timeout", &limit.as_secs_f64().to_string()]);
    if args.bless {
        command.arg("--bless");
    }
    if args.strict {
        command.arg("--strict");
    }
    command.arg("--").arg(script);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());

    // The child keeps the time limit itself, since it may have an engine to end first.
    let mut child = ChildProcess::start_in_our_group(&mut command)?;
    let mut stdout = Vec::new();
    let mut stderr = Vec::new();
    for chunk in child.take_output()? {
        match chunk.from {
            OutputName::Stdout => stdout.extend(chunk.bytes),
            OutputName::Stderr => stderr.extend(chunk.bytes),
        }
    }
    let exit = child.wait(limit);

    if let Some(result) = read_result(&String::from_utf8_lossy(&stdout)) {
        return Ok(result);
    }
    let Some(exit) = exit else { return Ok(ScriptVerdict::failed(too_slow(limit, locale))) };
    Ok(ScriptVerdict::failed(tr!(
        locale,
        "it crashed ({})\n{}",
        "程序崩溃（{}）\n{}",
        exit.say(locale),
        String::from_utf8_lossy(&stderr).trim()
    )))
}

fn read_result(output: &str) -> Option<ScriptVerdict> {
    let after_mark = output.split(RESULT_MARK).nth(1)?;
    let (status, notes) = after_mark.split_once('\n')?;
    Some(ScriptVerdict { status: status.parse().ok()?, notes: notes.trim_end().to_owned() })
}

/// In the child: starts a watchdog thread, which reports a failure and exits when the time is up.
pub(super) fn start_watchdog(limit: Duration, locale: Locale) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        thread::sleep(limit);
        let _ =
            report_to_parent(&ScriptVerdict::failed(too_slow(limit, locale)), &mut io::stdout());
        signals::end(0)
    })?;
    Ok(())
}

/// In the child: writes the result in the form that [`read_result`] reads.
pub(super) fn report_to_parent(result: &ScriptVerdict, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{RESULT_MARK}{}\n{}", result.status, result.notes)
}
