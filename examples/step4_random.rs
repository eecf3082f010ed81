//! Step 4: a random opponent, and a game from start to end.
//!
//! Run it with `cargo run --example step4_random`.
//!
//! The 5×5 coursework draws random cells until it hits an empty one. Picking from the list of
//! legal moves always ends, and works for any game. `Dice` is a random number generator. It
//! starts from a seed and not from the clock, so a game that went wrong can be played again.
//!
//! This step builds `computer_move` of `easy.rs`, and the loop of `play_game` in all three
//! programs.

use std::error::Error;

use qipan::arena::Match;
use qipan::gomoku::Gomoku;
use qipan::{Dice, Game, Outcome, Square};

/// Every opponent has this shape: it gets the game and the dice, and returns a move.
fn at_random(game: &Gomoku, dice: &mut Dice) -> Option<Square> {
    // In C: `moves[rand() % count]`. `&mut Dice` is `Dice *`, a pointer with no `const`.
    dice.pick(&game.moves())
}

/// Exercise: take a win when there is one, and otherwise move at random. Play each move on a
/// `game.clone()`, and look at its `outcome()`.
fn opportunist(game: &Gomoku, dice: &mut Dice) -> Option<Square> {
    at_random(game, dice)
}

/// The game loop. It ends when there is no move, which is exactly when the game is over.
fn play(seed: u64) -> Result<Gomoku, Box<dyn Error>> {
    // In C, `Box<dyn Error>` is a `malloc`ed error of any kind, and `Dice::new` is `srand`.
    let mut game = Gomoku::new(5)?;
    let mut dice = Dice::new(seed);
    while let Some(square) = at_random(&game, &mut dice) {
        print!("{square} ");
        // In C, `?` is `if (failed) return error;`.
        game.play(square)?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    // In C: `for (seed = 1; seed <= 5; seed++)`. The `()` above is `void`.
    for seed in 1..=5 {
        let game = play(seed)?;
        // In C, `Outcome` would be a `struct` that holds an `enum` and the winner.
        match game.outcome() {
            Some(Outcome::Win(side)) => println!("- {side} wins"),
            _ => println!("- draw"),
        }
    }
    // In C, `opportunist` with no brackets is a pointer to the function.
    let series = Match::new(Gomoku::new(5)?).games(200);
    let tally = series.play(opportunist, at_random);
    println!("The opportunist against a random mover:\n{tally}");
    Ok(())
}

#[test]
fn a_game_ends_and_its_seed_repeats_it() {
    main().unwrap();
    assert!(play(1).unwrap().outcome().is_some());
    assert_eq!(play(1).unwrap(), play(1).unwrap());
    assert_ne!(play(1).unwrap(), play(2).unwrap());
}

// The exercise's check: `cargo test --example step4_random -- --ignored`.
#[cfg(test)]
#[path = "checks/step4.rs"]
mod check;
