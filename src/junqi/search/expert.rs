//! `expert`: a Monte Carlo search over samples of the hidden ranks.
//!
//! It takes the moves that `hard` likes best, and plays each of them out with sample after sample.
//! The worse half are dropped from time to time, which is called successive halving.

use super::guessed_board::GuessedBoard;
use super::playout::Playout;
use super::sampling::{ArmySampler, informed_board};
use super::scoring::score_moves;
use super::terrain::Terrain;
use crate::basics::{Budget, Dice, Effort};
use crate::junqi::moves::Move;
use crate::junqi::view::View;

/// What `expert` spends on a move, which takes about a second.
pub(in crate::junqi) const EXPERT_EFFORT: Effort = Effort::Positions(300_000);
/// Each sample goes over the game so far. This many of its moves cost as much as one position.
const MOVES_PER_POSITION: usize = 20;
/// How many moves are played out at first.
const CANDIDATES: usize = 12;
/// The effort is spent in this many equal rounds, and half the moves are dropped after each.
const ROUNDS: usize = 3;
/// The share of a move's value that is `hard`'s score, which knows of plans that outlast a playout.
const SCORE_SHARE: f32 = 0.33;
/// The average of the playouts is taken as if this many more had scored nothing.
/// A search that is cut short thus stays close to `hard`, and does not trust a lucky few.
const DOUBT: f32 = 10.0;

/// A move, and what the search has found out about it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct MoveOnTrial {
    chosen: Move,
    /// The move's score by one look ahead, as `hard` scores it.
    score: f32,
    /// The points of all its playouts together.
    points: f32,
    playouts: u32,
}

impl MoveOnTrial {
    /// How good the move is: a weighted average of its score and its playouts, in points.
    /// Only the difference between two moves means anything.
    fn value(&self) -> f32 {
        let played_out = self.points / (self.playouts as f32 + DOUBT);
        SCORE_SHARE * self.score + (1.0 - SCORE_SHARE) * played_out
    }
}

/// The move that `expert` makes, or `None` if there is none.
pub(in crate::junqi) fn expert(view: &View, effort: Effort, dice: &mut Dice) -> Option<Move> {
    Some(search(view, view.moves().to_vec(), effort, dice).first()?.chosen)
}

/// By how many points the move `played` is worse than the move `best`, or 0 if it is not.
pub(in crate::junqi) fn shortfall(
    view: &View,
    played: Move,
    best: Move,
    effort: Effort,
    dice: &mut Dice,
) -> f32 {
    match search(view, vec![played, best], effort, dice)[..] {
        [first, second] if first.chosen == best => first.value() - second.value(),
        _ => 0.0,
    }
}

/// Those of the `moves` that last to the end of the search, the best first.
fn search(view: &View, mut moves: Vec<Move>, effort: Effort, dice: &mut Dice) -> Vec<MoveOnTrial> {
    let mut budget = Budget::new(effort);
    let sampler = ArmySampler::new(view);
    let board = informed_board(view, sampler.as_ref());
    dice.shuffle(&mut moves);
    let mut candidates = Vec::new();
    for (chosen, score) in score_moves(&board, &moves) {
        candidates.push(MoveOnTrial { chosen, score, points: 0.0, playouts: 0 });
    }
    keep_best(&mut candidates, CANDIDATES);
    let Some(mut sampler) = sampler else { return candidates };

    let terrain = Terrain::of(&board);
    let mut round = 1;
    while candidates.len() > 1 && !budget.is_spent() {
        let others_view = sampler.sample(dice);
        let start = Playout::new(&terrain, &board, &GuessedBoard::of(&others_view));
        for _ in 0..view.history.len() / MOVES_PER_POSITION {
            budget.visit();
        }
        // Every move gets the same sample and the same dice, so that luck favours none of them.
        let playout_dice = dice.fork();
        for candidate in &mut candidates {
            let dice = &mut playout_dice.clone();
            candidate.points += start.clone().run(candidate.chosen, dice, &mut budget);
            candidate.playouts += 1;
        }
        if round < ROUNDS && budget.share_used() >= round as f64 / ROUNDS as f64 {
            keep_best(&mut candidates, CANDIDATES / 2_usize.pow(round as u32));
            round += 1;
        }
    }
    keep_best(&mut candidates, CANDIDATES);
    candidates
}

/// Sorts the candidates, the best first, and keeps `count` of them.
fn keep_best(candidates: &mut Vec<MoveOnTrial>, count: usize) {
    candidates.sort_by(|a, b| b.value().total_cmp(&a.value()));
    candidates.truncate(count);
}
