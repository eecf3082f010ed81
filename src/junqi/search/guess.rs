//! Working out the other side's ranks from where its pieces started and what they have done.

use super::field::{Field, Unit};
use super::odds::Odds;
use crate::junqi::clues::{Clues, Suspect};
use crate::junqi::layout::may_stand;
use crate::junqi::layout::random::liking;
use crate::junqi::rank::Rank;
use crate::junqi::ranks::Ranks;
use crate::junqi::view::View;

/// Added to the liking for each cell, since other players have other tastes.
const OPEN_MIND: f32 = 0.5;
/// The weight of a bomb in the front row, which only a position that was set up can have.
const FAR_FETCHED: f32 = 0.001;
/// Stands in for a smaller expected count, so that scaling never divides by zero.
const LEAST_EXPECTED: f32 = 0.001;
/// How often the odds are scaled to fit the counts. They change little after this many rounds.
const FITTING_ROUNDS: usize = 30;

/// The board with the odds of every rank that `view` hides.
pub(super) fn guess(view: &View) -> Field<'_> {
    let Clues { suspects, .. } = Clues::of(view);
    let mut odds: Vec<Odds> = suspects.iter().map(|suspect| own_odds(view, suspect)).collect();
    // A position that was set up may lack some pieces, and they could be any.
    odds.resize(Rank::army().count(), Odds::weighted(|rank| rank.count() as f32));
    fit_counts(&mut odds);
    let own = view.pieces.iter().filter(|(_, piece)| piece.side == view.side());
    let own = own.filter_map(|(square, piece)| Some((square, Unit::Own(piece.rank?))));
    let enemies = suspects.iter().zip(odds);
    let enemies = enemies.filter_map(|(suspect, odds)| Some((suspect.now?, Unit::Enemy(odds))));
    Field { view, units: own.chain(enemies).collect() }
}

/// A suspect's odds by its own clues, whatever the others may be.
fn own_odds(view: &View, suspect: &Suspect) -> Odds {
    let at_first = first_odds(view.map().cell(!view.side(), suspect.start));
    let learn = |odds: Odds, clue: &Ranks| odds.given(|rank| clue.contains(rank));
    suspect.shown.map_or_else(|| suspect.clues.iter().fold(at_first, learn), Odds::certain)
}

/// The odds of a piece that has done nothing yet, by its cell in the layout if it has one.
fn first_odds(cell: Option<usize>) -> Odds {
    let weight = |rank: Rank| match cell {
        Some(cell) if may_stand(rank, cell) => liking(rank, cell) as f32 + OPEN_MIND,
        _ if rank.can_move() => FAR_FETCHED,
        _ => 0.0,
    };
    Odds::weighted(|rank| weight(rank) * rank.count() as f32)
}

/// Scales the odds until each rank is expected as often as a side has it. So when both bombs
/// are accounted for, no other piece is taken for a bomb.
fn fit_counts(suspects: &mut [Odds]) {
    // What is certain is set aside first, which scaling alone would only approach.
    let known = Rank::ALL.map(|rank| suspects.iter().filter(|odds| odds.of(rank) == 1.0).count());
    let mut unsure: Vec<&mut Odds> = suspects
        .iter_mut()
        .filter(|odds| Rank::ALL.iter().all(|&rank| odds.of(rank) < 1.0))
        .collect();
    for _ in 0..FITTING_ROUNDS {
        let scales = Rank::ALL.map(|rank| {
            let expected: f32 = unsure.iter().map(|odds| odds.of(rank)).sum();
            rank.count().saturating_sub(known[rank as usize]) as f32 / expected.max(LEAST_EXPECTED)
        });
        for odds in &mut unsure {
            **odds = Odds::weighted(|rank| odds.of(rank) * scales[rank as usize]);
        }
    }
}
