//! The openings for a match: any records, and for Gomoku also Gomocup's offsets.

use super::errors::{BadRecord, Cause};
use super::games::{read, read_whole_file};
use super::record::{AnyHistory, Assumed};
use super::writing::moves_with_forbidden;
use crate::basics::reading::{Cursor, FormatMark, MoveList};
use crate::basics::{Board, Game, History, Locale, Numbering, Say, Square, normalise};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;
use crate::system::file::Contents;
use crate::tools::matches::book::{Book, BookStyle};

pub(crate) const REVERSI: BookStyle<Reversi> = BookStyle { read: read_reversi_book };
pub(crate) const GOMOKU: BookStyle<Gomoku> = BookStyle { read: read_gomoku_book };

/// The squares of a line in a form that only books have, or `None` if the line is in no such form.
type BookLine = Option<Result<Vec<Square>, Cause>>;

fn read_reversi_book(
    file: &Contents,
    start: &Reversi,
    locale: Locale,
) -> Result<Book<Reversi>, String> {
    let book = Some(AnyHistory::Reversi(History::new(start.clone())));
    let assumed = Assumed { book, ..Assumed::default() };
    read_book(file, assumed, spaced_squares, |game| reversi_opening(game, start))
        .map_err(|bad| say_without_move_number(bad, locale))
}

fn read_gomoku_book(
    file: &Contents,
    start: &Gomoku,
    locale: Locale,
) -> Result<Book<Gomoku>, String> {
    let mut assumed = Assumed::playing(start, locale.numbering);
    assumed.book = Some(AnyHistory::Gomoku(History::new(start.clone())));
    let rows_count_up = assumed.rows_count_up;
    let read_line = |line: &str| offsets(line, start.board().size(), rows_count_up);
    read_book(file, assumed, read_line, |game| gomoku_opening(game, start))
        .map_err(|bad| say_without_move_number(bad, locale))
}

/// An opening is short, so its line is enough to find the fault.
fn say_without_move_number(bad: BadRecord, locale: Locale) -> String {
    BadRecord { move_number: None, ..bad }.say(locale)
}

/// Reads a book. `read_line` reads the lines in a form that only books have, and `as_opening`
/// checks that a game suits the match.
fn read_book<G: Game<Move = Square> + PartialEq>(
    file: &Contents,
    assumed: Assumed,
    read_line: impl Fn(&str) -> BookLine,
    as_opening: impl Fn(AnyHistory) -> Result<History<G>, Cause>,
) -> Result<Book<G>, BadRecord> {
    // The numbers in a record, such as PSQ's or Yixin's, are not offsets.
    let has_record = read_whole_file(file, &assumed).is_some()
        || file.text.lines().any(|line| FormatMark::at(Cursor::new(line.trim())).is_some());
    let text = if has_record { file.text.clone() } else { as_lists(&file.text, read_line)? };
    let mut book = Book::new();
    for game in read(&Contents { bytes: file.bytes.clone(), text }, assumed) {
        let game = match game {
            Ok(game) => game,
            Err(bad) if matches!(bad.cause, Cause::Empty | Cause::UnknownFormat) => {
                return Err(Cause::NoOpening.at(bad.line));
            }
            Err(bad) => return Err(bad),
        };
        let mut opening = as_opening(game.record).map_err(|cause| cause.at(game.line))?;
        // How the recorded game went on does not matter.
        opening.ended = None;
        if opening.outcome().is_some() {
            return Err(Cause::OpeningEnds.at(game.line));
        } else if opening.moves().contains(&Square::PASS) {
            return Err(Cause::PassInOpening.at(game.line));
        }
        book.add(&opening);
    }
    Ok(book)
}

/// Rewrites each line that `read_line` reads as a usual list of moves.
fn as_lists(book: &str, read_line: impl Fn(&str) -> BookLine) -> Result<String, BadRecord> {
    let mut text = String::new();
    for (index, line) in book.lines().enumerate() {
        let without_remark = line.split('#').next().unwrap_or_default();
        match read_line(without_remark) {
            Some(Ok(squares)) => text += &squares.say(Locale::default()),
            Some(Err(cause)) => return Err(cause.at(index + 1)),
            None => text += line,
        }
        text.push('\n');
    }
    Ok(text)
}

fn reversi_opening(game: AnyHistory, start: &Reversi) -> Result<History<Reversi>, Cause> {
    let AnyHistory::Reversi(game) = game else { return Err(Cause::NotReversi) };
    check_same_size(game.start().board(), start.board())?;
    Ok(game)
}

/// The game under the rule of the match, whichever its record names.
fn gomoku_opening(game: AnyHistory, start: &Gomoku) -> Result<History<Gomoku>, Cause> {
    let AnyHistory::Gomoku(game) = game else { return Err(Cause::NotGomoku) };
    check_same_size(game.start().board(), start.board())?;
    let mut opening = History::new(game.start().clone().under(start.rule()));
    for square in moves_with_forbidden(&game) {
        opening.play(square)?;
    }
    Ok(opening)
}

fn check_same_size(of_opening: &Board, of_match: &Board) -> Result<(), Cause> {
    if of_opening.size() != of_match.size() {
        return Err(Cause::OtherBoard(of_opening.size(), of_match.size()));
    }
    Ok(())
}

/// Reads a line as the prompt does, which allows a space within a square: `5 f 6 d`.
fn spaced_squares(line: &str) -> BookLine {
    let squares = Numbering::FromOne.read_many(line).ok()?;
    Some(Ok(squares))
}

/// Reads Gomocup's pairs of column and row, counted from the centre of the board, if a line has
/// any such pair: `0,0, 1,-1`. A name may stand before or after them.
fn offsets(line: &str, size: u8, rows_count_up: bool) -> BookLine {
    let line = normalise(line);
    let after_label = line.rsplit(':').next().unwrap_or_default();
    let numbers = after_label.trim_matches(|c: char| !c.is_ascii_digit() && c != '-');
    let words: Vec<&str> = numbers.split([',', ' ']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    let has_pair = words.windows(2).any(|pair| is_number(pair[0]) && is_number(pair[1]));
    if !has_pair || MoveList::find(&line).is_some_and(|list| !list.is_doubtful) {
        return None;
    }
    Some(squares_at_offsets(&words, size, rows_count_up))
}

fn squares_at_offsets(words: &[&str], size: u8, rows_count_up: bool) -> Result<Vec<Square>, Cause> {
    let mut squares = Vec::new();
    for pair in words.chunks(2) {
        let [column, row] = *pair else { return Err(Cause::NotOffsets) };
        let row = index_at_offset(row, size)?;
        let column = index_at_offset(column, size)?;
        // The square is written out as a list has it, whose reader turns such rows over again.
        let written_row = if rows_count_up { size - 1 - row } else { row };
        squares.push(Square::new(written_row, column));
    }
    Ok(squares)
}

/// The row or column, from 0, that lies at an offset from the centre.
fn index_at_offset(word: &str, size: u8) -> Result<u8, Cause> {
    let offset: i32 = word.parse().map_err(|_| Cause::NotOffsets)?;
    match u8::try_from(offset.saturating_add(i32::from(size / 2))) {
        Ok(index) if index < size => Ok(index),
        _ => Err(Cause::OffsetOffBoard),
    }
}
