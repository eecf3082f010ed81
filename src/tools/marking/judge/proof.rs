//! A fault, and the proof of it: what was typed, and the expected board beside the printed one.

use crate::basics::{Board, Locale, Say, Side, Square, tr};
use crate::system::text::{escape, pad};
use crate::tools::marking::drive::{IoConventions, ProgramRun, State, TestGame};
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
    pub(super) fn from_run(run: &ProgramRun, cause: String) -> ProvenFault {
        let mut last_line = String::new();
        for page in run.pages.iter().rev() {
            last_line = page.last_line();
            if !last_line.is_empty() {
                break;
            }
        }
        ProvenFault { cause, typed: run.typed.clone(), boards: Vec::new(), last_line }
    }

    /// A fault that a game has just shown, with the last board of its answer beside `expected`.
    pub(super) fn with_last_board(
        game: &TestGame,
        cause: String,
        expected: &Board,
        locale: Locale,
    ) -> ProvenFault {
        ProvenFault::with_boards(game, cause, expected, game.last_board().as_ref(), locale)
    }

    /// A fault that a game has just shown, with `printed` beside `expected`.
    pub(super) fn with_boards(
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

fn side_by_side(
    conventions: &IoConventions,
    expected: &Board,
    printed: Option<&PrintedBoard>,
    locale: Locale,
) -> Vec<String> {
    let mut differences = Vec::new();
    let mut right = Vec::new();
    if let Some(printed) = printed {
        differences = printed.differences(expected);
        right.push(tr!(locale, "Printed:", "实际输出："));
        right.extend(draw_board(conventions, &|square| printed.at(square), &differences));
    } else {
        right.push(tr!(locale, "Printed: no board", "实际输出：没有棋盘"));
    }

    let expected_cell = |square| match expected.at(square) {
        Some(side) => PrintedCell::Stone(side),
        None => PrintedCell::Empty,
    };
    let mut left = vec![tr!(locale, "Expected:", "应为：")];
    left.extend(draw_board(conventions, &expected_cell, &differences));

    // Three columns for each square and for the row's label, and a gap of four.
    let width = 3 * usize::from(expected.size()) + 7;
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
    cell_at: &dyn Fn(Square) -> PrintedCell,
    marked: &[Square],
) -> Vec<String> {
    let size = conventions.size();
    let [black, white] = stone_letters(conventions);
    let mut heading = String::from("   ");
    for column in 0..size {
        heading += &format!("{:>2} ", conventions.notation.write_column(column.into()));
    }

    let mut lines = vec![heading];
    for row in 0..size {
        let mut line = format!("{:>2} ", conventions.notation.write_row(row.into(), size));
        for column in 0..size {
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
