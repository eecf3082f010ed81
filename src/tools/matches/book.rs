//! An opening book: the openings that `--openings` reads from a file.

use std::rc::Rc;

use crate::basics::{Game, History, Locale};
use crate::system::file::Contents;

/// How the openings of a game are written.
pub(crate) struct BookStyle<G: Game> {
    pub read: ReadBook<G>,
}

/// Reads every opening in a file, for a match that starts from a position.
type ReadBook<G> = fn(&Contents, &G, Locale) -> Result<Book<G>, String>;

/// The openings of a file. A `History` holds two whole boards, so only the moves are kept, and
/// openings that follow one another share their start position.
pub(crate) struct Book<G: Game> {
    openings: Vec<BookOpening<G>>,
}

struct BookOpening<G: Game> {
    start: Rc<G>,
    moves: Vec<G::Move>,
}

impl<G: Game> Book<G> {
    pub fn new() -> Book<G> {
        Book { openings: Vec::new() }
    }

    pub fn add(&mut self, opening: &History<G>)
    where
        G: PartialEq,
    {
        let start = match self.openings.last() {
            Some(last) if *last.start == *opening.start() => Rc::clone(&last.start),
            _ => Rc::new(opening.start().clone()),
        };
        self.openings.push(BookOpening { start, moves: opening.moves().to_vec() });
    }

    /// The number of openings.
    pub fn count(&self) -> usize {
        self.openings.len()
    }

    /// The opening at an index below [`Book::count`], played out on its board.
    pub fn opening(&self, index: usize) -> History<G> {
        let opening = &self.openings[index];
        let mut history = History::new(G::clone(&opening.start));
        history.play_all(&opening.moves);
        history
    }
}
