//! Openings that somebody chose, from a file.

use crate::basics::{Game, History, Locale};

/// How the openings of a game are written.
pub(crate) struct BookStyle<G: Game> {
    pub read: ReadBook<G>,
}

/// Reads every opening in a text, for a match that starts from a position.
type ReadBook<G> = fn(&str, &G, Locale) -> Result<Vec<History<G>>, String>;
