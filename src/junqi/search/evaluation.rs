//! The evaluation, in points: what pieces and fights are worth, what the enemy threatens, and
//! which enemies are worth going for.

use super::defence::intruder_costs;
use super::guessed_board::{Decay, GuessedBoard, GuessedPiece};
use super::odds::Odds;
use crate::basics::Square;
use crate::junqi::grid::Grid;
use crate::junqi::map::Station;
use crate::junqi::moves::{Move, Routes};
use crate::junqi::piece::{FightResult, Rank};

// Material.

/// The value of the flag, and so of the game.
const FLAG_VALUE: f32 = 1000.0;

/// Each rank is worth about half as much again as the one below.
/// Engineers are worth more than their rank, since only they clear mines and live.
pub(super) fn piece_value(rank: Rank) -> f32 {
    match rank {
        Rank::Flag => FLAG_VALUE,
        Rank::Marshal => 100.0,
        Rank::General => 70.0,
        Rank::MajorGeneral => 45.0,
        Rank::Bomb => 33.0,
        Rank::Brigadier => 28.0,
        Rank::Mine => 20.0,
        Rank::Colonel => 17.0,
        Rank::Engineer => 13.0,
        Rank::Major => 10.0,
        Rank::Captain => 6.0,
        Rank::Lieutenant => 4.0,
    }
}

/// What an attack wins, less what it loses. `bonus` is won too if the defender goes.
pub(super) fn attack_gain(attacker: Rank, defender: Rank, bonus: f32) -> f32 {
    match attacker.attack(defender) {
        FightResult::AttackerStays => piece_value(defender) + bonus,
        FightResult::DefenderStays => -piece_value(attacker),
        FightResult::BothGo => piece_value(defender) + bonus - piece_value(attacker),
    }
}

// Defence.

/// The share of a threat that counts. The other side cannot see which attacks would pay.
const THREAT_WEIGHT: f32 = 0.6;

/// The points that the computer stands to lose, with the other side to move.
pub(super) fn danger(board: &GuessedBoard) -> f32 {
    let has_mobile_piece = board
        .own_pieces()
        .any(|(square, rank)| rank.can_move() && !board.is(square, Station::Headquarters));
    let immobility = if has_mobile_piece { 0.0 } else { FLAG_VALUE / 2.0 };
    let intrusion: f32 = intruder_costs(board).iter().map(|(_, cost)| cost).sum();
    let threat = worst_threat(board).map_or(0.0, |threat| threat.gain);
    immobility + intrusion + THREAT_WEIGHT * threat
}

/// An attack that the other side could make on a piece of the computer's.
#[derive(Clone, Copy)]
pub(super) struct EnemyAttack {
    pub attack: Move,
    pub victim: Rank,
    /// What the other side would gain by it, on average.
    pub gain: f32,
}

/// The attack by the other side that would gain the most, if any would gain.
pub(super) fn worst_threat(board: &GuessedBoard) -> Option<EnemyAttack> {
    let mut worst = None;
    let mut greatest_gain = 0.0;
    for (from, odds) in board.enemies() {
        for to in board.enemy_targets(from) {
            let Some(&GuessedPiece::Own(victim)) = board.pieces.get(to) else { continue };
            let gain = odds
                .average(|rank| if rank.can_move() { attack_gain(rank, victim, 0.0) } else { 0.0 });
            if gain > greatest_gain {
                worst = Some(EnemyAttack { attack: Move { from, to }, victim, gain });
                greatest_gain = gain;
            }
        }
    }
    worst
}

// Attack.

/// The bonus for removing a piece that stands right beside the other side's flag.
const GUARD_BONUS: f32 = 30.0;
/// The share of an attack's gain that counts when the attack is still one move away.
const APPROACH_WEIGHT: f32 = 0.3;
/// What any attack costs, since it shows the other side something of the attacker's rank.
const EXPOSURE_COST: f32 = 2.0;
/// What a fight is worth once the draw is at hand.
const DRAW_AVOIDANCE_BONUS: f32 = 60.0;
/// The computer acts as if the draw came after this many moves at the latest.
const LATEST_DRAW: u32 = 70;

/// How a route to a flag falls off. The pieces on it can be fought.
const ROUTE_TO_FLAG: Decay = Decay { per_move: 0.7, past_piece: 0.5, cutoff: 0.05 };

/// An enemy that can be attacked.
struct AttackTarget {
    square: Square,
    odds: Odds,
    /// What removing the enemy is worth beyond its rank: it guards its flag, or threatens ours.
    bonus: f32,
    /// How near each station is to the enemy, for most pieces and for those that can fly.
    nearness: Grid<f32>,
    nearness_flying: Grid<f32>,
}

/// The attacks that the computer could work towards. They are found once, for all its moves.
pub(super) struct AttackPlans<'a> {
    board: &'a GuessedBoard<'a>,
    targets: Vec<AttackTarget>,
    guard_bonuses: Grid<f32>,
    /// What any fight is worth, won or lost.
    pub fight_bonus: f32,
}

impl<'a> AttackPlans<'a> {
    pub fn new(board: &'a GuessedBoard<'a>) -> AttackPlans<'a> {
        let intruder_costs = intruder_costs(board);
        // The routes to every target use the same single moves, so these are listed only once.
        let moves = moves_from_each_station(board, false);
        let flights = moves_from_each_station(board, true);
        let guard_bonuses = guard_bonuses(board, &moves);
        let decay = Decay { per_move: 0.7, past_piece: 0.0, cutoff: 0.01 };

        let mut targets = Vec::new();
        for (square, &odds) in board.enemies() {
            if board.is(square, Station::Camp) {
                continue;
            }
            targets.push(AttackTarget {
                square,
                odds,
                bonus: value_at(&guard_bonuses, square) + value_at(&intruder_costs, square),
                nearness: board.nearness(square, &moves, &decay),
                nearness_flying: board.nearness(square, &flights, &decay),
            });
        }
        AttackPlans { board, targets, guard_bonuses, fight_bonus: fight_bonus(board) }
    }

    /// The bonus for removing the enemy on `square` from the way to its flag.
    pub fn guard_bonus(&self, square: Square) -> f32 {
        value_at(&self.guard_bonuses, square)
    }

    /// How well a piece of this rank stands on `square`, by the best attack that it could go on
    /// to. An attack that gains 20 points is worth 6 from one move away, and 4.2 from two.
    pub fn attraction(&self, rank: Rank, square: Square) -> f32 {
        self.best_target(rank, square).map_or(0.0, |(_, attraction)| attraction)
    }

    /// The enemy that attracts a piece on `square` the most, and by how much, if any does.
    pub fn best_target(&self, rank: Rank, square: Square) -> Option<(Square, f32)> {
        let flies = self.board.can_fly(rank);
        let mut best = None;
        let mut greatest = 0.0;
        for target in &self.targets {
            let nearness = if flies { &target.nearness_flying } else { &target.nearness };
            let Some(near) = nearness.get(square) else { continue };
            let mut gain = target.odds.average(|enemy| attack_gain(rank, enemy, target.bonus));
            gain += self.fight_bonus;
            if self.board.is(target.square, Station::Headquarters) {
                gain -= piece_value(rank);
            }
            let attraction = APPROACH_WEIGHT * gain * near;
            if attraction > greatest {
                best = Some((target.square, attraction));
                greatest = attraction;
            }
        }
        best
    }
}

/// What a grid holds for `square`, or else zero.
fn value_at(grid: &Grid<f32>, square: Square) -> f32 {
    grid.get(square).copied().unwrap_or(0.0)
}

/// For each station, those that are one move from it.
fn moves_from_each_station(board: &GuessedBoard, flies: bool) -> Grid<Vec<Square>> {
    let mut moves = Grid::empty();
    for from in board.map().stations() {
        moves.set(from, Some(board.reachable(from, flies)));
    }
    moves
}

/// A bonus for removing each enemy on the way to a place where the other flag may be.
fn guard_bonuses(board: &GuessedBoard, moves: &Grid<Vec<Square>>) -> Grid<f32> {
    let mut bonuses = Grid::empty();
    for (candidate, odds) in board.enemies() {
        let flag_chance = odds.of(Rank::Flag);
        if flag_chance == 0.0 {
            continue;
        }
        let nearness = board.nearness(candidate, moves, &ROUTE_TO_FLAG);
        for (guard, _) in board.enemies() {
            if let Some(near) = nearness.get(guard) {
                let bonus = GUARD_BONUS * flag_chance * near;
                bonuses.set(guard, Some(value_at(&bonuses, guard) + bonus));
            }
        }
    }
    bonuses
}

/// A fight grows more welcome the longer there has been none: it costs 2 points just after
/// another, and is worth 13 halfway to the draw and 58 at the draw.
fn fight_bonus(board: &GuessedBoard) -> f32 {
    let draw_after = match board.view.variant().draw_after {
        0 => LATEST_DRAW,
        moves => moves.min(LATEST_DRAW),
    };
    let share_waited = board.view.quiet_moves as f32 / draw_after as f32;
    DRAW_AVOIDANCE_BONUS * share_waited * share_waited - EXPOSURE_COST
}
