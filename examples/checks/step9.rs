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

fn check(computer: fn(&ConnectFour, &mut Dice) -> Option<u8>) {
    let mut dice = Dice::new(1);
    for _ in 0..30 {
        let (mut game, mut record) = (ConnectFour::new(), String::new());
        while let Some(chosen) = computer(&game, &mut dice) {
            let is_safe = |column| {
                let next = after(&game, column);
                next.moves().into_iter().all(|reply| after(&next, reply).winner.is_none())
            };
            let had_no_choice = !game.moves().into_iter().any(is_safe);
            assert!(is_safe(chosen) || had_no_choice, "{chosen} loses (这一步会输):{record}");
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
