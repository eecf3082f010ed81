//! Running one script as if it had been piped into the command on its first line.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use crate::basics::{Locale, Say, errors_in_english, normalise, on_line, to_half_width, tr, words};
use crate::console::{Console, Line, Stream};
use crate::system::file::{self, cannot_read};
use crate::system::process::split_command;
use crate::tools::failure::Failure;

/// A script that is about to be run.
pub(crate) struct MoveScript {
    /// The words of the first line, from `qipan` on.
    pub command: Vec<OsString>,
    /// All the script's lines. The first is a comment to the game.
    pub lines: Box<dyn Read>,
    /// Whether it is run by `qipan test --strict`.
    pub is_strict: bool,
    /// The language of whoever runs the script. The game's own language is in `command`.
    pub error_locale: Locale,
}

/// Runs a script's command on its lines, and returns the console that holds the transcript.
/// `cli` supplies this function, since only `cli` knows the command line and the games.
pub(crate) type PlayScript<'a> = &'a dyn Fn(MoveScript) -> Result<Console, Failure>;

/// A script that ran to its end with every `expect` holding.
pub(super) struct CompletedScript {
    pub transcript: String,
    pub expects_held: u64,
    /// The rejected lines that no `expect` looked at.
    pub rejections: Vec<UnexpectedRejection>,
}

pub(super) struct UnexpectedRejection {
    pub is_mistyped_expect: bool,
    pub message: String,
}

impl CompletedScript {
    /// What a console holds at the end of a script. An `expect` that was not reached is an error.
    pub fn of(console: &mut Console) -> Result<CompletedScript, String> {
        if let Some(cause) = console.unreached_expect() {
            return Err(cause);
        }
        let mut rejections = Vec::new();
        for line in console.rejections() {
            rejections.push(UnexpectedRejection {
                is_mistyped_expect: is_mistyped_expect(&line.typed),
                message: line.say(console.locale),
            });
        }
        Ok(CompletedScript {
            transcript: console.transcript(),
            expects_held: console.expects_held(),
            rejections,
        })
    }
}

/// Whether a line that is no `expect` was meant to be one, as `expet Black` and `expectBlack` were.
pub(super) fn is_mistyped_expect(line: &str) -> bool {
    let word = normalise(line.split_whitespace().next().unwrap_or_default());
    word.starts_with("expect")
        || word.starts_with("期望")
        || strsim::damerau_levenshtein(&word, "expect") <= 2
}

/// Why a script failed. It displays as the line's number and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptFailed(String);

words! { ScriptFailed, _locale,
    ScriptFailed(cause) => { cause },
}

errors_in_english!(ScriptFailed);

/// Runs a script in its own folder, so that it finds the files beside it from anywhere.
pub(super) fn run_file(
    path: &Path,
    is_strict: bool,
    play_script: PlayScript,
    locale: Locale,
) -> Result<CompletedScript, String> {
    let unreadable = |error: io::Error| cannot_read(path, &error.say(locale), locale);
    let command = read_header(File::open(path).map_err(unreadable)?, locale)?;
    let lines = Box::new(File::open(path).map_err(unreadable)?);

    let our_folder = env::current_dir().map_err(unreadable)?;
    let absolute = our_folder.join(path);
    env::set_current_dir(absolute.parent().unwrap_or(&our_folder)).map_err(unreadable)?;
    if is_strict {
        file::confine(Path::new(".")).map_err(unreadable)?;
    }
    let result = run(MoveScript { command, lines, is_strict, error_locale: locale }, play_script);
    env::set_current_dir(&our_folder).map_err(unreadable)?;
    result
}

/// Runs a script that is given as text, and gives its transcript.
pub(crate) fn run_text(text: &str, play_script: PlayScript) -> Result<String, ScriptFailed> {
    let locale = Locale::default();
    let command = read_header(Cursor::new(text.to_owned()), locale).map_err(ScriptFailed)?;
    let lines = Box::new(Cursor::new(text.to_owned()));
    let script = MoveScript { command, lines, is_strict: false, error_locale: locale };
    let completed = run(script, play_script).map_err(ScriptFailed)?;
    Ok(completed.transcript)
}

fn run(script: MoveScript, play_script: PlayScript) -> Result<CompletedScript, String> {
    let locale = script.error_locale;
    match play_script(script) {
        Ok(mut console) => CompletedScript::of(&mut console),
        Err(Failure::Check(cause)) => Err(cause),
        Err(Failure::Usage(cause)) => Err(on_line(1, &cause, locale)),
        Err(Failure::Output(error)) => Err(error.say(locale)),
        Err(Failure::Interrupted) => Err(String::new()),
    }
}

/// The words of `# qipan ...` on the first line that is not blank.
fn read_header(script: impl Read + 'static, locale: Locale) -> Result<Vec<OsString>, String> {
    let mut lines = Stream::new(script);
    while let Ok(Line::Text(line)) = lines.read() {
        if line.trim().is_empty() {
            continue;
        }
        match header_words(&line) {
            Some(words) => return Ok(words.into_iter().map(OsString::from).collect()),
            None => break,
        }
    }
    Err(tr!(
        locale,
        "line 1: a script starts with its command, such as: # qipan easy --seed 7",
        "第 1 行：脚本的第一行要写明命令，例如：# qipan easy --seed 7"
    ))
}

/// The words of a line such as `# qipan easy --seed 7`, or `None` if it is no such line.
fn header_words(line: &str) -> Option<Vec<String>> {
    let line: String = line.chars().map(to_half_width).collect();
    // A path that was written on Windows must work everywhere.
    let command = line.trim().strip_prefix('#')?.replace('\\', "/");
    let mut words = words_before_comment(&command)?;

    // Case matters only in a file's name, so `qipan`, the word after it and flags are put in
    // lower case.
    for (index, word) in words.iter_mut().enumerate() {
        let is_flag = word.starts_with('-');
        match word.split_once('=') {
            Some((flag, value)) if is_flag => *word = format!("{}={value}", flag.to_lowercase()),
            _ if is_flag || index <= 1 => *word = word.to_lowercase(),
            _ => {}
        }
    }
    if words.first()? == "qipan" { Some(words) } else { None }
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

#[cfg(test)]
mod tests {
    use super::header_words;

    #[test]
    fn a_header_may_have_quotes_a_windows_path_and_a_comment() {
        let words = header_words(r#"# Qipan Easy --LOAD "Games\No #2.qipan" # it's Ann's"#);
        assert_eq!(words.unwrap(), ["qipan", "easy", "--load", "Games/No #2.qipan"]);
        assert_eq!(header_words("#qipan --Load=A#1").unwrap(), ["qipan", "--load=A#1"]);
        assert_eq!(header_words("# a note"), None);
    }
}
