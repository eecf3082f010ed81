//! Other programs' records: Reversi transcripts, PGN and GGF; Gomoku SGF and PSQ.
//!
//! Each format's reader takes one game from a [`Cursor`] and hands its moves to a
//! [`Referee`](referee::Referee). `README.md`, beside this file, describes the formats.

mod cursor;
mod errors;
mod ggf;
mod pgn;
mod psq;
mod referee;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;

use std::path::Path;

use cursor::Cursor;
pub(crate) use errors::{BadRecord, CannotHold, Cause};

use crate::file;
use crate::gomoku::Gomoku;
use crate::history::History;
use crate::reversi::Reversi;

/// The most bytes in a file of records.
pub(crate) const LARGEST_FILE: u64 = 64 << 20;

/// How deep variations may lie within one another.
pub(crate) const DEEPEST_VARIATION: usize = 10_000;

/// The most moves, set-up stones and settings on the main line of an SGF or GGF game.
pub(crate) const LONGEST_MAIN_LINE: usize = 10_000;

/// How many lines are searched for the start of a game, not counting blank and `#` lines.
const LINES_SEARCHED: usize = 20;

/// A game from a record, or for one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Foreign {
    Reversi(History<Reversi>),
    Gomoku(History<Gomoku>),
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Pgn,
    Ggf,
    Sgf,
    Psq,
}

impl Format {
    const ALL: [Format; 4] = [Format::Pgn, Format::Ggf, Format::Sgf, Format::Psq];

    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Option<Format> {
        let extension = file::extension(path);
        Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(&extension))
    }

    pub fn name(self) -> &'static str {
        match self {
            Format::Pgn => "PGN",
            Format::Ggf => "GGF",
            Format::Sgf => "SGF",
            Format::Psq => "PSQ",
        }
    }
}

/// Takes the next game, good or bad, from a text; `None` at its end.
type Reader = fn(&mut Cursor) -> Option<Result<Foreign, BadRecord>>;

/// Every game in `text`, in order. A bad game is one error, and the games after it still come.
/// Text in no known format is one error too, so there is always at least one item.
pub(crate) fn read(text: &str) -> impl Iterator<Item = Result<Foreign, BadRecord>> {
    let mut cursor = Cursor::new(text);
    let reader = recognise(cursor);
    let mut games = std::iter::from_fn(move || reader?(&mut cursor)).fuse().peekable();
    let refusal = games.peek().is_none().then(|| {
        let cause = if text.trim().is_empty() { Cause::Empty } else { Cause::UnknownFormat };
        Err(cause.at(1))
    });
    games.chain(refusal)
}

/// The first line that starts a game settles the format of the whole text.
fn recognise(mut cursor: Cursor) -> Option<Reader> {
    for _ in 0..LINES_SEARCHED {
        cursor.skip_blanks_and_remarks();
        if tree::starts(cursor) {
            return Some(read_ggf_or_sgf);
        } else if psq::starts(cursor) {
            return Some(psq::read);
        } else if pgn::starts(cursor) {
            return Some(pgn::read);
        } else if transcript::starts(cursor) {
            return Some(transcript::read);
        }
        cursor.rest_of_line();
    }
    None
}

/// GGF and SGF are written alike, so each game's own properties tell which it is.
fn read_ggf_or_sgf(cursor: &mut Cursor) -> Option<Result<Foreign, BadRecord>> {
    let game = tree::read(cursor)?;
    Some(game.and_then(|game| if ggf::holds(&game) { ggf::read(&game) } else { sgf::read(&game) }))
}

/// One game as the text of a file, which [`read`] turns back into the same start and moves.
pub(crate) fn write(game: &Foreign, format: Format) -> Result<String, CannotHold> {
    match (game, format) {
        (Foreign::Reversi(game), Format::Pgn) => pgn::write(game),
        (Foreign::Reversi(game), Format::Ggf) => Ok(ggf::write(game)),
        (Foreign::Reversi(_), Format::Sgf | Format::Psq) => Err(CannotHold::Reversi(format)),
        (Foreign::Gomoku(game), Format::Sgf) => Ok(sgf::write(game)),
        (Foreign::Gomoku(game), Format::Psq) => psq::write(game),
        (Foreign::Gomoku(_), Format::Pgn | Format::Ggf) => Err(CannotHold::Gomoku(format)),
    }
}
