//! The defence of the flag: how near each enemy is to taking it.
//!
//! That depends on the enemy's rank. A marshal walks through guards that would stop a captain,
//! and only an engineer gets past a mine. So the routes to the flag are judged for every rank.

use std::collections::VecDeque;

use super::guessed_board::{GuessedBoard, GuessedPiece};
use super::odds::ByRank;
use crate::basics::Square;
use crate::junqi::grid::Grid;
use crate::junqi::map::Station;
use crate::junqi::moves::Routes;
use crate::junqi::piece::{FightResult, Rank};

/// The cost of an enemy one move from the flag. Its threat to take the flag is counted apart.
const INTRUDER_COST: f32 = 300.0;
/// The factor by which an enemy's nearness to the flag falls for each further move.
const PER_MOVE: f32 = 0.55;
/// The factor for a station on which the enemy could be attacked and removed.
const PAST_COVER: f32 = 0.25;
/// The factor for a guard that the enemy cannot beat. The guard might still leave, or fall.
/// A mine never leaves, so it closes the route, and no piece is spent on an enemy that it stops.
const PAST_STRONGER_GUARD: f32 = 0.1;
/// A route is followed no further once its nearness is below this for every rank.
const CUTOFF: f32 = 0.02;

/// For each enemy near the computer's flag, what it costs to leave that enemy there.
pub(super) fn intruder_costs(board: &GuessedBoard) -> Grid<f32> {
    let mut costs = Grid::empty();
    let nearness = nearness_to_flag(board);
    for (square, odds) in board.enemies() {
        if let Some(near) = nearness.get(square) {
            let cost = |rank: Rank| if rank.can_move() { near[rank as usize] } else { 0.0 };
            costs.set(square, Some(INTRUDER_COST * odds.average(cost)));
        }
    }
    costs
}

/// How near an enemy of each rank is to the flag from each station, by its best route: 1 if it
/// could take the flag at once. This is a breadth-first search outwards from the flag.
fn nearness_to_flag(board: &GuessedBoard) -> Grid<ByRank> {
    let mut search = RouteSearch { board, nearness: Grid::empty(), queue: VecDeque::new() };
    let Some(flag) = board.view.find_own(Rank::Flag) else { return search.nearness };
    let beside_flag = board.map().roads(flag);
    search.offer(beside_flag, [1.0; Rank::ALL.len()]);

    while let Some(station) = search.queue.pop_front() {
        let neighbours = board.reachable(station, false);
        let mut further = search.nearness.get(station).copied().unwrap_or_default();
        let chances = chances_to_pass(board, station, &neighbours);
        for rank in Rank::ALL {
            further[rank as usize] *= PER_MOVE * chances[rank as usize];
        }
        search.offer(&neighbours, further);

        // Flights are slow to list, so only those that end beside the flag are looked for.
        if beside_flag.contains(&station) {
            for rank in Rank::ALL {
                if !board.can_fly(rank) {
                    further[rank as usize] = 0.0;
                }
            }
            search.offer(&board.reachable_with_turns(station), further);
        }
    }
    search.nearness
}

/// The best routes to the flag that have been found so far.
struct RouteSearch<'a> {
    board: &'a GuessedBoard<'a>,
    nearness: Grid<ByRank>,
    /// The stations from which the routes have yet to be followed outwards.
    queue: VecDeque<Square>,
}

impl RouteSearch<'_> {
    /// Notes a route from each of the `stations`, for the ranks that have no better one.
    fn offer(&mut self, stations: &[Square], offered: ByRank) {
        if offered.iter().all(|&near| near < CUTOFF) {
            return;
        }
        for &station in stations {
            let known = self.nearness.get(station).copied().unwrap_or_default();
            let mut best = known;
            for rank in 0..best.len() {
                if offered[rank] > known[rank] {
                    best[rank] = offered[rank];
                }
            }
            if best == known || self.board.is(station, Station::Headquarters) {
                continue;
            }
            self.nearness.set(station, Some(best));
            // No route leads through an enemy, or through a camp that is taken.
            let is_open = match self.board.pieces.get(station) {
                None => true,
                Some(GuessedPiece::Own(_)) => !self.board.is(station, Station::Camp),
                Some(GuessedPiece::Enemy(_)) => false,
            };
            if is_open && !self.queue.contains(&station) {
                self.queue.push_back(station);
            }
        }
    }
}

/// Roughly how likely an enemy of each rank is to enter `station` and live to leave it. It must
/// beat any guard there, and then fear the computer's pieces on the `neighbours`.
fn chances_to_pass(board: &GuessedBoard, station: Square, neighbours: &[Square]) -> ByRank {
    // A bomb removes any enemy, so it counts as a marshal.
    let mut best_defender = None;
    for &from in neighbours {
        let Some(&GuessedPiece::Own(rank)) = board.pieces.get(from) else { continue };
        if rank.can_move() && !board.is(from, Station::Headquarters) {
            let strength = if rank == Rank::Bomb { Rank::Marshal } else { rank };
            best_defender = best_defender.max(Some(strength));
        }
    }
    let is_camp = board.is(station, Station::Camp);

    let mut chances = [0.0; Rank::ALL.len()];
    for enemy in Rank::ALL {
        let mut chance = if enemy.can_move() { 1.0 } else { 0.0 };
        if let Some(&GuessedPiece::Own(guard)) = board.pieces.get(station) {
            if enemy.attack(guard) != FightResult::AttackerStays {
                chance *= if guard == Rank::Mine { 0.0 } else { PAST_STRONGER_GUARD };
            }
        }
        if !is_camp && best_defender >= Some(enemy) {
            chance *= PAST_COVER;
        }
        chances[enemy as usize] = chance;
    }
    chances
}
