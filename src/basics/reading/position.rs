//! Finding a position on a line: its cells, and then the side to move.
//!
//! The cells are rows joined by `/`, as qipan prints them, or all in a run, as OBF has them.
//! A "mark" is a character that stands for a cell or the side, or the `/` between two rows.

use std::ops::Range;

use super::characters::{normalise, normalise_char, to_half_width};
use super::cursor::Cursor;
use super::list::{WordSpans, words};
use super::moves::{count_if_only_moves, starts_with_move};
use crate::basics::game::Side;
use crate::basics::language::words;

/// The sizes of the boards whose cells may stand in a run.
const SIZES: [usize; 3] = [4, 6, 8];

/// Fewer marks than this are taken for cells only if the line holds nothing else.
const FEWEST_CELLS: usize = 16;

/// A line of only this many marks may be one row of a board, and is reported as a bad position.
const SHORTEST_ROW: usize = 8;

/// The marks for black's pieces, and then for white's.
const PIECES: [char; 5] = ['x', '*', 'b', 'o', 'w'];

/// Characters that start a remark, such as the answers to a problem.
const REMARKS: [char; 3] = [';', '%', '#'];

/// A position as a line gives it, before any game's rules have checked it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrittenPosition<'a> {
    /// The rows joined by `/`, as `read_rows` takes them.
    pub rows: String,
    /// The side to move, or `None` if the game is said to be over.
    pub turn: Option<Side>,
    /// What follows on the line, up to any remark.
    pub rest: &'a str,
}

/// Why some cells are not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadPosition {
    /// A character that is neither a piece nor an empty cell.
    Mark(char),
    /// This many marks, which is not a board and a side to move.
    Length(usize),
    NoSide,
}

words! { BadPosition, locale,
    BadPosition::Mark(mark) =>
        ("{} is not X or B (black), O or W (white), or - (empty)",
         "{}不是 X 或 B（黑）、O 或 W（白）、-（空）", locale.quote(&mark.to_string())),
    BadPosition::Length(marks) =>
        ("a position is one line of 64 cells and the side to move: 65 marks, not {marks}",
         "局面应写成一行：64 个格子加行棋方，共 65 个符号，这里却有 {marks} 个"),
    BadPosition::NoSide => ("the side to move must be X or O", "行棋方必须是 X 或 O"),
}

impl<'a> WrittenPosition<'a> {
    /// The position on a line, unless nothing there looks like one. A label may stand before it.
    pub fn find(line: &'a str) -> Option<Result<WrittenPosition<'a>, BadPosition>> {
        // Most lines have too few marks to be worth splitting into words.
        if count_marks(line) <= SHORTEST_ROW / 2 {
            return None;
        }
        let line = Cursor::new(line).take_while(|c| c != '#');
        let mut words = words(line);
        while let Some(span) = next_cells(line, &mut words) {
            let cells = &line[span.clone()];
            let rest = &line[span.end..];
            let marks = normalise(cells).replace(' ', "");
            let count = marks.chars().count();
            let is_whole_line = cells.len() == line.trim().len();
            let fewest = if is_whole_line { SHORTEST_ROW } else { FEWEST_CELLS };
            if count < fewest {
                continue;
            }
            if !may_be_ornament(&marks) {
                return Some(read_position(&marks, rest));
            }
            // An ornament is a board only if it has pieces, and its side stands apart from it.
            let last_word = cells.split_whitespace().next_back().unwrap_or_default();
            let is_side_apart = last_word.chars().count() == 1 || count % 2 == 0;
            if is_side_apart && marks.contains(PIECES) {
                if let Ok(position) = read_position(&marks, rest) {
                    return Some(Ok(position));
                }
            }
        }
        None
    }
}

/// The span of the next words that look like cells. Rows joined by `/` are one word, and other
/// cells may have blanks between them.
fn next_cells(line: &str, words: &mut WordSpans) -> Option<Range<usize>> {
    let mut cells = words.find(|word| is_mostly_marks(&line[word.clone()]))?;
    let slashes = line[cells.clone()].matches(|c| to_half_width(c) == '/').count();
    if slashes > 2 {
        return Some(cells);
    }
    let mut ahead = *words;
    while let Some(word) = ahead.next() {
        let gap = &line[cells.end..word.start];
        // A Chinese input method types `。` for the `.` of an empty cell.
        let is_adjacent = gap.chars().all(|c| c.is_whitespace() || c == '。');
        if !is_adjacent || !is_mostly_marks(&line[word.clone()]) {
            break;
        }
        cells.end = word.end;
        *words = ahead;
    }
    Some(cells)
}

/// Whether three quarters of a word are marks. The others are then reported as mistakes.
fn is_mostly_marks(word: &str) -> bool {
    4 * count_marks(word) >= 3 * word.chars().count()
}

fn count_marks(text: &str) -> usize {
    text.chars().filter(|&c| is_mark(c)).count()
}

fn is_mark(c: char) -> bool {
    let mark = normalise_char(c);
    PIECES.contains(&mark) || matches!(mark, '-' | '.' | '/')
}

/// Whether some marks may only underline a title or frame a comment, as `*-*-*` and `xxxxx` do.
fn may_be_ornament(marks: &str) -> bool {
    let has_letters = marks.contains(char::is_alphabetic);
    let has_rows = marks.contains("./");
    let is_one_mark_repeated = marks.chars().all(|mark| marks.starts_with(mark));
    is_one_mark_repeated || (!has_letters && !has_rows)
}

/// Reads the `marks` of a board. The side to move is the last of them, or the first word `after`.
fn read_position<'a>(marks: &str, after: &'a str) -> Result<WrittenPosition<'a>, BadPosition> {
    let marks = marks.replace('。', ".");
    if let Some(bad) = marks.chars().find(|&c| !is_mark(c)) {
        return Err(BadPosition::Mark(bad));
    }
    let (all_but_last, last) = marks.split_at(marks.len() - 1);
    if !marks.contains('/') {
        if let Some(rows) = as_rows(all_but_last) {
            return with_side(rows, last, after).ok_or(BadPosition::NoSide);
        }
    }

    let span = words(after).next().unwrap_or_default();
    let word = &after[span.clone()];
    if let Some(rows) = as_rows(&marks) {
        if let Some(position) = with_side(rows, word, &after[span.end..]) {
            return Ok(position);
        }
    }
    match word.chars().next() {
        Some(mark) if word.chars().count() == 1 && !is_side_or_over(word) => {
            Err(BadPosition::Mark(mark))
        }
        _ if marks.contains('/') => Err(BadPosition::NoSide),
        _ => Err(BadPosition::Length(marks.len())),
    }
}

/// Some cells as rows joined by `/`, unless they are a run that fills no board.
fn as_rows(cells: &str) -> Option<String> {
    if cells.contains('/') {
        return Some(cells.to_owned());
    }
    let size = SIZES.into_iter().find(|size| size * size == cells.len())?;
    let mut rows = Vec::new();
    for row in 0..size {
        rows.push(&cells[row * size..(row + 1) * size]);
    }
    Some(rows.join("/"))
}

/// Completes a position, unless `side` is no word for the side to move.
fn with_side<'a>(rows: String, side: &str, after_side: &'a str) -> Option<WrittenPosition<'a>> {
    if !is_side_or_over(side) {
        return None;
    }
    let rest = edax_moves(after_side).unwrap_or(after_side);
    let rest = Cursor::new(rest).take_while(|c| !REMARKS.contains(&c));
    Some(WrittenPosition { rows, turn: read_side(side), rest })
}

fn is_side_or_over(word: &str) -> bool {
    read_side(word).is_some() || normalise(word) == "over"
}

/// Reads black or white, by its mark or by its name.
fn read_side(word: &str) -> Option<Side> {
    match normalise(word).as_str() {
        "x" | "*" | "b" => Some(Side::Black),
        "o" | "w" => Some(Side::White),
        name => Side::read(name).filter(|&side| side == Side::Black || side == Side::White),
    }
}

/// The moves of a game that Edax saved from a set-up position: `O;C3C4`. In a file of problems the
/// semicolon starts the answers instead, which have scores: `O; C3:+4; C4:-2`.
fn edax_moves(after_side: &str) -> Option<&str> {
    let after_side = after_side.trim_start();
    let text = after_side.strip_prefix(|c| to_half_width(c) == ';')?;
    if text.contains(|c| to_half_width(c) == ':') {
        return None;
    }
    let move_follows_at_once = after_side.starts_with(';')
        && text.starts_with(char::is_alphabetic)
        && starts_with_move(text);
    let is_several_moves = count_if_only_moves(text).is_some_and(|count| count >= 2);
    if move_follows_at_once || is_several_moves { Some(text) } else { None }
}
