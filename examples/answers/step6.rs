//! A worked answer to step 6's exercise.

use crate::*;

fn count_replies(child: &Reversi) -> usize {
    child.moves().len()
}

pub fn best_first(game: &Reversi) -> Vec<Reversi> {
    let mut sorted = children(game);
    sorted.sort_by_key(count_replies);
    sorted
}
