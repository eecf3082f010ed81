//! A set of ranks: what a hidden piece may be.

use super::rank::Rank;
use crate::basics::{Locale, Say, tr};

/// Some of the twelve ranks, with one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ranks(u16);

impl Ranks {
    /// The ranks that pass `test`.
    pub fn such_that(test: impl Fn(Rank) -> bool) -> Ranks {
        Ranks(Rank::ALL.into_iter().filter(|&rank| test(rank)).map(|rank| 1 << rank as u16).sum())
    }

    pub fn only(rank: Rank) -> Ranks {
        Ranks(1 << rank as u16)
    }

    pub fn contains(self, rank: Rank) -> bool {
        self.0 & Ranks::only(rank).0 != 0
    }

    /// The ranks that are in both sets.
    pub fn and(self, other: Ranks) -> Ranks {
        Ranks(self.0 & other.0)
    }

    /// The rank, if just one is left.
    pub fn certain(self) -> Option<Rank> {
        Rank::ALL.into_iter().find(|&rank| self == Ranks::only(rank))
    }
}

/// The ranks by their signs on the board, with three or more in a row as a range: `1-6/B`.
impl Say for Ranks {
    fn say(&self, locale: Locale) -> String {
        let held = Rank::ALL.into_iter().filter(|&rank| self.contains(rank));
        let (soldiers, others): (Vec<Rank>, _) = held.partition(|&rank| rank >= Rank::Engineer);
        let mut parts = Vec::new();
        for run in soldiers.chunk_by(|&low, &high| low as u8 + 1 == high as u8) {
            match run {
                [low, _, .., high] => {
                    parts.push(tr!(locale, "{}-{}", "{}至{}", low.sign(locale), high.sign(locale)));
                }
                few => parts.extend(few.iter().map(|rank| rank.sign(locale).to_string())),
            }
        }
        parts.extend(others.iter().rev().map(|rank| rank.sign(locale).to_string()));
        parts.join("/")
    }
}
