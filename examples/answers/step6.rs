//! A worked answer to step 6's exercise.

use crate::*;

pub fn best_first(game: &Reversi) -> Vec<Reversi> {
    let mut sorted: Vec<Reversi> = children(game).collect();
    sorted.sort_by_key(|child| child.moves().len());
    sorted
}
