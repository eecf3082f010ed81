//! Step 3: legal moves and flips.
//!
//! Run it with `cargo run --example step3_flips`.
//!
//! All of Reversi's rules come from one question: what would a disc here flip? The coursework
//! answers it twice, in `valid_moves` and in `make_move`. Here it is answered once.
//!
//! This step builds `flips` and `valid_moves` of `reversi.rs`. Its `make_move` then only has to
//! turn over what `flips` returns.

use qipan::reversi::Reversi;
use qipan::{Board, Direction, Game, Side, Square};

/// The other side's discs that lie between `from` and one of `side`'s own, in one direction.
fn bracketed(board: &Board, from: Square, direction: Direction, side: Side) -> Vec<Square> {
    // In C, a `Vec` is an array with its length, and `push` is `line[length++] = next`.
    let mut line = Vec::new();
    let mut here = from;
    // `step` gives `None` at the edge, so the walk cannot leave the board.
    // In C: `while (step(board, here, direction, &next))`.
    while let Some(next) = board.step(here, direction) {
        if board.at(next).is_none() {
            break;
        }
        if board.at(next) == Some(side) {
            return line;
        }
        line.push(next);
        here = next;
    }
    // The line has met the edge or an empty square, so nothing in it flips.
    Vec::new()
}

/// The discs that `side` would flip by playing on `square`.
fn flips(board: &Board, square: Square, side: Side) -> Vec<Square> {
    let mut flipped = Vec::new();
    for direction in Direction::ALL {
        // `extend` pushes every square of the line.
        flipped.extend(bracketed(board, square, direction, side));
    }
    flipped
}

/// A move is legal if its square is empty and it flips something.
fn valid_moves(board: &Board, side: Side) -> Vec<Square> {
    let mut moves = Vec::new();
    // `squares` goes by row and then column, like two nested `for` loops.
    for square in board.squares() {
        if board.at(square).is_none() && !flips(board, square, side).is_empty() {
            moves.push(square);
        }
    }
    moves
}

/// Exercise: return the legal move that flips the most discs. If several do, return the first.
fn greediest(board: &Board, side: Side) -> Option<Square> {
    // For now this is just the first legal move, or `None` if there is none.
    valid_moves(board, side).first().copied()
}

fn main() {
    let game = Reversi::new(Side::White);
    for square in valid_moves(game.board(), game.turn()) {
        for disc in flips(game.board(), square, game.turn()) {
            println!("{square} flips {disc}");
        }
    }
    // `if let` runs its block only when there is a value, and gives the value a name.
    if let Some(square) = greediest(game.board(), game.turn()) {
        println!("A greedy player takes {square}");
    }
}

/// Two programs written separately seldom make the same mistake, so each can test the other.
#[test]
fn it_agrees_with_qipans_rules_through_a_whole_game() {
    main();
    let mut game = Reversi::new(Side::White);
    let mut dice = qipan::Dice::new(1);
    while let Some(square) = dice.pick(&game.moves()) {
        assert_eq!(valid_moves(game.board(), game.turn()), game.moves());
        assert_eq!(flips(game.board(), square, game.turn()), game.flips(square));
        game.play(square).unwrap();
    }
}

// The exercise's check: `cargo test --example step3_flips -- --ignored`.
#[cfg(test)]
#[path = "checks/step3.rs"]
mod check;
