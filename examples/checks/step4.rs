//! The check of step 4's exercise.

use qipan::gomoku::Gomoku;
use qipan::{Dice, Game, Outcome, Square};

#[path = "../answers/step4.rs"]
mod answer;

fn wins(game: &Gomoku, square: Square) -> bool {
    let mut copy = game.clone();
    copy.play(square).is_ok() && copy.outcome() == Some(Outcome::Win(game.turn()))
}

fn can_win(game: &Gomoku) -> bool {
    for square in game.moves() {
        if wins(game, square) {
            return true;
        }
    }
    false
}

/// Asks `opportunist` for a move in each position of some random games.
fn check(opportunist: fn(&Gomoku, &mut Dice) -> Option<Square>) {
    let mut dice = Dice::new(1);
    let mut chances_to_win = 0;
    for _ in 0..20 {
        let mut game = Gomoku::new(7).unwrap();
        let mut record = String::new();
        while let Some(random_move) = dice.pick(&game.moves()) {
            let chosen = opportunist(&game, &mut dice).expect("choose a move (要选一步棋)");
            assert!(game.moves().contains(&chosen), "choose a legal move (要选一步合法的棋)");
            if can_win(&game) {
                assert!(wins(&game, chosen), "{chosen} misses a win (错过了获胜的一步):{record}");
                chances_to_win += 1;
            }
            game.play(random_move).unwrap();
            record += &format!(" {random_move}");
        }
    }
    assert!(chances_to_win > 0);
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
