//! How likely each enemy piece is to have each rank, from where it started and what it has done.

use crate::junqi::deduction::EnemyPiece;
use crate::junqi::layout::may_stand;
use crate::junqi::layout::random::placement_weight;
use crate::junqi::piece::{ARMY_SIZE, Rank};
use crate::junqi::view::View;

/// Added to every cell's placement weight (additive smoothing), since other players arrange their
/// pieces in other ways. With it, a marshal in the back row is unlikely, but not impossible.
const SMOOTHING: f32 = 0.5;
/// The weight of a start that no layout allows, such as a bomb in the front row. Only a position
/// that was set up can have one.
const SET_UP_WEIGHT: f32 = 0.001;
/// Stands in for a smaller expected count, so that scaling never divides by zero.
const LEAST_EXPECTED: f32 = 0.001;
/// How often the odds are scaled to fit the counts. They change little after this many rounds.
const FITTING_ROUNDS: usize = 30;

/// A number for each rank.
pub(super) type ByRank = [f32; Rank::ALL.len()];

/// A probability distribution: a chance for each rank. The chances add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Odds(ByRank);

impl Odds {
    /// Odds in proportion to a weight for each rank.
    pub fn weighted(weight: impl Fn(Rank) -> f32) -> Odds {
        let weights = Rank::ALL.map(weight);
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        Odds(weights.map(|weight| weight / total))
    }

    /// The conditional odds, once it is known that the rank passes `test`.
    pub fn given(&self, test: impl Fn(Rank) -> bool) -> Odds {
        Odds::weighted(|rank| if test(rank) { self.of(rank) } else { 0.0 })
    }

    /// The chance of one rank.
    pub fn of(&self, rank: Rank) -> f32 {
        self.0[rank as usize]
    }

    /// The chance that the rank passes `test`.
    pub fn chance(&self, test: impl Fn(Rank) -> bool) -> f32 {
        self.average(|rank| if test(rank) { 1.0 } else { 0.0 })
    }

    /// The expected value of something that depends on the rank.
    pub fn average(&self, value: impl Fn(Rank) -> f32) -> f32 {
        let mut total = 0.0;
        for rank in Rank::ALL {
            total += self.of(rank) * value(rank);
        }
        total
    }
}

/// The odds of each of the `enemies`, in the same order.
pub(super) fn odds_of_enemies(view: &View, enemies: &[EnemyPiece]) -> Vec<Odds> {
    let mut all_odds = Vec::new();
    for enemy in enemies {
        all_odds.push(odds_from_own_clues(view, enemy));
    }
    let mut all_odds = with_missing_pieces(all_odds);
    fit_to_counts(&mut all_odds);
    all_odds.truncate(enemies.len());
    all_odds
}

/// Makes up a full army. A position that was set up may lack some pieces, and they could be any.
pub(super) fn with_missing_pieces(mut all_odds: Vec<Odds>) -> Vec<Odds> {
    all_odds.resize(ARMY_SIZE, Odds::weighted(|rank| rank.count() as f32));
    all_odds
}

/// One enemy's odds, whatever the other enemies may be.
fn odds_from_own_clues(view: &View, enemy: &EnemyPiece) -> Odds {
    if let Some(shown) = enemy.shown {
        return Odds::weighted(|rank| if rank == shown { 1.0 } else { 0.0 });
    }
    let mut odds = prior_odds(view.map().cell(!view.side(), enemy.start));
    for clue in &enemy.clues {
        odds = odds.given(|rank| clue.contains(rank));
    }
    odds
}

/// The odds of a piece that has done nothing yet, by its cell in the layout if it has one.
fn prior_odds(cell: Option<usize>) -> Odds {
    Odds::weighted(|rank| {
        let weight = match cell {
            Some(cell) if may_stand(rank, cell) => placement_weight(rank, cell) as f32 + SMOOTHING,
            _ if rank.can_move() => SET_UP_WEIGHT,
            _ => 0.0,
        };
        weight * rank.count() as f32
    })
}

/// Iterative proportional fitting: scales the odds until each rank is expected as often as a side
/// has it. For example, when both bombs are accounted for, no other piece is taken for a bomb.
pub(super) fn fit_to_counts(all_odds: &mut [Odds]) {
    // Pieces whose rank is certain are set aside first. Scaling alone would only approach that.
    let mut unaccounted = Rank::ALL.map(Rank::count);
    let mut uncertain = Vec::new();
    for odds in all_odds {
        match Rank::ALL.iter().position(|&rank| odds.of(rank) == 1.0) {
            Some(certain) => unaccounted[certain] = unaccounted[certain].saturating_sub(1),
            None => uncertain.push(odds),
        }
    }

    for _ in 0..FITTING_ROUNDS {
        let mut scales = [0.0; Rank::ALL.len()];
        for rank in Rank::ALL {
            let expected: f32 = uncertain.iter().map(|odds| odds.of(rank)).sum();
            scales[rank as usize] =
                unaccounted[rank as usize] as f32 / expected.max(LEAST_EXPECTED);
        }
        for odds in uncertain.iter_mut() {
            **odds = Odds::weighted(|rank| odds.of(rank) * scales[rank as usize]);
        }
    }
}
