//! A question, and the line that answers it.

use std::io;

use crate::basics::Locale;
use crate::console::picture::Picture;
use crate::console::verb::Verb;

/// A question, and what helps a person at a line editor to answer it.
#[derive(Clone, Default)]
pub(crate) struct Prompt {
    pub text: String,
    /// The commands that it takes.
    pub verbs: Vec<Verb>,
    /// What Tab completes at the start of a line, and after its first word.
    pub first_words: Vec<String>,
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

    /// Lets Tab complete the listed commands: in English always, and in Chinese for those who read it.
    pub fn offer(&mut self, verbs: Vec<Verb>, locale: Locale) {
        let listed = verbs.iter().filter(|verb| verb.help.is_some());
        self.first_words =
            listed.flat_map(|verb| [verb.id().into(), verb.name(locale).into()]).collect();
        self.first_words.dedup();
        self.verbs = verbs;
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

/// The most bytes that a line may have.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;
