//! The board as the computer imagines it, and how near its stations are to each other.

use std::collections::VecDeque;

use super::odds::{Odds, odds_of_enemies};
use crate::basics::{Side, Square};
use crate::junqi::deduction::Clues;
use crate::junqi::grid::Grid;
use crate::junqi::map::{Map, Station};
use crate::junqi::moves::{Move, Routes, can_fly};
use crate::junqi::piece::Rank;
use crate::junqi::view::View;

/// A piece: the computer's own with its rank, or the other side's with its odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GuessedPiece {
    Own(Rank),
    Enemy(Odds),
}

/// A position that the computer thinks about.
#[derive(Clone)]
pub(super) struct GuessedBoard<'a> {
    pub view: &'a View,
    pub pieces: Grid<GuessedPiece>,
}

/// How [`GuessedBoard::nearness`] falls off along a route.
pub(super) struct Decay {
    /// The factor for each further move.
    pub per_move: f32,
    /// The factor for passing a piece, which must be beaten or must step aside.
    pub past_piece: f32,
    /// A route is followed no further once its nearness is below this.
    pub cutoff: f32,
}

impl<'a> GuessedBoard<'a> {
    /// The board of a view, with odds for every rank that the view hides.
    pub fn of(view: &'a View) -> GuessedBoard<'a> {
        let enemies = Clues::of(view).enemies;
        let mut on_board = Vec::new();
        for (enemy, odds) in enemies.iter().zip(odds_of_enemies(view, &enemies)) {
            if let Some(square) = enemy.now {
                on_board.push((square, odds));
            }
        }
        GuessedBoard::with_odds(view, &on_board)
    }

    /// The board of a view, with these odds for the `enemies`.
    pub fn with_odds(view: &'a View, enemies: &[(Square, Odds)]) -> GuessedBoard<'a> {
        let mut pieces = Grid::empty();
        for (square, piece) in view.pieces.iter() {
            if piece.side == view.side() {
                pieces.set(square, piece.rank.map(GuessedPiece::Own));
            }
        }
        for &(square, odds) in enemies {
            pieces.set(square, Some(GuessedPiece::Enemy(odds)));
        }
        GuessedBoard { view, pieces }
    }

    /// The computer's pieces.
    pub fn own_pieces(&self) -> impl Iterator<Item = (Square, Rank)> {
        self.pieces.iter().filter_map(|(square, piece)| match piece {
            GuessedPiece::Own(rank) => Some((square, *rank)),
            GuessedPiece::Enemy(_) => None,
        })
    }

    /// The other side's pieces.
    pub fn enemies(&self) -> impl Iterator<Item = (Square, &Odds)> {
        self.pieces.iter().filter_map(|(square, piece)| match piece {
            GuessedPiece::Own(_) => None,
            GuessedPiece::Enemy(odds) => Some((square, odds)),
        })
    }

    /// Where the enemy on `from` may go. It is taken to fly if that is more likely than not.
    pub fn enemy_targets(&self, from: Square) -> Vec<Square> {
        let Some(GuessedPiece::Enemy(odds)) = self.pieces.get(from) else { return Vec::new() };
        let probably_flies = odds.chance(|rank| self.can_fly(rank)) > 0.5;
        self.targets(!self.view.side(), from, probably_flies)
    }

    /// The board after a move that leaves `survivor` on its target.
    pub fn after(&self, chosen: Move, survivor: Option<GuessedPiece>) -> GuessedBoard<'a> {
        let mut after = self.clone();
        after.pieces.set(chosen.from, None);
        after.pieces.set(chosen.to, survivor);
        after
    }

    /// Whether `square` is this kind of station.
    pub fn is(&self, square: Square, kind: Station) -> bool {
        self.map().station(square) == Some(kind)
    }

    /// Whether a piece of this rank may turn on the railways.
    pub fn can_fly(&self, rank: Rank) -> bool {
        can_fly(rank, self.view.variant())
    }

    /// How near each station is to `goal` by the best route. With a decay of 0.7 a move, a station
    /// one move away has 1, the next 0.7, and the next 0.49. `neighbours` gives the stations that
    /// are one move from a station.
    ///
    /// This is a breadth-first search outwards from the goal, which works because every road and
    /// railway runs both ways. No route leads out of a headquarters or through an occupied camp.
    pub fn nearness(
        &self,
        goal: Square,
        neighbours: &Grid<Vec<Square>>,
        decay: &Decay,
    ) -> Grid<f32> {
        let mut nearness = Grid::empty();
        let mut queue = VecDeque::from([(goal, 1.0)]);
        while let Some((station, value)) = queue.pop_front() {
            let Some(next_stations) = neighbours.get(station) else { continue };
            for &next in next_stations {
                let has_better_route = nearness.get(next).is_some_and(|&known| known >= value);
                if has_better_route || next == goal || self.is(next, Station::Headquarters) {
                    continue;
                }
                nearness.set(next, Some(value));
                let obstacle = match self.pieces.get(next) {
                    None => 1.0,
                    Some(_) if self.is(next, Station::Camp) => 0.0,
                    Some(_) => decay.past_piece,
                };
                let further = value * obstacle * decay.per_move;
                if further >= decay.cutoff {
                    queue.push_back((next, further));
                }
            }
        }
        nearness
    }
}

impl Routes for GuessedBoard<'_> {
    fn map(&self) -> &Map {
        self.view.map()
    }

    fn owner(&self, square: Square) -> Option<Side> {
        match self.pieces.get(square)? {
            GuessedPiece::Own(_) => Some(self.view.side()),
            GuessedPiece::Enemy(_) => Some(!self.view.side()),
        }
    }
}
