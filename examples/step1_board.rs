//! Step 1: print a board.
//!
//! Run it with `cargo run --example step1_board`.
//!
//! A board is a table of cells, and a cell is empty or holds one side's disc. C would use a
//! `char`; `Option<Side>` says the same, and the compiler checks that every case is drawn.

use qipan::reversi::Reversi;
use qipan::{Board, Side, Square};

/// The coursework's `display`. It returns the text instead of printing it, so a test can read it.
fn display(board: &Board) -> String {
    let rule = format!("  +{}\n", "---+".repeat(board.size().into()));

    let mut text = String::from(" ");
    for letter in ('a'..='z').take(board.size().into()) {
        text += &format!("   {letter}");
    }
    text += "\n";
    text += &rule;

    for row in 0..board.size() {
        // The program counts rows from 0, and people count them from 1.
        text += &format!("{:2}|", row + 1);
        for column in 0..board.size() {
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
    text
}

fn main() {
    let game = Reversi::new(Side::White);
    print!("{}", display(game.board()));
}

#[test]
fn it_draws_the_same_board_as_qipan() {
    main();
    let board = display(Reversi::new(Side::White).board());
    assert!(qipan::run_script("# qipan reversi").unwrap().contains(&board));
}

// Exercise: print the score under the board, using `board.count(side)`. Then mark each legal
// move with a dot: `game.moves()` lists them, once you add `use qipan::Game`.
