//! Lists of moves such as `f5d6c3` and `h8 i9`, and positions: as a rule, one game a line.

mod evidence;
mod joining;

use super::errors::Cause;
use super::record::{AnyHistory, Assumed};
use super::referee::ParseResult;
use super::table::{CsvRow, CsvTable};
use crate::basics::reading::{Cursor, MoveList, WrittenPosition, take_plain_line};
use crate::basics::{History, Side, Square, read_rows};
use crate::console::BoardGame;
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;
pub(super) use evidence::is_file_of_lists;
use evidence::{CLUB_CENTRE, has_only_a_name, is_surely_a_list, opens_reversi};
use joining::{LineRules, MovesLine, read_game};

/// The sizes of Reversi's board, the clubs' Gomoku board and the coursework's.
const REVERSI_SIZE: u8 = 8;
const CLUB_SIZE: u8 = 15;
const COURSEWORK_SIZE: u8 = 20;

/// How many squares of a list are looked at to tell its game.
const SQUARES_SAMPLED: usize = 60;

/// More squares than any board has.
const MOST_SQUARES: usize = 1000;

/// What the top of a file shows it to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileContent {
    Lists,
    /// Games in a format that has marks. A line between them is a title unless it is a sure list.
    Records,
    /// No games, so any square in the file is only a word.
    OtherText,
}

/// Reads the lines that have no format's mark, and remembers what they have shown of the file.
pub(super) struct TranscriptReader {
    content: FileContent,
    /// The table whose header came last.
    table: Option<CsvTable>,
    /// Whether the last list was of Gomoku, or `None` before the first list.
    was_gomoku: Option<bool>,
}

impl TranscriptReader {
    pub fn new(content: FileContent) -> TranscriptReader {
        TranscriptReader { content, table: None, was_gomoku: None }
    }

    /// Moves past a line. If it starts a game, reads that, with any lines that carry it on.
    pub fn read(&mut self, cursor: &mut Cursor, assumed: &Assumed) -> Option<ParseResult> {
        let line_number = cursor.line;
        let text = self.take_line(cursor);
        if self.content == FileContent::OtherText {
            return None;
        }
        match WrittenPosition::find(text) {
            Some(Ok(position)) => {
                return Some(read_from_position(&position, line_number, cursor, assumed));
            }
            Some(Err(bad)) => return Some(Err(Cause::Position(bad).at(line_number))),
            None => {}
        }
        let row = self.table.as_ref().and_then(|table| table.row(text));
        let moves = row.as_ref().map_or(text, |row| &row.moves);
        match MoveList::find(moves) {
            Some(list) if self.content == FileContent::Lists || is_surely_a_list(&list) => {
                let line = MovesLine { line_number, text, list: Some(list) };
                Some(self.read_list(line, &list, row.as_ref(), cursor, assumed))
            }
            _ => {
                if let Some(table) = CsvTable::headed_by(text) {
                    self.table = Some(table);
                }
                None
            }
        }
    }

    /// Takes a line, or a row of a table that goes on over several.
    fn take_line<'a>(&self, cursor: &mut Cursor<'a>) -> &'a str {
        if let Some(table) = &self.table {
            if let Some(row) = table.take_long_row(cursor) {
                return row;
            }
        }
        take_plain_line(cursor)
    }

    /// Reads the game that starts with the `list` on a line, which may be a `row` of a table.
    fn read_list(
        &mut self,
        line: MovesLine,
        list: &MoveList,
        row: Option<&CsvRow>,
        cursor: &mut Cursor,
        assumed: &Assumed,
    ) -> ParseResult {
        let start = match &assumed.book {
            Some(start) => start.clone(),
            None if self.is_gomoku(list, assumed) => gomoku_start(list, assumed),
            None => reversi_start(list),
        };
        self.was_gomoku = Some(matches!(start, AnyHistory::Gomoku(_)));

        // A row with more than a pair of moves is a whole game, so no line below it may join it.
        let is_whole_game = row.is_some() && list.first_squares(3).len() == 3;
        let mut no_more_lines = Cursor::new("");
        let cursor = if is_whole_game { &mut no_more_lines } else { cursor };
        let mut game = match start {
            AnyHistory::Reversi(start) => read_reversi(start.now().clone(), line, cursor, assumed)?,
            AnyHistory::Gomoku(start) => read_gomoku(start.now().clone(), line, cursor, assumed)?,
        };
        if !is_surely_a_list(list) && !has_only_a_name(list) {
            return Err(Cause::AmongWords.at(line.line_number));
        }
        if let Some(row) = row {
            game.info = row.info.clone();
        }
        Ok(game)
    }

    /// A list does not say which game it is of, so its squares must tell.
    fn is_gomoku(&self, list: &MoveList, assumed: &Assumed) -> bool {
        let squares = list.first_squares(SQUARES_SAMPLED);
        let beyond_reversi = squares.iter().filter(|&&square| !fits(square, REVERSI_SIZE)).count();
        // One square beyond Reversi's board may be a slip, and a few in a long game too.
        let may_be_one_slip = beyond_reversi == 1 && squares.len() > 1;
        if !may_be_one_slip && 4 * beyond_reversi > squares.len() {
            return true;
        }
        if opens_reversi(&squares, Side::Black) {
            return false;
        }
        let opens_on_centre = squares.first() == Some(&CLUB_CENTRE);
        match self.was_gomoku {
            Some(true) => true,
            Some(false) => opens_on_centre && beyond_reversi > 0,
            None => opens_on_centre || assumed.gomoku.is_some(),
        }
    }
}

fn fits(square: Square, size: u8) -> bool {
    square.row < size && square.column < size
}

/// Black starts, as in tournaments. But only qipan writes rows first, and in its games white may.
fn reversi_start(list: &MoveList) -> AnyHistory {
    let white_starts = list.is_row_first() && opens_reversi(&list.first_squares(3), Side::White);
    let first = if white_starts { Side::White } else { Side::Black };
    AnyHistory::Reversi(History::new(Reversi::new(first)))
}

/// A list that opens on `h8` and fits the clubs' board is played there, and any other on the
/// present board.
fn gomoku_start(list: &MoveList, assumed: &Assumed) -> AnyHistory {
    let squares = list.first_squares(MOST_SQUARES);
    let is_club_game = squares.first() == Some(&CLUB_CENTRE)
        && !list.is_row_first()
        && squares.iter().all(|&square| fits(square, CLUB_SIZE));
    let size = match &assumed.gomoku {
        _ if is_club_game => CLUB_SIZE,
        Some(present) => present.board().size(),
        None => COURSEWORK_SIZE,
    };
    AnyHistory::Gomoku(History::new(Gomoku::start(size).under(assumed.rule())))
}

/// Reads the game that starts from a position. A board of one of Reversi's sizes is Reversi,
/// unless Gomoku is being played on that size.
fn read_from_position(
    position: &WrittenPosition,
    line_number: usize,
    cursor: &mut Cursor,
    assumed: &Assumed,
) -> ParseResult {
    let line = MovesLine { line_number, text: position.rest, list: MoveList::find(position.rest) };
    let turn = position.turn.unwrap_or(Side::Black);
    let size = position.rows.split('/').count();
    let is_present_size =
        assumed.gomoku.as_ref().is_some_and(|game| usize::from(game.board().size()) == size);
    let bad_rows = |bad| Cause::Rows(bad).at(line_number);
    let bad_size = |bad| Cause::Size(bad).at(line_number);
    let new_reversi = |size| Reversi::with_size(size, turn);
    if new_reversi(size).is_ok() && !is_present_size {
        let board = read_rows(&position.rows, Reversi::PIECES, new_reversi).map_err(bad_rows)?;
        let start = Reversi::from_board(board, turn).map_err(bad_size)?;
        read_reversi(start, line, cursor, assumed)
    } else {
        let board = read_rows(&position.rows, Gomoku::PIECES, Gomoku::new).map_err(bad_rows)?;
        let start = Gomoku::from_board(board, turn).map_err(bad_size)?;
        read_gomoku(start.under(assumed.rule()), line, cursor, assumed)
    }
}

fn read_reversi(
    start: Reversi,
    first: MovesLine,
    cursor: &mut Cursor,
    assumed: &Assumed,
) -> ParseResult {
    let new_game = match &assumed.book {
        Some(AnyHistory::Reversi(book)) => book.start().clone(),
        _ => Reversi::new(Side::Black),
    };
    let is_book = assumed.book.is_some();
    let rules = LineRules { new_game: Some(new_game), rows_from_bottom: None, is_book };
    read_game(start, first, cursor, &rules)
}

fn read_gomoku(
    start: Gomoku,
    first: MovesLine,
    cursor: &mut Cursor,
    assumed: &Assumed,
) -> ParseResult {
    let rows_from_bottom = if assumed.rows_count_up { Some(start.board().size()) } else { None };
    let rules = LineRules { new_game: None, rows_from_bottom, is_book: assumed.book.is_some() };
    read_game(start, first, cursor, &rules)
}
