//! Step 2: read and check a move.
//!
//! Run it with `cargo run --example step2_read_move`, and type lines such as `3e`, `9z` or `hello`.
//!
//! Most faults of the coursework programs are here: `scanf` reads half a line, leaves the rest
//! for the next question, and loops for ever at the end of input. The cure is to read a whole
//! line, understand all of it or none, and check it before anything changes.

use std::io::{self, BufRead};

use qipan::reversi::Reversi;
use qipan::{Board, Side, Square};

/// Reads a row's number and a column's letter, and checks that the square is free.
///
/// Exercise: accept `e3` as well as `3e`. qipan's own reader is in `src/basics/notation.rs`.
fn read_move(line: &str, board: &Board) -> Result<Square, String> {
    // In C, `&str` is `const char *`, and a `Result` is an error code with an out parameter.
    let line = line.trim().to_lowercase();
    let letter = line.chars().last().filter(char::is_ascii_lowercase);
    // In C, `?` is `if (failed) return error;`.
    let letter = letter.ok_or("end with a column's letter, as in 3e")?;
    // `parse` refuses what is not a number, and also a number too large for its type.
    // In C, it is `strtol`; `u8` is `unsigned char`; and `|x| ...` is a function with no name.
    let row: u8 = line[..line.len() - 1].trim().parse().map_err(|_| "start with a row's number")?;

    let row = row.checked_sub(1).ok_or("rows start at 1")?;
    // In C: `(unsigned char)letter - 'a'`.
    let square = Square::new(row, letter as u8 - b'a');
    if !board.contains(square) {
        Err(format!("{square} is off the board"))
    } else if board.at(square).is_some() {
        Err(format!("{square} is occupied"))
    } else {
        Ok(square)
    }
}

/// Asks until a line is a free square. The loop ends with the input, giving `None`.
fn ask(input: impl BufRead, board: &Board) -> Option<Square> {
    println!("Your move?");
    // In C: `while (fgets(line, sizeof line, input) != NULL)`; `impl BufRead` is `FILE *`.
    for line in input.lines().map_while(Result::ok) {
        match read_move(&line, board) {
            Ok(square) => return Some(square),
            Err(cause) => println!("Error: {cause}. Your move?"),
        }
    }
    None
}

fn main() {
    match ask(io::stdin().lock(), Reversi::new(Side::White).board()) {
        Some(square) => println!("{square} is on the board and free."),
        None => println!("The input ended."),
    }
}

#[test]
fn bad_lines_are_asked_again_and_the_end_of_input_ends_the_loop() {
    let game = Reversi::new(Side::White);
    let bad = "\nhello\n0a\n9a\n259e\n4d\n3e3f\n三e\n";
    assert_eq!(ask(bad.as_bytes(), game.board()), None);
    assert_eq!(ask(format!("{bad} 3 E\n").as_bytes(), game.board()), Some(Square::new(2, 4)));
}

// The exercise's check: `cargo test --example step2_read_move -- --ignored`.
#[cfg(test)]
#[path = "checks/step2.rs"]
mod check;
