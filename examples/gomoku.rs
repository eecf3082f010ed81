//! Gomoku on a 20×20 board against the computer: the whole coursework program in one file.
//! 20×20 人机对弈的五子棋：一个文件就是完整的课程设计。
//!
//! Run it with `cargo run --example gomoku`. To make it your own, run `cargo new my_gomoku`,
//! then `cargo add rand rustyline colored` in the new folder, and copy this file over its
//! `src/main.rs`. The few functions marked `pub` are those that qipan's tests call.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process;

use colored::Colorize;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

/// The number of rows and of columns, from 5 to 26.
const SIZE: i32 = 20;
/// Black starts, so with `Side::White` here the computer has the first move.
const USER: Side = Side::Black;

/// One step along each of the four lines through a square, as (rows down, columns right).
const LINES: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Points for making one of the computer's own runs longer, with 0, 1 or 2 open ends.
const ATTACK: [[i32; 3]; 5] = [
    [0, 0, 0],          // no stones
    [2, 2, 2],          // one
    [0, 8, 30],         // two
    [0, 50, 200],       // three
    [1000, 1000, 1000], // four or more
];

/// Points for blocking one of the user's runs, with 0, 1 or 2 open ends.
const DEFENCE: [[i32; 3]; 5] = [
    [0, 0, 0],       // no stones
    [1, 1, 1],       // one
    [0, 5, 10],      // two
    [0, 20, 100],    // three
    [500, 500, 500], // four or more
];

/// `derive` lets a `Side` be copied with `=` and compared with `==`, as a C `enum` is.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// Drawn as `●`.
    Black,
    /// Drawn as `○`.
    White,
}

/// Rows and columns count from 0. They are signed, because a step may lead off the board.
#[derive(Clone, Copy)]
struct Square {
    row: i32,
    column: i32,
}

/// A `Vec` is an array that knows its length. A cell is `Some(side)`, or `None` if it is empty.
struct Board {
    size: i32,
    cells: Vec<Vec<Option<Side>>>,
}

/// One side's stones that touch a square along one line, on both sides of it together.
struct Run {
    stones: usize,
    /// How many of the run's two ends stop at a free square.
    open_ends: usize,
}

/// The whole program: a welcome, and then games until the user has had enough.
pub fn main() -> rustyline::Result<()> {
    // Windows consoles show colour only when they are asked to.
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);

    // The editor reads the keyboard. In C, `?` is `if (failed) return error;`.
    let mut editor = DefaultEditor::new()?;
    welcome();
    wait_for_enter(&mut editor);

    loop {
        play_game(&mut editor, SIZE, USER);
        if !play_again(&mut editor) {
            return Ok(());
        }
    }
}

fn welcome() {
    println!("GOMOKU");
    println!("You and the computer take turns to place a stone. Black (●) starts.");
    println!("Five or more in a row win: across, down or diagonally.");
    println!("Type a move as a row and a column, such as 3e or 3 5. Ctrl-C leaves.");
    println!();
    println!("五子棋");
    println!("你和电脑轮流落子，黑方（●）先走。");
    println!("横、竖或斜向连成五子或更多即获胜。");
    println!("落子时先输入行号，再输入列，例如 3e 或 3 5。按 Ctrl-C 退出。");
    println!();
}

/// Plays one game, from the empty board to the result.
pub fn play_game(editor: &mut DefaultEditor, size: i32, user: Side) {
    let mut board = Board::empty(size);
    let mut side = Side::Black;
    let mut last_black = String::from("-");
    let mut last_white = String::from("-");
    display(&board);

    while !board.free_squares().is_empty() {
        let square = if side == user { user_move(editor, &board) } else { computer(&board, side) };
        board.put(square, side);

        let name = square_name(square);
        if side != user {
            println!("Computer plays {name} / 电脑走 {name}");
        }
        match side {
            Side::Black => last_black = name,
            Side::White => last_white = name,
        }
        display(&board);
        print!("Last moves: black {last_black}, white {last_white} / ");
        println!("最近落子：黑方 {last_black}，白方 {last_white}");

        if judge(&board, square, side) {
            show_winner(side, user);
            return;
        }
        side = other(side);
    }
    println!("Result: draw, the board is full / 结果：棋盘已满，和棋");
}

// ---- The screen ----

/// Prints the board. `colored` leaves the colours out when the output is a pipe or a file.
fn display(board: &Board) {
    print!("\n  ");
    for column in 0..board.size {
        print!(" {}", column_letter(column));
    }
    println!();

    for row in 0..board.size {
        print!("{:2} ", row + 1);
        for column in 0..board.size {
            if column > 0 {
                print!("{}", "─".white().on_blue());
            }
            let square = Square { row, column };
            let symbol = match board.at(square) {
                Some(Side::Black) => "●".black(),
                Some(Side::White) => "○".bright_white(),
                None => crossing(board, square).white(),
            };
            print!("{}", symbol.on_blue());
        }
        println!();
    }
}

/// The piece of the grid that shows on an empty square. `&'static str` is a string literal.
fn crossing(board: &Board, square: Square) -> &'static str {
    let last = board.size - 1;
    let [left, middle, right] = if square.row == 0 {
        ["┌", "┬", "┐"]
    } else if square.row == last {
        ["└", "┴", "┘"]
    } else {
        ["├", "┼", "┤"]
    };
    if square.column == 0 {
        left
    } else if square.column == last {
        right
    } else {
        middle
    }
}

fn show_winner(winner: Side, user: Side) {
    match winner {
        Side::Black => println!("Result: black wins / 结果：黑方获胜"),
        Side::White => println!("Result: white wins / 结果：白方获胜"),
    }
    if winner == user {
        println!("You win! / 你赢了！");
    } else {
        println!("You lose. / 你输了。");
    }
}

// ---- The computer: score every free square, and take the best ----

/// 局势, "the situation": what each free square is worth to `side`, by row and then column.
///
/// The original walks eight directions and so counts each line twice. Its scores are double
/// these, and lead to the same moves.
fn jushi(board: &Board, side: Side) -> Vec<(Square, i32)> {
    let mut scores = Vec::new();
    for square in board.free_squares() {
        let mut score = 0;
        for line in LINES {
            let own = count_run(board, square, line, side);
            let theirs = count_run(board, square, line, other(side));
            // `min(4)` sends longer runs to the last row too, so the gap in xxx.xx is not missed.
            score += ATTACK[own.stones.min(4)][own.open_ends];
            score += DEFENCE[theirs.stones.min(4)][theirs.open_ends];
        }
        scores.push((square, score));
    }
    scores
}

/// Chooses the first square with the highest score, or the centre of an empty board.
/// The caller has checked that the board is not full.
fn computer(board: &Board, side: Side) -> Square {
    let free = board.free_squares();
    if free.len() as i32 == board.size * board.size {
        return Square { row: board.size / 2, column: board.size / 2 };
    }

    // Start from a free square, so that the move is legal even if every score is 0.
    let mut best = free[0];
    let mut highest = 0;
    for (square, score) in jushi(board, side) {
        if score > highest {
            highest = score;
            best = square;
        }
    }
    best
}

// ---- The rules ----

/// Whether the stone that `side` has just put on `square` makes five or more in a row.
fn judge(board: &Board, square: Square, side: Side) -> bool {
    for line in LINES {
        // The run leaves out the new stone itself.
        if count_run(board, square, line, side).stones + 1 >= 5 {
            return true;
        }
    }
    false
}

/// Walks outwards from `square`, both ways along `line`, over the stones of `side`.
fn count_run(board: &Board, square: Square, line: (i32, i32), side: Side) -> Run {
    let (down, right) = line;
    let mut run = Run { stones: 0, open_ends: 0 };
    for direction in [(down, right), (-down, -right)] {
        let mut next = step(square, direction);
        while board.at(next) == Some(side) {
            run.stones += 1;
            next = step(next, direction);
        }
        // The edge closes a run, as a stone of the other side does.
        if board.is_free(next) {
            run.open_ends += 1;
        }
    }
    run
}

// ---- The questions ----

fn wait_for_enter(editor: &mut DefaultEditor) {
    while !read_line(editor, "Press Enter to start / 按回车键开始> ").is_empty() {
        println!("Error: press Enter alone / 错误：请只按回车键");
    }
}

/// Asks until the user types a free square.
fn user_move(editor: &mut DefaultEditor, board: &Board) -> Square {
    loop {
        let line = read_line(editor, "Your move / 请落子> ");
        // `let ... else` takes the square out of a `Some`, and runs the block for `None`.
        let Some(square) = parse_square(&line) else {
            println!("Error: type a row and a column, such as 3e or 3 5");
            println!("错误：请用半角字符输入行和列，例如 3e 或 3 5");
            continue;
        };
        let name = square_name(square);
        if !board.contains(square) {
            println!("Error: {name} is off the board / 错误：{name} 超出棋盘");
        } else if !board.is_free(square) {
            println!("Error: {name} is occupied / 错误：{name} 已经有棋子了");
        } else {
            return square;
        }
    }
}

fn play_again(editor: &mut DefaultEditor) -> bool {
    loop {
        let answer = read_line(editor, "Play again? / 再来一局？(y/n) ");
        match answer.as_str() {
            "y" | "yes" | "是" => return true,
            "n" | "no" | "否" => return false,
            _ => println!("Error: type y or n / 错误：请输入 y 或 n"),
        }
    }
}

/// Shows the prompt and reads one whole line, in lower case and without the spaces around it.
/// All input comes through here, so the end of input ends the program at every question.
fn read_line(editor: &mut DefaultEditor, prompt: &str) -> String {
    let at_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let result = if at_a_terminal { editor.readline(prompt) } else { read_piped_line(prompt) };
    match result {
        // Windows editors may start a file with a byte-order mark, U+FEFF.
        Ok(line) => line.trim_start_matches('\u{feff}').trim().to_lowercase(),
        // The input has ended, or the user has pressed Ctrl-C.
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => process::exit(0),
        // A terminal has sent bytes that are not UTF-8. No question takes "?" for an answer.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            String::from("?")
        }
        Err(error) => {
            eprintln!("Error: cannot read the input / 错误：无法读取输入: {error}");
            process::exit(1);
        }
    }
}

/// Reads a line from a pipe or a file, for which rustyline would show no prompt.
fn read_piped_line(prompt: &str) -> rustyline::Result<String> {
    print!("{prompt}");
    io::stdout().flush()?;
    let mut bytes = Vec::new();
    let length = io::stdin().lock().read_until(b'\n', &mut bytes)?;
    println!();
    if length == 0 {
        return Err(ReadlineError::Eof);
    }
    // Bytes that are not UTF-8 become U+FFFD, so their line is refused like any other nonsense.
    Ok(String::from_utf8_lossy(&bytes).to_string())
}

// ---- Squares and the board ----

/// Turns "3e" or "3 5" into row 2, column 4. Any other kind of line gives `None`.
fn parse_square(line: &str) -> Option<Square> {
    let words: Vec<&str> = line.split_whitespace().collect();
    if words.len() == 2 {
        if let (Ok(row), Ok(column)) = (words[0].parse::<u8>(), words[1].parse::<u8>()) {
            if column == 0 || column > 26 {
                return None;
            }
            return Some(Square { row: row as i32 - 1, column: column as i32 - 1 });
        }
    }

    // On an `Option`, `?` returns `None` from this function if there is no value.
    let mut text = line.to_string();
    let letter = text.pop()?;
    // `parse` fails on anything but a number that fits a `u8`, so no number can wrap round.
    let number: u8 = text.trim().parse().ok()?;
    if !letter.is_ascii_lowercase() {
        return None;
    }
    Some(Square { row: number as i32 - 1, column: letter as i32 - 'a' as i32 })
}

/// Turns row 2, column 4 into "3e".
fn square_name(square: Square) -> String {
    format!("{}{}", square.row + 1, column_letter(square.column))
}

fn column_letter(column: i32) -> char {
    (b'a' + column as u8) as char
}

fn other(side: Side) -> Side {
    match side {
        Side::Black => Side::White,
        Side::White => Side::Black,
    }
}

/// The neighbour of `square` in one direction. It may be off the board.
fn step(square: Square, direction: (i32, i32)) -> Square {
    let (down, right) = direction;
    Square { row: square.row + down, column: square.column + right }
}

// In C, these are functions whose first parameter is `Board *self`.
impl Board {
    fn empty(size: i32) -> Board {
        let empty_row = vec![None; size as usize];
        Board { size, cells: vec![empty_row; size as usize] }
    }

    fn contains(&self, square: Square) -> bool {
        let Square { row, column } = square;
        row >= 0 && row < self.size && column >= 0 && column < self.size
    }

    /// Whose stone is on `square`. There is none off the board, so a walk stops at the edge.
    fn at(&self, square: Square) -> Option<Side> {
        if !self.contains(square) {
            return None;
        }
        self.cells[square.row as usize][square.column as usize]
    }

    /// Whether `square` is on the board and has no stone.
    fn is_free(&self, square: Square) -> bool {
        self.contains(square) && self.at(square).is_none()
    }

    fn put(&mut self, square: Square, side: Side) {
        self.cells[square.row as usize][square.column as usize] = Some(side);
    }

    /// The free squares, by row and then column.
    fn free_squares(&self) -> Vec<Square> {
        let mut squares = Vec::new();
        for row in 0..self.size {
            for column in 0..self.size {
                let square = Square { row, column };
                if self.is_free(square) {
                    squares.push(square);
                }
            }
        }
        squares
    }
}
