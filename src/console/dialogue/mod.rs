//! The exchange of lines with a person or a script: prompts, echoes, errors and `expect`.

mod expect;
pub(super) mod journal;
mod person;
mod printed;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use super::commands::command::{CommandSpec, EXPECT, EXPECT_NOT, ParsedLine, QUIT, is_blank};
use super::input::Input;
use super::input::line::{LONGEST_LINE, Line, NoLine, Prompt, Wake};
use super::input::stream::Stream;
use super::screen::paint::{Ink, Paint};
use super::screen::window::Window;
use crate::basics::{Locale, Say, Seed, on_line, tr};
use crate::system::file;
use crate::system::text::{escape, wrap};
use crate::system::threads::cores;
use journal::Journal;
use printed::Printed;

/// The answers to an offer.
const ACCEPT: CommandSpec =
    CommandSpec::new(&["y", "yes", "accept"], &["是", "是的", "好", "同意", "接受"]);
const DECLINE: CommandSpec =
    CommandSpec::new(&["n", "no", "decline"], &["否", "不", "不是", "不同意", "拒绝"]);

/// Why the dialogue is over.
#[derive(Debug)]
pub(crate) enum Stop {
    /// `quit`, or the end of input.
    Quit,
    /// Ctrl-C.
    Interrupted,
    /// An `expect` did not hold, `--strict` met a rejected line, or a peer failed.
    Failed(String),
    /// Output cannot be written.
    Output(io::Error),
}

/// A line of a script that was rejected.
#[derive(Clone, Debug)]
pub(crate) struct Rejection {
    pub line_number: u64,
    pub typed: String,
    pub cause: String,
}

impl Say for Rejection {
    fn say(&self, locale: Locale) -> String {
        let cause = &self.cause;
        let words =
            tr!(locale, "nothing expects this error: {cause}", "出现了意料之外的错误：{cause}");
        on_line(self.line_number, &words, locale)
    }
}

/// Our end of a dialogue. Printing never fails: the next question reports what went wrong.
#[derive(Default)]
pub(crate) struct Console {
    pub locale: Locale,
    pub paint: Paint,
    /// No welcome and no boards, unless they are asked for.
    pub quiet: bool,
    /// A rejected line ends the run.
    pub strict: bool,
    /// How many threads `--jobs` asks for, if it is given.
    pub jobs: Option<usize>,
    /// The seed of the next new game.
    pub next_seed: Seed,
    /// Whether that seed was drawn at random, rather than given or left at 0.
    pub seed_is_fresh: bool,
    /// Whether `--seed` gave it.
    pub seed_is_given: bool,
    pub journal: Journal,

    input: Input,
    /// The number of the line that was read last.
    line_number: u64,
    /// What has been printed and not yet shown. A script that is run as a test keeps it all.
    output: Vec<u8>,
    shows_output: bool,
    /// Why the dialogue must end at the next question, if it must.
    stop: Option<Stop>,

    /// What the last line caused to be printed, for `expect`.
    printed: Printed,
    expects_held: u64,
    /// The number and the text of the last line that was no `expect`.
    last_line: (u64, String),
    /// Under `--strict`, the rejection that ends the run unless the next line expects it.
    unexpected_error: Option<String>,
    /// The lines of a test that were rejected, with no `expect` after them.
    rejections: Vec<Rejection>,

    /// A page has just been printed, which a board under the prompt would push away.
    showing_page: bool,
    /// The user has been told that the arrow keys cannot be used.
    warned_of_keys: bool,
}

impl Console {
    /// The most bytes that are kept of a script's output.
    pub const LONGEST_TRANSCRIPT: usize = 256 << 20;

    /// A dialogue on standard input and output.
    pub fn standard(locale: Locale) -> Console {
        Console { input: Input::standard(), shows_output: true, locale, ..Console::default() }
    }

    /// A dialogue with a script, whose [`transcript`](Console::transcript) is kept.
    pub fn script(lines: impl Read + 'static, locale: Locale) -> Console {
        Console { input: Input::Script(Stream::new(lines)), locale, ..Console::default() }
    }

    /// Asks until there is a move or a command. `expect` and `quit` are dealt with here.
    pub fn ask(&mut self, prompt: &Prompt) -> Result<ParsedLine, Stop> {
        loop {
            if let Some(line) = self.ask_once(prompt, None)? {
                return Ok(line);
            }
        }
    }

    /// Asks as [`Console::ask`] does, but gives `None` as soon as `wake` says so.
    pub fn ask_until(&mut self, prompt: &Prompt, wake: Wake) -> Result<Option<ParsedLine>, Stop> {
        self.ask_once(prompt, Some(wake))
    }

    fn ask_once(
        &mut self,
        prompt: &Prompt,
        wake: Option<Wake>,
    ) -> Result<Option<ParsedLine>, Stop> {
        loop {
            let line = match self.read_line(prompt, wake) {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(None),
                Err(stop) => return Err(self.unexpected_error.take().map_or(stop, Stop::Failed)),
            };
            let parsed = self.parse(&line, &prompt.commands);
            if let Line::Text(text) = &line {
                self.journal.note(text, parsed.as_ref().ok().and_then(|parsed| parsed.command));
            }
            if let Ok(ParsedLine { command: Some(command), argument, .. }) = &parsed {
                if *command == EXPECT {
                    self.expect(argument)?;
                    continue;
                }
                if *command == EXPECT_NOT {
                    self.expect_not(argument)?;
                    continue;
                }
            }
            if let Some(cause) = self.unexpected_error.take() {
                return Err(Stop::Failed(cause));
            }

            self.begin_answer_to(&line);
            match parsed {
                Ok(parsed) if parsed.is(QUIT) => return Err(Stop::Quit),
                Ok(parsed) => return Ok(Some(parsed)),
                Err(cause) => self.reject(&cause),
            }
        }
    }

    /// Asks a question that a script must answer too. `None` means that the dialogue is over.
    pub fn agrees(&mut self, question: String) -> Option<bool> {
        let mut prompt = Prompt::new(question);
        prompt.commands.extend([ACCEPT, DECLINE]);
        loop {
            match self.ask(&prompt) {
                Ok(answer) if answer.is(ACCEPT) => return Some(true),
                Ok(answer) if answer.is(DECLINE) => return Some(false),
                Ok(_) => self.reject(&answer_y_or_n(self.locale)),
                Err(stop) => {
                    self.stop = Some(stop);
                    return None;
                }
            }
        }
    }

    /// Prints one or more lines.
    pub fn say(&mut self, text: impl AsRef<str>) {
        let text = text.as_ref();
        self.printed.add(text);
        match self.window() {
            Some(window) => self.write(&wrap(text, window.columns)),
            None => self.write(text),
        }
        self.write("\n");
    }

    /// Prints a line that must be copied in one piece, so that only the terminal may break it.
    pub fn say_unbroken(&mut self, line: &str) {
        self.printed.add(line);
        self.write(line);
        self.write("\n");
    }

    /// Prints an `Error:` line.
    pub fn error(&mut self, cause: &str) {
        let label = tr!(self.locale, "Error: ", "错误：");
        self.say(format!("{}{cause}", self.paint.text(&label, Ink::Error)));
    }

    /// Rejects the line just read.
    pub fn reject(&mut self, cause: &str) {
        self.error(cause);
        if !self.shows_output {
            let (line_number, typed) = self.last_line.clone();
            self.rejections.push(Rejection { line_number, typed, cause: cause.to_owned() });
        }
        if self.strict && self.at_terminal() {
            self.stop = Some(Stop::Failed(self.on_this_line(cause)));
        } else if self.strict {
            self.unexpected_error = Some(self.on_this_line(cause));
        }
    }

    /// Shows all that has been printed, and reports anything that ends the dialogue.
    pub fn flush(&mut self) -> Result<(), Stop> {
        if self.shows_output {
            let shown = io::stdout().write_all(&self.output).and_then(|()| io::stdout().flush());
            self.output.clear();
            if let Err(error) = shown {
                self.stop.get_or_insert(Stop::Output(error));
            }
        } else if self.output.len() > Console::LONGEST_TRANSCRIPT {
            let most = Console::LONGEST_TRANSCRIPT >> 20;
            let cause = tr!(self.locale, "it printed over {most} MiB", "输出超过了 {most} MiB");
            return Err(Stop::Failed(self.on_this_line(&cause)));
        }
        match self.stop.take() {
            Some(stop) => Err(stop),
            None => Ok(()),
        }
    }

    /// Keeps a copy of the file that `new_contents` will replace, if there is one and it differs.
    pub fn keep_old_file(&mut self, path: &Path, new_contents: &[u8]) -> Result<(), String> {
        // A read-only file is never replaced, and an empty one holds nothing.
        let is_at_risk = fs::metadata(path)
            .is_ok_and(|old| old.is_file() && old.len() > 0 && !old.permissions().readonly());
        if !is_at_risk || file::has_contents(path, new_contents) {
            return Ok(());
        }
        let notice = file::back_up(path, self.locale)?;
        if self.shows_output {
            self.say(notice);
        } else {
            // A test's transcript must not depend on the files that its last run left.
            self.printed.add(&notice);
        }
        Ok(())
    }

    /// All that a dialogue with a script has printed.
    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    /// How many threads `review` and `analyse` use.
    pub fn threads(&self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }

    /// Whether a person is typing.
    pub fn at_terminal(&self) -> bool {
        !matches!(self.input, Input::Script(_))
    }

    /// Whether the line editor is in use, so that Tab and the arrow keys can be read.
    pub fn has_keys(&self) -> bool {
        matches!(self.input, Input::Editor(_))
    }

    /// A script has no window, so that it prints the same everywhere.
    pub fn window(&self) -> Option<Window> {
        if self.has_keys() { Window::of_terminal() } else { None }
    }

    /// A fault, with the number of the line that was read last.
    pub fn on_this_line(&self, cause: &str) -> String {
        on_line(self.line_number, cause, self.locale)
    }

    /// From here on, what is printed is the answer to `line`.
    fn begin_answer_to(&mut self, line: &Line) {
        let typed = match line {
            Line::Text(text) => text.trim(),
            _ => "",
        };
        self.last_line = (self.line_number, typed.to_owned());
        self.printed.clear();
        self.showing_page = false;
    }

    /// The next line that is more than blanks and a comment. Where no terminal shows what was
    /// typed, the line is echoed after the prompt. `None` means that `wake` ended the wait.
    fn read_line(&mut self, prompt: &Prompt, wake: Option<Wake>) -> Result<Option<Line>, Stop> {
        if let Some(stop) = self.stop.take() {
            return Err(stop);
        }
        let mut is_first_try = true;
        loop {
            // The editor prints its own prompt, and a script's blank lines leave no trace.
            if !self.has_keys() && (is_first_try || self.at_terminal()) {
                self.write(&prompt.shown());
            }
            is_first_try = false;
            self.flush()?;

            let line = match self.next_line(prompt, wake) {
                Ok(line) => line,
                Err(NoLine::Woken) => {
                    self.end_prompts_line();
                    return Ok(None);
                }
                Err(no_line) => return Err(self.stop_for(no_line)),
            };
            let shown = match &line {
                Line::Text(text) if is_blank(text) => continue,
                Line::Undecodable(text) if !text.is_empty() && is_blank(text) => continue,
                Line::Text(text) | Line::Undecodable(text) => text.trim(),
                Line::TooLong => "...",
            };
            if !self.at_terminal() || !io::stdout().is_terminal() {
                self.write(&format!("{}\n", escape(shown)));
            }
            return Ok(Some(line));
        }
    }

    fn next_line(&mut self, prompt: &Prompt, wake: Option<Wake>) -> Result<Line, NoLine> {
        let read = match &mut self.input {
            Input::Editor(editor) => editor.read(&prompt.with_command_names(self.locale), wake),
            Input::Plain(stream) | Input::Script(stream) => stream.read_until(wake),
        };
        if !matches!(read, Err(NoLine::Woken)) {
            self.line_number += 1;
        }
        read
    }

    /// Goes on to a new line after a prompt that got no answer. The editor does that itself.
    fn end_prompts_line(&mut self) {
        if !self.has_keys() {
            self.write("\n");
        }
    }

    fn stop_for(&mut self, no_line: NoLine) -> Stop {
        self.end_prompts_line();
        match no_line {
            NoLine::EndOfInput => Stop::Quit,
            NoLine::Interrupted | NoLine::Woken => Stop::Interrupted,
            NoLine::Failed(error) => {
                let cause = error.say(self.locale);
                Stop::Failed(tr!(
                    self.locale,
                    "cannot read input: {cause}",
                    "无法读取输入：{cause}"
                ))
            }
        }
    }

    /// Reads a line as one of `commands`, as `expect`, or else as no command.
    fn parse(&self, line: &Line, commands: &[CommandSpec]) -> Result<ParsedLine, String> {
        match line {
            Line::Text(text) => {
                let known = [commands, &[EXPECT, EXPECT_NOT]].concat();
                ParsedLine::read(text, &known, self.locale)
            }
            Line::Undecodable(_) => Err(tr!(
                self.locale,
                "this line is not text in UTF-8, UTF-16 or GBK",
                "这一行不是 UTF-8、UTF-16 或 GBK 编码的文字"
            )),
            Line::TooLong => Err(tr!(
                self.locale,
                "this line is too long: the limit is {} KiB",
                "这一行太长：上限是 {} KiB",
                LONGEST_LINE / 1024
            )),
        }
    }

    fn write(&mut self, text: &str) {
        self.output.extend_from_slice(text.as_bytes());
    }
}

/// The error for a line that does not answer a yes-or-no question.
pub(crate) fn answer_y_or_n(locale: Locale) -> String {
    tr!(locale, "answer y or n", "请回答“是”或“否”")
}

/// The line for something that went wrong, and stops nothing.
pub(crate) fn warning(words: &str, locale: Locale) -> String {
    tr!(locale, "Warning: {words}", "注意：{words}")
}
