//! Reversi against the computer: the whole coursework program in one file.
//! 人机对弈的黑白棋：一个文件就是完整的课程设计。
//!
//! Run it with `cargo run --example reversi`. To make it your own, run `cargo new my_reversi`,
//! then `cargo add rand rustyline colored` in the new folder, and copy this file over its
//! `src/main.rs`. The few functions marked `pub` are those that qipan's tests call.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process;

use colored::Colorize;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

/// The number of rows and of columns. Try 4 or 6 for a short game.
const SIZE: i32 = 8;
const USER: Side = Side::White;
const COMPUTER: Side = Side::Black;

/// One step in each of the eight directions, as (rows down, columns right).
const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// `derive` lets a `Side` be copied with `=` and compared with `==`, as a C `enum` is.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// Drawn as `*`.
    Black,
    /// Drawn as `o`.
    White,
}

/// Rows and columns count from 0. They are signed, because a step may lead off the board.
#[derive(Clone, Copy)]
struct Square {
    row: i32,
    column: i32,
}

/// A `Vec` is an array that knows its length. A cell is `Some(side)`, or `None` if it is empty.
#[derive(Clone)]
struct Board {
    size: i32,
    cells: Vec<Vec<Option<Side>>>,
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

    let mut first = USER;
    loop {
        play_game(&mut editor, SIZE, first);
        if !play_again(&mut editor) {
            return Ok(());
        }
        // The user and the computer take turns to start a game.
        first = other(first);
    }
}

fn welcome() {
    println!("REVERSI");
    println!("You are white (o), and the computer is black (*).");
    println!("Trap a line of its discs between your new disc and an old one, and they flip.");
    println!("When neither side can move, the side with more discs wins.");
    println!("Type a move as a row and a column, such as 3e. Ctrl-C leaves.");
    println!();
    println!("黑白棋");
    println!("你是白方（o），电脑是黑方（*）。");
    println!("用新下的棋子和自己原有的棋子夹住对方的一排棋子，就能把它们翻过来。");
    println!("双方都无子可下时，棋子多的一方获胜。");
    println!("落子时先输入行号，再输入列字母，例如 3e。按 Ctrl-C 退出。");
    println!();
}

/// Plays one game, from the four discs in the middle to the result.
pub fn play_game(editor: &mut DefaultEditor, size: i32, first: Side) {
    let mut board = starting_board(size);
    let mut side = first;
    display(&board);

    // The original counts passes, and ends some games too soon. Asking the board cannot go wrong.
    while can_move(&board, USER) || can_move(&board, COMPUTER) {
        if !can_move(&board, side) {
            match side {
                Side::Black => println!("Pass: black / 停着：黑方"),
                Side::White => println!("Pass: white / 停着：白方"),
            }
        } else if side == USER {
            let square = user_move(editor, &board);
            make_move(&mut board, square, USER);
            display(&board);
        } else {
            let square = computer_move(&board);
            let name = square_name(square);
            println!("Computer plays {name} / 电脑走 {name}");
            make_move(&mut board, square, COMPUTER);
            display(&board);
        }
        side = other(side);
    }
    show_result(&board);
}

fn starting_board(size: i32) -> Board {
    let mut board = Board::empty(size);
    let middle = size / 2;
    board.put(Square { row: middle - 1, column: middle - 1 }, Side::White);
    board.put(Square { row: middle - 1, column: middle }, Side::Black);
    board.put(Square { row: middle, column: middle - 1 }, Side::Black);
    board.put(Square { row: middle, column: middle }, Side::White);
    board
}

// ---- The screen ----

/// Prints the board. `colored` leaves the colours out when the output is a pipe or a file.
fn display(board: &Board) {
    let rule = format!("  +{}", "---+".repeat(board.size as usize));

    print!("\n ");
    for column in 0..board.size {
        print!("   {}", column_letter(column));
    }
    println!("\n{rule}");

    for row in 0..board.size {
        print!("{:2}|", row + 1);
        for column in 0..board.size {
            match board.at(Square { row, column }) {
                Some(Side::Black) => print!(" {} |", "*".red()),
                Some(Side::White) => print!(" {} |", "o".cyan()),
                None => print!("   |"),
            }
        }
        println!("\n{rule}");
    }
}

fn show_result(board: &Board) {
    let black = count_discs(board, Side::Black);
    let white = count_discs(board, Side::White);
    if white > black {
        println!("Result: white wins, black {black}, white {white}");
        println!("结果：白方获胜，黑方 {black} 子，白方 {white} 子");
        println!("You win! / 你赢了！");
    } else if black > white {
        println!("Result: black wins, black {black}, white {white}");
        println!("结果：黑方获胜，黑方 {black} 子，白方 {white} 子");
        println!("You lose. / 你输了。");
    } else {
        println!("Result: draw, black {black}, white {white}");
        println!("结果：和棋，黑方 {black} 子，白方 {white} 子");
    }
}

// ---- The rules ----

/// The squares where `side` may play: the free ones that flip something, by row and then column.
fn valid_moves(board: &Board, side: Side) -> Vec<Square> {
    let mut moves = Vec::new();
    for square in board.free_squares() {
        if !flips(board, square, side).is_empty() {
            moves.push(square);
        }
    }
    moves
}

fn can_move(board: &Board, side: Side) -> bool {
    !valid_moves(board, side).is_empty()
}

/// Puts a disc on `square`, and flips every line that it brackets.
fn make_move(board: &mut Board, square: Square, side: Side) {
    for disc in flips(board, square, side) {
        board.put(disc, side);
    }
    board.put(square, side);
}

/// The discs that `side` would flip by playing on `square`.
fn flips(board: &Board, square: Square, side: Side) -> Vec<Square> {
    let mut flipped = Vec::new();
    for direction in DIRECTIONS {
        // Walk over the other side's discs.
        let mut line = Vec::new();
        let mut next = step(square, direction);
        while board.at(next) == Some(other(side)) {
            line.push(next);
            next = step(next, direction);
        }
        // They flip only if the walk has stopped at one of `side`'s own.
        if board.at(next) == Some(side) {
            flipped.extend(line);
        }
    }
    flipped
}

/// How many discs `side` is ahead by. The score is negative if it is behind.
fn get_score(board: &Board, side: Side) -> i32 {
    count_discs(board, side) - count_discs(board, other(side))
}

fn count_discs(board: &Board, side: Side) -> i32 {
    let mut count = 0;
    for row in 0..board.size {
        for column in 0..board.size {
            if board.at(Square { row, column }) == Some(side) {
                count += 1;
            }
        }
    }
    count
}

// ---- The computer: minimax, two moves deep ----

/// The highest score that `side` can reach with one move.
fn best_move(board: &Board, side: Side) -> i32 {
    // As in the original, the search starts from 0. So having no move, staying level and falling
    // behind all score the same. This quirk changes the computer's moves, and is kept.
    let mut highest = 0;
    for square in valid_moves(board, side) {
        let mut copy = board.clone();
        make_move(&mut copy, square, side);
        let score = get_score(&copy, side);
        if score > highest {
            highest = score;
        }
    }
    highest
}

/// Chooses the first move after which the user's best reply scores the least.
/// The caller has checked that the computer can move.
fn computer_move(board: &Board) -> Square {
    let moves = valid_moves(board, COMPUTER);
    let mut best = moves[0];
    let mut lowest = i32::MAX;
    for square in moves {
        let mut copy = board.clone();
        make_move(&mut copy, square, COMPUTER);
        let score = best_move(&copy, USER);
        if score < lowest {
            lowest = score;
            best = square;
        }
    }
    best
}

// ---- The questions ----

fn wait_for_enter(editor: &mut DefaultEditor) {
    while !read_line(editor, "Press Enter to start / 按回车键开始> ").is_empty() {
        println!("Error: press Enter alone / 错误：请只按回车键");
    }
}

/// Asks until the user types a legal move.
fn user_move(editor: &mut DefaultEditor, board: &Board) -> Square {
    loop {
        let line = read_line(editor, "Your move / 请落子 (o)> ");
        // `let ... else` takes the square out of a `Some`, and runs the block for `None`.
        let Some(square) = parse_square(&line) else {
            println!("Error: type a row and a column, such as 3e");
            println!("错误：请用半角字符输入行号和列字母，例如 3e");
            continue;
        };
        let name = square_name(square);
        if !board.contains(square) {
            println!("Error: {name} is off the board / 错误：{name} 超出棋盘");
        } else if !board.is_free(square) {
            println!("Error: {name} is occupied / 错误：{name} 已经有棋子了");
        } else if flips(board, square, USER).is_empty() {
            println!("Error: {name} flips nothing / 错误：下在 {name} 不能翻转任何棋子");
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

/// Turns "3e" into row 2, column 4. Any other kind of line gives `None`.
fn parse_square(line: &str) -> Option<Square> {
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

    /// Whose disc is on `square`. There is none off the board, so a walk stops at the edge.
    fn at(&self, square: Square) -> Option<Side> {
        if !self.contains(square) {
            return None;
        }
        self.cells[square.row as usize][square.column as usize]
    }

    /// Whether `square` is on the board and has no disc.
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
