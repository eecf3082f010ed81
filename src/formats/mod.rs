//! Other programs' records: Reversi transcripts, PGN and GGF; Gomoku SGF and PSQ.
//!
//! Each format's reader takes one game from a [`Cursor`] and hands its moves to a
//! [`Referee`](referee::Referee). `README.md`, beside this file, describes the formats.

mod cursor;
pub(crate) mod errors;
mod ggf;
pub(crate) mod obf;
mod pgn;
mod psq;
pub(crate) mod record;
mod referee;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;

use cursor::Cursor;
use errors::{BadRecord, CannotHold, Cause};
use record::{Format, Record};

/// How many lines are searched for the start of a game, not counting blank and `#` lines.
const LINES_SEARCHED: usize = 20;

/// Takes the next game, good or bad, from a text; `None` at its end.
type Reader = fn(&mut Cursor) -> Option<Result<Record, BadRecord>>;

/// Every game in `text`, in order. A bad game is one error, and the games after it still come.
/// Text in no known format is one error too, so there is always at least one item.
pub(crate) fn read(text: &str) -> impl Iterator<Item = Result<Record, BadRecord>> {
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
fn read_ggf_or_sgf(cursor: &mut Cursor) -> Option<Result<Record, BadRecord>> {
    let game = tree::read(cursor)?;
    Some(game.and_then(|game| if ggf::holds(&game) { ggf::read(&game) } else { sgf::read(&game) }))
}

/// One game as the text of a file, which [`read`] turns back into the same start and moves.
pub(crate) fn write(game: &Record, format: Format) -> Result<String, CannotHold> {
    match (game, format) {
        (Record::Reversi(game), Format::Pgn) => pgn::write(game),
        (Record::Reversi(game), Format::Ggf) => Ok(ggf::write(game)),
        (Record::Reversi(_), Format::Sgf | Format::Psq) => Err(CannotHold::Reversi(format)),
        (Record::Gomoku(game), Format::Sgf) => Ok(sgf::write(game)),
        (Record::Gomoku(game), Format::Psq) => psq::write(game),
        (Record::Gomoku(_), Format::Pgn | Format::Ggf) => Err(CannotHold::Gomoku(format)),
    }
}
