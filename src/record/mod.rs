//! Games in files: qipan's own saves, and other programs' records.

pub(crate) mod autosave;
pub(crate) mod foreign;
pub(crate) mod rows;
pub(crate) mod save;

use std::path::Path;

use foreign::{BadRecord, Cause, Foreign};
use save::BadSave;

use crate::file::{self, FileError};
use crate::history::History;
use crate::settings::{Program, Settings};
use crate::sitting::{AnySitting, Sitting};
use crate::{BadSize, Board, Game, Side};

/// Why a game in a file cannot be read.
#[derive(Debug)]
pub(crate) enum BadFile {
    Save(BadSave),
    Foreign(BadRecord),
}

impl BadFile {
    /// Whether the file holds no game at all, rather than a game with a fault.
    pub fn is_no_record(&self) -> bool {
        match self {
            BadFile::Save(bad) => matches!(bad.fault, save::Fault::Version(_)),
            BadFile::Foreign(bad) => matches!(bad.cause, Cause::Empty | Cause::UnknownFormat),
        }
    }
}

/// The text of a file of games.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    file::read_text(path, foreign::LARGEST_FILE)
}

/// Each game in `text`, whose format is told by its content. Another program's record
/// takes the `present` settings if they are for the same game, and otherwise the usual ones.
pub(crate) fn read<'a>(
    text: &'a str,
    present: Option<&'a Settings>,
) -> Box<dyn Iterator<Item = Result<AnySitting, BadFile>> + 'a> {
    if save::is_save(text) {
        return Box::new(std::iter::once(save::read(text).map_err(BadFile::Save)));
    }
    Box::new(foreign::read(text).map(move |game| match game.map_err(BadFile::Foreign)? {
        Foreign::Reversi(game) => Ok(AnySitting::Reversi(seat(game, Program::Reversi, present))),
        Foreign::Gomoku(game) => Ok(AnySitting::Gomoku(seat(game, Program::Gomoku, present))),
    }))
}

/// An empty board, if `rules` allow its size.
fn empty_board<G>(
    size: usize,
    rules: impl Fn(usize) -> Result<G, BadSize>,
) -> Result<Board, BadSize> {
    rules(size).map(|_| Board::empty(size as u8))
}

/// The side whose turn comes first in `start`, even if it must pass.
fn first_side(start: &impl Game) -> Side {
    start.passed().unwrap_or(start.turn())
}

fn seat<G: Game>(
    game: History<G>,
    program: Program,
    present: Option<&Settings>,
) -> Box<Sitting<G>> {
    let settings = present.filter(|present| present.program.rules() == program).cloned();
    Box::new(Sitting::new(settings.unwrap_or_else(|| Settings::of(program)), game))
}
