//! The thread that watches over a waiting line editor: it keeps the prompt's clock up to date, and
//! ends the wait when that is wanted.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use super::cursor::KeyCursor;
use super::line::{Prompt, WAKE_INTERVAL, Wake};
use super::prompt_state::SharedPrompt;
use super::terminal::{EditorWaker, overwrite_start_of_row};
use crate::system::text::{pad, width};

/// Runs `read`, in which the editor waits for a line at `prompt`.
pub(super) fn watch<T>(
    prompt: &Prompt,
    wake: Wake,
    cursor: &KeyCursor,
    shared: &SharedPrompt,
    read: impl FnOnce() -> T,
) -> T {
    let waker = EditorWaker::new();
    // Nothing is ever sent. The watcher only learns that the sender has been dropped.
    let (sender, receiver) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while receiver.recv_timeout(WAKE_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                tick(prompt, shared);
                if cursor.state().is_waking || wake() {
                    cursor.state().is_waking = true;
                    waker.wake();
                }
            }
        });
        let result = read();
        drop(sender);
        result
    })
}

/// Writes the prompt again if its clock shows another time.
fn tick(prompt: &Prompt, shared: &SharedPrompt) {
    let Some(face) = prompt.clock else { return };
    let mut state = shared.state();
    // The editor has measured the prompt, so it must stay as wide when 10:00 becomes 9:59.
    let room = width(&state.shown).saturating_sub(width(&prompt.text));
    let times = pad(&face.text(), room);
    let new = format!("{times}{}", prompt.text);
    if new != state.shown && state.is_on_prompts_row {
        // A terminal that cannot be written to is reported by the editor.
        let _ = overwrite_start_of_row(&times);
        state.shown = new;
    }
}
