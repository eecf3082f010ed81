//! Gomoku on a 5×5 board against a random mover: the whole coursework program in one file.
//! 5×5 的简易五子棋，电脑随机落子：一个文件就是完整的课程设计。
//!
//! Run it with `cargo run --example easy`. To make it your own, run `cargo new my_easy`,
//! then `cargo add rand rustyline colored` in the new folder, and copy this file over its
//! `src/main.rs`. The few functions marked `pub` are those that qipan's tests call.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process;

use colored::Colorize;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

/// The number of rows and of columns. A win fills a whole row, column or diagonal.
const SIZE: usize = 5;

const EMPTY: char = ' ';
const PLAYER: char = 'x';
const COMPUTER: char = 'o';

/// In C: `typedef char Board[SIZE][SIZE]`. Rows and columns count from 0.
type Board = [[char; SIZE]; SIZE];

/// The whole program: a welcome, and then games until the user has had enough.
pub fn main() -> rustyline::Result<()> {
    // Windows consoles show colour only when they are asked to.
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);

    // The editor reads the keyboard. In C, `?` is `if (failed) return error;`.
    let mut editor = DefaultEditor::new()?;
    welcome();
    // The menu comes back after each game, and so asks "again?" too.
    while menu(&mut editor) {
        play_game(&mut editor);
    }
    Ok(())
}

fn welcome() {
    println!("EASY GOMOKU");
    println!("You are black (x) and start. The computer is white (o).");
    println!("Five in a row win: across, down or diagonally.");
    println!("Type a move as a row and a column, such as 3c or 3 3. Ctrl-C leaves.");
    println!();
    println!("简易五子棋");
    println!("你是黑方（x），先走；电脑是白方（o）。");
    println!("横、竖或斜向连成五子即获胜。");
    println!("落子时先输入行号，再输入列，例如 3c 或 3 3。按 Ctrl-C 退出。");
}

/// Returns `true` to start a game, and `false` to leave.
fn menu(editor: &mut DefaultEditor) -> bool {
    println!();
    println!("1. Start a game / 开始游戏");
    println!("0. Leave / 退出");
    loop {
        let choice = read_line(editor, "Choose / 请选择> ");
        // In C, `match` is `switch`, and `_` is `default`.
        match choice.as_str() {
            "1" => return true,
            "0" => return false,
            _ => println!("Error: type 1 or 0 / 错误：请输入 1 或 0"),
        }
    }
}

/// Plays one game, from the empty board to the result.
fn play_game(editor: &mut DefaultEditor) {
    let mut board = init();
    let mut side = PLAYER;
    print(&board);

    // In C, `&board` is a `const` pointer, and `&mut board` a pointer that may change the board.
    while check_winner(&board) == EMPTY && !is_full(&board) {
        if side == PLAYER {
            player_move(editor, &mut board);
            side = COMPUTER;
        } else {
            computer_move(&mut board);
            side = PLAYER;
        }
        print(&board);
    }
    show_result(&board);
}

/// The original's `Init`: an empty board. A last line with no semicolon is the value returned.
fn init() -> Board {
    [[EMPTY; SIZE]; SIZE]
}

/// Prints the board. `colored` leaves the colours out when the output is a pipe or a file.
fn print(board: &Board) {
    let rule = format!("  +{}", "---+".repeat(SIZE));

    print!("\n ");
    // In C: `for (int column = 0; column < SIZE; column++)`.
    for column in 0..SIZE {
        print!("   {}", column_letter(column));
    }
    println!("\n{rule}");

    // `enumerate` gives each row's index together with its cells.
    for (row, cells) in board.iter().enumerate() {
        print!("{:2}|", row + 1);
        for &cell in cells {
            match cell {
                PLAYER => print!(" {} |", PLAYER.to_string().red()),
                COMPUTER => print!(" {} |", COMPUTER.to_string().cyan()),
                _ => print!("   |"),
            }
        }
        println!("\n{rule}");
    }
}

/// The original's `playermove`: asks until the user types a free square, and plays there.
fn player_move(editor: &mut DefaultEditor, board: &mut Board) {
    loop {
        let line = read_line(editor, "Your move / 请落子 (x)> ");
        // `let ... else` takes the square out of a `Some`, and runs the block for `None`.
        let Some((row, column)) = parse_square(&line) else {
            println!("Error: type a row and a column, such as 3c or 3 3");
            println!("错误：请用半角字符输入行和列，例如 3c 或 3 3");
            continue;
        };
        let name = square_name(row, column);
        if row >= SIZE || column >= SIZE {
            println!("Error: {name} is off the board / 错误：{name} 超出棋盘");
        } else if board[row][column] != EMPTY {
            println!("Error: {name} is occupied / 错误：{name} 已经有棋子了");
        } else {
            board[row][column] = PLAYER;
            return;
        }
    }
}

/// The original's `computermove`: draws squares at random until one is free, so that each free
/// square is equally likely. The caller has checked that the board is not full.
pub fn computer_move(board: &mut Board) {
    loop {
        // In C: `rand() % SIZE`.
        let row = rand::random_range(0..SIZE);
        let column = rand::random_range(0..SIZE);
        if board[row][column] == EMPTY {
            board[row][column] = COMPUTER;
            let name = square_name(row, column);
            println!("Computer plays {name} / 电脑走 {name}");
            return;
        }
    }
}

/// The original's `Isfull`.
fn is_full(board: &Board) -> bool {
    for cells in board {
        if cells.contains(&EMPTY) {
            return false;
        }
    }
    true
}

/// The original's `checkwinner`: the side that has five in a row, or `EMPTY` if neither has.
pub fn check_winner(board: &Board) -> char {
    for side in [PLAYER, COMPUTER] {
        // Count this side's stones in each row, each column and the two diagonals.
        let mut in_row = [0; SIZE];
        let mut in_column = [0; SIZE];
        let mut in_diagonal = [0; 2];
        for row in 0..SIZE {
            for column in 0..SIZE {
                if board[row][column] != side {
                    continue;
                }
                in_row[row] += 1;
                in_column[column] += 1;
                if row == column {
                    in_diagonal[0] += 1;
                }
                if row + column == SIZE - 1 {
                    in_diagonal[1] += 1;
                }
            }
        }
        if in_row.contains(&SIZE) || in_column.contains(&SIZE) || in_diagonal.contains(&SIZE) {
            return side;
        }
    }
    EMPTY
}

fn show_result(board: &Board) {
    match check_winner(board) {
        PLAYER => {
            println!("Result: black wins / 结果：黑方获胜");
            println!("You win! / 你赢了！");
        }
        COMPUTER => {
            println!("Result: white wins / 结果：白方获胜");
            println!("You lose. / 你输了。");
        }
        _ => println!("Result: draw, the board is full / 结果：棋盘已满，和棋"),
    }
}

// ---- Squares and input ----

/// Turns "3e" or "3 5" into row 2, column 4. Any other kind of line gives `None`.
fn parse_square(line: &str) -> Option<(usize, usize)> {
    let words: Vec<&str> = line.split_whitespace().collect();
    if words.len() == 2 {
        if let (Ok(row), Ok(column)) = (words[0].parse::<usize>(), words[1].parse::<usize>()) {
            return if row == 0 || column == 0 { None } else { Some((row - 1, column - 1)) };
        }
    }

    // On an `Option`, `?` returns `None` from this function if there is no value.
    let mut text = line.to_string();
    let letter = text.pop()?;
    // `parse` fails on anything but a number that fits a `usize`, so no number can wrap round.
    let number: usize = text.trim().parse().ok()?;
    if number == 0 || !letter.is_ascii_lowercase() {
        return None;
    }
    Some((number - 1, letter as usize - 'a' as usize))
}

/// Turns row 2, column 4 into "3e".
fn square_name(row: usize, column: usize) -> String {
    format!("{}{}", row + 1, column_letter(column))
}

fn column_letter(column: usize) -> char {
    (b'a' + column as u8) as char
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
