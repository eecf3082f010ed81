//! Letting another thread speak while the editor waits for a line.
//!
//! Rustyline's own external printer is of no use here: while one exists, keys that
//! arrive together are held back until the next key.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Debug, Default)]
pub(crate) struct Notices(Arc<Mutex<PromptState>>);

/// What a notice must know of the editor, and the editor of a notice.
#[derive(Debug, Default)]
pub(super) struct PromptState {
    /// The prompt, while one is showing.
    pub prompt: Option<String>,
    /// What has been typed after it, before the cursor and from the cursor on.
    pub typed: [String; 2],
    /// Whether the terminal's cursor is known to be on the row that the prompt starts.
    pub is_on_prompts_row: bool,
    /// The line that Enter alone stands for at this prompt.
    pub enter: Option<&'static str>,
}

impl Notices {
    pub(super) fn state(&self) -> MutexGuard<'_, PromptState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints a line above the prompt, if one is showing. From then on, Enter may stand for a line.
    pub fn show(&self, notice: &str, enter: Option<&'static str>) {
        let state = &mut *self.state();
        let (Some(prompt), [before, after]) = (&state.prompt, &state.typed) else { return };
        // Writing the start of the line a second time puts the cursor back.
        let line = format!("{prompt}{before}{after}\r{prompt}{before}");
        let _ = write!(io::stdout(), "\r\x1b[K{notice}\r\n{line}");
        let _ = io::stdout().flush();
        state.enter = enter.or(state.enter);
    }
}
