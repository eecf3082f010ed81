//! `--program`: a script typed at a student's own game.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use super::script::{CompletedScript, is_mistyped_expect};
use super::verdict::too_slow;
use crate::basics::{Locale, Say, did_you_mean, tr};
use crate::console::{Console, Prompt, Stop};
use crate::system::file::cannot_read;
use crate::tools::marking::{ProgramRun, Runnable, State, TestedProgram, Transport};

/// Blank lines are skipped, so this line presses Enter alone.
const ENTER: &str = "<enter>";

/// Types each line when the program wants one. Only `expect` lines and comments are kept from it.
pub(super) fn run_file(
    path: &Path,
    runnable: &Runnable,
    transport: Transport,
    limit: Duration,
    locale: Locale,
) -> Result<CompletedScript, String> {
    let lines = File::open(path).map_err(|why| cannot_read(path, &why.say(locale), locale))?;
    let mut console = Console::script(lines, locale);

    let in_words = |why: std::io::Error| why.say(locale);
    let program = TestedProgram::new(runnable, transport).map_err(in_words)?;
    let deadline = Instant::now() + limit;
    let mut run = ProgramRun::start(&program, &[], limit).map_err(in_words)?;
    let mut typed = String::new();
    loop {
        show_answer(&run, &typed, &mut console);
        let left = deadline.saturating_duration_since(Instant::now());
        let fault = if left.is_zero() {
            Some(too_slow(limit, locale))
        } else {
            misbehaviour(&run.state, locale)
        };
        if let Some(cause) = fault {
            return Err(if run.typed.is_empty() { cause } else { console.on_this_line(&cause) });
        }
        typed = match next_line(&mut console) {
            Ok(line) if run.state.is_listening() => line,
            Ok(_) | Err(Stop::Quit) => return CompletedScript::of(&mut console),
            Err(Stop::Failed(cause)) => return Err(cause),
            Err(_) => return Err(String::new()),
        };
        run.enter(&typed, left);
    }
}

/// The next line for the program, once the `expect` lines before it have held.
fn next_line(console: &mut Console) -> Result<String, Stop> {
    // Even `quit` is for the program.
    let prompt = Prompt { text: "> ".to_owned(), ..Prompt::default() };
    loop {
        let line = console.ask(&prompt)?.argument;
        if !is_mistyped_expect(&line) {
            return Ok(if line == ENTER { String::new() } else { line });
        }
        let line = console.locale.quote(&line);
        let advice = did_you_mean("expect", console.locale);
        console.reject(&tr!(console.locale, "{line}: {advice}", "{line}：{advice}"));
    }
}

/// Passes on what the program has just printed, less the terminal's echo of what was `typed`.
fn show_answer(run: &ProgramRun, typed: &str, console: &mut Console) {
    let Some(page) = run.pages.last() else { return };
    let mut lines: Vec<String> = page.text().collect();
    let starts_with_echo =
        run.pages.len() > 1 && lines.first().is_some_and(|line| line.ends_with(typed));
    if starts_with_echo {
        lines.remove(0);
    }
    let text = lines.join("\n");
    let text = text.trim_matches('\n');
    if !text.is_empty() {
        console.say(text);
    }
}

/// What is wrong with a program in this state, if anything is.
fn misbehaviour(state: &State, locale: Locale) -> Option<String> {
    match state {
        State::Crashed(how) => {
            Some(tr!(locale, "the program crashed: {}", "程序崩溃：{}", how.say(locale)))
        }
        State::Flooding => Some(tr!(locale, "the program prints without end", "程序不停地输出")),
        State::Stuck => Some(tr!(
            locale,
            "the program neither asks for input nor ends",
            "程序既不读取输入，也不结束"
        )),
        _ => None,
    }
}
