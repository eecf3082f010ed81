//! The check of step 5's exercise.

use qipan::reversi::Reversi;
use qipan::{Dice, Game, Side, Square};

#[path = "../answers/step5.rs"]
mod answer;

/// The other side's lead after a move and its best reply, worked out from the flips alone.
fn danger(game: &Reversi, square: Square) -> i32 {
    let (other, mut next) = (!game.turn(), game.clone());
    next.play(square).unwrap();
    let lead = next.board().count(other) as i32 - next.board().count(!other) as i32;
    let replies = next.moves().into_iter().filter(|_| next.turn() == other);
    replies.map(|reply| lead + 1 + 2 * next.flips(reply).len() as i32).max().unwrap_or(-64)
}

fn name(square: Option<Square>) -> String {
    square.map_or("None".into(), |square| square.to_string())
}

fn check(without_floor: fn(&Reversi, &mut Dice) -> Option<Square>) {
    let mut dice = Dice::new(1);
    for _ in 0..10 {
        let (mut game, mut record) = (Reversi::new(Side::Black), String::new());
        while let Some(square) = dice.pick(&game.moves()) {
            let best = game.moves().into_iter().min_by_key(|&square| danger(&game, square));
            let [chosen, best] = [without_floor(&game, &mut dice), best].map(name);
            assert_eq!(chosen, best, "after (已下的着法){record}");
            game.play(square).unwrap();
            record += &format!(" {square}");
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
