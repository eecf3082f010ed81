//! The check of step 9's exercise.

use qipan::{Dice, Game};

use crate::ConnectFour;

#[path = "../answers/step9.rs"]
mod answer;

fn after(game: &ConnectFour, column: u8) -> ConnectFour {
    let mut copy = game.clone();
    copy.play(column).expect("choose a column that is not full (要选未满的一列)");
    copy
}

/// Whether the other side has no winning reply to `column`.
fn is_safe(game: &ConnectFour, column: u8) -> bool {
    let next = after(game, column);
    for reply in next.moves() {
        if after(&next, reply).winner.is_some() {
            return false;
        }
    }
    true
}

/// Lets `computer` play both sides. It may play an unsafe column only if all are unsafe.
fn check(computer: fn(&ConnectFour, &mut Dice) -> Option<u8>) {
    let mut dice = Dice::new(1);
    for _ in 0..30 {
        let mut game = ConnectFour::new();
        let mut record = String::new();
        while let Some(chosen) = computer(&game, &mut dice) {
            if !is_safe(&game, chosen) {
                for column in game.moves() {
                    assert!(!is_safe(&game, column), "{chosen} loses (这一步会输):{record}");
                }
            }
            game = after(&game, chosen);
            record += &format!(" {chosen}");
        }
        assert!(game.outcome().is_some(), "it must not give up (不能认输):{record}");
    }
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::computer);
}

#[test]
fn worked_answer() {
    check(answer::computer);
}
