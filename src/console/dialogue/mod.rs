//! The exchange of lines with a person or a script: prompts, echoes, errors and `expect`.

mod checks;
mod expect;
pub(super) mod journal;
mod person;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use super::input::Input;
use super::input::line::{LONGEST_LINE, Line, NoLine, Prompt};
use super::input::stream::Stream;
use super::paint::{Ink, Paint};
use super::verb::{EXPECT, QUIT, Request, Verb, is_blank};
use super::window::Window;
use crate::basics::{Locale, Say, Seed, escape, file, on_line, tr};
use expect::{Printed, Rejection};
use journal::Journal;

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

/// One end of a dialogue. Printing never fails: the next question reports what went wrong.
#[derive(Default)]
pub(crate) struct Console {
    input: Input,
    /// What has been printed and not yet shown. A script that is run as a test keeps it all.
    output: Vec<u8>,
    shows_output: bool,
    pub locale: Locale,
    pub paint: Paint,
    /// No welcome and no boards, unless asked for.
    pub quiet: bool,
    /// A rejected line ends the run.
    pub strict: bool,
    /// The seed of the next new game, and whether nobody chose it.
    pub next_seed: Seed,
    pub seed_is_fresh: bool,
    pub journal: Journal,
    /// The commands of every program.
    verbs: Vec<Verb>,
    line_number: u64,
    printed: Printed,
    expects_held: u64,
    /// Under `--strict`, the rejection that ends the run unless the next line expected it.
    unexpected_error: Option<String>,
    /// The lines of a test that were rejected, with no `expect` after them.
    rejections: Vec<Rejection>,
    /// The last line that was no `expect`.
    last_line: (u64, String),
    stop: Option<Stop>,
    /// A page has just been printed, which a board under the prompt would push away.
    showing_page: bool,
    /// The user knows that the arrow keys cannot be used.
    warned_of_keys: bool,
}

impl Console {
    /// The most bytes that are kept of a script's output.
    pub const LONGEST_TRANSCRIPT: usize = 256 << 20;

    /// A dialogue on standard input and output.
    pub fn standard(locale: Locale, verbs: Vec<Verb>) -> Console {
        Console {
            input: Input::standard(),
            shows_output: true,
            locale,
            verbs,
            ..Console::default()
        }
    }

    /// A dialogue with a script, whose [`transcript`](Console::transcript) is kept.
    pub fn script(lines: impl Read + 'static, locale: Locale, verbs: Vec<Verb>) -> Console {
        Console { input: Input::Script(Stream::new(lines)), locale, verbs, ..Console::default() }
    }

    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    /// Whether a person is typing.
    pub fn at_terminal(&self) -> bool {
        !matches!(self.input, Input::Script(_))
    }

    /// A script has no window, so that it prints the same everywhere.
    pub fn window(&self) -> Option<Window> {
        self.has_keys().then(Window::of_terminal).flatten()
    }

    /// Prints one or more lines.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.printed.add(text.as_ref());
        match self.window() {
            Some(window) => self.write(&window.wrap(text.as_ref())),
            None => self.write(text.as_ref()),
        }
        self.write("\n");
    }

    /// Prints an `Error:` line.
    pub fn error(&mut self, cause: &str) {
        let label = tr!(self.locale, "Error: ", "错误：");
        self.say(format!("{}{cause}", self.paint.text(&label, Ink::Error)));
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

    /// Rejects the line just read.
    pub fn reject(&mut self, cause: &str) {
        self.error(cause);
        if !self.shows_output {
            let (number, typed) = self.last_line.clone();
            self.rejections.push(Rejection { number, typed, cause: cause.into() });
        }
        match (self.strict, self.at_terminal()) {
            (true, true) => self.stop = Some(Stop::Failed(self.on_this_line(cause))),
            (true, false) => self.unexpected_error = Some(self.on_this_line(cause)),
            (false, _) => {}
        }
    }

    /// Shows all that has been printed, and reports anything that ends the dialogue.
    pub fn flush(&mut self) -> Result<(), Stop> {
        if self.shows_output {
            let shown = io::stdout().write_all(&self.output).and_then(|()| io::stdout().flush());
            self.stop = self.stop.take().or(shown.err().map(Stop::Output));
            self.output.clear();
        } else if self.output.len() > Console::LONGEST_TRANSCRIPT {
            let most = Console::LONGEST_TRANSCRIPT >> 20;
            let cause = tr!(self.locale, "it printed over {most} MiB", "输出超过了 {most} MiB");
            return Err(Stop::Failed(self.on_this_line(&cause)));
        }
        self.stop.take().map_or(Ok(()), Err)
    }

    /// Asks until there is a command to obey. `expect` and `quit` are dealt with here.
    pub fn ask(&mut self, prompt: &Prompt) -> Result<Request, Stop> {
        loop {
            let line = self.read(prompt);
            let request = line.map(|line| (self.understand(&line), line));
            if let Ok((request, Line::Text(text))) = &request {
                self.journal.note(text, request.as_ref().ok());
            }
            let expectation = match &request {
                Ok((Ok(request), _)) if request.is(EXPECT) => Some(request.argument.as_str()),
                _ => None,
            };
            let expects_error = expectation.is_some_and(|wanted| self.is_the_error(wanted));
            if let Some(cause) = self.unexpected_error.take().filter(|_| !expects_error) {
                return Err(Stop::Failed(cause));
            }
            if let Some(wanted) = expectation {
                self.expect(wanted)?;
                continue;
            }
            let typed = match &request {
                Ok((_, Line::Text(text))) => text.trim(),
                _ => "",
            };
            self.last_line = (self.line_number, typed.into());
            self.printed.clear();
            self.showing_page = false;
            match request?.0 {
                Ok(request) if request.is(QUIT) => return Err(Stop::Quit),
                Ok(request) => return Ok(request),
                Err(cause) => self.reject(&cause),
            }
        }
    }

    /// Reads some text as a command line.
    pub fn request(&self, text: &str) -> Result<Request, String> {
        Request::read(text, &self.verbs, self.locale)
    }

    /// What the user calls the command with this [`Verb::id`].
    pub fn name_of<'b>(&self, id: &'b str) -> &'b str {
        self.verbs.iter().find(|verb| verb.id() == id).map_or(id, |verb| verb.name(self.locale))
    }

    /// The next line that is more than blanks and a comment. Where no terminal shows
    /// what was typed, it is echoed after the prompt.
    fn read(&mut self, prompt: &Prompt) -> Result<Line, Stop> {
        let mut prompted = false;
        loop {
            match self.input {
                Input::Editor(_) => {}
                Input::Script(_) if prompted => {}
                _ => self.write(&prompt.text),
            }
            prompted = true;
            self.flush()?;
            let line = self.next_line(prompt).map_err(|no_line| self.stop_for(no_line))?;
            let shown = match &line {
                Line::Text(text) if is_blank(text) => continue,
                Line::Undecodable(text) if !text.is_empty() && is_blank(text) => continue,
                Line::Text(text) | Line::Undecodable(text) => text.trim(),
                Line::TooLong => "...",
            };
            if !self.at_terminal() || !io::stdout().is_terminal() {
                self.write(&format!("{}\n", escape(shown)));
            }
            return Ok(line);
        }
    }

    fn next_line(&mut self, prompt: &Prompt) -> Result<Line, NoLine> {
        self.line_number += 1;
        match &mut self.input {
            Input::Editor(editor) => editor.read(prompt),
            Input::Plain(stream) | Input::Script(stream) => stream.read(),
        }
    }

    fn stop_for(&mut self, no_line: NoLine) -> Stop {
        if !self.has_keys() {
            self.write("\n");
        }
        match no_line {
            NoLine::EndOfInput => Stop::Quit,
            NoLine::Interrupted => Stop::Interrupted,
            NoLine::Failed(error) => Stop::Failed(tr!(
                self.locale,
                "cannot read input: {}",
                "无法读取输入：{}",
                error.say(self.locale)
            )),
        }
    }

    fn understand(&self, line: &Line) -> Result<Request, String> {
        match line {
            Line::Text(text) => self.request(text),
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

    /// A fault, with the number of the line that was read last.
    pub fn on_this_line(&self, cause: &str) -> String {
        on_line(self.line_number, cause, self.locale)
    }

    fn write(&mut self, text: &str) {
        self.output.extend_from_slice(text.as_bytes());
    }
}
