//! Step 5: minimax by score, the coursework's Reversi opponent.
//!
//! Run it with `cargo run --example step5_minimax`.
//!
//! Suppose that the other side will answer with the move that is best for it: that is the
//! "max". Then choose the move whose best answer scores the least: that is the "min".
//!
//! This step builds `get_score`, `best_move` and `computer_move` of `reversi.rs`.

use qipan::arena::Match;
use qipan::reversi::Reversi;
use qipan::{Dice, Game, Level, Side, Square};

/// How many discs `side` is ahead by. The score is negative if it is behind.
fn get_score(game: &Reversi, side: Side) -> i32 {
    // In C, `i32` is `int`, and `!side` is `other(side)`.
    game.board().count(side) as i32 - game.board().count(!side) as i32
}

/// The position after a legal move. The search works on copies, never on the real game.
fn after(game: &Reversi, square: Square) -> Reversi {
    // In C, `clone` is `memcpy`.
    let mut copy = game.clone();
    // `let _ =` ignores a result. `play` refuses only illegal moves, and this one is legal.
    let _ = copy.play(square);
    copy
}

/// The highest score that `side` can reach with its next move. As in the coursework, the score
/// has a floor of 0, so being level and being far behind look the same.
fn best_move(game: &Reversi, side: Side) -> i32 {
    let mut highest = 0;
    // If `side` had no move, it has already passed, and it is not its turn.
    if game.turn() != side {
        return highest;
    }
    for square in game.moves() {
        let score = get_score(&after(game, square), side);
        if score > highest {
            highest = score;
        }
    }
    highest
}

/// The first move after which the other side's best reply scores the least.
fn computer_move(game: &Reversi, _dice: &mut Dice) -> Option<Square> {
    let other = !game.turn();
    let mut best = None;
    let mut lowest = i32::MAX;
    for square in game.moves() {
        let score = best_move(&after(game, square), other);
        if score < lowest {
            lowest = score;
            best = Some(square);
        }
    }
    best
}

/// Exercise: write the same opponent without the floor, so that its `highest` starts at -64.
/// Is it stronger? A match prints an Elo rating with its margin of error. How many games does it
/// take before the rating is larger than the margin?
fn without_floor(game: &Reversi, dice: &mut Dice) -> Option<Square> {
    computer_move(game, dice)
}

fn main() {
    let series = Match::new(Reversi::new(Side::Black)).games(100);
    println!("Against easy:\n{}", series.play(computer_move, Level::Easy));
    println!("Against classic:\n{}", series.play(computer_move, Level::Classic));
    println!("Without the floor, against classic:\n{}", series.play(without_floor, Level::Classic));
}

/// In every position of some random games, `computer_move` chooses the same move as `classic`.
#[test]
fn it_is_the_classic_opponent() {
    main();
    let mut dice = Dice::new(1);
    for _ in 0..20 {
        let mut game = Reversi::new(Side::Black);
        while let Some(square) = dice.pick(&game.moves()) {
            assert_eq!(computer_move(&game, &mut dice), Level::Classic.choose(&game, &mut dice));
            game.play(square).unwrap();
        }
    }
}

// The exercise's check: `cargo test --example step5_minimax -- --ignored`.
#[cfg(test)]
#[path = "checks/step5.rs"]
mod check;
