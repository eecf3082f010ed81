//! The computer's moves.
//!
//! `hard` sees only a [`View`]. It works out odds for the hidden ranks, and plays the move with
//! the best expected value: the points that the move gains, averaged over those odds. It looks
//! one move ahead, and at the enemy's best single attack after that.

mod evaluation;
mod guessed_board;
mod odds;
#[cfg(test)]
mod tests;

use super::map::Station;
use super::moves::Move;
use super::piece::{FightResult, Rank};
use super::rules::Junqi;
use super::view::View;
use crate::basics::{Computer, Dice, Forfeit, Level, Levels, Player, Turn};
use evaluation::{AttackPlans, attack_gain, danger, piece_value};
use guessed_board::{GuessedBoard, GuessedPiece};
use odds::Odds;

/// The cost of moving back to a station that one of the computer's recent moves left.
const RETURN_COST: f32 = 3.0;
/// How many moves count as recent, both sides counted.
const RECENT_MOVES: usize = 12;
/// The value of standing in a camp, where a piece is safe and has eight ways out.
const CAMP_VALUE: f32 = 1.0;
/// For each numbered level from 1, the percentage of the legal moves that it notices.
const PERCENT_NOTICED: [usize; 7] = [1, 3, 6, 11, 20, 34, 58];

impl Levels for Junqi {
    const LEVELS: &[Level] = &[
        Level::Easy,
        Level::Hard,
        Level::Numbered(1),
        Level::Numbered(2),
        Level::Numbered(3),
        Level::Numbered(4),
        Level::Numbered(5),
        Level::Numbered(6),
        Level::Numbered(7),
    ];
}

impl Player<Junqi> for Computer {
    fn your_move(&mut self, mut turn: Turn<'_, Junqi>) -> Result<Move, Forfeit> {
        let view = turn.view;
        let dice = &mut turn.dice;
        let chosen = if self.level == Level::Easy {
            dice.pick(view.moves())
        } else if let Some(number) = self.level.number() {
            best_move(noticed_moves(view, number, dice), view, dice)
        } else {
            hard(view, dice)
        };
        chosen.ok_or(Forfeit::Resigned)
    }
}

/// The best of all the legal moves, or `None` if there is none.
fn hard(view: &View, dice: &mut Dice) -> Option<Move> {
    best_move(view.moves().to_vec(), view, dice)
}

/// A numbered level judges moves as `hard` does, but notices only a random sample of them.
/// Whatever else it misses, it notices one move, and any fight over a flag.
fn noticed_moves(view: &View, level_number: usize, dice: &mut Dice) -> Vec<Move> {
    let percent = PERCENT_NOTICED.get(level_number - 1).copied().unwrap_or(100);
    let always_noticed = dice.pick(view.moves());
    let mut noticed = Vec::new();
    for &legal in view.moves() {
        let is_in_sample = dice.below(100) < percent;
        if is_in_sample || Some(legal) == always_noticed || is_fight_over_flag(view, legal) {
            noticed.push(legal);
        }
    }
    noticed
}

/// Whether a move takes a shown flag, or attacks an enemy that stands next to the mover's flag.
fn is_fight_over_flag(view: &View, chosen: Move) -> bool {
    let Some(defender) = view.at(chosen.to) else { return false };
    if defender.rank == Some(Rank::Flag) {
        return true;
    }
    for &neighbour in view.map().roads(chosen.to) {
        let Some(piece) = view.at(neighbour) else { continue };
        if piece.side == view.side() && piece.rank == Some(Rank::Flag) {
            return true;
        }
    }
    false
}

/// The best of some moves. They are shuffled first, so that the dice choose between equals.
fn best_move(mut moves: Vec<Move>, view: &View, dice: &mut Dice) -> Option<Move> {
    if moves.len() < 2 {
        return moves.pop();
    }
    let board = GuessedBoard::of(view);
    let plans = AttackPlans::new(&board);
    dice.shuffle(&mut moves);

    let mut best = None;
    let mut best_score = f32::NEG_INFINITY;
    for chosen in moves {
        let Some(&GuessedPiece::Own(rank)) = board.pieces.get(chosen.from) else { continue };
        let score = match board.pieces.get(chosen.to) {
            Some(GuessedPiece::Enemy(odds)) => score_attack(&board, &plans, chosen, rank, odds),
            _ => score_quiet_move(&board, &plans, chosen, rank),
        };
        if score >= best_score {
            best = Some(chosen);
            best_score = score;
        }
    }
    best
}

/// A quiet move is good if it brings the piece nearer to an attack that pays.
fn score_quiet_move(board: &GuessedBoard, plans: &AttackPlans, chosen: Move, rank: Rank) -> f32 {
    let square_value = |square| {
        let shelter = if board.is(square, Station::Camp) { CAMP_VALUE } else { 0.0 };
        plans.attraction(rank, square) + shelter
    };
    let mut returns = 0.0;
    for recent in board.view.history.iter().rev().take(RECENT_MOVES) {
        if recent.side == board.view.side() && recent.chosen.from == chosen.to {
            returns += 1.0;
        }
    }
    let progress = square_value(chosen.to) - square_value(chosen.from) - RETURN_COST * returns;
    progress - cost_afterwards(board, chosen, Some(GuessedPiece::Own(rank)))
}

/// An attack is scored over the three ways in which it can end, each weighted by its chance.
fn score_attack(
    board: &GuessedBoard,
    plans: &AttackPlans,
    chosen: Move,
    rank: Rank,
    odds: &Odds,
) -> f32 {
    let bonus = plans.guard_bonus(chosen.to);
    let mut score = plans.fight_bonus + odds.average(|enemy| attack_gain(rank, enemy, bonus));
    for result in [FightResult::AttackerStays, FightResult::DefenderStays, FightResult::BothGo] {
        // The flag is left out, because no danger follows the end of the game.
        let gives_result = |enemy| enemy != Rank::Flag && rank.attack(enemy) == result;
        let chance = odds.chance(gives_result);
        if chance > 0.0 {
            let defender = GuessedPiece::Enemy(odds.given(gives_result));
            let survivor = result.survivor(GuessedPiece::Own(rank), defender);
            score -= chance * cost_afterwards(board, chosen, survivor);
        }
    }
    score
}

/// The danger after a move that leaves `survivor` on its target.
/// A piece that ends up in a headquarters is as good as lost.
fn cost_afterwards(board: &GuessedBoard, chosen: Move, survivor: Option<GuessedPiece>) -> f32 {
    let mut after = board.clone();
    after.pieces.set(chosen.from, None);
    after.pieces.set(chosen.to, survivor);
    let mut cost = danger(&after);
    if let Some(GuessedPiece::Own(rank)) = survivor {
        if board.is(chosen.to, Station::Headquarters) {
            cost += piece_value(rank);
        }
    }
    cost
}
