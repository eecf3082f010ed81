//! `Board:` the size, the start, the symbols, the labels, and how a square is typed.

use std::io;

use unicode_width::UnicodeWidthChar;

use super::findings::{Findings, fault_quoting, fault_with_output};
use super::setup::{brief_size, brief_start_lines, is_played_by_lines};
use crate::basics::{Board, Locale, Side, Square, to_half_width, tr};
use crate::reversi::Reversi;
use crate::tools::marking::drive::{ProgramRun, THINKING_TIME, TestGame, TestedProgram};
use crate::tools::marking::judge::{Exam, ProvenFault, safe_move};
use crate::tools::marking::report::Check;
use crate::tools::marking::rules::{MarkedGame, piece_count};

/// The first thing on a program's first boards that is not as the brief says.
pub(crate) fn board_fault(exam: &Exam) -> io::Result<Option<ProvenFault>> {
    let mut game = exam.new_game()?;
    let locale = exam.locale;
    if let Some(cause) = wrong_first_screen(&game, locale) {
        return Ok(Some(fault_with_output(&game, cause, locale)));
    }
    if let Some(cause) = wrong_notation(exam) {
        game.start_new_answer();
        game.type_line("3e");
        return Ok(Some(fault_with_output(&game, cause, locale)));
    }

    // Gomoku's first board has no stones by which to judge the symbols and the columns.
    if game.kind() == MarkedGame::Gomoku {
        for _ in 0..3 {
            game.play_unchecked(safe_move);
        }
    }
    let cause = wrong_symbols(&game, locale).or_else(|| misplaced_column(&game, locale));
    Ok(cause.map(|cause| fault_with_output(&game, cause, locale)))
}

/// The fault of a program that never shows a board on which to play.
pub(crate) fn no_board_fault(
    program: &TestedProgram,
    kind: MarkedGame,
    locale: Locale,
) -> io::Result<ProvenFault> {
    let run = ProgramRun::start(program, &brief_start_lines(kind), THINKING_TIME)?;
    let size = brief_size(kind);
    let cause = tr!(
        locale,
        "it must print the start as a regular grid of {size}x{size} squares, and then wait for a move",
        "程序应当打印出 {size}x{size}、行列对齐的开局棋盘，然后等待输入着法"
    );
    let lines: Vec<String> = run.pages.iter().flat_map(|page| page.text()).collect();
    Ok(fault_quoting(&run.typed, &lines, cause, locale))
}

/// Notes a move that had no board of its own. A program that draws over its old board may have
/// shown one, so it is given the benefit of the doubt.
pub(super) fn note_missing_board(findings: &mut Findings, game: &TestGame, locale: Locale) {
    if !game.answer_pages().iter().any(|page| page.is_whole_screen) {
        let cause = tr!(
            locale,
            "the board must be printed after every move, the person's and the computer's",
            "每走一步都要打印棋盘，玩家和电脑的都一样"
        );
        findings.add_fault(Check::Board, fault_with_output(game, cause, locale));
    }
}

fn wrong_first_screen(game: &TestGame, locale: Locale) -> Option<String> {
    let size = game.board.size();
    let due = brief_size(game.kind());
    let lines = last_page(game);
    let last_letter = Square::letter(due - 1);
    if size != due {
        Some(tr!(
            locale,
            "the board is {size}x{size}, and must be {due}x{due}",
            "棋盘是 {size}x{size}，应当是 {due}x{due}"
        ))
    } else if game.first_grid.is_none() {
        Some(tr!(locale, "no board is printed at the start", "开局时没有打印棋盘"))
    } else if game.kind() == MarkedGame::Reversi && !game.conventions.start_lines.is_empty() {
        Some(tr!(
            locale,
            "it asks for something before the first move, and the brief has no such question",
            "第一步之前程序还要求别的输入，任务书里没有这样的提问"
        ))
    } else if let Some(cause) = wrong_start(game, locale) {
        Some(cause)
    } else if !has_row_labels(&lines, size) {
        Some(tr!(
            locale,
            "the rows must start with their numbers, 1 to {size} from the top",
            "每行开头应当是行号，从上到下为 1 到 {size}"
        ))
    } else if !lines.iter().any(|line| column_labels(line, size).is_some()) {
        Some(tr!(
            locale,
            "the columns must be labelled a to {last_letter} from the left",
            "列号从左到右应当是 a 到 {last_letter}"
        ))
    } else if has_extra_column(&lines, size) {
        Some(tr!(
            locale,
            "the rows go on past column {last_letter}",
            "每行在 {last_letter} 列之后还多出了格子"
        ))
    } else {
        None
    }
}

fn wrong_start(game: &TestGame, locale: Locale) -> Option<String> {
    if game.kind() == MarkedGame::Gomoku {
        let is_empty = game.board.is_empty();
        return (!is_empty)
            .then(|| tr!(locale, "the board must start empty", "开局时棋盘应当是空的"));
    }
    // The marker calls the person Black, so the brief's start has its colours the other way round.
    let usual = Reversi::new(Side::Black);
    let mut start = Board::empty(usual.board().size());
    for square in start.squares() {
        if let Some(side) = usual.board().at(square) {
            start.put(square, !side);
        }
    }
    if game.board == start {
        None
    } else if piece_count(&game.board) == 5 {
        Some(tr!(
            locale,
            "there are five discs before the person's first move: the person starts, with four on the board",
            "玩家还没走，棋盘上已经有五个子：开局应当是四个子，并且玩家先走"
        ))
    } else {
        Some(tr!(
            locale,
            "the person must start on 4d and 5e, and the computer on 4e and 5d",
            "开局时玩家的棋子应当在 4d、5e，电脑的棋子在 4e、5d"
        ))
    }
}

fn wrong_notation(exam: &Exam) -> Option<String> {
    let conventions = &exam.conventions;
    let mut squares = Board::empty(conventions.size()).squares();
    if !is_played_by_lines(conventions) {
        Some(tr!(
            exam.locale,
            "a move must be one typed line, such as 3e, and the board must follow it at once",
            "一步棋应当是一行输入，如 3e，输入之后立即打印棋盘"
        ))
    } else if squares.any(|square| conventions.write(square) != square.to_string()) {
        Some(tr!(
            exam.locale,
            "row 3, column 5 must be typed 3e, but here it is {}",
            "第 3 行第 5 列应当输入为 3e，这个程序却要输入{}",
            exam.name(Square::new(2, 4))
        ))
    } else {
        None
    }
}

fn wrong_symbols(game: &TestGame, locale: Locale) -> Option<String> {
    let (first_mover, second_mover) = match game.kind() {
        MarkedGame::Reversi => (['o', '○'], ['*', '●']),
        MarkedGame::Gomoku => (['x', '●'], ['o', '○']),
    };
    let legend = &game.conventions.legend;
    for (side, allowed) in [(Side::Black, first_mover), (Side::White, second_mover)] {
        let is_allowed = stone_symbol(game, side).is_some_and(|symbol| allowed.contains(&symbol));
        if legend.knows_stone(side) && !is_allowed {
            return Some(tr!(
                locale,
                "the side that moves first must be shown as {}, and the other as {}",
                "先走的一方应当显示为 {}，另一方显示为 {}",
                first_mover[0],
                second_mover[0]
            ));
        }
    }
    None
}

fn stone_symbol(game: &TestGame, side: Side) -> Option<char> {
    let text = game.conventions.legend.stone_text(side)?;
    text.chars().next().map(plain_character)
}

/// Finds a stone that does not stand under its column's letter.
fn misplaced_column(game: &TestGame, locale: Locale) -> Option<String> {
    let board = &game.board;
    let lines = last_page(game);
    let (heading, labels) =
        lines.iter().find_map(|line| Some((line, column_labels(line, board.size())?)))?;
    for row in 0..board.size() {
        // Only the first stone of a row can be found by its symbol alone.
        let mut squares = board.squares().filter(|square| square.row == row);
        let Some((square, side)) = squares.find_map(|at| Some((at, board.at(at)?))) else {
            continue;
        };
        let symbol = stone_symbol(game, side)?;
        let row_line = lines.iter().find(|line| row_label(line) == Some(row + 1))?;
        let Some(stone) = row_line.iter().position(|&c| plain_character(c) == symbol) else {
            continue;
        };

        // A symbol such as `●` is one column wide in some consoles, and two in others.
        let is_under_label =
            [UnicodeWidthChar::width, UnicodeWidthChar::width_cjk].into_iter().any(|width| {
                let column_width =
                    middle(heading, labels[1], width) - middle(heading, labels[0], width);
                let label = middle(heading, labels[usize::from(square.column)], width);
                2 * middle(row_line, stone, width).abs_diff(label) <= column_width
            });
        if !is_under_label {
            let letter = Square::letter(square.column);
            return Some(tr!(
                locale,
                "the columns are out of line: {square} is not under the letter {letter}",
                "各列没有对齐：{square} 不在列号 {letter} 的正下方"
            ));
        }
    }
    None
}

/// How far from the left the middle of a line's character is, in half columns of the screen.
fn middle(line: &[char], index: usize, width: fn(char) -> Option<usize>) -> usize {
    let before: usize = line[..index].iter().map(|&c| width(c).unwrap_or(1)).sum();
    2 * before + width(line[index]).unwrap_or(1)
}

/// The characters on each line of the latest page that has a board.
fn last_page(game: &TestGame) -> Vec<Vec<char>> {
    let pages = &game.run.pages;
    match pages.iter().rfind(|page| !game.conventions.boards_on(page).is_empty()) {
        Some(page) => page.text().map(|line| line.chars().collect()).collect(),
        None => Vec::new(),
    }
}

/// A character as a label or a stone is compared: `Ａ` gives `a`.
fn plain_character(c: char) -> char {
    to_half_width(c).to_ascii_lowercase()
}

/// The number that a line starts with, after any frame.
fn row_label(line: &[char]) -> Option<u8> {
    let from_label = line.iter().map(|&c| plain_character(c)).skip_while(|c| !c.is_alphanumeric());
    from_label.take_while(char::is_ascii_digit).collect::<String>().parse().ok()
}

/// Whether lines that start with 1, 2 and so on up to `size` come in that order, and no further.
fn has_row_labels(lines: &[Vec<char>], size: u8) -> bool {
    let mut next = 1;
    for line in lines {
        if row_label(line) == Some(next) {
            next += 1;
        }
    }
    // Just above row 1, a line that starts with 0 is a row too many, unless it is the heading.
    let top = lines.iter().position(|line| row_label(line) == Some(1)).unwrap_or(0);
    let has_row_zero = lines[top.saturating_sub(2)..top]
        .iter()
        .any(|line| row_label(line) == Some(0) && column_labels(line, size).is_none());
    next == size + 1 && !has_row_zero
}

/// Whether the pattern of the empty top row is repeated once more after the last column's letter.
fn has_extra_column(lines: &[Vec<char>], size: u8) -> bool {
    let labels = lines.iter().find_map(|line| column_labels(line, size));
    let top_row = lines.iter().find(|line| row_label(line) == Some(1));
    let (Some(labels), Some(top_row)) = (labels, top_row) else { return false };
    // Only in ASCII is each character one column of the screen.
    if !top_row.iter().all(char::is_ascii) {
        return false;
    }
    // What follows a column: the next square, and any bar after that.
    let width = labels[1] - labels[0];
    let after = |label: usize| -> String {
        let text: String = top_row.iter().skip(label + 1).take(width + width / 2).collect();
        text.trim_end().to_owned()
    };
    let usual = after(labels[0]);
    let shows_square = !["", "|"].contains(&usual.trim());
    shows_square && after(labels[labels.len() - 1]) == usual
}

/// Where each column's letter is in a line, if the line is the board's heading.
fn column_labels(line: &[char], size: u8) -> Option<Vec<usize>> {
    let mut labels = Vec::new();
    for (index, &c) in line.iter().enumerate() {
        let c = plain_character(c);
        if c == Square::letter(labels.len() as u8) {
            labels.push(index);
        } else if c.is_ascii_alphabetic() && !labels.is_empty() {
            break;
        }
    }
    if labels.len() == usize::from(size) { Some(labels) } else { None }
}
