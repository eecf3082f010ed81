//! The walk through a file. Each game's format is recognised where that game starts.

use super::errors::Cause;
use super::record::Assumed;
use super::referee::Read;
use super::transcript::{FileKind, Transcripts, is_file_of_lists, plain_line};
use super::wrong_file::misplaced;
use super::{contest, ggf, pgn, psq, quest, rec, renlib, rif, sgf, tree, wtb, yixin};
use crate::basics::reading::{Cursor, Start, starts_tree_surely};
use crate::system::file::Contents;

/// How many lines are searched for the first game, not counting blank and `#` lines.
const LINES_SEARCHED: usize = 100;

/// Every game in a file, in order. A bad game is one error, and the games after it still come.
/// A file in no known format is one error too, so there is always at least one item.
pub(crate) fn read(file: &Contents, assumed: Assumed) -> Box<dyn Iterator<Item = Read> + '_> {
    let refuse = |cause: Cause| Box::new(std::iter::once(Err(cause.at(1))));
    let games = match read_whole_file(file, &assumed) {
        Some(games) => games,
        None => match misplaced(file) {
            Some(cause) => return refuse(cause),
            None => Box::new(Games::new(&file.text, assumed)),
        },
    };
    let mut games = games.fuse().peekable();
    match games.peek() {
        Some(_) => Box::new(games),
        None if file.text.trim().is_empty() => refuse(Cause::Empty),
        None => refuse(Cause::UnknownFormat),
    }
}

/// The games of a file in one of the formats that cannot be mixed with others.
pub(super) fn read_whole_file<'a>(
    file: &'a Contents,
    assumed: &Assumed,
) -> Option<Box<dyn Iterator<Item = Read> + 'a>> {
    if let Some(games) = wtb::read(&file.bytes) {
        return Some(Box::new(games));
    } else if let Some(games) = quest::read(&file.text) {
        return Some(Box::new(games.into_iter()));
    }
    let game = renlib::read(&file.bytes)
        .or_else(|| yixin::read(&file.text, assumed))
        .or_else(|| rec::read(&file.text, assumed))?;
    Some(Box::new(std::iter::once(game)))
}

/// The games in a text.
pub(super) struct Games<'a> {
    cursor: Cursor<'a>,
    assumed: Assumed,
    /// How the last game started, if it had a mark. PGN's need not have one.
    last: Option<Start>,
    /// Until a game is found, how many more lines are searched.
    patience: Option<usize>,
    transcripts: Transcripts,
    database: Option<rif::Database>,
}

impl<'a> Games<'a> {
    fn new(text: &'a str, assumed: Assumed) -> Games<'a> {
        let cursor = Cursor::new(text);
        let transcripts = Transcripts::new(if has_marked_game(cursor) {
            FileKind::Records
        } else if is_file_of_lists(cursor, LINES_SEARCHED, assumed.book.is_some()) {
            FileKind::Lists
        } else {
            FileKind::OtherText
        });
        let patience = Some(LINES_SEARCHED);
        Games { cursor, assumed, last: None, patience, transcripts, database: None }
    }

    /// Reads what starts at the cursor, and moves past it. A title gives no game.
    fn read_here(&mut self) -> Option<Read> {
        let (cursor, assumed) = (&mut self.cursor, &self.assumed);
        let is_pgn = || match self.last {
            Some(Start::Tag) => pgn::goes_on(*cursor),
            _ => self.patience.is_some() && pgn::starts_without_tags(*cursor),
        };
        let Some(start) = Start::at(*cursor).or_else(|| is_pgn().then_some(Start::Tag)) else {
            let stray = (self.last == Some(Start::Tree)).then(|| tree::stray_part(cursor));
            let game = stray.flatten().map(Err).or_else(|| self.transcripts.read(cursor, assumed));
            self.last.take_if(|last| *last == Start::Tag && game.is_some());
            return game;
        };
        self.last = Some(start);
        match start {
            // GGF and SGF are written alike, so each game's own properties tell which it is.
            Start::Tree => Some(tree::read(cursor).and_then(|game| {
                if ggf::holds(&game) { ggf::read(&game) } else { sgf::read(&game, assumed) }
            })),
            Start::Tag => pgn::read(cursor),
            Start::Psq => Some(psq::read(cursor, assumed)),
            Start::Contest => Some(contest::read(cursor)),
            Start::Xml => {
                self.database = Some(rif::Database::default());
                None
            }
            Start::Save => {
                let line = cursor.line;
                while cursor.peek().is_some()
                    && !cursor.rest_of_line().trim().eq_ignore_ascii_case("end")
                {
                    cursor.skip_blanks();
                }
                Some(Err(Cause::SaveAmongRecords.at(line)))
            }
        }
    }
}

impl Iterator for Games<'_> {
    type Item = Read;

    fn next(&mut self) -> Option<Read> {
        loop {
            let game = self.database.as_mut().and_then(|database| database.read(&mut self.cursor));
            if game.is_some() {
                self.patience = None;
                return game;
            }
            self.database = None;
            match self.last {
                // Here a line such as `#2 (;GM[4]...` is more than a remark.
                Some(Start::Tree) => self.cursor.skip_blanks(),
                _ => self.cursor.skip_blanks_and_remarks(),
            }
            self.cursor.peek()?;
            if let Some(lines) = &mut self.patience {
                *lines = lines.checked_sub(1)?;
            }
            if let Some(game) = self.read_here() {
                self.patience = None;
                return Some(game);
            }
        }
    }
}

/// Whether a game that has an opening mark starts near the top of a text.
fn has_marked_game(mut cursor: Cursor) -> bool {
    (0..LINES_SEARCHED).any(|_| {
        cursor.skip_blanks_and_remarks();
        Start::at(cursor).is_some() || {
            plain_line(&mut cursor);
            starts_tree_surely(cursor)
        }
    })
}
