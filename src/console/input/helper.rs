//! What the line editor consults as the user types: Tab completion, and the board under the prompt.

use std::borrow::Cow;

use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::highlight::Highlighter;
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};

use super::cursor::KeyCursor;
use super::line::Prompt;
use super::prompt_state::SharedPrompt;
use crate::console::commands::command::{find_command, first_word};
use crate::console::screen::window::Window;
use crate::system::text::{uncoloured, width};

/// Before it lists more completions than this, the editor asks a question on a row of its own.
pub(super) const MOST_COMPLETIONS: usize = 100;

pub(super) struct EditorHelper {
    pub prompt: Prompt,
    pub cursor: KeyCursor,
    pub shared: SharedPrompt,
}

impl EditorHelper {
    /// What stands under the prompt, in colour if that is on.
    fn below(&self) -> Option<String> {
        let board = self.prompt.board.as_ref()?;
        let cursor = self.cursor.state();
        match &self.prompt.folded {
            Some(line) if cursor.folded => Some(format!("\n{line}")),
            _ => Some(format!("\n{}", board.draw(cursor.square))),
        }
    }

    /// Where the word before the cursor starts, and what it may become.
    fn completions(&self, line: &str, at: usize) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line.get(..at).unwrap_or(line);
        let command = find_command(first_word(typed), &self.prompt.commands);
        let is_past_first_word = typed.trim_start().contains(char::is_whitespace);
        if is_past_first_word && command.is_some_and(|command| command.takes.is_a_file()) {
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

impl Completer for EditorHelper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, words) = self.completions(line, at)?;
        if words.len() > MOST_COMPLETIONS {
            self.shared.state().is_on_prompts_row = false;
        }
        Ok((start, words))
    }
}

/// The board is a "hint": text after the line that the editor redraws and then removes.
pub(super) struct BoardBelow(String);

impl Hint for BoardBelow {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for EditorHelper {
    type Hint = BoardBelow;

    /// The editor asks after every key, which is also how a woken prompt learns what has been typed.
    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<BoardBelow> {
        let (before, after) = line.split_at_checked(at).unwrap_or((line, ""));
        let columns = Window::of_terminal().unwrap_or(Window::USUAL).columns;
        let mut state = self.shared.state();
        let prompt_width = width(&state.shown);
        state.is_on_prompts_row = prompt_width + width(line) < columns && !line.contains('\n');
        state.typed = [before, after].map(str::to_owned);
        self.below().map(|text| BoardBelow(uncoloured(&text)))
    }
}

impl Highlighter for EditorHelper {
    /// The editor knows only the prompt that it started with, whose clock has run on since.
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(
        &'s self,
        prompt: &'p str,
        is_ours: bool,
    ) -> Cow<'b, str> {
        let mut state = self.shared.state();
        if !is_ours {
            // A search of the history has a prompt of its own.
            state.is_on_prompts_row = false;
            return Cow::Borrowed(prompt);
        }
        Cow::Owned(state.shown.clone())
    }

    /// On Windows the editor would count a hint's colour codes as text, so they are added only here.
    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        match self.below() {
            Some(board) if hint.starts_with('\n') => Cow::Owned(board),
            _ => Cow::Borrowed(hint),
        }
    }
}

/// The editor shows a "message" after a line that it accepts. So a square that was chosen with
/// Space stands after the prompt, as if it had been typed.
impl Validator for EditorHelper {
    fn validate(&self, _: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        self.shared.state().is_on_prompts_row = false;
        Ok(ValidationResult::Valid(self.cursor.chosen(&self.prompt)))
    }
}

impl rustyline::Helper for EditorHelper {}
