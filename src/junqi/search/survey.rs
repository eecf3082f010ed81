//! What is worked out once and used by many playouts: the worth of every fight, and the routes to
//! the flags. A playout is short, so these do not change much while it lasts.

use std::collections::VecDeque;

use super::battlefield::{Battlefield, members};
use super::material::Material;
use super::odds::{ByRank, Odds};
use super::terrain::{ByStation, MOST_STATIONS};
use crate::basics::{BySide, Side};
use crate::junqi::map::Station;
use crate::junqi::piece::{FightResult, Rank};

/// The factor by which nearness to a flag falls for each further move.
const NEARNESS_PER_MOVE: f32 = 0.64;
/// The factors for a piece in the way, and for one that is known to be a mine.
const NEARNESS_PAST_PIECE: f32 = 0.8;
const NEARNESS_PAST_MINE: f32 = 0.45;
/// A route is followed no further once its nearness is below this.
const LEAST_NEARNESS: f32 = 0.01;
/// What a lost attack is worth for all that it tells of a piece that was quite unknown.
const SCOUTING_VALUE: f32 = 5.0;

/// What the other side makes of a piece. Each table has a number for each rank of that side.
#[derive(Clone, Copy, Default)]
pub(super) struct Reputation {
    /// The average gain of attacking the piece.
    pub gain: ByRank,
    /// The chance that an attack removes the piece.
    pub removal: ByRank,
    /// The chance that the attacker lives.
    pub survival: ByRank,
    /// What the piece would gain by attacking, on average.
    pub threat: ByRank,
}

pub(super) struct Survey {
    pub values: BySide<ByRank>,
    /// For each side and rank, the reputation that a piece has if its rank is known.
    known: BySide<[Reputation; Rank::ALL.len()]>,
    /// For each piece that may be a flag, its index and how near each station is to it.
    flag_routes: Vec<(usize, ByStation)>,
    /// For each side, how near each station is to where it takes the other side's flag to be.
    pub near_goal: BySide<ByStation>,
}

impl Survey {
    pub fn of(field: &Battlefield) -> Survey {
        let material = Material::guessed(field);
        let mut survey = Survey {
            values: material.values,
            known: BySide::default(),
            flag_routes: Vec::new(),
            near_goal: BySide([[0.0; MOST_STATIONS]; 2]),
        };
        for side in [Side::Red, Side::Green] {
            for rank in Rank::ALL {
                survey.known[side][rank as usize] = known_reputation(side, rank, &material);
            }
            survey.find_routes_to_flag(field, side);
        }
        survey
    }

    fn find_routes_to_flag(&mut self, field: &Battlefield, side: Side) {
        // A side's flag is shown once its marshal has gone.
        let is_shown = field.find(side, Rank::Marshal).is_none();
        for index in members(field.alive[side]) {
            let soldier = &field.soldiers[index];
            let mut chance = soldier.odds.of(Rank::Flag);
            if is_shown {
                chance = if soldier.rank == Rank::Flag { 1.0 } else { 0.0 };
            }
            if chance > 0.0 {
                let nearness = nearness_to(soldier.station, field);
                for (goal, near) in self.near_goal[!side].iter_mut().zip(nearness) {
                    *goal += chance * near;
                }
                self.flag_routes.push((index, nearness));
            }
        }
    }

    /// How near each station is to the flag of `side`, where it stands in this sample.
    pub fn near_flag(&self, field: &Battlefield, side: Side) -> &ByStation {
        for (index, nearness) in &self.flag_routes {
            let soldier = &field.soldiers[*index];
            if soldier.side == side && soldier.rank == Rank::Flag {
                return nearness;
            }
        }
        &[0.0; MOST_STATIONS]
    }

    /// The reputation of a piece of `side`: the average of the known ones, weighted by the odds.
    pub fn reputation(&self, side: Side, odds: &Odds) -> Reputation {
        let mut average = Reputation::default();
        // The chance that a guess by the odds would be wrong, which is called Gini impurity.
        let mut secrecy = 1.0;
        for (rank, known) in Rank::ALL.into_iter().zip(&self.known[side]) {
            let chance = odds.of(rank);
            secrecy -= chance * chance;
            for other in 0..Rank::ALL.len() {
                average.gain[other] += chance * known.gain[other];
                average.removal[other] += chance * known.removal[other];
                average.survival[other] += chance * known.survival[other];
                average.threat[other] += chance * known.threat[other];
            }
        }
        for other in 0..Rank::ALL.len() {
            average.gain[other] += SCOUTING_VALUE * secrecy * (1.0 - average.removal[other]);
        }
        average
    }
}

fn known_reputation(side: Side, rank: Rank, material: &Material) -> Reputation {
    // A side that is ahead minds its losses less, so it trades pieces. One that is behind does not.
    let own_total = material.total(side);
    let others_total = material.total(!side);
    let others_caution = 1.0 + (own_total - others_total) / (own_total + others_total + 1.0);

    let value = material.values[side][rank as usize];
    let mut reputation = Reputation::default();
    for other in Rank::ALL {
        let place = other as usize;
        let others_value = material.values[!side][place];
        let result = other.attack(rank);
        if result != FightResult::DefenderStays {
            reputation.removal[place] = 1.0;
            reputation.gain[place] += value;
        }
        if result == FightResult::AttackerStays {
            reputation.survival[place] = 1.0;
        } else {
            reputation.gain[place] -= others_caution * others_value;
        }
        if rank.can_move() {
            reputation.threat[place] = match rank.attack(other) {
                FightResult::AttackerStays => others_value,
                FightResult::DefenderStays => -value,
                FightResult::BothGo => others_value - value,
            };
        }
    }
    reputation
}

/// How near each station is to `goal` by the best route: 1 if it is one move away.
/// This is a breadth-first search outwards from the goal.
fn nearness_to(goal: usize, field: &Battlefield) -> ByStation {
    let terrain = field.terrain;
    let mut nearness = [0.0; MOST_STATIONS];
    let mut queue = VecDeque::from([(goal, 1.0)]);
    while let Some((from, near)) = queue.pop_front() {
        for line in &terrain.lines[from] {
            for &station in line {
                if near > nearness[station] && terrain.kinds[station] != Station::Headquarters {
                    nearness[station] = near;
                    let further = near * NEARNESS_PER_MOVE * factor_to_pass(station, field);
                    if further >= LEAST_NEARNESS {
                        queue.push_back((station, further));
                    }
                }
                if field.occupant(station).is_some() {
                    break;
                }
            }
        }
    }
    nearness
}

fn factor_to_pass(station: usize, field: &Battlefield) -> f32 {
    let Some(index) = field.occupant(station) else { return 1.0 };
    if field.terrain.kinds[station] == Station::Camp {
        return 0.0;
    }
    let mine_chance = field.soldiers[index].odds.of(Rank::Mine);
    mine_chance * NEARNESS_PAST_MINE + (1.0 - mine_chance) * NEARNESS_PAST_PIECE
}
