//! Step 3: legal moves and flips.
//!
//! Run it with `cargo run --example step3_flips`.
//!
//! All of Reversi's rules come from one question: what would a disc here flip? The coursework
//! answers it twice, in `valid_moves` and in `make_move`. Here it is answered once.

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
        match board.at(next) {
            Some(owner) if owner == side => return line,
            Some(_) => line.push(next),
            None => break,
        }
        here = next;
    }
    Vec::new()
}

fn flips(board: &Board, square: Square, side: Side) -> Vec<Square> {
    // In C, `map` is a loop: `for (i = 0; i < 8; i++) lines[i] = bracketed(...)`.
    let lines = Direction::ALL.map(|direction| bracketed(board, square, direction, side));
    lines.concat()
}

/// A move is legal if its square is empty and it flips something.
fn valid_moves(board: &Board, side: Side) -> Vec<Square> {
    let legal =
        |&square: &Square| board.at(square).is_none() && !flips(board, square, side).is_empty();
    // In C, `filter` and `collect` are a loop with `if (legal(square)) moves[count++] = square`.
    board.squares().filter(legal).collect()
}

/// Exercise: return the legal move that flips the most discs, and the first of equals.
fn greediest(board: &Board, side: Side) -> Option<Square> {
    valid_moves(board, side).first().copied()
}

fn main() {
    let game = Reversi::new(Side::White);
    for square in valid_moves(game.board(), game.turn()) {
        for disc in flips(game.board(), square, game.turn()) {
            println!("{square} flips {disc}");
        }
    }
    if let Some(square) = greediest(game.board(), game.turn()) {
        println!("A greedy player takes {square}");
    }
}

/// Two programs written apart seldom make the same mistake, so each can test the other.
#[test]
fn it_agrees_with_qipans_rules_through_a_whole_game() {
    main();
    let (mut game, mut dice) = (Reversi::new(Side::White), qipan::Dice::new(1));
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
