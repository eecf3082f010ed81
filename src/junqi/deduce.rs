//! What follows for certain from the clues, given how many pieces of each rank a side has.

use super::clues::{Clues, Suspect};
use super::layout::may_stand;
use super::rank::Rank;
use super::ranks::Ranks;
use super::view::View;

/// For each suspect, the ranks that its own starting place and its own clues allow.
pub(super) fn allowed(view: &View, clues: &Clues) -> Vec<Ranks> {
    let allowed = |suspect: &Suspect| {
        let cell = view.map().cell(!view.side(), suspect.start);
        let at_first = Ranks::such_that(|rank| {
            cell.is_some_and(|cell| may_stand(rank, cell))
                || (!view.from_layouts && rank.can_move())
        });
        let by_clues = suspect.clues.iter().copied().fold(at_first, Ranks::and);
        suspect.shown.map_or(by_clues, Ranks::only)
    };
    clues.suspects.iter().map(allowed).collect()
}

/// For each suspect, the ranks that it has in at least one army that fits all the clues.
/// So once the marshal is gone, a piece that beat a major general is the general.
pub(super) fn possible(view: &View, clues: &Clues) -> Vec<Ranks> {
    let allowed = allowed(view, clues);
    let could_be = |suspect: usize, rank| {
        let mut supposed = allowed.clone();
        supposed[suspect] = supposed[suspect].and(Ranks::only(rank));
        an_army(&supposed).is_some()
    };
    (0..allowed.len()).map(|suspect| Ranks::such_that(|rank| could_be(suspect, rank))).collect()
}

/// One of its `allowed` ranks for each suspect, and no rank more often than a side has it.
pub(super) fn an_army(allowed: &[Ranks]) -> Option<Vec<Rank>> {
    let mut pieces: Vec<Pairing> =
        Rank::army().map(|rank| Pairing { rank, suspect: None }).collect();
    for suspect in 0..allowed.len() {
        let tried = &mut vec![false; pieces.len()];
        pair(suspect, allowed, &mut pieces, tried).then_some(())?;
    }
    let rank_of = |suspect| Some(pieces.iter().find(|it| it.suspect == Some(suspect))?.rank);
    (0..allowed.len()).map(rank_of).collect()
}

/// One piece of an army, and the suspect that is taken for it.
struct Pairing {
    rank: Rank,
    suspect: Option<usize>,
}

/// Finds a piece for `suspect`: a free one, or one whose suspect can be given another.
/// This is the augmenting-path method for a bipartite matching.
fn pair(suspect: usize, allowed: &[Ranks], pieces: &mut [Pairing], tried: &mut [bool]) -> bool {
    for nth in 0..pieces.len() {
        if allowed[suspect].contains(pieces[nth].rank) && !tried[nth] {
            tried[nth] = true;
            if pieces[nth].suspect.is_none_or(|other| pair(other, allowed, pieces, tried)) {
                pieces[nth].suspect = Some(suspect);
                return true;
            }
        }
    }
    false
}
