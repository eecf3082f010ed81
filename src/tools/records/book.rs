//! The openings for a match: any records, and for Gomoku also Gomocup's offsets.

use super::errors::{BadRecord, Cause};
use super::games::{read, read_whole_file};
use super::record::{Assumed, Record};
use super::writing::moves_with_forbidden;
use crate::basics::reading::{Cursor, List, Start};
use crate::basics::{Game, History, Locale, Numbering, Say, Square, normalise};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;
use crate::system::file::Contents;
use crate::tools::matches::book::{Book, BookStyle};

pub(crate) const REVERSI: BookStyle<Reversi> = BookStyle {
    read: |file, start, locale| {
        let book = Some(Record::Reversi(History::new(start.clone())));
        let size = start.board().size();
        let fit = |record| match record {
            Record::Reversi(game) if game.start().board().size() == size => Ok(game),
            Record::Reversi(game) => Err(Cause::OtherBoard(game.start().board().size(), size)),
            Record::Gomoku(_) => Err(Cause::NotReversi),
        };
        // A book may part a square's two halves, as the prompt allows: `5 f 6 d`.
        let squares = |line: &str| Numbering::FromOne.read_many(line).ok().map(Ok);
        openings(file, squares, Assumed { book, ..Assumed::default() }, fit)
            .map_err(|bad| say(bad, locale))
    },
};

pub(crate) const GOMOKU: BookStyle<Gomoku> = BookStyle {
    read: |file, start, locale| {
        let assumed = Assumed::playing(start, locale.numbering);
        let (size, rows_count_up) = (start.board().size(), assumed.rows_count_up);
        let fit = |record| match record {
            Record::Gomoku(game) if game.start().board().size() == size => {
                under_rule_of(start, &game)
            }
            Record::Gomoku(game) => Err(Cause::OtherBoard(game.start().board().size(), size)),
            Record::Reversi(_) => Err(Cause::NotGomoku),
        };
        let book = Some(Record::Gomoku(History::new(start.clone())));
        let squares = |line: &str| offsets(line, size, rows_count_up);
        openings(file, squares, Assumed { book, ..assumed }, fit).map_err(|bad| say(bad, locale))
    },
};

/// An opening is short, so its line is enough to find the fault.
fn say(bad: BadRecord, locale: Locale) -> String {
    BadRecord { move_number: None, ..bad }.say(locale)
}

/// Reads a book. `squares` reads a line that is written in a way of books alone.
fn openings<G: Game<Move = Square> + PartialEq>(
    file: &Contents,
    squares: impl Fn(&str) -> Option<Result<Vec<Square>, Cause>>,
    assumed: Assumed,
    fit: impl Fn(Record) -> Result<History<G>, Cause>,
) -> Result<Book<G>, BadRecord> {
    // The numbers in a record, such as PSQ's or Yixin's, are not offsets.
    let has_record = read_whole_file(file, &assumed).is_some()
        || file.text.lines().any(|line| Start::at(Cursor::new(line.trim())).is_some());
    let text = if has_record { file.text.clone() } else { as_lists(&file.text, squares)? };
    let mut book = Book::new();
    for game in read(&Contents { bytes: file.bytes.clone(), text }, assumed) {
        let found = game.map_err(|bad| match bad.cause {
            Cause::Empty | Cause::UnknownFormat => Cause::NoOpening.at(bad.line),
            _ => bad,
        })?;
        let mut opening = fit(found.record).map_err(|cause| cause.at(found.line))?;
        // How the recorded game went on does not matter.
        opening.ended = None;
        if opening.outcome().is_some() {
            return Err(Cause::OpeningEnds.at(found.line));
        } else if opening.moves().contains(&Square::PASS) {
            return Err(Cause::PassInOpening.at(found.line));
        }
        book.add(&opening);
    }
    Ok(book)
}

/// Rewrites each line that `squares` reads as a usual list of moves.
fn as_lists(
    book: &str,
    squares: impl Fn(&str) -> Option<Result<Vec<Square>, Cause>>,
) -> Result<String, BadRecord> {
    let mut text = String::new();
    for (number, line) in (1..).zip(book.lines()) {
        match squares(line.split('#').next().unwrap_or_default()) {
            Some(read) => text += &read.map_err(|cause| cause.at(number))?.say(Locale::default()),
            None => text += line,
        }
        text.push('\n');
    }
    Ok(text)
}

/// The same opening under the rule of the match, whichever its record names.
fn under_rule_of(start: &Gomoku, game: &History<Gomoku>) -> Result<History<Gomoku>, Cause> {
    let mut opening = History::new(game.start().clone().under(start.rule()));
    moves_with_forbidden(game).into_iter().try_for_each(|made| opening.play(made))?;
    Ok(opening)
}

/// Reads Gomocup's pairs of column and row, counted from the centre of the board, if a line has
/// any such pair. A name may stand before or after them.
fn offsets(line: &str, size: u8, rows_count_up: bool) -> Option<Result<Vec<Square>, Cause>> {
    let line = normalise(line);
    let is_number = |c: char| c.is_ascii_digit() || c == '-';
    let numbers = line.rsplit(':').next().unwrap_or_default();
    let numbers = numbers.trim_matches(|c: char| !is_number(c));
    let words = numbers.split([',', ' ']).filter(|word| !word.is_empty());
    let numeric = words.clone().map(|word| word.parse::<f64>().is_ok());
    let has_pair = numeric.clone().zip(numeric.skip(1)).any(|(first, second)| first && second);
    if !has_pair || List::find(&line).is_some_and(|list| !list.is_doubtful) {
        return None;
    }
    let index = |word: &str| {
        let offset: i32 = word.parse().map_err(|_| Cause::NotOffsets)?;
        let index = u8::try_from(offset.saturating_add(i32::from(size / 2))).ok();
        index.filter(|&index| index < size).ok_or(Cause::OffsetOffBoard)
    };
    let square = |pair: &[&str]| match *pair {
        [column, row] if rows_count_up => Ok(Square::new(size - 1 - index(row)?, index(column)?)),
        [column, row] => Ok(Square::new(index(row)?, index(column)?)),
        _ => Err(Cause::NotOffsets),
    };
    Some(words.collect::<Vec<_>>().chunks(2).map(square).collect())
}
