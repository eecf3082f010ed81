//! Step 1: print a board.
//!
//! Run it with `cargo run --example step1_board`.
//!
//! A board is a table of cells, and a cell is empty or holds one side's disc. C would use a
//! `char`; `Option<Side>` says the same, and the compiler checks that every case is drawn.
//!
//! This step builds `display` of `reversi.rs` and `gomoku.rs`, and `print` of `easy.rs`.

// In C, `use` is `#include`.
use qipan::reversi::Reversi;
use qipan::{Board, Side, Square};

/// The coursework's `display`. It returns the text instead of printing it, so a test can read it.
fn display(board: &Board) -> String {
    // In C, the line above is `char *display(const Board *board)`, and `format!` is `sprintf`.
    let rule = format!("  +{}\n", "---+".repeat(board.size() as usize));

    // In C, `let` is a `const` variable and `let mut` a plain one; `+=` on text is `strcat`.
    let mut text = String::from(" ");
    // In C: `for (int column = 0; column < size; column++)`.
    for column in 0..board.size() {
        // In C: `(char)('a' + column)`.
        let letter = (b'a' + column) as char;
        text += &format!("   {letter}");
    }
    text += "\n";
    text += &rule;

    for row in 0..board.size() {
        // The program counts rows from 0, and people count them from 1.
        text += &format!("{:2}|", row + 1);
        for column in 0..board.size() {
            // In C, `match` is `switch`, and `_` is `default`.
            let disc = match board.at(Square::new(row, column)) {
                None => ' ',
                Some(Side::Black) => '*',
                Some(_) => 'o',
            };
            text += &format!(" {disc} |");
        }
        text += "\n";
        text += &rule;
    }
    // In C: `return text;`. A last line with no semicolon is the value.
    text
}

/// Exercise: return the two lines that go under the board. At the start they are
/// `Score: black 2, white 2` and `Moves: 3e 4f 5c 6d`. `game.board().count(side)` counts discs,
/// and `game.moves()` lists the legal moves once you add `use qipan::Game`.
fn footer(_game: &Reversi) -> String {
    String::new()
}

fn main() {
    let game = Reversi::new(Side::White);
    // In C, `game.board()` is `board(&game)`, and `print!("{}", x)` is `printf("%s", x)`.
    print!("{}{}", display(game.board()), footer(&game));
}

// In C, a test is a second `main` full of `assert`s.
#[test]
fn it_draws_the_same_board_as_qipan() {
    main();
    let game = Reversi::new(Side::White);
    let qipans_output = qipan::run_script("# qipan reversi").unwrap();
    assert!(qipans_output.contains(&display(game.board())));
}

// The exercise's check: `cargo test --example step1_board -- --ignored`.
#[cfg(test)]
#[path = "checks/step1.rs"]
mod check;
