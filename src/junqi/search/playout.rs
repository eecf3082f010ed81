//! A playout: the next few moves of a game, played quickly with one sample of the hidden ranks.
//!
//! The sample decides the fights, but neither side may look at it. Each chooses its moves by its
//! own ranks and its odds for the other's, so a playout can hold a bluff or a trap.

use std::sync::LazyLock;

use super::defence::ByRank;
use super::evaluation::{attack_gain, piece_value};
use super::guessed_board::{GuessedBoard, GuessedPiece};
use super::odds::Odds;
use super::terrain::{ByStation, MOST_STATIONS, Terrain};
use crate::basics::{Budget, BySide, Dice, Side};
use crate::junqi::map::Station;
use crate::junqi::moves::Move;
use crate::junqi::piece::{FightResult, Rank};

/// How many moves a playout has, both sides counted.
const PLAYOUT_MOVES: usize = 10;
/// Each move counts this much of the one before, since it is less sure to be played.
const DISCOUNT: f32 = 0.9;
/// What a playout scores for winning the game.
const WIN_POINTS: f32 = 400.0;

// The weights with which a side chooses its moves in a playout.

/// The share of a threat that counts.
const FEAR: f32 = 0.6;
/// The share of an attack's gain that counts when the attack is still one move away.
const AMBITION: f32 = 0.3;
/// The value of standing right beside the other side's flag.
const ADVANCE_VALUE: f32 = 10.0;
/// The bonus for removing a piece that stands right beside the other side's flag.
const BREACH_VALUE: f32 = 40.0;
/// The bonus for removing an enemy that stands right beside one's own flag.
const RESCUE_VALUE: f32 = 200.0;
/// The value of a guard that stands right beside its own flag.
const GUARD_VALUE: f32 = 5.0;
/// The value of standing in a camp.
const SHELTER_VALUE: f32 = 1.0;
/// Each piece's moves are misjudged by up to this much, by chance, so that playouts differ.
const WHIM: f32 = 3.0;

/// What the other side makes of a piece. Each table has a number for each rank of that side.
#[derive(Clone, Copy)]
struct Reputation {
    odds: Odds,
    /// The average gain of attacking the piece.
    gain: ByRank,
    /// The chance that an attack removes the piece.
    removal: ByRank,
    /// The chance that the attacker lives.
    survival: ByRank,
    /// What the piece would gain by attacking, on average.
    threat: ByRank,
}

impl Reputation {
    /// The average of the reputations that each rank would have, weighted by the odds.
    fn of(odds: Odds) -> Reputation {
        static OF_EACH_RANK: LazyLock<[Reputation; Rank::ALL.len()]> =
            LazyLock::new(|| Rank::ALL.map(Reputation::of_known));
        let zeros = ByRank::default();
        let mut average =
            Reputation { odds, gain: zeros, removal: zeros, survival: zeros, threat: zeros };
        for (rank, known) in Rank::ALL.into_iter().zip(OF_EACH_RANK.iter()) {
            let chance = odds.of(rank);
            for other in 0..Rank::ALL.len() {
                average.gain[other] += chance * known.gain[other];
                average.removal[other] += chance * known.removal[other];
                average.survival[other] += chance * known.survival[other];
                average.threat[other] += chance * known.threat[other];
            }
        }
        average
    }

    /// The reputation of a piece whose rank is known.
    fn of_known(rank: Rank) -> Reputation {
        let one_if = |is_true: bool| if is_true { 1.0 } else { 0.0 };
        Reputation {
            odds: Odds::weighted(|other| one_if(other == rank)),
            gain: Rank::ALL.map(|other| attack_gain(other, rank, 0.0)),
            removal: Rank::ALL
                .map(|other| one_if(other.attack(rank) != FightResult::DefenderStays)),
            survival: Rank::ALL
                .map(|other| one_if(other.attack(rank) == FightResult::AttackerStays)),
            threat: Rank::ALL.map(|other| one_if(rank.can_move()) * attack_gain(rank, other, 0.0)),
        }
    }
}

/// A piece in a playout.
#[derive(Clone, Copy)]
struct Soldier {
    side: Side,
    rank: Rank,
    flies: bool,
    station: usize,
    is_alive: bool,
    reputation: Reputation,
}

/// A move in a playout: a soldier's index, and the station that it goes to.
#[derive(Clone, Copy)]
struct Step {
    soldier: usize,
    to: usize,
}

/// For each station, the enemies that are one straight move from it: a bit for each soldier.
type Contacts = [u64; MOST_STATIONS];

/// A position with every rank filled in.
#[derive(Clone)]
pub(super) struct Playout<'a> {
    terrain: &'a Terrain,
    /// The side that the points are counted for.
    computer: Side,
    soldiers: Vec<Soldier>,
    /// For each station, the index of the soldier on it.
    occupants: [Option<u8>; MOST_STATIONS],
    /// For each side, how near each station is to where it takes the other side's flag to be.
    near_goal: BySide<ByStation>,
    /// For each side, how near each station is to its own flag.
    near_home: BySide<ByStation>,
    is_over: bool,
}

impl<'a> Playout<'a> {
    /// Puts together the computer's board and the board that the other side has in one sample.
    /// Each gives its own side's ranks, and its odds for the other side's.
    pub fn new(terrain: &'a Terrain, own: &GuessedBoard, other: &GuessedBoard) -> Playout<'a> {
        let mut playout = Playout {
            terrain,
            computer: own.view.side(),
            soldiers: Vec::new(),
            occupants: [None; MOST_STATIONS],
            near_goal: BySide([[0.0; MOST_STATIONS]; 2]),
            near_home: BySide([[0.0; MOST_STATIONS]; 2]),
            is_over: false,
        };
        for (owner, watcher) in [(own, other), (other, own)] {
            for (square, rank) in owner.own_pieces() {
                let Some(&GuessedPiece::Enemy(odds)) = watcher.pieces.get(square) else { continue };
                let station = terrain.number(square);
                playout.occupants[station] = Some(playout.soldiers.len() as u8);
                playout.soldiers.push(Soldier {
                    side: owner.view.side(),
                    rank,
                    flies: owner.can_fly(rank),
                    station,
                    is_alive: true,
                    reputation: Reputation::of(odds),
                });
            }
        }

        for (station, nearness) in &terrain.flag_routes {
            let Some(index) = playout.occupant(*station) else { continue };
            let Soldier { side, rank, reputation, .. } = playout.soldiers[index];
            if rank == Rank::Flag {
                playout.near_home[side] = *nearness;
            }
            for (goal, near) in playout.near_goal[!side].iter_mut().zip(nearness) {
                *goal += reputation.odds.of(Rank::Flag) * near;
            }
        }
        playout
    }

    /// Plays the computer's `first` move and those that follow, and gives the points that it won.
    pub fn run(mut self, first: Move, dice: &mut Dice, budget: &mut Budget) -> f32 {
        let Some(soldier) = self.occupant(self.terrain.number(first.from)) else { return 0.0 };
        let mut points = self.play(Step { soldier, to: self.terrain.number(first.to) });
        budget.visit();

        let mut whims = Vec::new();
        for _ in &self.soldiers {
            whims.push(WHIM * dice.error());
        }
        let mut side = self.computer;
        let mut weight = 1.0;
        for _ in 1..PLAYOUT_MOVES {
            if self.is_over {
                break;
            }
            budget.visit();
            side = !side;
            weight *= DISCOUNT;
            let gain = match self.choose(side, &whims) {
                Some(step) => self.play(step),
                None => {
                    self.is_over = true;
                    -WIN_POINTS
                }
            };
            points += weight * if side == self.computer { gain } else { -gain };
        }
        points
    }

    fn occupant(&self, station: usize) -> Option<usize> {
        self.occupants[station].map(usize::from)
    }

    /// Makes a move, and gives the points that its side won by it.
    fn play(&mut self, step: Step) -> f32 {
        let rank = self.soldiers[step.soldier].rank;
        self.occupants[self.soldiers[step.soldier].station] = None;
        self.soldiers[step.soldier].station = step.to;

        let mut gain = 0.0;
        let mut survivor = Some(step.soldier);
        if let Some(defender) = self.occupant(step.to) {
            let defenders_rank = self.soldiers[defender].rank;
            if defenders_rank == Rank::Flag {
                self.is_over = true;
                return WIN_POINTS;
            }
            gain = attack_gain(rank, defenders_rank, 0.0);
            survivor = self.fight(step.soldier, defender);
        }
        self.occupants[step.to] = survivor.map(|index| index as u8);
        if survivor == Some(step.soldier) && self.terrain.kinds[step.to] == Station::Headquarters {
            gain -= piece_value(rank);
        }
        gain
    }

    /// Gives the soldier that is left after a fight, of which the other side now knows more.
    fn fight(&mut self, attacker: usize, defender: usize) -> Option<usize> {
        let attackers_rank = self.soldiers[attacker].rank;
        let defenders_rank = self.soldiers[defender].rank;
        let result = attackers_rank.attack(defenders_rank);
        self.soldiers[attacker].is_alive = false;
        self.soldiers[defender].is_alive = false;

        let survivor = result.survivor(attacker, defender)?;
        let soldier = &mut self.soldiers[survivor];
        soldier.is_alive = true;
        soldier.reputation = Reputation::of(soldier.reputation.odds.given(|rank| {
            if survivor == attacker {
                rank.can_move() && rank.attack(defenders_rank) == result
            } else {
                attackers_rank.attack(rank) == result
            }
        }));
        Some(survivor)
    }
}

// Choosing a move. This is a rough and quick likeness of `hard`.
impl Playout<'_> {
    /// The move that looks best to `side`, or `None` if it has no move.
    fn choose(&self, side: Side, whims: &[f32]) -> Option<Step> {
        let contacts = self.contacts(!side);
        let mut best = None;
        let mut best_score = f32::NEG_INFINITY;
        let mut targets = Vec::with_capacity(MOST_STATIONS);
        for (index, soldier) in self.soldiers.iter().enumerate() {
            let is_stuck = self.terrain.kinds[soldier.station] == Station::Headquarters;
            if soldier.side != side || !soldier.is_alive || !soldier.rank.can_move() || is_stuck {
                continue;
            }
            self.list_reachable(soldier, &mut targets);
            let value_here = self.station_value(soldier, soldier.station, &contacts);
            for &to in &targets {
                let value_there = match self.occupant(to) {
                    None => self.station_value(soldier, to, &contacts),
                    Some(other) if self.soldiers[other].side == side => continue,
                    Some(_) if self.terrain.kinds[to] == Station::Camp => continue,
                    Some(enemy) => self.attack_value(soldier, enemy, &contacts),
                };
                let score = value_there - value_here + whims[index];
                if score > best_score {
                    best = Some(Step { soldier: index, to });
                    best_score = score;
                }
            }
        }
        best
    }

    /// Which soldiers of `side` are one straight move from each station.
    fn contacts(&self, side: Side) -> Contacts {
        let mut contacts = [0; MOST_STATIONS];
        for (index, soldier) in self.soldiers.iter().enumerate() {
            if soldier.side == side && soldier.is_alive {
                self.for_each_in_line(soldier.station, |station| contacts[station] |= 1 << index);
            }
        }
        contacts
    }

    /// Visits the stations along each line from `from`, up to and including the first piece.
    fn for_each_in_line(&self, from: usize, mut visit: impl FnMut(usize)) {
        for line in &self.terrain.lines[from] {
            for &station in line {
                visit(station);
                if self.occupants[station].is_some() {
                    break;
                }
            }
        }
    }

    /// Fills `reached` with the stations that a soldier can reach, occupied ones included.
    fn list_reachable(&self, soldier: &Soldier, reached: &mut Vec<usize>) {
        reached.clear();
        if !soldier.flies {
            self.for_each_in_line(soldier.station, |station| reached.push(station));
            return;
        }
        // A flood fill over the railways, and then the first step of each line, for the roads.
        let mut is_reached = [false; MOST_STATIONS];
        reached.push(soldier.station);
        is_reached[soldier.station] = true;
        let mut next = 0;
        while let Some(&station) = reached.get(next) {
            next += 1;
            if station != soldier.station && self.occupants[station].is_some() {
                continue;
            }
            for &stop in &self.terrain.next_stops[station] {
                if !is_reached[stop] {
                    is_reached[stop] = true;
                    reached.push(stop);
                }
            }
        }
        for line in &self.terrain.lines[soldier.station] {
            if !is_reached[line[0]] {
                reached.push(line[0]);
            }
        }
    }

    /// How well a soldier stands on `station`: what it threatens there, less what it must fear.
    fn station_value(&self, soldier: &Soldier, station: usize, contacts: &Contacts) -> f32 {
        let rank = soldier.rank as usize;
        let mut best_attack: f32 = 0.0;
        let mut worst_threat: f32 = 0.0;
        for index in set_bits(contacts[station]) {
            let enemy = &self.soldiers[index];
            let kind = self.terrain.kinds[enemy.station];
            if kind != Station::Camp {
                best_attack = best_attack.max(self.gain_of_attack(soldier, enemy));
            }
            if kind != Station::Headquarters {
                worst_threat = worst_threat.max(enemy.reputation.threat[rank]);
            }
        }
        let prospects = AMBITION * best_attack
            + ADVANCE_VALUE * self.near_goal[soldier.side][station]
            + GUARD_VALUE * self.near_home[soldier.side][station];
        match self.terrain.kinds[station] {
            Station::Post => prospects - FEAR * worst_threat,
            Station::Camp => prospects + SHELTER_VALUE,
            Station::Headquarters => -piece_value(soldier.rank),
        }
    }

    /// What an attack gains at once, with the bonuses for a fight near either flag.
    fn gain_of_attack(&self, soldier: &Soldier, enemy: &Soldier) -> f32 {
        let rank = soldier.rank as usize;
        let near_home = self.near_home[soldier.side][enemy.station];
        let bonus = BREACH_VALUE * self.near_goal[soldier.side][enemy.station]
            + RESCUE_VALUE * near_home * near_home;
        enemy.reputation.gain[rank] + enemy.reputation.removal[rank] * bonus
    }

    /// An attack's gain, the threat that it puts an end to, and how the attacker stands afterwards.
    fn attack_value(&self, soldier: &Soldier, enemy: usize, contacts: &Contacts) -> f32 {
        let rank = soldier.rank as usize;
        let enemy = &self.soldiers[enemy];
        let mut threat: f32 = 0.0;
        if self.terrain.kinds[enemy.station] != Station::Headquarters {
            self.for_each_in_line(enemy.station, |station| {
                let Some(index) = self.occupant(station) else { return };
                let victim = &self.soldiers[index];
                let is_exposed = self.terrain.kinds[station] != Station::Camp;
                if victim.side == soldier.side && station != soldier.station && is_exposed {
                    threat = threat.max(enemy.reputation.threat[victim.rank as usize]);
                }
            });
        }
        self.gain_of_attack(soldier, enemy)
            + enemy.reputation.removal[rank] * FEAR * threat
            + enemy.reputation.survival[rank] * self.station_value(soldier, enemy.station, contacts)
    }
}

/// The places of the bits that are set, from the lowest.
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}
