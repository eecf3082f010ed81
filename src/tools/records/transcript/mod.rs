//! Lists of moves such as `f5d6c3` and `h8 i9`, and positions: as a rule, one game a line.

mod evidence;
mod lines;

use super::errors::Cause;
use super::record::{Assumed, Record};
use super::referee::{Read, Referee};
use super::table::Table;
use crate::basics::reading::{Cursor, List, Position};
use crate::basics::{Side, Square, read_rows};
use crate::console::BoardGame;
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;
pub(super) use evidence::is_file_of_lists;
use evidence::{CLUB_CENTRE, has_only_a_name, is_surely_a_list, opens_reversi};
use lines::{Line, Style, read_game};
pub(super) use lines::{flipped, plain_line};

/// The clubs' Gomoku board.
const CLUB_SIZE: u8 = 15;

/// The coursework's Gomoku board.
const USUAL_SIZE: u8 = 20;

/// What the top of a file shows it to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileKind {
    Lists,
    /// Games in a format that has marks. A line between them is a title unless it is a sure list.
    Records,
    /// Any square in it is only a word.
    OtherText,
}

/// What the lines so far have shown of a file.
pub(super) struct Transcripts {
    kind: FileKind,
    table: Option<Table>,
    /// Whether the last list was of Gomoku.
    was_gomoku: Option<bool>,
}

impl Transcripts {
    pub fn new(kind: FileKind) -> Transcripts {
        Transcripts { kind, table: None, was_gomoku: None }
    }

    /// Moves past a line. If it starts a game, reads that, with any lines that carry it on.
    pub fn read(&mut self, cursor: &mut Cursor, assumed: &Assumed) -> Option<Read> {
        let number = cursor.line;
        let row = self.table.as_ref().and_then(|table| table.long_row(cursor));
        let text = row.unwrap_or_else(|| plain_line(cursor));
        if self.kind == FileKind::OtherText {
            return None;
        }
        if let Some(position) = Position::find(text) {
            let position = position.map_err(|bad| Cause::Position(bad).at(number));
            return Some(
                position.and_then(|position| from_position(&position, number, cursor, assumed)),
            );
        }
        let row = self.table.as_ref().and_then(|table| table.row(text));
        let list = List::find(row.as_ref().map_or(text, |row| &row.moves));
        let is_title = |list: &List| self.kind == FileKind::Records && !is_surely_a_list(list);
        let Some(list) = list.filter(|list| !is_title(list)) else {
            self.table = Table::headed_by(text).or(self.table.take());
            return None;
        };
        let line = Line { number, text, list: Some(list) };
        // A row of a table is a whole game.
        let nothing = &mut Cursor::new("");
        let cursor = if row.is_some() && list.squares().count() > 2 { nothing } else { cursor };
        let start = assumed.book.clone().unwrap_or_else(|| self.start(&list, assumed));
        self.was_gomoku = Some(matches!(start, Record::Gomoku(_)));
        let game = match start {
            Record::Reversi(start) => reversi(start.start().clone(), line, cursor, assumed),
            Record::Gomoku(start) => gomoku(start.start().clone(), line, cursor, assumed),
        };
        let Ok(mut found) = game else { return Some(game) };
        if !is_surely_a_list(&list) && !has_only_a_name(&list) {
            return Some(Err(Cause::AmongWords.at(number)));
        }
        if let Some(row) = row {
            found.info = row.info;
        }
        Some(Ok(found))
    }

    /// A list does not say which game it is of, so its squares must tell.
    fn start(&self, list: &List, assumed: &Assumed) -> Record {
        const ENOUGH: usize = 60;
        let squares: Vec<Square> = list.squares().take(ENOUGH).collect();
        let reach = |square: &Square| square.row.max(square.column);
        // One square beyond Reversi's board may be a slip, and a few in a long game too.
        let far = squares.iter().filter(|square| reach(square) >= 8).count();
        let is_far = far >= squares.len().clamp(1, 2) && 4 * far > squares.len();
        let is_club = squares.first() == Some(&CLUB_CENTRE);
        let is_gomoku = match self.was_gomoku {
            _ if is_far => true,
            _ if opens_reversi(&squares, Side::Black) => false,
            Some(was_gomoku) => was_gomoku || (is_club && far > 0),
            None => is_club || assumed.gomoku.is_some(),
        };
        if !is_gomoku {
            // Only qipan writes rows first, and in its games white may start.
            let white_starts = list.is_row_first() && opens_reversi(&squares, Side::White);
            let first = if white_starts { Side::White } else { Side::Black };
            return Record::Reversi(Referee::new(Reversi::new(first)).history);
        }
        let fits_club =
            !list.is_row_first() && list.squares().all(|square| reach(&square) < CLUB_SIZE);
        let usual = assumed.gomoku.as_ref().map_or(USUAL_SIZE, |game| game.board().size());
        let start = Gomoku::start(if is_club && fits_club { CLUB_SIZE } else { usual });
        Record::Gomoku(Referee::under(start, None, assumed).history)
    }
}

/// Reads the game that starts from a position, on Reversi's board if it has the size of one.
fn from_position(
    position: &Position,
    number: usize,
    cursor: &mut Cursor,
    assumed: &Assumed,
) -> Read {
    let line = Line { number, text: position.rest, list: List::find(position.rest) };
    let turn = position.turn.unwrap_or(Side::Black);
    let size = position.rows.split('/').count();
    let is_assumed =
        assumed.gomoku.as_ref().is_some_and(|game| usize::from(game.board().size()) == size);
    let bad_rows = |bad| Cause::Rows(bad).at(number);
    let bad_size = |bad| Cause::Size(bad).at(number);
    let rules = |size| Reversi::with_size(size, turn);
    if rules(size).is_ok() && !is_assumed {
        let board = read_rows(&position.rows, Reversi::PIECES, rules).map_err(bad_rows)?;
        reversi(Reversi::from_board(board, turn).map_err(bad_size)?, line, cursor, assumed)
    } else {
        let board = read_rows(&position.rows, Gomoku::PIECES, Gomoku::new).map_err(bad_rows)?;
        let start = Gomoku::from_board(board, turn).map_err(bad_size)?;
        gomoku(Referee::under(start, None, assumed).history.start().clone(), line, cursor, assumed)
    }
}

fn reversi(start: Reversi, first: Line, cursor: &mut Cursor, assumed: &Assumed) -> Read {
    let fresh = match &assumed.book {
        Some(Record::Reversi(book)) => book.start().clone(),
        _ => Reversi::new(Side::Black),
    };
    let style = Style { fresh: Some(fresh), rows_up: None, is_book: assumed.book.is_some() };
    read_game(start, first, cursor, &style)
}

fn gomoku(start: Gomoku, first: Line, cursor: &mut Cursor, assumed: &Assumed) -> Read {
    let rows_up = assumed.rows_count_up.then_some(start.board().size());
    read_game(
        start,
        first,
        cursor,
        &Style { fresh: None, rows_up, is_book: assumed.book.is_some() },
    )
}
