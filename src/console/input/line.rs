//! A question, and the line that answers it.

use std::io;
use std::time::Duration;

use crate::basics::{Clock, Locale, Side};
use crate::console::commands::command::{CommandSpec, QUIT};
use crate::console::screen::picture::Picture;

/// A question, and what helps a person at a line editor to answer it.
#[derive(Clone, Default)]
pub(crate) struct Prompt {
    pub text: String,
    /// The times that stand before the text, in a game with a clock.
    pub clock: Option<ClockFace>,
    /// The commands that the prompt takes, besides `expect`.
    pub commands: Vec<CommandSpec>,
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

/// A game's clock as a prompt shows it.
#[derive(Clone, Copy)]
pub(crate) struct ClockFace {
    pub clock: Clock,
    pub sides: [Side; 2],
    pub locale: Locale,
}

impl ClockFace {
    /// Both times at this moment.
    pub fn text(&self) -> String {
        self.clock.face(self.sides, self.locale)
    }
}

/// Says whether a prompt should stop waiting for its line. Another thread may call it.
pub(crate) type Wake<'a> = &'a (dyn Fn() -> bool + Sync);

/// How often a waiting prompt calls its [`Wake`].
pub(super) const WAKE_INTERVAL: Duration = Duration::from_millis(20);

impl Prompt {
    /// A prompt whose only command is `quit`.
    pub fn new(text: String) -> Prompt {
        Prompt { text, commands: vec![QUIT], ..Prompt::default() }
    }

    /// The prompt as it is printed at this moment.
    pub fn shown(&self) -> String {
        match self.clock {
            Some(face) => format!("{} {}", face.text(), self.text),
            None => self.text.clone(),
        }
    }

    /// The same prompt, at which Tab also completes the listed commands: in English always, and
    /// in Chinese for those who read it.
    pub fn with_command_names(&self, locale: Locale) -> Prompt {
        let mut names = Vec::new();
        for command in self.commands.iter().filter(|command| command.is_listed()) {
            names.push(command.english_name().to_owned());
            names.push(command.name(locale).to_owned());
        }
        names.dedup();
        names.extend_from_slice(&self.first_words);
        Prompt { first_words: names, ..self.clone() }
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
    /// The prompt's [`Wake`] ended the wait.
    Woken,
    Failed(io::Error),
}

/// The most bytes that a line may have.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;
