//! Finding a position on a line: its cells, and then the side to move.
//!
//! The cells are rows joined by `/`, as qipan prints them, or all in a run, as OBF has them.

use super::list::words;
use crate::basics::game::Side;
use crate::basics::language::words;
use crate::basics::notation::{narrow, plain};

/// The boards whose cells may stand in a run.
const SIZES: [usize; 3] = [4, 6, 8];

/// Fewer marks than this are taken for cells only if the line holds nothing else.
const FEWEST_CELLS: usize = 16;

/// A line of so many marks alone may be one row of a board, which is reported.
const SHORTEST_ROW: usize = 8;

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
        ("{} is not X (black), O (white) or - (empty)",
         "{}不是 X（黑）、O（白）或 -（空）", locale.quote(&mark.to_string())),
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
        let line = &line[..line.find(|c| narrow(c) == '#').unwrap_or(line.len())];
        let mut words = words(line).peekable();
        while let Some(mut cells) = words.find(|word| is_cells(&line[word.clone()])) {
            let is_one_word = line[cells.clone()].matches(|c| narrow(c) == '/').count() > 2;
            while let Some(more) = words.next_if(|next| {
                !is_one_word
                    && is_cells(&line[next.clone()])
                    && line[cells.end..next.start].chars().all(|c| c.is_whitespace() || c == '。')
            }) {
                cells.end = more.end;
            }
            let is_whole_line = cells.len() == line.trim().len();
            let (marks, rest) = (plain(&line[cells.clone()]).replace(' ', ""), &line[cells.end..]);
            let count = marks.chars().count();
            if !is_ornament(&marks)
                && (count >= FEWEST_CELLS || (is_whole_line && count >= SHORTEST_ROW))
            {
                return Some(read(marks, rest));
            }
        }
        None
    }
}

/// Whether some marks only underline a title, or rule a table. A board has pieces or rows.
fn is_ornament(marks: &str) -> bool {
    let has_stars = marks.contains('*') && marks.contains(['-', '.']);
    !(marks.contains(['x', 'o']) || marks.contains("./") || has_stars)
}

fn is_mark(c: char) -> bool {
    matches!(narrow(c), 'x' | 'X' | 'o' | 'O' | '*' | '-' | '.' | '/')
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
    let rest = rest.split(|c| REMARKS.contains(&narrow(c))).next().unwrap_or_default();
    Ok(Position { rows, turn, rest })
}

/// Reads a side, or else `over`.
fn read_turn(word: &str) -> Option<Option<Side>> {
    match plain(word).as_str() {
        "x" | "*" | "b" => Some(Some(Side::Black)),
        "o" | "w" => Some(Some(Side::White)),
        "over" => Some(None),
        name => Side::read(name).filter(|side| matches!(side, Side::Black | Side::White)).map(Some),
    }
}
