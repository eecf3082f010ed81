//! The score of a move, by looking one move ahead and at the enemy's best attack after that.

use super::evaluation::{AttackPlans, attack_gain, danger, piece_value};
use super::guessed_board::{GuessedBoard, GuessedPiece};
use super::odds::Odds;
use crate::junqi::map::Station;
use crate::junqi::moves::Move;
use crate::junqi::piece::{FightResult, Rank};

/// The cost of moving back to a station that one of the computer's recent moves left.
const RETURN_COST: f32 = 3.0;
/// How many moves count as recent, both sides counted.
const RECENT_MOVES: usize = 12;
/// The value of standing in a camp, where a piece is safe and has eight ways out.
const CAMP_VALUE: f32 = 1.0;

/// Each of the `moves` with its expected value: the points that it gains, averaged over the odds.
pub(super) fn score_moves(board: &GuessedBoard, moves: &[Move]) -> Vec<(Move, f32)> {
    let plans = AttackPlans::new(board);
    let mut scored = Vec::new();
    for &chosen in moves {
        let Some(&GuessedPiece::Own(rank)) = board.pieces.get(chosen.from) else { continue };
        let score = match board.pieces.get(chosen.to) {
            Some(GuessedPiece::Enemy(odds)) => score_attack(board, &plans, chosen, rank, odds),
            _ => score_quiet_move(board, &plans, chosen, rank),
        };
        scored.push((chosen, score));
    }
    scored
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
    let mut cost = danger(&board.after(chosen, survivor));
    if let Some(GuessedPiece::Own(rank)) = survivor {
        if board.is(chosen.to, Station::Headquarters) {
            cost += piece_value(rank);
        }
    }
    cost
}
