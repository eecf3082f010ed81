//! Running one script as if it had been piped into the command on its first line.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use crate::basics::{
    Level, Locale, Say, errors_in_english, normalise, on_line, to_half_width, tr, words,
};
use crate::cli::arguments::{Arguments, Tool};
use crate::cli::language::chosen_locale;
use crate::console::{Catalogue, Console, Line, Stream};
use crate::system::file::{self, cannot_read};
use crate::system::process::split_command;
use crate::tools::failure::Failure;
use crate::tools::matches::contest::guest::OPPONENT;

/// A script that ran to its end with every `expect` holding.
pub(super) struct Passed {
    pub transcript: String,
    pub expects: u64,
    /// The rejected lines that no `expect` looked at: whether each is a mistyped `expect`,
    /// and its words.
    pub rejections: Vec<(bool, String)>,
}

impl Passed {
    /// The end of a dialogue, unless it left an `expect` unreached.
    pub fn of(console: &mut Console) -> Result<Passed, String> {
        console.unreached_expect().map_or(Ok(()), Err)?;
        let rejections = console.rejections().iter();
        let rejections =
            rejections.map(|line| (is_mistyped_expect(&line.typed), line.say(console.locale)));
        Ok(Passed {
            transcript: console.transcript(),
            expects: console.expects_held(),
            rejections: rejections.collect(),
        })
    }
}

/// Whether a line that is no `expect` was meant to be one.
pub(super) fn is_mistyped_expect(line: &str) -> bool {
    let word = normalise(line.split_whitespace().next().unwrap_or_default());
    word.starts_with("expect")
        || word.starts_with("期望")
        || strsim::damerau_levenshtein(&word, "expect") <= 2
}

/// Runs a script in its own folder, so that it finds the files beside it from anywhere.
pub(super) fn run_file(
    path: &Path,
    strict: bool,
    catalogue: &Catalogue,
    locale: Locale,
) -> Result<Passed, String> {
    let unreadable = |error: std::io::Error| cannot_read(path, &error.say(locale), locale);
    let arguments = header(Stream::new(File::open(path).map_err(unreadable)?))
        .ok_or_else(|| no_header(locale))?;
    let (lines, home) =
        (File::open(path).map_err(unreadable)?, env::current_dir().map_err(unreadable)?);
    env::set_current_dir(home.join(path).parent().unwrap_or(&home)).map_err(unreadable)?;
    if strict {
        file::confine(Path::new(".")).map_err(unreadable)?;
    }
    let run = pipe(lines, &arguments, strict, catalogue, locale);
    env::set_current_dir(&home).map_err(unreadable)?;
    run.map_err(|failure| cause(failure, locale))
}

/// Runs a script that is given as text.
pub(crate) fn run_script_on(catalogue: &Catalogue, script: &str) -> Result<String, ScriptFailed> {
    let locale = Locale::default();
    let arguments = header(Stream::new(Cursor::new(script.to_owned())))
        .ok_or_else(|| ScriptFailed(no_header(locale)))?;
    let run = pipe(Cursor::new(script.to_owned()), &arguments, false, catalogue, locale);
    run.map(|run| run.transcript).map_err(|failure| ScriptFailed(cause(failure, locale)))
}

/// Why a script failed. It displays as the line's number and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptFailed(String);

words! { ScriptFailed, _locale,
    ScriptFailed(cause) => { cause },
}

errors_in_english!(ScriptFailed);

fn no_header(locale: Locale) -> String {
    tr!(
        locale,
        "line 1: a script starts with its command, such as: # qipan easy --seed 7",
        "第 1 行：脚本的第一行要写明命令，例如：# qipan easy --seed 7"
    )
}

fn cause(failure: Failure, locale: Locale) -> String {
    match failure {
        Failure::Check(words) => words,
        Failure::Usage(words) => on_line(1, &words, locale),
        Failure::Output(error) => error.say(locale),
        Failure::Interrupted => String::new(),
    }
}

fn pipe(
    lines: impl Read + 'static,
    words: &[OsString],
    strict: bool,
    catalogue: &Catalogue,
    runner: Locale,
) -> Result<Passed, Failure> {
    let locale = chosen_locale(words, false);
    let arguments = Arguments::parse(words, catalogue, locale, &mut io::sink())?;
    let Some(arguments) =
        arguments.filter(|arguments| matches!(arguments.tool, None | Some(Tool::Replay(_))))
    else {
        return Err(Failure::Usage(tr!(
            runner,
            "a script can run only a game, the menu or replay",
            "脚本只能运行游戏、菜单或 replay"
        )));
    };
    if strict
        && arguments
            .given
            .text(OPPONENT)
            .is_some_and(|name| Level::read(&name.to_string_lossy()).is_none())
    {
        return Err(Failure::Usage(tr!(
            runner,
            "under --strict a script starts no program, which could write anywhere",
            "使用 --strict 时脚本不能启动外部程序，因为无法限制它写入的位置"
        )));
    }
    let mut console = Console::script(lines, locale);
    arguments.converse(&mut console, catalogue)?;
    Passed::of(&mut console).map_err(Failure::Check)
}

/// The words of `# qipan ...` on the first line that is not blank.
fn header(mut lines: Stream) -> Option<Vec<OsString>> {
    let mut lines = std::iter::from_fn(|| lines.read().ok());
    let Line::Text(line) =
        lines.find(|line| !matches!(line, Line::Text(text) if text.trim().is_empty()))?
    else {
        return None;
    };
    let line: String = line.chars().map(to_half_width).collect();
    // A path that was written on Windows must work everywhere.
    let words = words_before_comment(&line.trim().strip_prefix('#')?.replace('\\', "/"))?;
    // Only a file's name can mind its case, and none follows `qipan` or starts with a dash.
    let fold = |(at, word): (usize, &String)| match word.split_once('=') {
        Some((flag, value)) if word.starts_with('-') => format!("{}={value}", flag.to_lowercase()),
        _ if at <= 1 || word.starts_with('-') => word.to_lowercase(),
        _ => word.clone(),
    };
    let words: Vec<String> = words.iter().enumerate().map(fold).collect();
    (words.first()? == "qipan").then(|| words.into_iter().map(OsString::from).collect())
}

/// The words of a command. A `#` that starts a word, outside quotation marks, starts a comment.
fn words_before_comment(command: &str) -> Option<Vec<String>> {
    for (at, _) in command.match_indices('#') {
        let before = &command[..at];
        if before.ends_with([' ', '\t']) {
            // `split_command` fails if this `#` is inside quotation marks.
            if let Some(words) = split_command(before) {
                return Some(words);
            }
        }
    }
    split_command(command)
}
