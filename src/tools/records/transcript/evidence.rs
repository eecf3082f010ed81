//! Whether text is meant as lists of moves.
//!
//! A list has no mark of its own, and much other text has words such as `A4`, `F5` and `x1`.
//! So a line must show that it is a list, and a file must have more moves than other text.

use std::ops::RangeInclusive;

use crate::basics::reading::{
    Cursor, MoveList, WrittenPosition, is_chinese, read_one_move, take_plain_line,
};
use crate::basics::{Game, Side, Square, normalise, to_half_width};
use crate::reversi::Reversi;
use crate::tools::records::table::{CsvTable, names_moves};

/// The centre of the clubs' Gomoku board, where their games start.
pub(super) const CLUB_CENTRE: Square = Square::new(7, 7);

/// The rows and columns, from 0, in the middle of the usual Gomoku boards.
const MIDDLE: RangeInclusive<u8> = 5..=13;

/// A run of this many moves is no accident.
const MANY_MOVES: usize = 5;

/// A run of this many moves is a game, even within a sentence.
const WHOLE_GAME: usize = 10;

/// The most words in a name before the moves, and in one after them.
const LONGEST_NAME_BEFORE: usize = 3;
const LONGEST_NAME_AFTER: usize = 5;

/// A position counts as this many moves.
const MOVES_FOR_A_POSITION: usize = 8;

/// A line of source code counts as this many lines of other text.
const TEXT_FOR_SOURCE_CODE: usize = 10;

/// Characters that separate a label, or another column, from the moves.
const FIELD_SEPARATORS: [char; 10] = [':', ',', ';', '|', '=', '&', '"', '(', ')', '\t'];

/// Whether the first `lines` lines of a text hold more moves than other text. A line of other text
/// counts as one, and one more for every six words. In a `book`, one move may have a name.
pub(crate) fn is_file_of_lists(mut cursor: Cursor, lines: usize, is_book: bool) -> bool {
    let mut moves = 0;
    let mut other_text = 0;
    let mut table: Option<CsvTable> = None;
    for _ in 0..lines {
        cursor.skip_blanks_and_remarks();
        let line = take_plain_line(&mut cursor);
        if is_source_code(line) {
            other_text += TEXT_FOR_SOURCE_CODE;
            continue;
        }
        let row = table.as_ref().and_then(|table| table.row(line));
        let weight = weigh_line(row.as_ref().map_or(line, |row| &row.moves), is_book);
        if weight > 0 {
            moves += weight;
        } else if let Some(header) = CsvTable::headed_by(line) {
            table = Some(header);
            other_text += 1;
        } else if line.contains(char::is_alphanumeric) {
            other_text += 1 + count_words(line) / 6;
        }
    }
    moves > other_text
}

/// How many moves a line counts as. They count twice if they open as games do.
fn weigh_line(line: &str, is_book: bool) -> usize {
    match WrittenPosition::find(line) {
        Some(Ok(_)) => return MOVES_FOR_A_POSITION,
        Some(Err(_)) => return 1,
        None => {}
    }
    let Some(list) = MoveList::find(line) else { return 0 };
    if is_surely_a_list(&list) {
        let moves = count_moves(&list);
        if opens_like_a_game(&list) { 2 * moves } else { moves }
    } else if is_book && has_only_a_name(&list) {
        1
    } else {
        0
    }
}

/// Whether a line looks like `moves = "f5d6"` or `h1 {`. A program or a style sheet may have
/// moves, or words like them.
fn is_source_code(line: &str) -> bool {
    let line = line.trim_end();
    let has_ending = ["{", "\\", ");"].iter().any(|end| line.ends_with(end));
    has_ending || [" = \"", " = '", " = [", "\\n"].iter().any(|mark| line.contains(mark))
}

/// Whether a line shows by itself that it is a list, though perhaps one with a mistyped move.
pub(super) fn is_surely_a_list(list: &MoveList) -> bool {
    let moves = count_moves(list);
    let words_beside = count_words(list.before) + count_words(list.after);
    if list.read_moves().any(|entry| entry.is_err()) {
        let other_words = count_words(list.text).saturating_sub(moves);
        if opens_like_a_game(list) && has_only_a_name(list) {
            return other_words < moves;
        }
        return moves >= 2 && other_words + words_beside < moves;
    }
    if words_beside == 0 {
        // One square in brackets or quotation marks, such as `[C5]`, is not a game.
        return !list.is_doubtful;
    }
    if moves >= WHOLE_GAME || (has_label_for_moves(list) && has_only_a_name(list)) {
        return true;
    }
    // What is left is a name beside a few moves, as in `f5d6c3 Tiger`.
    let is_run_together = moves >= 2 && count_words(list.text) == 1 && list.before.is_empty();
    let is_statement = list.after.ends_with(';');
    let has_enough_moves = (is_run_together || moves >= MANY_MOVES) && !is_statement;
    has_only_a_name(list) && (opens_like_a_game(list) || has_enough_moves)
}

/// Whether the words beside the moves may be a name or a label, and are not a sentence or markup.
/// Among sure lists, that is enough to make a line one more.
pub(super) fn has_only_a_name(list: &MoveList) -> bool {
    let is_markup = list.before.contains('<') && list.before.contains('>');
    let (before, _) = words_in_field(list);
    let is_one_square_after_words = count_moves(list) < 2 && before > 0;
    !is_markup && !is_one_square_after_words && !is_in_a_sentence(list)
}

/// Whether the moves stand in prose, as in `A better start is f5 d6.`
fn is_in_a_sentence(list: &MoveList) -> bool {
    let (before, after) = words_in_field(list);
    let line_end = if list.after.is_empty() { list.text } else { list.after };
    let has_full_stop = line_end.ends_with(|c| matches!(to_half_width(c), '.' | '?' | '。'));
    let is_too_long_for_a_name = before > LONGEST_NAME_BEFORE || after > LONGEST_NAME_AFTER;
    let is_surrounded = before > 0 && after > 0 && before + after >= count_moves(list);
    is_too_long_for_a_name || is_surrounded || (before + after > 0 && has_full_stop)
}

/// How many words stand before the moves, and after them, with no separator between.
fn words_in_field(list: &MoveList) -> (usize, usize) {
    let is_separator = |c| c == '\t' || FIELD_SEPARATORS.contains(&to_half_width(c));
    let before = list.before.rsplit(is_separator).next().unwrap_or_default();
    let after = list.after.split(is_separator).next().unwrap_or_default();
    (count_words(before), count_words(after))
}

/// Whether a label such as `Moves:` or `Black:` stands before the moves.
fn has_label_for_moves(list: &MoveList) -> bool {
    let before = normalise(list.before);
    let Some(label) = before.trim().strip_suffix(':') else { return false };
    count_words(label) <= 2 && (names_moves(label) || Side::read(label.trim()).is_some())
}

/// Whether two moves or more open a game of Reversi, or start on the centre of a club's board, or
/// three stand in the middle of a Gomoku board.
fn opens_like_a_game(list: &MoveList) -> bool {
    let squares = list.first_squares(3);
    if squares.len() < 2 {
        return false;
    }
    let is_in_middle =
        |square: &Square| MIDDLE.contains(&square.row) && MIDDLE.contains(&square.column);
    squares[0] == CLUB_CENTRE
        || (squares.len() == 3 && squares.iter().all(is_in_middle))
        || opens_reversi(&squares, Side::Black)
        || opens_reversi(&squares, Side::White)
}

/// Whether the first three of some squares are legal moves of Reversi, if `first` starts.
pub(super) fn opens_reversi(squares: &[Square], first: Side) -> bool {
    let mut game = Reversi::new(first);
    for &square in squares.iter().take(3) {
        if game.play(square).is_err() {
            return false;
        }
    }
    !squares.is_empty()
}

/// Counts the moves that start a list or, if they are more, the words that are one move each.
/// So `f5 oops d6 c3` has three.
fn count_moves(list: &MoveList) -> usize {
    const ENOUGH: usize = 1000;
    let leading = list.read_moves().take(ENOUGH).take_while(Result::is_ok).count();
    let words = list.text.split_whitespace().take(ENOUGH);
    let single_moves = words.filter(|word| read_one_move(word).is_ok()).count();
    leading.max(single_moves)
}

/// Counts the words that have a letter. Chinese has no blanks, and two characters make a word.
fn count_words(text: &str) -> usize {
    let mut count = 0;
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        let chinese = word.chars().filter(|&c| is_chinese(to_half_width(c))).count();
        if word.contains(char::is_alphabetic) {
            count += (chinese / 2).max(1);
        }
    }
    count
}
