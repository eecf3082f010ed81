//! How likely a piece is to have each rank.

use crate::junqi::rank::Rank;

/// A chance for each rank. The chances add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Odds([f32; Rank::ALL.len()]);

impl Odds {
    /// Odds in proportion to a weight for each rank.
    pub fn weighted(weight: impl Fn(Rank) -> f32) -> Odds {
        let weights = Rank::ALL.map(weight);
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        Odds(weights.map(|weight| weight / total))
    }

    /// The odds of a piece whose rank is known.
    pub fn certain(known: Rank) -> Odds {
        Odds::weighted(|rank| f32::from(rank == known))
    }

    /// The odds once it is known that the rank passes `test`.
    pub fn given(&self, test: impl Fn(Rank) -> bool) -> Odds {
        Odds::weighted(|rank| if test(rank) { self.of(rank) } else { 0.0 })
    }

    /// The chance of one rank.
    pub fn of(&self, rank: Rank) -> f32 {
        self.0[rank as usize]
    }

    /// The chance that the rank passes `test`.
    pub fn chance(&self, test: impl Fn(Rank) -> bool) -> f32 {
        self.average(|rank| f32::from(test(rank)))
    }

    /// What `value` comes to on average.
    pub fn average(&self, value: impl Fn(Rank) -> f32) -> f32 {
        Rank::ALL.into_iter().map(|rank| self.of(rank) * value(rank)).sum()
    }
}
