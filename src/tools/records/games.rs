//! The walk through a file. Each game's format is recognised where that game starts.

use std::iter::once;

use super::errors::Cause;
use super::record::Assumed;
use super::referee::ParseResult;
use super::rif::RifReader;
use super::transcript::{FileContent, TranscriptReader, is_file_of_lists};
use super::wrong_file::wrong_kind_of_file;
use super::{contest, ggf, pgn, psq, quest, rec, renlib, sgf, tree, wtb, yixin};
use crate::basics::reading::{Cursor, FormatMark, starts_tree_surely, take_plain_line};
use crate::system::file::Contents;

/// How many lines are searched for the first game, not counting blank and `#` lines.
const LINES_SEARCHED: usize = 100;

/// The games of a file. They are read one at a time, so that a large file needs little memory.
type ParsedGames<'a> = Box<dyn Iterator<Item = ParseResult> + 'a>;

/// Every game in a file, in order. A bad game is one error, and the games after it still come.
/// A file in no known format is one error too, so there is always at least one item.
pub(crate) fn read(file: &Contents, assumed: Assumed) -> ParsedGames<'_> {
    let mut games = if let Some(games) = read_whole_file(file, &assumed) {
        games
    } else if let Some(cause) = wrong_kind_of_file(file) {
        return refusal(cause);
    } else {
        Box::new(GameReader::new(&file.text, assumed))
    };
    match games.next() {
        Some(first) => Box::new(once(first).chain(games.fuse())),
        None if file.text.trim().is_empty() => refusal(Cause::Empty),
        None => refusal(Cause::UnknownFormat),
    }
}

fn refusal<'a>(cause: Cause) -> ParsedGames<'a> {
    Box::new(once(Err(cause.at(1))))
}

/// The games of a file in one of the formats that cannot be mixed with others.
pub(super) fn read_whole_file<'a>(
    file: &'a Contents,
    assumed: &Assumed,
) -> Option<ParsedGames<'a>> {
    if let Some(games) = wtb::read(&file.bytes) {
        return Some(Box::new(games));
    }
    if let Some(games) = quest::read(&file.text) {
        return Some(Box::new(games.into_iter()));
    }
    if let Some(game) = renlib::read(&file.bytes) {
        return Some(Box::new(once(game)));
    }
    if let Some(game) = yixin::read(&file.text, assumed) {
        return Some(Box::new(once(game)));
    }
    let game = rec::read(&file.text, assumed)?;
    Some(Box::new(once(game)))
}

/// Reads the games in a text, in any mix of formats.
struct GameReader<'a> {
    cursor: Cursor<'a>,
    assumed: Assumed,
    /// The format of the last game that had a mark. After PGN, more of it may follow without one.
    last_format: Option<FormatMark>,
    has_found_game: bool,
    /// How many lines have been searched for the first game.
    lines_searched: usize,
    transcripts: TranscriptReader,
    /// The reader of the XML that the cursor is in, if it is in any.
    xml: Option<RifReader>,
}

impl Iterator for GameReader<'_> {
    type Item = ParseResult;

    fn next(&mut self) -> Option<ParseResult> {
        let game = self.next_game()?;
        self.has_found_game = true;
        Some(game)
    }
}

impl<'a> GameReader<'a> {
    fn new(text: &'a str, assumed: Assumed) -> GameReader<'a> {
        let cursor = Cursor::new(text);
        let content = if has_marked_game(cursor) {
            FileContent::Records
        } else if is_file_of_lists(cursor, LINES_SEARCHED, assumed.book.is_some()) {
            FileContent::Lists
        } else {
            FileContent::OtherText
        };
        GameReader {
            cursor,
            assumed,
            last_format: None,
            has_found_game: false,
            lines_searched: 0,
            transcripts: TranscriptReader::new(content),
            xml: None,
        }
    }

    fn next_game(&mut self) -> Option<ParseResult> {
        loop {
            if let Some(xml) = &mut self.xml {
                match xml.next_game(&mut self.cursor) {
                    Some(game) => return Some(game),
                    None => self.xml = None,
                }
            }
            if self.last_format == Some(FormatMark::Tree) {
                // Here a line such as `#2 (;GM[4]...` is more than a remark.
                self.cursor.skip_blanks();
            } else {
                self.cursor.skip_blanks_and_remarks();
            }
            if !self.has_found_game {
                self.lines_searched += 1;
            }
            if self.cursor.is_at_end() || self.lines_searched > LINES_SEARCHED {
                return None;
            }
            let game = match self.format_here() {
                Some(format) => self.read_marked(format),
                None => self.read_unmarked(),
            };
            if game.is_some() {
                return game;
            }
        }
    }

    /// The format that starts at the cursor. PGN may start, or go on, without a tag.
    fn format_here(&self) -> Option<FormatMark> {
        if let Some(format) = FormatMark::at(self.cursor) {
            return Some(format);
        }
        let is_pgn = if self.last_format == Some(FormatMark::Tag) {
            pgn::goes_on(self.cursor)
        } else {
            !self.has_found_game && pgn::starts_without_tags(self.cursor)
        };
        if is_pgn { Some(FormatMark::Tag) } else { None }
    }

    /// Reads a game whose format is known, and moves past it.
    fn read_marked(&mut self, format: FormatMark) -> Option<ParseResult> {
        self.last_format = Some(format);
        let cursor = &mut self.cursor;
        match format {
            FormatMark::Tree => Some(read_sgf_or_ggf(cursor, &self.assumed)),
            FormatMark::Tag => pgn::read(cursor),
            FormatMark::Psq => Some(psq::read(cursor, &self.assumed)),
            FormatMark::Contest => Some(contest::read(cursor)),
            FormatMark::Xml => {
                self.xml = Some(RifReader::default());
                None
            }
            FormatMark::Save => {
                let line = cursor.line;
                skip_save(cursor);
                Some(Err(Cause::SaveAmongRecords.at(line)))
            }
        }
    }

    /// Reads a line that opens no format: a list of moves, a position, or a title, which is no game.
    fn read_unmarked(&mut self) -> Option<ParseResult> {
        if self.last_format == Some(FormatMark::Tree) {
            if let Some(fault) = tree::skip_stray_parts(&mut self.cursor) {
                return Some(Err(fault));
            }
        }
        let game = self.transcripts.read(&mut self.cursor, &self.assumed)?;
        if self.last_format == Some(FormatMark::Tag) {
            self.last_format = None;
        }
        Some(game)
    }
}

/// GGF and SGF are written alike, so each game's own properties tell which it is.
fn read_sgf_or_ggf(cursor: &mut Cursor, assumed: &Assumed) -> ParseResult {
    let game = tree::read(cursor)?;
    if ggf::is_ggf(&game) { ggf::read(&game) } else { sgf::read(&game, assumed) }
}

/// Moves past one of qipan's own saves, whose last line is `end`.
fn skip_save(cursor: &mut Cursor) {
    while !cursor.is_at_end() {
        if cursor.rest_of_line().trim().eq_ignore_ascii_case("end") {
            return;
        }
        cursor.skip_blanks();
    }
}

/// Whether a game that has an opening mark starts near the top of a text.
fn has_marked_game(mut cursor: Cursor) -> bool {
    for _ in 0..LINES_SEARCHED {
        cursor.skip_blanks_and_remarks();
        if FormatMark::at(cursor).is_some() {
            return true;
        }
        take_plain_line(&mut cursor);
        if starts_tree_surely(cursor) {
            return true;
        }
    }
    false
}
