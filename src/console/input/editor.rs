//! The line editor: history, Tab completion, pasted lines, and a board under the prompt.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::error::ReadlineError;
use rustyline::hint::{Hint, Hinter};
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, EditMode, EventHandler};

use super::cursor::{KeyCursor, Pressed};
use super::line::{LONGEST_LINE, Line, NoLine, Prompt};
use super::terminal;
use crate::basics::{LastChore, escape};
use crate::console::picture::Picture;
use crate::console::verb::names_a_file;

/// How long to wait, in milliseconds, before taking Esc for a key and not the start of an arrow.
const ESCAPE_WAIT: u16 = 100;

/// Reads lines from a person at a capable terminal.
pub(crate) struct Editor {
    lines: rustyline::Editor<Helper, DefaultHistory>,
    cursor: KeyCursor,
    /// A paste arrives as one string; these are its lines that have yet to be played.
    pasted: VecDeque<String>,
    notices: Notices,
    _modes: Option<LastChore>,
}

impl Editor {
    /// The editor, unless the terminal refuses it.
    pub fn new() -> Option<Editor> {
        let (cursor, pasted, notices) = Default::default();
        Some(Editor {
            lines: line_reader(&cursor)?,
            cursor,
            pasted,
            notices,
            _modes: terminal::keep_modes(),
        })
    }

    /// The next line, which may be left from a paste.
    pub fn read(&mut self, prompt: &Prompt) -> Result<Line, NoLine> {
        let Some(line) = self.pasted.pop_front() else { return self.read_fresh(prompt) };
        writeln!(io::stdout(), "{}{}", prompt.text, escape(&line)).map_err(NoLine::Failed)?;
        Ok(self.accept(line))
    }

    /// A line typed from now on.
    pub fn read_fresh(&mut self, prompt: &Prompt) -> Result<Line, NoLine> {
        self.cursor.prepare(prompt);
        self.lines.set_helper(Some(Helper { prompt: prompt.clone(), cursor: self.cursor.clone() }));

        *self.notices.waiting() = Some(Waiting { prompt: prompt.text.clone(), noticed: false });
        let typed = self.lines.readline(&prompt.text);
        let noticed = self.notices.waiting().take().is_some_and(|waiting| waiting.noticed);

        let (pressed, square) = {
            let state = self.cursor.state();
            (state.pressed, state.square)
        };
        match (typed, pressed) {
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
                // Write the square after the prompt, one line up, as if it had been typed.
                let name = prompt.board.as_ref().zip(square).map(|(board, at)| board.name(at));
                let name = name.unwrap_or_default();
                writeln!(io::stdout(), "\x1b[A{}{name}", prompt.text).map_err(NoLine::Failed)?;
                Ok(Line::Text(name))
            }
            // A blank line would be skipped, and the prompt loop must wake to act on the news.
            (Ok(text), None) if noticed && text.is_empty() => Ok(Line::Text("board".to_owned())),
            (Ok(text), None) => {
                let mut lines = text.lines().map(str::to_owned);
                let first = lines.next().unwrap_or_default();
                self.pasted.extend(lines);
                Ok(self.accept(first))
            }
        }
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
        if let Some(fresh) = line_reader(&self.cursor) {
            self.lines = fresh;
        }
    }

    pub fn notices(&self) -> Notices {
        self.notices.clone()
    }
}

fn line_reader(cursor: &KeyCursor) -> Option<rustyline::Editor<Helper, DefaultHistory>> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .edit_mode(EditMode::Emacs)
        .keyseq_timeout(Some(ESCAPE_WAIT))
        .build();
    let mut lines = rustyline::Editor::with_config(config).ok()?;
    for key in KeyCursor::keys() {
        lines.bind_sequence(key, EventHandler::Conditional(Box::new(cursor.clone())));
    }
    Some(lines)
}

/// Lets another thread speak while the editor waits for a line.
///
/// Rustyline's own external printer is of no use here: while one exists, keys that
/// arrive together are held back until the next key.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notices(Arc<Mutex<Option<Waiting>>>);

/// The prompt that is showing, and whether a notice has been printed above it.
#[derive(Debug)]
struct Waiting {
    prompt: String,
    noticed: bool,
}

impl Notices {
    fn waiting(&self) -> MutexGuard<'_, Option<Waiting>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints a line above the prompt, if one is showing.
    pub fn show(&self, notice: &str) {
        if let Some(Waiting { prompt, noticed }) = &mut *self.waiting() {
            *noticed = true;
            let _ = write!(io::stdout(), "\r\x1b[K{notice}\r\n{prompt}");
            let _ = io::stdout().flush();
        }
    }
}

/// What rustyline consults as the user types.
struct Helper {
    prompt: Prompt,
    cursor: KeyCursor,
}

impl Completer for Helper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line.get(..at).unwrap_or(line);
        if names_a_file(typed, &self.prompt.verbs) {
            let (start, files) = FilenameCompleter::new().complete_path(line, at)?;
            return Ok((
                start,
                files.into_iter().map(|file| file.replacement.replace("\\ ", " ")).collect(),
            ));
        }
        let word = typed.rsplit(' ').next().unwrap_or_default();
        let lower = word.to_lowercase();
        let words = if word.len() == typed.len() {
            &self.prompt.first_words
        } else {
            &self.prompt.arguments
        };
        let matches = words.iter().filter(|candidate| candidate.starts_with(&lower));
        Ok((typed.len() - word.len(), matches.cloned().collect()))
    }
}

/// The board is a "hint": text after the line that the editor redraws and then removes.
struct BoardBelow(String);

impl Hint for BoardBelow {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = BoardBelow;

    fn hint(&self, _: &str, _: usize, _: &Context) -> Option<BoardBelow> {
        let (board, cursor) = (self.prompt.board.as_ref()?, self.cursor.state());
        let folded = self.prompt.folded.clone().filter(|_| cursor.folded);
        Some(BoardBelow(format!("\n{}", folded.unwrap_or_else(|| board.draw(cursor.square)))))
    }
}

impl rustyline::highlight::Highlighter for Helper {}
impl rustyline::validate::Validator for Helper {}
impl rustyline::Helper for Helper {}
