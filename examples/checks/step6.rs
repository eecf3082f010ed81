//! The check of step 6's exercise.

use qipan::Game;
use qipan::reversi::Reversi;

use crate::{after_random_moves, children};

#[path = "../answers/step6.rs"]
mod answer;

fn check(best_first: fn(&Reversi) -> Vec<Reversi>) {
    for game in [10, 20, 30].map(after_random_moves) {
        let sorted = best_first(&game);
        let has_all = children(&game).all(|child| sorted.contains(&child));
        let is_whole = has_all && sorted.len() == game.moves().len();
        assert!(is_whole, "keep each child once (每个子局面都要恰好出现一次)");
        let replies: Vec<usize> = sorted.iter().map(|child| child.moves().len()).collect();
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
