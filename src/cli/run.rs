//! A whole run: from its arguments, through a game or a tool, to its exit status.

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use super::arguments::{Arguments, Tool, chosen_locale};
use super::play::play_games;
use super::table::ProgramTable;
use crate::basics::{Level, Locale, Say, tr};
use crate::console::{Catalogue, Console, take_control};
use crate::system::signals;
use crate::tools::course::run_course;
use crate::tools::engines::subcommand::run_engine;
use crate::tools::failure::{Failure, ending};
use crate::tools::grading::run_grade;
use crate::tools::history::run_history;
use crate::tools::marking::subcommand::run_mark;
use crate::tools::matches::opponent::OPPONENT;
use crate::tools::practice::subcommand::{Practice, run_practice};
use crate::tools::records::replay::replay_files;
use crate::tools::records::solve::solve_file;
use crate::tools::scripts::run_suite;
use crate::tools::scripts::script::{MoveScript, ScriptFailed, run_text};

/// Runs the command line `words`, and reports any failure on standard error.
pub(super) fn run_program(table: &ProgramTable, words: &[OsString]) -> ExitCode {
    signals::watch();
    take_control();
    let locale = chosen_locale(words, io::stdin().is_terminal());
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout());
    let result = run_command(words, table, locale, &mut out);
    let flushed = out.flush().map_err(Failure::Output);
    match result.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => report_failure(failure, locale),
    }
}

/// Runs the tool that the command line names. If it names none, it is for playing.
fn run_command(
    words: &[OsString],
    table: &ProgramTable,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let catalogue = &table.catalogue;
    let Some(arguments) = Arguments::parse(words, catalogue, locale, out)? else { return Ok(()) };
    let game_flags = &arguments.game_flags;
    let new_console = || arguments.set_up(Console::standard(locale));
    match &arguments.tool {
        None => run_on(new_console(), |console| play_games(&arguments, catalogue, console)),
        Some(Tool::Replay(args)) => {
            run_on(new_console(), |console| replay_files(args, game_flags, catalogue, console))
        }
        Some(Tool::History(args)) => {
            run_on(new_console(), |console| run_history(args, game_flags, catalogue, console))
        }
        Some(Tool::Learn(args)) => run_on(new_console(), |console| {
            run_practice(Practice::Lessons(args), game_flags, catalogue, console)
        }),
        Some(Tool::Puzzle(args)) => run_on(new_console(), |console| {
            run_practice(Practice::Puzzles(args), game_flags, catalogue, console)
        }),
        Some(Tool::Test(args)) => {
            run_suite(args, &|script| play_script(script, catalogue), locale, out)
        }
        Some(Tool::Match(args)) => {
            let row = table.find("match", &args.flags.game, locale)?;
            row.play_match(args, game_flags, catalogue, locale, out)
        }
        Some(Tool::Tournament(args)) => {
            let row = table.find("tournament", &args.flags.game, locale)?;
            row.play_tournament(args, game_flags, catalogue, locale, out)
        }
        Some(Tool::Engine(args)) => run_engine(args, locale, out),
        Some(Tool::Mark(args)) => run_mark(args, locale, out),
        Some(Tool::Course(args)) => run_course(args, locale, out),
        Some(Tool::Grade(args)) => run_grade(args, locale, out),
        Some(Tool::Solve(args)) => solve_file(args, locale, out),
    }
}

/// Runs a game, or a tool that talks to the user as a game does.
fn run_on(
    mut console: Console,
    run: impl FnOnce(&mut Console) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let result = run(&mut console);
    flush_after(result, &mut console)
}

/// Writes out what the console still holds, whether or not the run has failed.
fn flush_after(result: Result<(), Failure>, console: &mut Console) -> Result<(), Failure> {
    let flushed = console.flush();
    result?;
    match flushed {
        Ok(()) => Ok(()),
        Err(stop) => ending(stop),
    }
}

/// Prints the cause of a failure, and gives the exit status for it.
fn report_failure(failure: Failure, locale: Locale) -> ExitCode {
    let (status, cause) = match failure {
        // Whoever read our output has seen enough, as `head` does.
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => (0, String::new()),
        Failure::Output(error) => {
            (1, tr!(locale, "cannot write output: {}", "无法输出：{}", error.say(locale)))
        }
        Failure::Check(cause) => (1, cause),
        Failure::Usage(cause) => (2, cause),
        Failure::Interrupted => (signals::CTRL_C_STATUS, String::new()),
    };
    if !cause.is_empty() {
        let _ = writeln!(io::stderr(), "qipan: {cause}");
    }
    ExitCode::from(status)
}

/// Runs a move script that is given as text, and gives its transcript.
pub(super) fn run_script_on(catalogue: &Catalogue, text: &str) -> Result<String, ScriptFailed> {
    run_text(text, &|script| play_script(script, catalogue))
}

/// Runs the command on a script's first line, as if the script had been piped into it.
/// The console that is returned holds the transcript.
fn play_script(script: MoveScript, catalogue: &Catalogue) -> Result<Console, Failure> {
    let locale = chosen_locale(&script.command, false);
    let only_games = Failure::Usage(tr!(
        script.error_locale,
        "a script can run only a game, the menu or replay",
        "脚本只能运行游戏、菜单或 replay"
    ));
    let Some(arguments) = Arguments::parse(&script.command, catalogue, locale, &mut io::sink())?
    else {
        return Err(only_games);
    };
    if script.is_strict && starts_a_program(&arguments) {
        return Err(Failure::Usage(tr!(
            script.error_locale,
            "under --strict a script starts no program, which could write anywhere",
            "使用 --strict 时脚本不能启动外部程序，因为无法限制它写入的位置"
        )));
    }

    let mut console = arguments.set_up(Console::script(script.lines, locale));
    let result = match &arguments.tool {
        None => play_games(&arguments, catalogue, &mut console),
        Some(Tool::Replay(args)) => {
            replay_files(args, &arguments.game_flags, catalogue, &mut console)
        }
        Some(_) => return Err(only_games),
    };
    flush_after(result, &mut console)?;
    Ok(console)
}

/// Whether `--opponent` names something other than a level.
fn starts_a_program(arguments: &Arguments) -> bool {
    match arguments.game_flags.text(OPPONENT) {
        Some(name) => Level::read(&name.to_string_lossy()).is_none(),
        None => false,
    }
}
