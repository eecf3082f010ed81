//! What one player can work out about the enemy's ranks.
//!
//! [`Clues::of`] plays the game again from that player's seat, and notes what each enemy piece
//! gave away. [`possible_ranks`] then adds what follows from the number of pieces of each rank.

use super::grid::Grid;
use super::layout::may_stand;
use super::map::Map;
use super::moves::{Move, Routes, can_fly};
use super::piece::{FightResult, Rank, RankSet};
use super::view::{PlayedMove, View};
use crate::basics::{Side, Square};

/// All that a view tells of the other side's pieces.
pub(super) struct Clues {
    /// Every enemy piece, fallen ones included.
    pub enemies: Vec<EnemyPiece>,
    pub fights: Vec<FightRecord>,
}

/// A piece of the other side.
pub(super) struct EnemyPiece {
    /// Where the piece stood before the first move, which names it for the whole game.
    pub start: Square,
    /// Where the piece stands, unless it has fallen.
    pub now: Option<Square>,
    /// The piece's rank, if that is in plain view.
    pub shown: Option<Rank>,
    /// For each thing that the piece did, the ranks that could have done it.
    pub clues: Vec<RankSet>,
}

/// A fight between one of the viewer's pieces and an enemy.
pub(super) struct FightRecord {
    /// The move's number, from 1.
    pub number: usize,
    pub played: PlayedMove,
    pub result: FightResult,
    pub own_rank: Rank,
    /// The enemy's index in [`Clues::enemies`].
    pub enemy: usize,
}

impl Clues {
    pub fn of(view: &View) -> Clues {
        let mut collector = ClueCollector::new(view);
        for (index, played) in view.history.iter().enumerate() {
            collector.replay_move(index + 1, played);
        }
        let mut clues = collector.clues;
        for (square, &piece) in collector.board.iter() {
            if let TrackedPiece::Enemy(enemy) = piece {
                clues.enemies[enemy].now = Some(square);
                clues.enemies[enemy].shown = view.at(square).and_then(|seen| seen.rank);
            }
        }
        clues
    }
}

/// A piece on the board of a game that is being played again.
#[derive(Clone, Copy)]
enum TrackedPiece {
    Own(Rank),
    /// A piece of the other side, by its index in [`Clues::enemies`].
    Enemy(usize),
}

/// A game that is being played again, and the clues that it has given so far.
struct ClueCollector<'a> {
    view: &'a View,
    board: Grid<TrackedPiece>,
    clues: Clues,
}

impl<'a> ClueCollector<'a> {
    fn new(view: &'a View) -> ClueCollector<'a> {
        let mut board = Grid::empty();
        let mut enemies = Vec::new();
        for (start, seen) in view.start.iter() {
            let piece = match seen.rank {
                Some(rank) if seen.side == view.side() => TrackedPiece::Own(rank),
                shown => {
                    enemies.push(EnemyPiece { start, now: None, shown, clues: Vec::new() });
                    TrackedPiece::Enemy(enemies.len() - 1)
                }
            };
            board.set(start, Some(piece));
        }
        ClueCollector { view, board, clues: Clues { enemies, fights: Vec::new() } }
    }

    /// Notes that an enemy has one of the ranks that pass `test`.
    fn learn(&mut self, enemy: usize, test: impl Fn(Rank) -> bool) {
        self.clues.enemies[enemy].clues.push(RankSet::such_that(test));
    }

    fn replay_move(&mut self, number: usize, played: &PlayedMove) {
        let Move { from, to } = played.chosen;
        let Some(&mover) = self.board.get(from) else { return };
        if let TrackedPiece::Enemy(enemy) = mover {
            // A piece that moves is no mine or flag, and one that turns a corner can fly.
            let went_straight = self.reachable(from, false).contains(&to);
            let variant = self.view.variant();
            self.learn(enemy, |rank| rank.can_move() && (went_straight || can_fly(rank, variant)));
        }
        self.board.set(from, None);
        let Some(defender) = self.board.set(to, Some(mover)) else { return };
        let Some(result) = played.fight else { return };
        self.board.set(to, result.survivor(mover, defender));

        // The enemy has one of the ranks that give this result against the viewer's piece.
        let (own_rank, enemy) = match (mover, defender) {
            (TrackedPiece::Own(own_rank), TrackedPiece::Enemy(enemy)) => {
                self.learn(enemy, |rank| own_rank.attack(rank) == result);
                (own_rank, enemy)
            }
            (TrackedPiece::Enemy(enemy), TrackedPiece::Own(own_rank)) => {
                self.learn(enemy, |rank| rank.attack(own_rank) == result);
                (own_rank, enemy)
            }
            _ => return,
        };
        self.learn_from_the_flag(enemy, played);
        self.clues.fights.push(FightRecord { number, played: *played, result, own_rank, enemy });
    }

    /// A fight that shows the flag has cost the marshal. A piece that falls otherwise is
    /// neither the marshal nor, as the game goes on, the flag.
    fn learn_from_the_flag(&mut self, enemy: usize, played: &PlayedMove) {
        let enemy_side = !self.view.side();
        let has_fallen = self.owner(played.chosen.to) != Some(enemy_side);
        if played.flags_shown[enemy_side].is_some() {
            self.learn(enemy, |rank| rank == Rank::Marshal);
        } else if has_fallen {
            self.learn(enemy, |rank| rank != Rank::Marshal && rank != Rank::Flag);
        }
    }
}

impl Routes for ClueCollector<'_> {
    fn map(&self) -> &Map {
        self.view.map()
    }

    fn owner(&self, square: Square) -> Option<Side> {
        match self.board.get(square)? {
            TrackedPiece::Own(_) => Some(self.view.side()),
            TrackedPiece::Enemy(_) => Some(!self.view.side()),
        }
    }
}

/// For each enemy, the ranks that its own starting place and its own clues allow.
pub(super) fn allowed_ranks(view: &View, clues: &Clues) -> Vec<RankSet> {
    let mut allowed = Vec::new();
    for enemy in &clues.enemies {
        if let Some(rank) = enemy.shown {
            allowed.push(RankSet::only(rank));
            continue;
        }
        let cell = view.map().cell(!view.side(), enemy.start);
        let mut ranks = RankSet::such_that(|rank| {
            let fits_a_layout = cell.is_some_and(|cell| may_stand(rank, cell));
            // In a position that was set up, a piece that can move may start anywhere.
            fits_a_layout || (!view.from_layouts && rank.can_move())
        });
        for &clue in &enemy.clues {
            ranks = ranks.intersection(clue);
        }
        allowed.push(ranks);
    }
    allowed
}

/// For each enemy, the ranks that it has in at least one army that fits all the clues.
/// For example, once the marshal is gone, a piece that beat a major general is the general.
pub(super) fn possible_ranks(view: &View, clues: &Clues) -> Vec<RankSet> {
    let allowed = allowed_ranks(view, clues);
    let mut possible = Vec::new();
    for enemy in 0..allowed.len() {
        possible.push(RankSet::such_that(|rank| could_have(enemy, rank, &allowed)));
    }
    possible
}

/// Supposes that an enemy has this rank, and sees whether the others still make an army.
fn could_have(enemy: usize, rank: Rank, allowed: &[RankSet]) -> bool {
    let mut supposed = allowed.to_vec();
    supposed[enemy] = allowed[enemy].intersection(RankSet::only(rank));
    find_army(&supposed).is_some()
}

/// Gives each enemy one of its `allowed` ranks, and no rank more often than a side has it.
///
/// This is a bipartite matching between the enemies and the 25 pieces of a full army, found by
/// augmenting paths (Kuhn's algorithm).
pub(super) fn find_army(allowed: &[RankSet]) -> Option<Vec<Rank>> {
    let mut army = Vec::new();
    for rank in Rank::army() {
        army.push(ArmyPlace { rank, enemy: None, is_visited: false });
    }
    for enemy in 0..allowed.len() {
        for place in &mut army {
            place.is_visited = false;
        }
        if !find_place(enemy, allowed, &mut army) {
            return None;
        }
    }

    let mut ranks = vec![Rank::Flag; allowed.len()];
    for place in army {
        if let Some(enemy) = place.enemy {
            ranks[enemy] = place.rank;
        }
    }
    Some(ranks)
}

/// One piece of a full army, and the enemy that is matched with it.
struct ArmyPlace {
    rank: Rank,
    enemy: Option<usize>,
    /// Whether the present search for an augmenting path has been here.
    is_visited: bool,
}

/// Matches `enemy` with a place that is free, or whose holder can move to another place.
fn find_place(enemy: usize, allowed: &[RankSet], army: &mut [ArmyPlace]) -> bool {
    for index in 0..army.len() {
        if army[index].is_visited || !allowed[enemy].contains(army[index].rank) {
            continue;
        }
        army[index].is_visited = true;
        let is_available = match army[index].enemy {
            None => true,
            Some(holder) => find_place(holder, allowed, army),
        };
        if is_available {
            army[index].enemy = Some(enemy);
            return true;
        }
    }
    false
}
