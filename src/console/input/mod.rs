//! Where lines come from: a line editor at a terminal, or a plain stream anywhere else.

mod cursor;
mod editor;
mod stream;
mod terminal;

use std::io::{self, IsTerminal};

pub(crate) use editor::{Editor, Notices};
pub(crate) use stream::{LONGEST_LINE, Stream};
pub(crate) use terminal::{drop_stray_keys, is_capable, line_is_waiting};

use super::picture::Picture;

/// A source of lines.
pub(crate) enum Input<'a> {
    /// A person at a terminal that can edit lines.
    Editor(Box<Editor>),
    /// A person at a terminal that cannot, or whose output goes elsewhere.
    Plain(Stream<'a>),
    /// A pipe or a file.
    Script(Stream<'a>),
}

impl Input<'_> {
    /// The best way to read standard input.
    pub fn standard() -> Input<'static> {
        if !io::stdin().is_terminal() {
            Input::Script(Stream::new(io::stdin()))
        } else if let Some(editor) = is_capable().then(Editor::new).flatten() {
            Input::Editor(Box::new(editor))
        } else {
            Input::Plain(Stream::new(io::stdin()))
        }
    }
}

/// A question, and what helps a person at a line editor to answer it.
#[derive(Clone, Default)]
pub(crate) struct Prompt {
    pub text: String,
    /// What Tab completes at the start of a line, and after its first word.
    pub commands: Vec<String>,
    pub arguments: Vec<String>,
    /// A board to steer over with the arrow keys.
    pub board: Option<Picture>,
    /// A line that stands in for the board until a key is pressed.
    pub folded: Option<String>,
    /// Whether Esc leaves the program, as it does at any time in a game with arrow keys.
    pub escape_leaves: bool,
}

impl Prompt {
    pub fn new(text: String) -> Prompt {
        Prompt { text, ..Prompt::default() }
    }
}

/// One line of input, without its line end.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Text(String),
    /// Bytes that are no text, with U+FFFD for those that make no sense.
    Undecodable(String),
    /// More than [`LONGEST_LINE`] bytes, which were not kept.
    TooLong,
}

/// Why there is no line.
#[derive(Debug)]
pub(crate) enum NoLine {
    EndOfInput,
    Interrupted,
    Failed(io::Error),
}
