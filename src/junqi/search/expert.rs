//! `expert`: a Monte Carlo search over samples of the hidden ranks.
//!
//! It takes the moves that look best at first sight, and plays each of them out with sample after
//! sample. The worse half are dropped from time to time, which is called successive halving.

use super::battlefield::Battlefield;
use super::guessed_board::GuessedBoard;
use super::hunches::hunches;
use super::playout::Playout;
use super::sampling::{ArmySampler, informed_board};
use super::scoring::score_moves;
use super::survey::Survey;
use crate::basics::{Budget, Dice, Effort};
use crate::junqi::moves::Move;
use crate::junqi::view::View;

/// What `expert` spends on a move, which takes about a tenth of a second. On average, ten times as
/// much finds a move that is less than a point better.
pub(in crate::junqi) const EXPERT_EFFORT: Effort = Effort::Positions(50_000);
/// How many moves are played out at first.
const CANDIDATES: usize = 12;
/// The effort is spent in this many equal rounds, and half the moves are dropped after each.
const ROUNDS: usize = 3;
/// What the other side knows is slow to work out, and differs little between samples.
/// So that is done once for this many.
const SAMPLES_PER_SURVEY: usize = 16;
/// The share of a move's score that is the playout policy's. The rest is `hard`'s score, which
/// knows of plans that outlast a playout.
const POLICY_SHARE: f32 = 0.6;
/// The share of a move's value that is its score. The rest is the average of its playouts.
const SCORE_SHARE: f32 = 0.33;
/// That average is taken as if this many more playouts had scored nothing.
/// A search that is cut short thus keeps close to the scores, and does not trust a lucky few.
const DOUBT: f32 = 10.0;

/// A move, and what the search has found out about it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct MoveOnTrial {
    chosen: Move,
    /// The move's score at first sight.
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
    let sampler = sampler_with_hunches(view, dice);
    let board = informed_board(view, sampler.as_ref());
    dice.shuffle(&mut moves);
    let mut candidates = Vec::new();
    for (chosen, score) in score_moves(&board, &moves) {
        candidates.push(MoveOnTrial { chosen, score, points: 0.0, playouts: 0 });
    }
    let Some(mut sampler) = sampler else {
        keep_best(&mut candidates, CANDIDATES);
        return candidates;
    };

    let mut field = Battlefield::new(&board, &GuessedBoard::of(&sampler.sample(dice)));
    let mut survey = Survey::of(&field);
    add_policy_scores(&mut candidates, &Playout::new(&field, &survey));
    keep_best(&mut candidates, CANDIDATES);

    let mut round = 1;
    let mut samples = 0;
    while candidates.len() > 1 && !budget.is_spent() {
        let sample = sampler.sample(dice);
        samples += 1;
        if samples % SAMPLES_PER_SURVEY == 0 {
            field = Battlefield::new(&board, &GuessedBoard::of(&sample));
            survey = Survey::of(&field);
        } else {
            field.take_ranks_from(&sample);
        }

        // Every move gets the same sample and the same whims, so that luck favours none of them.
        let mut start = Playout::new(&field, &survey);
        start.draw_whims(dice);
        for candidate in &mut candidates {
            let Some(first) = field.translate(candidate.chosen) else { continue };
            candidate.points += start.clone().run(first, &mut budget);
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

/// The hunches need some army with which to play the game again, so a plain sampler draws one.
pub(super) fn sampler_with_hunches<'a>(view: &'a View, dice: &mut Dice) -> Option<ArmySampler<'a>> {
    let sample = ArmySampler::new(view)?.sample(dice);
    ArmySampler::with_hunches(view, &hunches(view, &sample))
}

fn add_policy_scores(candidates: &mut [MoveOnTrial], playout: &Playout) {
    for candidate in candidates {
        let Some(chosen) = playout.field.translate(candidate.chosen) else { continue };
        candidate.score =
            POLICY_SHARE * playout.score(chosen) + (1.0 - POLICY_SHARE) * candidate.score;
    }
}

/// Sorts the candidates, the best first, and keeps `count` of them.
fn keep_best(candidates: &mut Vec<MoveOnTrial>, count: usize) {
    candidates.sort_by(|a, b| b.value().total_cmp(&a.value()));
    candidates.truncate(count);
}
