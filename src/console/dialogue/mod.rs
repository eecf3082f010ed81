//! The exchange of lines with a person or a script: prompts, echoes, errors and `expect`.

mod expect;
mod journal;
mod person;

use std::io::{self, IsTerminal, Write};

use expect::Printed;
use journal::Journal;

use super::command::{Command, Verb, is_blank};
use super::input::{Input, LONGEST_LINE, Line, NoLine, Prompt};
use super::paint::{Ink, Paint};
use super::words::{Lang, Say, Voice, escape, on_line, quote, tr};
use crate::Side;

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

/// How a run talks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manner {
    pub lang: Lang,
    pub paint: Paint,
    /// No welcome and no boards, unless asked for.
    pub quiet: bool,
    /// A rejected line ends the run.
    pub strict: bool,
}

/// One end of a dialogue. Printing never fails: the next question reports what went wrong.
pub(crate) struct Console<'a> {
    input: Input<'a>,
    out: &'a mut dyn Write,
    pub manner: Manner,
    pub voice: Voice,
    pub journal: Journal,
    line_number: u64,
    printed: Printed,
    expects_held: u64,
    /// Under `--strict`, why the run ends unless the next line expected the error.
    doomed: Option<String>,
    stop: Option<Stop>,
    /// Who has the keyboard, when two players must not see each other's ranks.
    holder: Option<Side>,
}

impl<'a> Console<'a> {
    pub fn new(input: Input<'a>, out: &'a mut dyn Write, manner: Manner) -> Console<'a> {
        let voice = Voice { lang: manner.lang, ..Voice::default() };
        let printed = Printed::default();
        Console {
            input,
            out,
            manner,
            voice,
            journal: Journal::default(),
            line_number: 0,
            printed,
            expects_held: 0,
            doomed: None,
            stop: None,
            holder: None,
        }
    }

    /// Whether a person is typing.
    pub fn at_terminal(&self) -> bool {
        !matches!(self.input, Input::Script(_))
    }

    /// Prints one or more lines.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.printed.add(text.as_ref());
        self.write(text.as_ref());
        self.write("\n");
    }

    /// Prints an `Error:` line.
    pub fn error(&mut self, cause: &str) {
        let label = tr!(self.voice, "Error: ", "错误：");
        self.say(format!("{}{cause}", self.manner.paint.text(&label, Ink::Error)));
    }

    /// Rejects the line just read.
    pub fn reject(&mut self, cause: &str) {
        self.error(cause);
        match (self.manner.strict, self.at_terminal()) {
            (true, true) => self.stop = Some(Stop::Failed(self.on_this_line(cause))),
            (true, false) => self.doomed = Some(self.on_this_line(cause)),
            (false, _) => {}
        }
    }

    /// Shows all that has been printed, and reports anything that ends the dialogue.
    pub fn flush(&mut self) -> Result<(), Stop> {
        if let Err(error) = self.out.flush() {
            self.stop.get_or_insert(Stop::Output(error));
        }
        self.stop.take().map_or(Ok(()), Err)
    }

    /// Asks until there is a command to obey. `expect` and `quit` are dealt with here.
    pub fn ask(&mut self, prompt: &Prompt) -> Result<Command, Stop> {
        loop {
            let line = self.read(prompt);
            if let Ok(Line::Text(text)) = &line {
                self.journal.note(text);
            }
            let command = line.map(|line| self.understand(line));
            if let Some(cause) = self.doomed.take() {
                if !matches!(&command, Ok(Ok(command)) if self.expects_an_error(command)) {
                    return Err(Stop::Failed(cause));
                }
            }
            if !matches!(&command, Ok(Ok(Command { verb: Verb::Expect, .. }))) {
                self.printed.clear();
            }
            match command? {
                Ok(Command { verb: Verb::Expect, argument, .. }) => self.expect(&argument)?,
                Ok(Command { verb: Verb::Quit, .. }) => return Err(Stop::Quit),
                Ok(command) => return Ok(command),
                Err(cause) => self.reject(&cause),
            }
        }
    }

    /// How many `expect` lines have held.
    pub fn expects_held(&self) -> u64 {
        self.expects_held
    }

    /// Reads a script to its end, and names the first `expect` that the run did not reach.
    pub fn unreached_expect(&mut self) -> Option<String> {
        while let Ok(line) = self.next_line(&Prompt::default()) {
            if self.understand(line).is_ok_and(|command| command.verb == Verb::Expect) {
                let cause = tr!(
                    self.voice,
                    "the run ended before this expect",
                    "运行在这条 expect 之前就结束了"
                );
                return Some(self.on_this_line(&cause));
            }
        }
        None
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
                self.voice,
                "cannot read input: {}",
                "无法读取输入：{}",
                error.say(self.voice)
            )),
        }
    }

    fn understand(&self, line: Line) -> Result<Command, String> {
        match line {
            Line::Text(text) => Command::read(&text).map_err(|bad| bad.say(self.voice)),
            Line::Undecodable(_) => Err(tr!(
                self.voice,
                "this line is not text in UTF-8, UTF-16 or GBK",
                "这一行不是 UTF-8、UTF-16 或 GBK 编码的文字"
            )),
            Line::TooLong => Err(tr!(
                self.voice,
                "this line is too long: the limit is {} KiB",
                "这一行太长：上限是 {} KiB",
                LONGEST_LINE / 1024
            )),
        }
    }

    fn expects_an_error(&self, command: &Command) -> bool {
        let about_an_error =
            ["Error", "错误"].iter().any(|word| command.argument.starts_with(word));
        command.verb == Verb::Expect && about_an_error && self.printed.holds(&command.argument)
    }

    /// A failed `expect` ends a script. A person is only told.
    fn expect(&mut self, wanted: &str) -> Result<(), Stop> {
        if self.printed.holds(wanted) {
            self.expects_held += 1;
            return Ok(());
        }
        if self.at_terminal() {
            let printed = std::mem::take(&mut self.printed);
            self.error(&tr!(self.voice, "{} was not printed", "没有输出 {}", quote(wanted)));
            self.printed = printed;
            return Ok(());
        }
        let (wanted, printed) = (escape(wanted), self.printed.text());
        let cause = if printed.is_empty() {
            tr!(
                self.voice,
                "expected \"{wanted}\", but nothing was printed",
                "应当输出“{wanted}”，实际没有任何输出"
            )
        } else {
            tr!(
                self.voice,
                "expected \"{wanted}\", but this was printed:\n{printed}",
                "应当输出“{wanted}”，实际输出的是：\n{printed}"
            )
        };
        Err(Stop::Failed(self.on_this_line(&cause)))
    }

    fn on_this_line(&self, cause: &str) -> String {
        on_line(self.line_number, cause, self.voice)
    }

    fn write(&mut self, text: &str) {
        if self.stop.is_none() {
            self.stop = self.out.write_all(text.as_bytes()).err().map(Stop::Output);
        }
    }
}
