//! The computer's moves.
//!
//! Every level sees only a [`View`]. `hard` works out odds for the hidden ranks, and plays the move
//! with the best expected value. `expert` also weighs the other side's choices, and looks ahead.

mod battlefield;
mod defence;
mod evaluation;
mod expert;
mod guessed_board;
mod hunches;
mod material;
mod odds;
mod playout;
mod reasons;
mod sampling;
mod scoring;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;

use super::moves::Move;
use super::piece::Rank;
use super::rules::Junqi;
use super::view::View;
use crate::basics::{Computer, Dice, Forfeit, Level, Levels, Player, Turn};
pub(super) use expert::{EXPERT_EFFORT, expert, shortfall};
pub(super) use reasons::{MoveReason, flaws, merits};
use sampling::{ArmySampler, informed_board};
use scoring::score_moves;

/// For each numbered level from 1, the percentage of the legal moves that it notices.
const PERCENT_NOTICED: [usize; 7] = [1, 3, 6, 11, 20, 34, 58];

impl Levels for Junqi {
    const LEVELS: &[Level] = &[
        Level::Easy,
        Level::Hard,
        Level::Expert,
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
        } else if self.level == Level::Expert {
            expert(view, self.effort(EXPERT_EFFORT), dice)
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
    let board = informed_board(view, ArmySampler::new(view).as_ref());
    dice.shuffle(&mut moves);

    let mut best = None;
    let mut best_score = f32::NEG_INFINITY;
    for (chosen, score) in score_moves(&board, &moves) {
        if score >= best_score {
            best = Some(chosen);
            best_score = score;
        }
    }
    best
}
