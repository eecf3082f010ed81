//! Step 2: read and check a move.
//!
//! Run it with `cargo run --example step2_read_move`, and type lines such as `3e`, `9z` or `hello`.
//!
//! Most faults of the coursework programs are here: `scanf` reads half a line, leaves the rest
//! for the next question, and loops for ever at the end of input. The cure is to read a whole
//! line, understand all of it or none, and check it before anything changes.
//!
//! This step builds `read_line`, `parse_square` and the asking loop of all three programs.

use std::io::{self, BufRead};

use qipan::reversi::Reversi;
use qipan::{Board, Side, Square};

/// Reads a row's number and a column's letter, and checks that the square is free.
///
/// Exercise: accept `e3` as well as `3e`. `text.chars().collect()` gives a `Vec<char>`, which you
/// can index like a C array.
fn read_move(line: &str, board: &Board) -> Result<Square, String> {
    // In C, `&str` is `const char *`, and a `Result` is an error code with an out parameter.
    let mut text = line.trim().to_lowercase();
    // `pop` takes off the last character. `let ... else` runs its block if there is none.
    let Some(letter) = text.pop() else {
        return Err(String::from("type a square, such as 3e"));
    };
    if !letter.is_ascii_lowercase() {
        return Err(String::from("end with a column's letter, as in 3e"));
    }
    // `parse` refuses what is not a number, and also a number too large for its type.
    // In C, it is `strtol`, and `u8` is `unsigned char`.
    let Ok(row) = text.trim().parse::<u8>() else {
        return Err(String::from("start with a row's number"));
    };
    if row == 0 {
        return Err(String::from("rows start at 1"));
    }

    // In C: `(unsigned char)letter - 'a'`.
    let square = Square::new(row - 1, letter as u8 - b'a');
    if !board.contains(square) {
        Err(format!("{square} is off the board"))
    } else if board.at(square).is_some() {
        Err(format!("{square} is occupied"))
    } else {
        Ok(square)
    }
}

/// Asks until a line is a free square. Returns `None` if the input ends first.
fn ask(mut input: impl BufRead, board: &Board) -> Option<Square> {
    // In C, `impl BufRead` is `FILE *`: the keyboard, a file, or a test's text.
    println!("Your move?");
    loop {
        // In C: `if (fgets(bytes, sizeof bytes, input) == NULL) return NONE;`.
        let mut bytes = Vec::new();
        match input.read_until(b'\n', &mut bytes) {
            Ok(0) | Err(_) => return None,
            Ok(_) => {}
        }
        // Bytes that are not UTF-8 become U+FFFD, and are refused like any other nonsense.
        let line = String::from_utf8_lossy(&bytes);
        match read_move(&line, board) {
            Ok(square) => return Some(square),
            Err(cause) => println!("Error: {cause}. Your move?"),
        }
    }
}

fn main() {
    let game = Reversi::new(Side::White);
    match ask(io::stdin().lock(), game.board()) {
        Some(square) => println!("{square} is on the board and free."),
        None => println!("The input ended."),
    }
}

#[test]
fn bad_lines_are_asked_again_and_the_end_of_input_ends_the_loop() {
    let game = Reversi::new(Side::White);
    let bad = "\nhello\n0a\n9a\n259e\n4d\n3e3f\n三e\n";
    assert_eq!(ask(bad.as_bytes(), game.board()), None);
    let then_good = format!("{bad} 3 E\n");
    assert_eq!(ask(then_good.as_bytes(), game.board()), Some(Square::new(2, 4)));
    let not_utf8: &[u8] = b"\xFF\n3e\n";
    assert_eq!(ask(not_utf8, game.board()), Some(Square::new(2, 4)));
}

// The exercise's check: `cargo test --example step2_read_move -- --ignored`.
#[cfg(test)]
#[path = "checks/step2.rs"]
mod check;
