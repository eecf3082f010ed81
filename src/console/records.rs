//! What the console asks of the code that knows other programs' records.

use std::any::Any;
use std::path::Path;

use crate::basics::file::Contents;
use crate::basics::{Locale, Numbering, tr};

/// A game from a file.
pub(crate) struct Opened<T: ?Sized> {
    pub game: Box<T>,
    /// Something in the file that was not followed.
    pub warning: Option<String>,
}

/// Why a game in a file cannot be read.
pub(crate) struct BadGame {
    pub cause: String,
    /// Whether the file holds no game at all, rather than a game with a fault.
    pub is_no_record: bool,
}

/// The games in a file, good or bad.
pub(crate) type Games<'a, T> = Box<dyn Iterator<Item = Result<Opened<T>, BadGame>> + 'a>;

/// What is being played, which holds for whatever a record does not say.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    /// The position that a new game starts from.
    pub start: &'a dyn Any,
    pub numbering: Numbering,
}

/// What to write to a file.
#[derive(Default)]
pub(crate) struct Export {
    /// `None` for a save in our own format.
    pub text: Option<String>,
    /// What might surprise whoever uses the file.
    pub note: Option<String>,
}

/// Reads and writes records. Each game is a `History`.
#[derive(Clone, Copy)]
pub(crate) struct Records {
    pub read: for<'a> fn(&'a Contents, Option<Setting>, Locale) -> Games<'a, dyn Any>,
    /// Writes a game in the format that a file's name asks for.
    pub write: fn(&dyn Any, &Path, Locale) -> Result<Export, String>,
}

impl Default for Records {
    /// Knows no format.
    fn default() -> Records {
        Records {
            read: |_, _, locale| {
                let cause = tr!(locale, "it is not a saved game", "这不是存档");
                Box::new(std::iter::once(Err(BadGame { cause, is_no_record: true })))
            },
            write: |_, _, _| Ok(Export::default()),
        }
    }
}

/// The line for something that went wrong, and stops nothing.
pub(crate) fn warning(words: &str, locale: Locale) -> String {
    tr!(locale, "Warning: {words}", "注意：{words}")
}
