//! A fault, and the proof of it: what was typed, and the expected board beside the printed one.

use std::ops::RangeInclusive;

use crate::basics::{Board, Locale, Say, Side, Square, tr};
use crate::system::text::{escape, pad};
use crate::tools::marking::drive::{Crash, IoConventions, ProgramRun, State, TestGame};
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

/// Something that a program does wrong.
#[derive(Clone, Debug)]
pub(crate) struct ProvenFault {
    /// What goes wrong and the likely cause, in a student's words.
    pub cause: String,
    /// The input that shows the fault.
    pub typed: Vec<String>,
    /// The lines of the expected board and the printed one, side by side. There may be none.
    pub boards: Vec<String>,
    /// The last line that the program printed, or nothing if that proves nothing.
    pub last_line: String,
}

impl ProvenFault {
    /// A fault that a run has just shown.
    pub fn from_run(run: &ProgramRun, cause: String) -> ProvenFault {
        let mut last_line = String::new();
        for page in run.pages.iter().rev() {
            last_line = page.last_line();
            if !last_line.is_empty() {
                break;
            }
        }
        if let State::Crashed(Crash::Reported(error)) = &run.state {
            last_line = error.clone();
        }
        ProvenFault { cause, typed: run.typed.clone(), boards: Vec::new(), last_line }
    }

    /// A fault that a game has just shown, with the last board of its answer beside `expected`.
    pub fn with_last_board(
        game: &TestGame,
        cause: String,
        expected: &Board,
        locale: Locale,
    ) -> ProvenFault {
        ProvenFault::with_boards(game, cause, expected, game.last_board().as_ref(), locale)
    }

    /// A fault that a game has just shown, with `printed` beside `expected`.
    pub fn with_boards(
        game: &TestGame,
        cause: String,
        expected: &Board,
        printed: Option<&PrintedBoard>,
        locale: Locale,
    ) -> ProvenFault {
        let boards = side_by_side(&game.conventions, expected, printed, locale);
        ProvenFault { boards, ..ProvenFault::from_run(&game.run, cause) }
    }
}

/// What a program did in place of going on, as the end of a sentence that begins with "it".
pub(crate) fn what_it_did(state: &State, locale: Locale) -> String {
    match state {
        State::Waiting | State::Quiet => tr!(locale, "keeps asking", "不停地要求输入"),
        State::Ended(_) => tr!(locale, "ends", "退出了"),
        State::Crashed(how) => tr!(locale, "crashes ({})", "崩溃了（{}）", how.say(locale)),
        State::Flooding => tr!(locale, "prints without end", "不停地输出"),
        State::Stuck => tr!(locale, "hangs", "卡住了"),
    }
}

/// The part of a board that a proof shows.
struct BoardCrop {
    rows: RangeInclusive<u8>,
    columns: RangeInclusive<u8>,
}

impl BoardCrop {
    /// The rectangle that holds all the `squares`, with a margin of one. With no squares, it is the
    /// whole board.
    fn around(squares: &[Square], size: u8) -> BoardCrop {
        let rows: Vec<u8> = squares.iter().map(|square| square.row).collect();
        let columns: Vec<u8> = squares.iter().map(|square| square.column).collect();
        BoardCrop { rows: with_margin(&rows, size), columns: with_margin(&columns, size) }
    }
}

/// From one before the least of `indices` to one after the greatest, as far as the board goes.
fn with_margin(indices: &[u8], size: u8) -> RangeInclusive<u8> {
    let least = indices.iter().copied().min().unwrap_or(0);
    let greatest = indices.iter().copied().max().unwrap_or(size);
    least.saturating_sub(1)..=u8::min(greatest + 1, size - 1)
}

/// The two boards, cropped alike to the stones and the differences.
fn side_by_side(
    conventions: &IoConventions,
    expected: &Board,
    printed: Option<&PrintedBoard>,
    locale: Locale,
) -> Vec<String> {
    let differences = match printed {
        Some(printed) => printed.differences(expected),
        None => Vec::new(),
    };
    let mut shown = differences.clone();
    shown.extend(expected.squares().filter(|&square| expected.at(square).is_some()));
    let crop = BoardCrop::around(&shown, expected.size());

    let mut right = Vec::new();
    if let Some(printed) = printed {
        right.push(tr!(locale, "Printed:", "实际输出："));
        right.extend(draw_board(conventions, &crop, &|square| printed.at(square), &differences));
    } else {
        right.push(tr!(locale, "Printed: no board", "实际输出：没有棋盘"));
    }

    let expected_cell = |square| match expected.at(square) {
        Some(side) => PrintedCell::Stone(side),
        None => PrintedCell::Empty,
    };
    let mut left = vec![tr!(locale, "Expected:", "应为：")];
    left.extend(draw_board(conventions, &crop, &expected_cell, &differences));

    // Three columns for each square and for the row's label, and a gap of four.
    let width = 3 * crop.columns.len() + 7;
    right.resize(left.len(), String::new());
    let mut lines = Vec::new();
    for (left, right) in left.iter().zip(&right) {
        let line = pad(left, width) + right;
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// A board with its rows and columns labelled as they are typed, and the `marked` squares in brackets.
fn draw_board(
    conventions: &IoConventions,
    crop: &BoardCrop,
    cell_at: &dyn Fn(Square) -> PrintedCell,
    marked: &[Square],
) -> Vec<String> {
    let size = conventions.size();
    let [black, white] = stone_letters(conventions);
    let mut heading = String::from("   ");
    for column in crop.columns.clone() {
        heading += &format!("{:>2} ", conventions.notation.write_column(column.into()));
    }

    let mut lines = vec![heading];
    for row in crop.rows.clone() {
        let mut line = format!("{:>2} ", conventions.notation.write_row(row.into(), size));
        for column in crop.columns.clone() {
            let square = Square::new(row, column);
            let letter = match cell_at(square) {
                PrintedCell::Empty => ".",
                PrintedCell::Stone(Side::Black) => &black,
                PrintedCell::Stone(_) => &white,
                PrintedCell::Unknown => "?",
            };
            if marked.contains(&square) {
                line += &format!("[{letter}]");
            } else {
                line += &format!(" {letter} ");
            }
        }
        lines.push(line);
    }
    lines
}

/// The program's own stones for Black and White if each is one ASCII character, or else `X` and `O`.
fn stone_letters(conventions: &IoConventions) -> [String; 2] {
    let is_plain = |text: &str| text.len() == 1 && text != "." && text != "?";
    let black = conventions.legend.stone_text(Side::Black).unwrap_or_default();
    let white = conventions.legend.stone_text(Side::White).unwrap_or_default();
    if is_plain(&black) && is_plain(&white) {
        [escape(&black), escape(&white)]
    } else {
        ["X".to_owned(), "O".to_owned()]
    }
}
