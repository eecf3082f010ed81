//! A whole run: from its arguments to its exit status.

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use super::arguments::{Arguments, Tool};
use super::language::chosen_locale;
use super::row::{Competition, Programs};
use crate::basics::{Locale, Say, tr};
use crate::console::{Console, take_control};
use crate::system::signals;
use crate::tools::engines::subcommand::run_engine;
use crate::tools::failure::Failure;
use crate::tools::marking::subcommand::run_mark;
use crate::tools::records::solve::solve_file;
use crate::tools::scripts::run_suite;

pub(super) fn run_program(programs: &Programs, words: &[OsString]) -> ExitCode {
    signals::watch();
    take_control();
    let locale = chosen_locale(words, io::stdin().is_terminal());
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout());
    let result = obey_arguments(words, programs, locale, &mut out);
    let flushed = out.flush().map_err(Failure::Output);
    let (status, words) = match result.and(flushed) {
        Ok(()) => (0, String::new()),
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            (0, String::new())
        }
        Err(Failure::Output(error)) => {
            (1, tr!(locale, "cannot write output: {}", "无法输出：{}", error.say(locale)))
        }
        Err(Failure::Check(words)) => (1, words),
        Err(Failure::Usage(words)) => (2, words),
        Err(Failure::Interrupted) => (signals::CTRL_C_STATUS, String::new()),
    };
    if !words.is_empty() {
        let _ = writeln!(io::stderr(), "qipan: {words}");
    }
    ExitCode::from(status)
}

fn obey_arguments(
    words: &[OsString],
    programs: &Programs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let catalogue = &programs.catalogue;
    let Some(arguments) = Arguments::parse(words, catalogue, locale, out)? else { return Ok(()) };
    arguments.paint(locale, false)?;
    let given = &arguments.given;
    match &arguments.tool {
        Some(Tool::Test(args)) => run_suite(args, catalogue, locale, out),
        Some(Tool::Match(args)) => programs.hold(Competition::Match(args), given, locale, out),
        Some(Tool::Tournament(args)) => {
            programs.hold(Competition::Tournament(args), given, locale, out)
        }
        Some(Tool::Engine(args)) => run_engine(args, locale, out),
        Some(Tool::Mark(args)) => run_mark(args, locale, out),
        Some(Tool::Solve(args)) => solve_file(args, locale, out),
        Some(Tool::Replay(_)) | None => {
            arguments.converse(&mut Console::standard(locale), catalogue)
        }
    }
}
