//! A position with every rank filled in, and the rules again in a form that is quick to play.
//!
//! Besides its true rank, each piece has the odds that the other side gives it. Moves and fights
//! change those odds, as they would in a real game.

use super::guessed_board::{GuessedBoard, GuessedPiece};
use super::odds::Odds;
use super::terrain::{MOST_STATIONS, Terrain};
use crate::basics::{BySide, Outcome, Side, Square};
use crate::junqi::map::Station;
use crate::junqi::moves::{Move, can_fly};
use crate::junqi::piece::{ARMY_SIZE, FightResult, Rank};
use crate::junqi::variant::Variant;
use crate::junqi::view::View;

pub(super) const MOST_SOLDIERS: usize = 2 * ARMY_SIZE;

/// A bit set, with one bit for each soldier's index.
pub(super) type SoldierSet = u64;

/// The set of one soldier.
pub(super) fn only(index: usize) -> SoldierSet {
    1 << index
}

/// The indices in a set, from the lowest.
pub(super) fn members(mut set: SoldierSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}

/// A piece on the battlefield.
#[derive(Clone, Copy)]
pub(super) struct Soldier {
    pub side: Side,
    pub rank: Rank,
    pub station: usize,
    /// What the other side takes the rank to be.
    pub odds: Odds,
}

/// A soldier's index, and the station that it goes to.
#[derive(Clone, Copy)]
pub(super) struct SoldierMove {
    pub soldier: usize,
    pub to: usize,
}

#[derive(Clone)]
pub(super) struct Battlefield {
    pub terrain: &'static Terrain,
    pub variant: Variant,
    pub soldiers: Vec<Soldier>,
    /// For each station, the index of the soldier on it.
    occupants: [Option<u8>; MOST_STATIONS],
    /// For each station, the soldiers of both sides that are one straight move from it.
    /// This one table gives the moves, the threats and the cover.
    pub in_reach: [SoldierSet; MOST_STATIONS],
    pub alive: BySide<SoldierSet>,
    /// The soldiers that are neither mines nor flags, nor in a headquarters. Some may have fallen.
    pub mobile: SoldierSet,
    /// The bombs, some of which may have fallen too.
    pub bombs: SoldierSet,
    pub turn: Side,
    quiet_moves: u32,
    /// Set when a flag falls or the game is drawn. A side with no move is not noticed here.
    pub outcome: Option<Outcome>,
}

// Setting it up.
impl Battlefield {
    /// Puts together the computer's board and the board that the other side has in one sample.
    /// Each gives its own side's ranks, and its odds for the other side's.
    pub fn new(own: &GuessedBoard, other: &GuessedBoard) -> Battlefield {
        let variant = own.view.variant();
        let mut field = Battlefield {
            terrain: Terrain::of(variant.board),
            variant,
            soldiers: Vec::new(),
            occupants: [None; MOST_STATIONS],
            in_reach: [0; MOST_STATIONS],
            alive: BySide([0; 2]),
            mobile: 0,
            bombs: 0,
            turn: own.view.side(),
            quiet_moves: own.view.quiet_moves,
            outcome: None,
        };
        for (owner, watcher) in [(own, other), (other, own)] {
            let side = owner.view.side();
            for (square, rank) in owner.own_pieces() {
                let Some(&GuessedPiece::Enemy(odds)) = watcher.pieces.get(square) else { continue };
                let station = field.terrain.number(square);
                let index = field.soldiers.len();
                field.soldiers.push(Soldier { side, rank, station, odds });
                field.occupants[station] = Some(index as u8);
                field.alive[side] |= only(index);
                field.set_rank(index, rank);
            }
        }
        field.update_reach(field.all_alive());
        field
    }

    /// Gives the other side the ranks that it has in another sample.
    pub fn take_ranks_from(&mut self, sample: &View) {
        for (square, piece) in sample.pieces.iter() {
            if let (Some(index), Some(rank)) = (self.soldier_on(square), piece.rank) {
                self.set_rank(index, rank);
            }
        }
    }

    pub fn set_rank(&mut self, index: usize, rank: Rank) {
        self.soldiers[index].rank = rank;
        self.mobile &= !only(index);
        self.bombs &= !only(index);
        if rank.can_move() && self.kind_under(index) != Station::Headquarters {
            self.mobile |= only(index);
        }
        if rank == Rank::Bomb {
            self.bombs |= only(index);
        }
    }
}

// Asking about it.
impl Battlefield {
    pub fn occupant(&self, station: usize) -> Option<usize> {
        self.occupants[station].map(usize::from)
    }

    pub fn soldier_on(&self, square: Square) -> Option<usize> {
        self.occupant(self.terrain.number(square))
    }

    /// The kind of station on which a soldier stands.
    pub fn kind_under(&self, index: usize) -> Station {
        self.terrain.kinds[self.soldiers[index].station]
    }

    pub fn all_alive(&self) -> SoldierSet {
        self.alive[Side::Red] | self.alive[Side::Green]
    }

    /// A living soldier of this side and rank.
    pub fn find(&self, side: Side, rank: Rank) -> Option<usize> {
        members(self.alive[side]).find(|&index| self.soldiers[index].rank == rank)
    }

    /// A move of the real game, in the battlefield's numbers.
    pub fn translate(&self, chosen: Move) -> Option<SoldierMove> {
        let soldier = self.soldier_on(chosen.from)?;
        Some(SoldierMove { soldier, to: self.terrain.number(chosen.to) })
    }

    /// The soldiers that one which flies would meet first, by a flood fill over the railways.
    pub fn met_in_flight(&self, from: usize) -> SoldierSet {
        let mut met = 0;
        let mut is_reached = [false; MOST_STATIONS];
        let mut stack = [0; MOST_STATIONS + 1];
        stack[0] = from as u8;
        let mut height = 1;
        while height > 0 {
            height -= 1;
            for &stop in &self.terrain.next_stops[usize::from(stack[height])] {
                if let Some(index) = self.occupant(stop) {
                    met |= only(index);
                } else if !is_reached[stop] {
                    is_reached[stop] = true;
                    stack[height] = stop as u8;
                    height += 1;
                }
            }
        }
        met
    }
}

// Making a move.
impl Battlefield {
    /// Makes a legal move. Gives the soldier whose odds it has changed, if there is one.
    pub fn play(&mut self, chosen: SoldierMove) -> Option<usize> {
        let SoldierMove { soldier: mover, to } = chosen;
        let Soldier { side, station: from, odds, .. } = self.soldiers[mover];
        let mut revealed = None;
        let went_straight = self.in_reach[to] & only(mover) != 0;
        if !went_straight || odds.of(Rank::Mine) > 0.0 {
            let variant = self.variant;
            self.soldiers[mover].odds =
                odds.given(|rank| rank.can_move() && (went_straight || can_fly(rank, variant)));
            revealed = Some(mover);
        }

        // Only the soldiers that can reach either end of the move have their lines changed.
        let mut disturbed = self.in_reach[from] | self.in_reach[to] | only(mover);
        self.occupants[from] = None;
        self.soldiers[mover].station = to;
        if self.terrain.kinds[to] == Station::Headquarters {
            self.mobile &= !only(mover);
        }
        if let Some(defender) = self.occupant(to) {
            revealed = self.fight(mover, defender);
            self.occupants[to] = revealed.map(|survivor| survivor as u8);
            disturbed |= only(defender);
            self.quiet_moves = 0;
        } else {
            self.occupants[to] = Some(mover as u8);
            self.quiet_moves = self.quiet_moves.saturating_add(1);
            if self.quiet_moves == self.variant.draw_after {
                self.outcome = Some(Outcome::Draw);
            }
        }
        self.update_reach(disturbed);
        self.turn = !side;
        revealed
    }

    /// Gives the soldier that is left after a fight, of which the other side now knows more.
    fn fight(&mut self, attacker: usize, defender: usize) -> Option<usize> {
        let Soldier { side, rank: attackers_rank, .. } = self.soldiers[attacker];
        let defenders_rank = self.soldiers[defender].rank;
        if defenders_rank == Rank::Flag {
            self.outcome = Some(Outcome::Win(side));
        }
        let result = attackers_rank.attack(defenders_rank);
        if result != FightResult::AttackerStays {
            self.alive[side] &= !only(attacker);
        }
        if result != FightResult::DefenderStays {
            self.alive[!side] &= !only(defender);
        }

        let survivor = result.survivor(attacker, defender)?;
        let odds = &mut self.soldiers[survivor].odds;
        if survivor == attacker {
            *odds = odds.given(|rank| rank.attack(defenders_rank) == result);
        } else {
            *odds = odds.given(|rank| attackers_rank.attack(rank) == result);
        }
        Some(survivor)
    }

    /// Finds again which stations these `soldiers` reach: each line, up to its first piece.
    fn update_reach(&mut self, soldiers: SoldierSet) {
        for reaching in &mut self.in_reach[..self.terrain.kinds.len()] {
            *reaching &= !soldiers;
        }
        for index in members(soldiers & self.all_alive()) {
            for line in &self.terrain.lines[self.soldiers[index].station] {
                for &station in line {
                    self.in_reach[station] |= only(index);
                    if self.occupants[station].is_some() {
                        break;
                    }
                }
            }
        }
    }
}
