//! Where lines come from: a line editor at a terminal, or a plain stream anywhere else.

mod cursor;
pub(super) mod editor;
mod helper;
pub(super) mod line;
mod prompt_state;
pub(super) mod stream;
pub(super) mod terminal;
#[cfg(test)]
mod tests;
mod watcher;

use std::io::{self, IsTerminal};

use editor::Editor;
use stream::Stream;
use terminal::is_capable;

/// A source of lines.
pub(crate) enum Input {
    /// A person at a terminal that can edit lines.
    Editor(Box<Editor>),
    /// A person at a terminal that cannot, or whose output goes elsewhere.
    Plain(Stream),
    /// A pipe or a file.
    Script(Stream),
}

impl Default for Input {
    /// No lines at all.
    fn default() -> Input {
        Input::Script(Stream::new(io::empty()))
    }
}

impl Input {
    /// Makes `line` the next one to be read.
    pub fn put_back(&mut self, line: String) {
        match self {
            Input::Editor(editor) => editor.put_back(line),
            Input::Plain(stream) | Input::Script(stream) => stream.put_back = Some(line),
        }
    }

    /// The best way to read standard input.
    pub fn standard() -> Input {
        if !io::stdin().is_terminal() {
            return Input::Script(Stream::standard());
        }
        if is_capable() {
            if let Some(editor) = Editor::new() {
                return Input::Editor(Box::new(editor));
            }
        }
        Input::Plain(Stream::standard())
    }
}
