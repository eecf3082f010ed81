//! The board as the computer imagines it, and how near its stations are to each other.

use std::collections::VecDeque;

use super::odds::Odds;
use crate::basics::{Side, Square};
use crate::junqi::grid::Grid;
use crate::junqi::map::{Map, Place};
use crate::junqi::moves::{Traffic, flies};
use crate::junqi::rank::Rank;
use crate::junqi::view::View;

/// A piece: the computer's own with its rank, or the other side's with its odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Own(Rank),
    Enemy(Odds),
}

/// A position that the computer thinks about.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub view: &'a View,
    pub units: Grid<Unit>,
}

/// How [`Field::nearness`] fades along a route.
pub(super) struct Fading<F> {
    /// What is left after each move.
    pub each_move: f32,
    /// What is left after passing a piece, which must be beaten or must step aside.
    pub past: F,
    /// Routes are followed no further once this little is left.
    pub faintest: f32,
}

impl Field<'_> {
    /// The computer's pieces.
    pub fn own(&self) -> impl Iterator<Item = (Square, Rank)> {
        self.units.iter().filter_map(|(square, unit)| match unit {
            Unit::Own(rank) => Some((square, *rank)),
            Unit::Enemy(_) => None,
        })
    }

    /// The other side's pieces.
    pub fn enemies(&self) -> impl Iterator<Item = (Square, &Odds)> {
        self.units.iter().filter_map(|(square, unit)| match unit {
            Unit::Own(_) => None,
            Unit::Enemy(odds) => Some((square, odds)),
        })
    }

    /// Whether `square` is this kind of station.
    pub fn is(&self, square: Square, place: Place) -> bool {
        self.map().place(square) == Some(place)
    }

    /// Whether a piece of this rank may turn on the railways.
    pub fn flies(&self, rank: Rank) -> bool {
        flies(rank, self.view.variant())
    }

    /// How near each station is to `goal` by the best route: 1 if one move away, and fading
    /// with each further move. No route leads out of a headquarters or through an occupied camp.
    /// `reach` gives the stations that are one move from a station.
    pub fn nearness<R: AsRef<[Square]>>(
        &self,
        goal: Square,
        reach: impl Fn(Square) -> R,
        fading: &Fading<impl Fn(&Unit) -> f32>,
    ) -> Grid<f32> {
        let mut nearness = Grid::empty();
        let mut to_visit = VecDeque::from([(goal, 1.0)]);
        // Every way runs in both directions, so the routes can be followed back from the goal.
        while let Some((station, left)) = to_visit.pop_front() {
            for &next in reach(station).as_ref() {
                let known = nearness.get(next).is_some_and(|&known| known >= left);
                if known || next == goal || self.is(next, Place::Headquarters) {
                    continue;
                }
                nearness.set(next, Some(left));
                let past = match self.units.get(next) {
                    None => 1.0,
                    Some(_) if self.is(next, Place::Camp) => 0.0,
                    Some(unit) => (fading.past)(unit),
                };
                let further = left * past * fading.each_move;
                if further >= fading.faintest {
                    to_visit.push_back((next, further));
                }
            }
        }
        nearness
    }
}

impl Traffic for Field<'_> {
    fn map(&self) -> &Map {
        self.view.map()
    }

    fn owner(&self, square: Square) -> Option<Side> {
        self.units.get(square).map(|unit| match unit {
            Unit::Own(_) => self.view.side(),
            Unit::Enemy(_) => !self.view.side(),
        })
    }
}
