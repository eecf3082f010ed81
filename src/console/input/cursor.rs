//! Arrow keys over a board, inside the line editor. They act only while the line is empty.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use super::line::Prompt;
use crate::basics::Square;
use crate::console::screen::picture::Picture;

/// A key that ends the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pressed {
    Space,
    Escape,
    CtrlC,
    CtrlD,
    /// The key with which a prompt is woken on Windows.
    Wake,
}

/// What the keys have done.
#[derive(Debug, Default)]
pub(super) struct CursorState {
    /// Whether the present prompt has a board.
    active: bool,
    escape_leaves: bool,
    /// Whether that board is out of sight until a key is pressed.
    pub folded: bool,
    size: u8,
    pub square: Option<Square>,
    pub pressed: Option<Pressed>,
    /// Whether another thread is trying to end the wait for this line.
    pub is_waking: bool,
}

/// The cursor, shared between the key handler, which moves it, and the editor, which draws it.
#[derive(Clone, Debug, Default)]
pub(super) struct KeyCursor(Arc<Mutex<CursorState>>);

impl KeyCursor {
    /// The keys to bind this handler to.
    pub fn keys() -> impl Iterator<Item = KeyEvent> {
        let plain = [
            KeyCode::Up,
            KeyCode::Down,
            KeyCode::Left,
            KeyCode::Right,
            KeyCode::Esc,
            KeyCode::Char(' '),
            KeyCode::F(12),
        ];
        let plain = plain.map(|code| KeyEvent(code, Modifiers::NONE));
        plain.into_iter().chain([KeyEvent::ctrl('C'), KeyEvent::ctrl('D')])
    }

    pub fn state(&self) -> MutexGuard<'_, CursorState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The name of the square on which Space has been pressed, if it has.
    pub fn chosen(&self, prompt: &Prompt) -> Option<String> {
        let state = self.state();
        if state.pressed != Some(Pressed::Space) {
            return None;
        }
        Some(prompt.board.as_ref()?.name(state.square?))
    }

    /// Gets ready for a prompt. The cursor starts in the centre, and stays put between turns.
    pub fn prepare(&self, prompt: &Prompt) {
        let size = prompt.board.as_ref().map(Picture::size);
        let mut state = self.state();
        state.active = size.is_some();
        state.escape_leaves = prompt.escape_leaves;
        state.folded = prompt.folded.is_some();
        state.pressed = None;
        state.is_waking = false;
        let Some(size) = size else { return };
        if size != state.size {
            state.size = size;
            state.square = Some(Square::new(size / 2, size / 2));
        }
    }
}

impl CursorState {
    /// Moves the cursor, which stops at the edges.
    fn shift(&mut self, down: i8, right: i8) -> Cmd {
        let step = |at: u8, by: i8| at.saturating_add_signed(by).min(self.size - 1);
        self.square = self.square.map(|at| Square::new(step(at.row, down), step(at.column, right)));
        Cmd::Repaint
    }

    /// Accepting the line, unlike interrupting it, also takes the board off the screen.
    fn press(&mut self, key: Pressed) -> Cmd {
        self.pressed = Some(key);
        Cmd::AcceptLine
    }
}

impl ConditionalEventHandler for KeyCursor {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        let mut state = self.state();
        let KeyEvent(code, _) = *event.get(0)?;
        Some(match code {
            KeyCode::Esc if state.escape_leaves => state.press(Pressed::Escape),
            KeyCode::F(12) if state.is_waking => state.press(Pressed::Wake),
            KeyCode::F(12) => Cmd::Noop,
            _ if !state.active => return None,
            KeyCode::Char('C') => state.press(Pressed::CtrlC),
            _ if !context.line().is_empty() => return None,
            KeyCode::Char('D') => state.press(Pressed::CtrlD),
            // The first key only brings a folded board back.
            _ if state.folded => {
                state.folded = false;
                Cmd::Repaint
            }
            KeyCode::Char(' ') => state.press(Pressed::Space),
            KeyCode::Up => state.shift(-1, 0),
            KeyCode::Down => state.shift(1, 0),
            KeyCode::Left => state.shift(0, -1),
            KeyCode::Right => state.shift(0, 1),
            _ => return None,
        })
    }
}
