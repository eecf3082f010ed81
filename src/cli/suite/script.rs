//! Running one script as if it had been piped into the command on its first line.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::cli::{Failure, Tool, flags, help, play, replay};
use crate::console::dialogue::Console;
use crate::console::input::{Input, Line, Stream};
use crate::console::words::{Say, Voice, cannot_read, errors_in_english, on_line, tr};
use crate::notation::narrow;

/// A script that ran to its end with every `expect` holding.
pub(super) struct Run {
    pub transcript: String,
    pub expects: u64,
}

/// Runs a script in its own folder, so that it finds the files beside it from anywhere.
pub(super) fn run(path: &Path, voice: Voice) -> Result<Run, String> {
    let unreadable = |error: std::io::Error| cannot_read(path, &error.say(voice), voice);
    let arguments = header(Stream::new(File::open(path).map_err(unreadable)?))
        .ok_or_else(|| no_header(voice))?;
    let (lines, home) =
        (File::open(path).map_err(unreadable)?, env::current_dir().map_err(unreadable)?);
    env::set_current_dir(home.join(path).parent().unwrap_or(&home)).map_err(unreadable)?;
    let run = pipe(lines, &arguments, voice);
    env::set_current_dir(&home).map_err(unreadable)?;
    run.map_err(|failure| cause(failure, voice))
}

/// Runs a move script as `qipan test` does, and gives its transcript.
///
/// The first line names the command, and every `expect` line must be reached and hold.
///
/// ```
/// let transcript = qipan::run_script("# qipan reversi\n3e\nexpect Computer plays 3f\n")?;
/// assert!(transcript.contains("Move 1, white (o)> 3e"));
/// # Ok::<(), qipan::ScriptFailed>(())
/// ```
pub fn run_script(script: &str) -> Result<String, ScriptFailed> {
    let voice = Voice::default();
    let arguments =
        header(Stream::new(script.as_bytes())).ok_or_else(|| ScriptFailed(no_header(voice)))?;
    let run = pipe(script.as_bytes(), &arguments, voice);
    run.map(|run| run.transcript).map_err(|failure| ScriptFailed(cause(failure, voice)))
}

/// Why a script failed. It displays as the line's number and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptFailed(String);

impl Say for ScriptFailed {
    fn say(&self, _: Voice) -> String {
        self.0.clone()
    }
}

errors_in_english!(ScriptFailed);

fn no_header(voice: Voice) -> String {
    tr!(
        voice,
        "line 1: a script starts with its command, such as: # qipan easy --seed 7",
        "第 1 行：脚本的第一行要写明命令，例如：# qipan easy --seed 7"
    )
}

fn cause(failure: Failure, voice: Voice) -> String {
    match failure {
        Failure::Check(words) => words,
        Failure::Usage(words) => on_line(1, &words, voice),
        Failure::Output(error) => error.say(voice),
        Failure::Interrupted => String::new(),
    }
}

fn pipe(lines: impl Read, arguments: &[OsString], runner: Voice) -> Result<Run, Failure> {
    let voice = flags::voice(arguments, false);
    let mut transcript = Vec::new();
    let cli = help::parse(arguments, voice, &mut transcript)?;
    let Some(cli) = cli.filter(|cli| matches!(cli.tool, None | Some(Tool::Replay(_)))) else {
        return Err(Failure::Usage(tr!(
            runner,
            "a script can run only a game, the menu or replay",
            "脚本只能运行游戏、菜单或 replay"
        )));
    };
    let mut console =
        Console::new(Input::Script(Stream::new(lines)), &mut transcript, cli.manner(voice, false)?);
    match cli.tool {
        Some(Tool::Replay(args)) => replay::run(args, &mut console)?,
        _ => play::run(&cli.flags, &mut console)?,
    }
    if let Some(cause) = console.unreached_expect() {
        return Err(Failure::Check(cause));
    }
    let expects = console.expects_held();
    drop(console);
    Ok(Run { transcript: String::from_utf8_lossy(&transcript).into_owned(), expects })
}

/// The words of `# qipan ...` on the first line that is not blank.
fn header(mut lines: Stream) -> Option<Vec<OsString>> {
    let mut lines = std::iter::from_fn(|| lines.read().ok());
    let Line::Text(line) =
        lines.find(|line| !matches!(line, Line::Text(text) if text.trim().is_empty()))?
    else {
        return None;
    };
    // A backslash is part of a Windows path here, and no escape.
    let line: String = line.chars().map(narrow).collect();
    let words = shlex::split(&line.trim().strip_prefix('#')?.replace('\\', "/"))?;
    // Only a file's name can mind its case, and none follows `qipan` or starts with a dash.
    let fold = |(at, word): (usize, &String)| match word.split_once('=') {
        Some((flag, value)) if word.starts_with('-') => format!("{}={value}", flag.to_lowercase()),
        _ if at <= 1 || word.starts_with('-') => word.to_lowercase(),
        _ => word.clone(),
    };
    let words: Vec<String> = words.iter().enumerate().map(fold).collect();
    (words.first()? == "qipan").then(|| words.into_iter().map(OsString::from).collect())
}
