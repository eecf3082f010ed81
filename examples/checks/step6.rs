//! The check of step 6's exercise.

use qipan::Game;
use qipan::reversi::Reversi;

use crate::{after_random_moves, children};

#[path = "../answers/step6.rs"]
mod answer;

fn check(best_first: fn(&Reversi) -> Vec<Reversi>) {
    for moves in [10, 20, 30] {
        let game = after_random_moves(moves);
        let sorted = best_first(&game);

        let advice = "keep each child once (每个子局面都要恰好出现一次)";
        assert_eq!(sorted.len(), game.moves().len(), "{advice}");
        for child in children(&game) {
            assert!(sorted.contains(&child), "{advice}");
        }

        let mut replies = Vec::new();
        for child in sorted {
            replies.push(child.moves().len());
        }
        assert!(replies.is_sorted(), "fewest replies first (应着少的要排在前面): {replies:?}");
    }
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::best_first);
}

#[test]
fn worked_answer() {
    check(answer::best_first);
}
