//! The check of step 5's exercise.

use qipan::reversi::Reversi;
use qipan::{Dice, Game, Side, Square};

#[path = "../answers/step5.rs"]
mod answer;

/// The other side's lead after a move and its best reply, worked out from the flips alone.
fn lead_after_best_reply(game: &Reversi, square: Square) -> i32 {
    let other = !game.turn();
    let mut next = game.clone();
    next.play(square).unwrap();
    let lead = next.board().count(other) as i32 - next.board().count(!other) as i32;

    let mut highest = -64;
    if next.turn() == other {
        for reply in next.moves() {
            // The new disc adds 1 to the lead, and each flip adds 2.
            highest = highest.max(lead + 1 + 2 * next.flips(reply).len() as i32);
        }
    }
    highest
}

fn name(square: Option<Square>) -> String {
    match square {
        Some(square) => square.to_string(),
        None => String::from("None"),
    }
}

/// Asks `without_floor` for a move in each position of some random games.
fn check(without_floor: fn(&Reversi, &mut Dice) -> Option<Square>) {
    let mut dice = Dice::new(1);
    for _ in 0..10 {
        let mut game = Reversi::new(Side::Black);
        let mut record = String::new();
        while let Some(random_move) = dice.pick(&game.moves()) {
            let mut best = game.moves()[0];
            for square in game.moves() {
                if lead_after_best_reply(&game, square) < lead_after_best_reply(&game, best) {
                    best = square;
                }
            }
            let chosen = without_floor(&game, &mut dice);
            assert_eq!(name(chosen), best.to_string(), "after (已下的着法){record}");

            game.play(random_move).unwrap();
            record += &format!(" {random_move}");
        }
    }
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::without_floor);
}

#[test]
fn worked_answer() {
    check(answer::without_floor);
}
