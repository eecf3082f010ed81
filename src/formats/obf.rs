//! OBF, the format of Reversi endgame problems: on each line the cells, row by row, and the side
//! to move. What follows a `;` is the published answers, and is not read.

use crate::basics::{Board, Side, narrow, on_line, quote, words};
use crate::reversi::Reversi;

/// Each of these ends the part of a line that holds the position.
const COMMENT_MARKS: [char; 3] = [';', '%', '#'];

/// A position, and the side that the file says is to move. That side may have had to pass.
pub(crate) struct Problem {
    pub game: Reversi,
    pub side: Side,
}

/// Why a file cannot be read.
pub(crate) enum BadProblems {
    NoPositions,
    /// A line, counted from 1, and what is wrong with it.
    Line(usize, BadLine),
}

/// Why a line is not a position.
pub(crate) enum BadLine {
    /// A character that is neither a disc nor an empty cell.
    Mark(char),
    /// This many marks, which is not a board and a side to move.
    Length(usize),
    /// The cells are not followed by `X` or `O`.
    NoSide,
}

/// Every position in a text. Blank lines and comments are skipped.
pub(crate) fn read(text: &str) -> Result<Vec<Problem>, BadProblems> {
    let mut problems = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        problems.extend(read_line(line).map_err(|bad| BadProblems::Line(number, bad))?);
    }
    if problems.is_empty() { Err(BadProblems::NoPositions) } else { Ok(problems) }
}

fn read_line(line: &str) -> Result<Option<Problem>, BadLine> {
    let position = line.chars().map(narrow).take_while(|c| !COMMENT_MARKS.contains(c));
    let marks: Vec<_> =
        position.filter(|c| !c.is_whitespace()).map(mark).collect::<Result<_, _>>()?;
    let Some((&side, cells)) = marks.split_last() else { return Ok(None) };
    let mut board = Board::empty(8);
    if cells.len() != board.squares().count() {
        return Err(BadLine::Length(marks.len()));
    }
    let side = side.ok_or(BadLine::NoSide)?;
    for (square, &cell) in board.squares().zip(cells) {
        if let Some(owner) = cell {
            board.put(square, owner);
        }
    }
    Ok(Reversi::from_board(board, side).ok().map(|game| Problem { game, side }))
}

/// The side that a character stands for, or `None` for an empty cell.
fn mark(c: char) -> Result<Option<Side>, BadLine> {
    match c {
        'X' | 'x' | '*' => Ok(Some(Side::Black)),
        'O' | 'o' => Ok(Some(Side::White)),
        '-' | '.' => Ok(None),
        _ => Err(BadLine::Mark(c)),
    }
}

words! { BadProblems, locale,
    BadProblems::NoPositions => ("it holds no positions", "文件中没有局面"),
    BadProblems::Line(number, cause) => { on_line(number, &cause.say(locale), locale) },
}

words! { BadLine, locale,
    BadLine::Mark(mark) =>
        ("{} is not X (black), O (white) or - (empty)",
         "{} 不是 X（黑）、O（白）或 -（空）", quote(&mark.to_string())),
    BadLine::Length(marks) =>
        ("a position is 64 cells and the side to move: 65 marks, not {marks}",
         "局面应为 64 个格子加行棋方，共 65 个符号，这里却有 {marks} 个"),
    BadLine::NoSide => ("the side to move must be X or O", "行棋方必须是 X 或 O"),
}
