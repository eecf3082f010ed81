//! The check of step 4's exercise.

use qipan::gomoku::Gomoku;
use qipan::{Dice, Game, Outcome, Square};

#[path = "../answers/step4.rs"]
mod answer;

fn check(opportunist: fn(&Gomoku, &mut Dice) -> Option<Square>) {
    let (mut dice, mut chances) = (Dice::new(1), 0);
    for _ in 0..20 {
        let (mut game, mut record) = (Gomoku::new(7).unwrap(), String::new());
        while let Some(square) = dice.pick(&game.moves()) {
            let wins = |square| {
                let mut copy = game.clone();
                copy.play(square).is_ok() && copy.outcome() == Some(Outcome::Win(game.turn()))
            };
            let chosen = opportunist(&game, &mut dice).filter(|at| game.moves().contains(at));
            let chosen = chosen.expect("choose a legal move (要选一步合法的棋)");
            if game.moves().into_iter().any(wins) {
                assert!(wins(chosen), "{chosen} misses a win (错过了获胜的一步):{record}");
                chances += 1;
            }
            game.play(square).unwrap();
            record += &format!(" {square}");
        }
    }
    assert!(chances > 0);
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::opportunist);
}

#[test]
fn worked_answer() {
    check(answer::opportunist);
}
