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
    game.board().count(side) as i32 - game.board().count(!side) as i32
}

/// The position after a move. Thinking happens on copies, never on the real game.
fn after(game: &Reversi, square: Square) -> Option<Reversi> {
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
    game.moves()
        .into_iter()
        .min_by_key(|&square| after(game, square).map(|next| best_move(&next, other)))
}

fn main() {
    let series = Match::new(Reversi::new(Side::Black)).games(100);
    println!("Against easy:\n{}", series.play(computer_move, Level::Easy));
    println!("Against classic:\n{}", series.play(computer_move, Level::Classic));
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

// Exercise: start `highest` at -64, and run the matches again. Is the opponent without the
// quirk stronger? How many games do you need before the Elo error lets you say so?
