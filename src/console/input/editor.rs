//! The line editor: history, Tab completion, pasted lines, and a board under the prompt.

use std::collections::VecDeque;
use std::io::{self, Write};

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{ColorMode, CompletionType, Config, EditMode, EventHandler};

use super::cursor::{KeyCursor, Pressed};
use super::helper::{EditorHelper, MOST_COMPLETIONS};
use super::line::{LONGEST_LINE, Line, NoLine, Prompt, Wake};
use super::prompt_state::{PromptState, SharedPrompt};
use super::terminal;
use super::watcher::watch;
use crate::console::screen::picture::Picture;
use crate::console::screen::window::Window;
use crate::system::signals::ExitHook;
use crate::system::text::{escape, width};

/// How long to wait, in milliseconds, before taking Esc for a key and not the start of an arrow.
const ESCAPE_WAIT: u16 = 100;

/// Reads lines from a person at a capable terminal.
pub(crate) struct Editor {
    lines: rustyline::Editor<EditorHelper, DefaultHistory>,
    cursor: KeyCursor,
    /// A paste arrives as one string; these are its lines that have yet to be played.
    pasted: VecDeque<String>,
    /// What had been typed when the last prompt was woken, before the cursor and from it on.
    half_typed: [String; 2],
    /// The line that Enter alone stands for at the next prompt.
    meaning_of_enter: Option<&'static str>,
    shared: SharedPrompt,
    /// Restores the terminal if a signal ends the program.
    _restore_modes: Option<ExitHook>,
}

impl Editor {
    /// The editor, unless the terminal refuses it.
    pub fn new() -> Option<Editor> {
        let cursor = KeyCursor::default();
        Some(Editor {
            lines: line_reader(&cursor)?,
            cursor,
            pasted: VecDeque::new(),
            half_typed: Default::default(),
            meaning_of_enter: None,
            shared: SharedPrompt::default(),
            _restore_modes: terminal::keep_modes(),
        })
    }

    /// The next line, which may be left from a paste, unless `wake` ends the wait for it.
    pub fn read(&mut self, prompt: &Prompt, wake: Option<Wake>) -> Result<Line, NoLine> {
        let line = match self.pasted.pop_front() {
            Some(line) => {
                writeln!(io::stdout(), "{}{}", prompt.shown(), escape(&line))
                    .map_err(NoLine::Failed)?;
                self.accept(line)
            }
            None => {
                let [before, after] = std::mem::take(&mut self.half_typed);
                self.edit_line(prompt, (&before, &after), wake)?
            }
        };
        if let (Line::Text(text), Some(meaning)) = (&line, self.meaning_of_enter.take()) {
            if text.trim().is_empty() {
                return Ok(Line::Text(meaning.to_owned()));
            }
        }
        Ok(line)
    }

    pub fn put_back(&mut self, line: String) {
        self.pasted.push_front(line);
    }

    /// Lets Enter alone stand for `line` at the next prompt.
    pub fn let_enter_mean(&mut self, line: Option<&'static str>) {
        self.meaning_of_enter = line;
    }

    /// Reads a line that is typed from now on, and never one left from a paste.
    pub fn read_fresh(&mut self, prompt: &Prompt) -> Result<Line, NoLine> {
        self.edit_line(prompt, ("", ""), None)
    }

    /// Lets the user edit a line that has `begun` with some text before and after the cursor.
    fn edit_line(
        &mut self,
        prompt: &Prompt,
        begun: (&str, &str),
        wake: Option<Wake>,
    ) -> Result<Line, NoLine> {
        self.cursor.prepare(prompt);
        let cursor = self.cursor.clone();
        let shared = self.shared.clone();
        self.lines.set_helper(Some(EditorHelper { prompt: prompt.clone(), cursor, shared }));

        let shown = prompt.shown();
        *self.shared.state() = PromptState { shown: shown.clone(), ..PromptState::default() };
        let mut read = || self.lines.readline_with_initial(&shown, begun);
        let typed = match wake {
            Some(wake) => watch(prompt, wake, &self.cursor, &self.shared, read),
            None => read(),
        };
        let last_seen = std::mem::take(&mut self.shared.state().typed);

        let pressed = self.cursor.state().pressed;
        let is_waking = self.cursor.state().is_waking;
        match (typed, pressed) {
            (_, Some(Pressed::Wake)) => Err(self.set_line_aside(&shown, last_seen)),
            // On Unix the watcher wakes the editor by making it meet an end of input.
            (Err(ReadlineError::Eof), None) if is_waking => {
                Err(self.set_line_aside(&shown, last_seen))
            }
            (Err(ReadlineError::Interrupted), _) | (_, Some(Pressed::CtrlC)) => {
                Err(NoLine::Interrupted)
            }
            (Err(ReadlineError::Eof), _) | (_, Some(Pressed::Escape | Pressed::CtrlD)) => {
                Err(NoLine::EndOfInput)
            }
            (Err(ReadlineError::Io(error)), _) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Line::Undecodable(String::new()))
            }
            (Err(error), _) => Err(NoLine::Failed(io::Error::other(error))),
            (Ok(_), Some(Pressed::Space)) => {
                Ok(Line::Text(self.cursor.chosen(prompt).unwrap_or_default()))
            }
            (Ok(text), None) => {
                let mut lines = text.lines().map(str::to_owned);
                let first = lines.next().unwrap_or_default();
                self.pasted.extend(lines);
                Ok(self.accept(first))
            }
        }
    }

    /// Takes a woken prompt off the screen, and keeps what was `typed` there for the next one.
    fn set_line_aside(&mut self, prompt: &str, typed: [String; 2]) -> NoLine {
        let columns = Window::of_terminal().unwrap_or(Window::USUAL).columns;
        // The editor has gone on to a new row.
        let rows_up = 1 + (width(prompt) + width(&typed[0])) / columns.max(1);
        self.half_typed = typed;
        match terminal::erase_from_above(rows_up.try_into().unwrap_or(u16::MAX)) {
            Ok(()) => NoLine::Woken,
            Err(error) => NoLine::Failed(error),
        }
    }

    pub fn forget_half_typed(&mut self) {
        self.half_typed = Default::default();
    }

    fn accept(&mut self, line: String) -> Line {
        if line.len() > LONGEST_LINE {
            return Line::TooLong;
        }
        // History in memory cannot fail.
        let _ = self.lines.add_history_entry(line.as_str());
        Line::Text(line)
    }

    /// Whether the window has room for a prompt and `board` under it.
    pub fn fits(&mut self, board: &Picture) -> bool {
        let (width, height) = board.extent();
        self.lines.dimensions().is_some_and(|(columns, rows)| {
            width <= usize::from(columns) && height < usize::from(rows)
        })
    }

    /// Forgets the lines typed so far, which the next player must not see, and any keys
    /// that were read ahead.
    pub fn forget(&mut self) {
        self.forget_half_typed();
        if let Some(fresh) = line_reader(&self.cursor) {
            self.lines = fresh;
        }
    }
}

fn line_reader(cursor: &KeyCursor) -> Option<rustyline::Editor<EditorHelper, DefaultHistory>> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .completion_prompt_limit(MOST_COMPLETIONS)
        // The helper must draw the prompt even under `NO_COLOR`. It decides on colour itself.
        .color_mode(ColorMode::Forced)
        .edit_mode(EditMode::Emacs)
        .keyseq_timeout(Some(ESCAPE_WAIT))
        .build();
    let mut lines = rustyline::Editor::with_config(config).ok()?;
    for key in KeyCursor::keys() {
        lines.bind_sequence(key, EventHandler::Conditional(Box::new(cursor.clone())));
    }
    Some(lines)
}
