//! Step 4: a random opponent, and a game from start to end.
//!
//! Run it with `cargo run --example step4_random`.
//!
//! The 5×5 coursework draws random cells until it hits an empty one. Picking from the list of
//! legal moves always ends, and works for any game. The dice come from a seed and not from the
//! clock, so a game that went wrong can be played again.

use std::error::Error;

use qipan::gomoku::Gomoku;
use qipan::{Dice, Game, Outcome, Square};

/// Every opponent has this shape: it sees the game, may throw the dice, and names a move.
fn at_random(game: &Gomoku, dice: &mut Dice) -> Option<Square> {
    dice.pick(&game.moves())
}

/// The game loop. It ends when there is no move, which is exactly when the game is over.
fn play(seed: u64) -> Result<Gomoku, Box<dyn Error>> {
    let mut game = Gomoku::new(5)?;
    let mut dice = Dice::new(seed);
    while let Some(square) = at_random(&game, &mut dice) {
        print!("{square} ");
        game.play(square)?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    for seed in 1..=5 {
        match play(seed)?.outcome() {
            Some(Outcome::Win(side)) => println!("- {side} wins"),
            _ => println!("- draw"),
        }
    }
    Ok(())
}

#[test]
fn a_game_ends_and_its_seed_repeats_it() {
    main().unwrap();
    assert!(play(1).unwrap().outcome().is_some());
    assert_eq!(play(1).unwrap(), play(1).unwrap());
    assert_ne!(play(1).unwrap(), play(2).unwrap());
}

// Exercise: what share of 10,000 random games is drawn? Then give black an opponent that takes
// a win when there is one: play each move on a `game.clone()` and look at its `outcome()`.
