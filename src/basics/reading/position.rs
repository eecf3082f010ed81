//! Finding a position on a line: its cells, and then the side to move.
//!
//! The cells are rows joined by `/`, as qipan prints them, or all in a run, as OBF has them.

use super::deed::read_moves;
use super::list::words;
use crate::basics::game::Side;
use crate::basics::language::words;
use crate::basics::notation::{normalise, to_half_width};

/// The boards whose cells may stand in a run.
const SIZES: [usize; 3] = [4, 6, 8];

/// Fewer marks than this are taken for cells only if the line holds nothing else.
const FEWEST_CELLS: usize = 16;

/// A line of so many marks alone may be one row of a board, which is reported.
const SHORTEST_ROW: usize = 8;

/// The marks for black's pieces, and then for white's.
const PIECES: [char; 5] = ['x', '*', 'b', 'o', 'w'];

/// Each of these starts a remark, such as the answers to a problem.
const REMARKS: [char; 3] = [';', '%', '#'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position<'a> {
    /// Joined by `/`, as `read_rows` takes them.
    pub rows: String,
    /// `None` if the game is said to be over.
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

impl<'a> Position<'a> {
    /// The position on a line, unless nothing there looks like one. A label may stand before it.
    pub fn find(line: &'a str) -> Option<Result<Position<'a>, BadPosition>> {
        let is_cells = |word: &str| {
            let (all, marks) = (word.chars().count(), word.chars().filter(|&c| is_mark(c)).count());
            4 * marks >= 3 * all
        };
        // Most lines have too few marks to be worth splitting into words.
        line.chars().filter(|&c| is_mark(c)).nth(SHORTEST_ROW / 2)?;
        let line = &line[..line.find(|c| to_half_width(c) == '#').unwrap_or(line.len())];
        let mut words = words(line).peekable();
        while let Some(mut cells) = words.find(|word| is_cells(&line[word.clone()])) {
            let is_one_word = line[cells.clone()].matches(|c| to_half_width(c) == '/').count() > 2;
            while let Some(more) = words.next_if(|next| {
                !is_one_word
                    && is_cells(&line[next.clone()])
                    && line[cells.end..next.start].chars().all(|c| c.is_whitespace() || c == '。')
            }) {
                cells.end = more.end;
            }
            let is_whole_line = cells.len() == line.trim().len();
            let (marks, rest) =
                (normalise(&line[cells.clone()]).replace(' ', ""), &line[cells.end..]);
            let count = marks.chars().count();
            if count < FEWEST_CELLS && !(is_whole_line && count >= SHORTEST_ROW) {
                continue;
            }
            if !may_be_ornament(&marks) {
                return Some(read(marks, rest));
            }
            // Such marks are a board only if it has pieces, and its side stands apart from it.
            let last_word = line[cells].split_whitespace().next_back().unwrap_or_default();
            let is_side_apart = last_word.chars().count() == 1 || count % 2 == 0;
            if is_side_apart && marks.contains(PIECES) {
                if let Ok(position) = read(marks, rest) {
                    return Some(Ok(position));
                }
            }
        }
        None
    }
}

/// Whether some marks may only underline a title or frame a comment, as `*-*-*` and `xxxxx` do.
fn may_be_ornament(marks: &str) -> bool {
    let has_letters = marks.contains(char::is_alphabetic);
    let is_one_mark_repeated = marks.chars().all(|mark| marks.starts_with(mark));
    is_one_mark_repeated || !(has_letters || marks.contains("./"))
}

fn is_mark(c: char) -> bool {
    let mark = to_half_width(c).to_ascii_lowercase();
    PIECES.contains(&mark) || matches!(mark, '-' | '.' | '/')
}

fn read(mut marks: String, after: &str) -> Result<Position<'_>, BadPosition> {
    if let Some(bad) = marks.chars().find(|&c| !is_mark(c) && c != '。') {
        return Err(BadPosition::Mark(bad));
    }
    marks = marks.replace('。', ".");
    let size = |cells| SIZES.into_iter().find(|size| size * size == cells);
    let (count, has_rows) = (marks.len(), marks.contains('/'));
    let (turn, rest) = if !has_rows && size(count - 1).is_some() {
        (read_turn(&marks.split_off(count - 1)).ok_or(BadPosition::NoSide)?, after)
    } else {
        let next = words(after).next().unwrap_or_default();
        let (word, rest) = (&after[next.clone()], &after[next.end..]);
        match (read_turn(word), &word.chars().take(2).collect::<Vec<_>>()[..]) {
            (Some(turn), _) if has_rows || size(count).is_some() => (turn, rest),
            (None, &[mark]) => return Err(BadPosition::Mark(mark)),
            _ if has_rows => return Err(BadPosition::NoSide),
            _ => return Err(BadPosition::Length(count)),
        }
    };
    let rows = match size(marks.len()).filter(|_| !has_rows) {
        Some(size) => {
            (0..size).map(|row| &marks[row * size..][..size]).collect::<Vec<_>>().join("/")
        }
        None => marks,
    };
    let rest = edax_moves(rest).unwrap_or(rest);
    let rest = rest.split(|c| REMARKS.contains(&to_half_width(c))).next().unwrap_or_default();
    Ok(Position { rows, turn, rest })
}

/// The moves of a game that Edax saved from a set-up position: `O;C3C4`. In a file of problems the
/// semicolon starts the answers instead, which have scores: `O; C3:+4; C4:-2`.
fn edax_moves(after_side: &str) -> Option<&str> {
    let after_side = after_side.trim_start();
    let text = after_side.strip_prefix(|c| to_half_width(c) == ';')?;
    if text.contains(|c| to_half_width(c) == ':') {
        return None;
    }
    let starts_with_move = matches!(read_moves(text).next(), Some(Ok(_)));
    let follows_at_once = after_side.starts_with(';') && text.starts_with(char::is_alphabetic);
    let is_only_moves = read_moves(text).all(|deed| deed.is_ok()) && read_moves(text).count() >= 2;
    ((starts_with_move && follows_at_once) || is_only_moves).then_some(text)
}

/// Reads a side, or else `over`.
fn read_turn(word: &str) -> Option<Option<Side>> {
    match normalise(word).as_str() {
        "x" | "*" | "b" => Some(Some(Side::Black)),
        "o" | "w" => Some(Some(Side::White)),
        "over" => Some(None),
        name => Side::read(name).filter(|side| matches!(side, Side::Black | Side::White)).map(Some),
    }
}
