//! The numbered levels. Each judges moves as `hard` does, but overlooks some of them.

use crate::basics::Dice;
use crate::junqi::moves::Move;
use crate::junqi::rank::Rank;
use crate::junqi::view::View;

/// For each level from 1, how many moves in a hundred it notices.
const NOTICED: [usize; 7] = [1, 3, 6, 11, 20, 34, 58];

/// The legal moves that the level with this number notices.
pub(super) fn noticed(view: &View, number: usize, dice: &mut Dice) -> Vec<Move> {
    let share = NOTICED.get(number - 1).copied().unwrap_or(100);
    // Whatever else it misses, it sees one move, and any fight over a flag.
    let first = dice.pick(view.moves());
    let notices = |&chosen: &Move| {
        dice.below(100) < share || Some(chosen) == first || settles_a_flag(view, chosen)
    };
    view.moves().iter().copied().filter(notices).collect()
}

/// Whether a move takes a shown flag, or attacks an enemy that stands next to the mover's own.
fn settles_a_flag(view: &View, chosen: Move) -> bool {
    let is_flag = |square| view.at(square).is_some_and(|piece| piece.rank == Some(Rank::Flag));
    let beside_own_flag =
        view.map().roads(chosen.to).iter().any(|&next| {
            is_flag(next) && view.at(next).is_some_and(|flag| flag.side == view.side())
        });
    is_flag(chosen.to) || (view.at(chosen.to).is_some() && beside_own_flag)
}
