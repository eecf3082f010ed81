//! What the line editor shares with the thread that watches over it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Debug, Default)]
pub(super) struct SharedPrompt(Arc<Mutex<PromptState>>);

#[derive(Debug, Default)]
pub(super) struct PromptState {
    /// The prompt as it stands on the screen.
    pub shown: String,
    /// What has been typed after it, before the cursor and from the cursor on.
    pub typed: [String; 2],
    /// Whether the terminal's cursor is known to be on the row that the prompt starts.
    pub is_on_prompts_row: bool,
}

impl SharedPrompt {
    pub fn state(&self) -> MutexGuard<'_, PromptState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
