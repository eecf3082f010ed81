//! Step 5: minimax by score, the coursework's Reversi opponent.
//!
//! Run it with `cargo run --example step5_minimax`.
//!
//! Suppose that the other side will answer with the move that is best for it: that is the
//! "max". Then choose the move whose best answer is the least good: that is the "min".

use qipan::arena::Match;
use qipan::reversi::Reversi;
use qipan::{Dice, Game, Level, Side, Square};

/// `side`'s discs less the other side's.
fn get_score(game: &Reversi, side: Side) -> i32 {
    // In C, `i32` is `int`, and `!side` is `other(side)`.
    game.board().count(side) as i32 - game.board().count(!side) as i32
}

/// The position after a move. Thinking happens on copies, never on the real game.
fn after(game: &Reversi, square: Square) -> Option<Reversi> {
    // In C, `clone` is `memcpy`.
    let mut copy = game.clone();
    copy.play(square).ok()?;
    Some(copy)
}

/// The highest score that `side` can reach with its next move. Like the coursework's,
/// it starts from 0, so it cannot tell being level from being far behind.
fn best_move(game: &Reversi, side: Side) -> i32 {
    let mut highest = 0;
    // If `side` had no move, it has already passed, and it is not its turn.
    if game.turn() == side {
        for next in game.moves().into_iter().filter_map(|square| after(game, square)) {
            highest = highest.max(get_score(&next, side));
        }
    }
    highest
}

/// The first move that leaves the other side the lowest best score.
fn computer_move(game: &Reversi, _dice: &mut Dice) -> Option<Square> {
    let other = !game.turn();
    // In C, `min_by_key` is a loop with `if (value < lowest) { lowest = value; best = square; }`.
    game.moves()
        .into_iter()
        .min_by_key(|&square| after(game, square).map(|next| best_move(&next, other)))
}

/// Exercise: write the same opponent without the quirk, so that its `highest` starts at -64.
/// Is it stronger? How many games do you need before the Elo error lets you say so?
fn without_floor(game: &Reversi, dice: &mut Dice) -> Option<Square> {
    computer_move(game, dice)
}

fn main() {
    let series = Match::new(Reversi::new(Side::Black)).games(100);
    // In C, `computer_move` with no brackets is a pointer to the function.
    println!("Against easy:\n{}", series.play(computer_move, Level::Easy));
    println!("Against classic:\n{}", series.play(computer_move, Level::Classic));
    println!("Without the floor, against classic:\n{}", series.play(without_floor, Level::Classic));
}

/// In every position of some random games, it chooses the very move that `classic` does.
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
