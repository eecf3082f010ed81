//! Each script runs in a process of its own, so that it can be stopped, and cannot spoil the next.
//! That process ends its output with [`VERDICT`], its mark on the rest of the line, and its notes.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use super::flags::SuiteArgs;
use super::verdict::{Mark, Verdict, too_slow};
use crate::basics::{Locale, Say, tr};
use crate::system::signals::{self, Exit};

/// An opponent from outside this crate may print what it likes before this.
const VERDICT: &str = "\0verdict ";

/// Starts this program again for one script, and waits for its verdict.
pub(super) fn ask(script: &Path, args: &SuiteArgs, limit: Duration, locale: Locale) -> Verdict {
    let switches = [("--bless", args.bless), ("--strict", args.strict)];
    let output = env::current_exe().and_then(|program| {
        Command::new(program)
            .args(["test", "--alone", "--lang", &tr!(locale, "en", "zh")])
            .args(["--timeout", &limit.as_secs_f64().to_string()])
            .args(switches.into_iter().filter(|&(_, on)| on).map(|(switch, _)| switch))
            .arg("--")
            .arg(script)
            .stdin(Stdio::null())
            .output()
    });
    let output = match output {
        Ok(output) => output,
        Err(error) => return Verdict::failed(error.say(locale)),
    };
    let [said, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let verdict = said.split(VERDICT).nth(1).and_then(|verdict| verdict.split_once('\n'));
    match verdict.and_then(|(mark, notes)| Some((mark.parse().ok()?, notes))) {
        Some((mark, notes)) => Verdict { mark, notes: notes.trim_end().into() },
        None => {
            let (exit, errors) = (Exit(output.status).say(locale), errors.trim());
            Verdict::failed(tr!(
                locale,
                "it crashed ({exit})\n{errors}",
                "程序崩溃（{exit}）\n{errors}"
            ))
        }
    }
}

/// The other end: gives the verdict of `check`, or a failure when the time is up.
pub(super) fn answer(
    limit: Duration,
    locale: Locale,
    out: &mut dyn Write,
    check: impl FnOnce() -> Verdict,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        thread::sleep(limit);
        let _ = writeln!(io::stdout(), "{VERDICT}{}\n{}", Mark::Failed, too_slow(limit, locale));
        signals::end(0)
    })?;
    let Verdict { mark, notes } = check();
    writeln!(out, "{VERDICT}{mark}\n{notes}")
}
