//! The check of step 3's exercise.

use qipan::reversi::Reversi;
use qipan::{Board, Dice, Game, Side, Square};

#[path = "../answers/step3.rs"]
mod answer;

fn name(square: Option<Square>) -> String {
    square.map_or("None".into(), |square| square.to_string())
}

fn check(greediest: fn(&Board, Side) -> Option<Square>) {
    let (mut game, mut dice) = (Reversi::new(Side::White), Dice::new(1));
    let mut record = String::new();
    while let Some(square) = dice.pick(&game.moves()) {
        let flips = |square| game.flips(square).len();
        let most = game.moves().into_iter().map(flips).max().unwrap();
        let best = game.moves().into_iter().find(|&square| flips(square) == most);
        let [chosen, best] = [greediest(game.board(), game.turn()), best].map(name);
        assert_eq!(chosen, best, "after (已下的着法){record}");
        game.play(square).unwrap();
        record += &format!(" {square}");
    }
    assert_eq!(greediest(game.board(), game.turn()), None, "with no move left (无子可下时)");
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::greediest);
}

#[test]
fn worked_answer() {
    check(answer::greediest);
}
