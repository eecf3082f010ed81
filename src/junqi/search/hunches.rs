//! Hunches: what the other side's choices suggest about its ranks.
//!
//! A piece that comes up to a known general is probably a bomb or the marshal, and one that lets a
//! good attack go is probably weak. No rule says so. Instead the game is played again, and at each
//! of the other side's turns the playout policy is asked what every piece would have done with
//! every rank. By Bayes' rule, the ranks that explain what it really did become likelier.

use std::sync::Arc;

use super::battlefield::{Battlefield, MOST_SOLDIERS, SoldierMove, members};
use super::guessed_board::GuessedBoard;
use super::odds::{ByRank, Odds};
use super::playout::{Playout, flatten};
use super::survey::Survey;
use crate::junqi::grid::Grid;
use crate::junqi::map::Station;
use crate::junqi::piece::Rank;
use crate::junqi::view::View;

/// Only this many of the latest moves are weighed, so that a very long game is not slow.
const MOVES_WEIGHED: usize = 200;
/// A move with this score is half as tempting as the very best.
const TEMPTING_SCORE: f32 = 6.0;
/// Temptation rises from 15% to 85% between this many points below that score and as many above.
const TEMPTATION_WIDTH: f32 = 4.5;
/// A move is less tempting by this share of the points that a better one of its piece would gain.
const REGRET_SHARE: f32 = 0.6;
/// The likelihood of a move that makes no sense. People bluff, and make mistakes.
const ODD_MOVE: f32 = 0.05;
/// The chance that a piece is moved on a turn when it has only dull moves, and a tempting one.
const MOVED_IF_IDLE: f32 = 0.03;
const MOVED_IF_TEMPTED: f32 = 0.3;
/// The likelihood of anything but the flag, a lieutenant or a captain in a headquarters.
const WASTED_IN_HEADQUARTERS: f32 = 0.1;

/// For each enemy, by the square on which it started, how well each rank explains its behaviour.
/// The `sample` is the other side's view, with any army that fits the clues.
pub(super) fn hunches(view: &View, sample: &View) -> Grid<Odds> {
    let start =
        Battlefield::new(&GuessedBoard::of(&at_start(view)), &GuessedBoard::of(&at_start(sample)));
    let mut by_soldier = Vec::new();
    for index in 0..start.soldiers.len() {
        let is_stuck = start.kind_under(index) == Station::Headquarters;
        by_soldier.push(Odds::weighted(|rank| {
            let is_cheap = [Rank::Flag, Rank::Lieutenant, Rank::Captain].contains(&rank);
            if is_stuck && !is_cheap { WASTED_IN_HEADQUARTERS } else { 1.0 }
        }));
    }

    let mut field = start.clone();
    for (number, played) in view.history.iter().enumerate() {
        let Some(chosen) = field.translate(played.chosen) else { break };
        if played.side != view.side() && number + MOVES_WEIGHED >= view.history.len() {
            field.turn = played.side;
            weigh_turn(&field, chosen, &mut by_soldier);
        }
        field.play(chosen);
    }

    let mut by_start = Grid::empty();
    for (square, _) in view.start.iter() {
        by_start.set(square, start.soldier_on(square).map(|index| by_soldier[index]));
    }
    by_start
}

/// The view as it was before the first move.
fn at_start(view: &View) -> View {
    View { pieces: view.start.clone(), history: Arc::default(), quiet_moves: 0, ..view.clone() }
}

/// Changes the hunch about each piece of the side to move, which is about to make this move.
fn weigh_turn(field: &Battlefield, chosen: SoldierMove, hunches: &mut [Odds]) {
    let survey = Survey::of(field);
    let mut playout = Playout::new(field, &survey);
    let pieces = field.alive[field.turn];

    let mut likelihoods = [ByRank::default(); MOST_SOLDIERS];
    for rank in Rank::ALL {
        // A piece's score hardly depends on its friends' ranks, so all can try one rank at once.
        for index in members(pieces) {
            playout.field.set_rank(index, rank);
        }
        playout.field.bombs = 0;
        let mut best_scores: [Option<f32>; MOST_SOLDIERS] = [None; MOST_SOLDIERS];
        playout.for_each_move(|possible, score| {
            let best = &mut best_scores[possible.soldier];
            *best = Some(best.unwrap_or(score).max(score));
        });

        for index in members(pieces) {
            likelihoods[index][rank as usize] = match best_scores[index] {
                Some(best) if index == chosen.soldier => {
                    let score = playout.score(chosen);
                    ODD_MOVE + temptation(score - REGRET_SHARE * (best - score))
                }
                Some(best) => 1.0 - MOVED_IF_IDLE - MOVED_IF_TEMPTED * temptation(best),
                None if index == chosen.soldier => 0.0,
                None => 1.0,
            };
        }
    }

    for index in members(pieces) {
        // Ranks that are ruled out are dropped, or they could crowd out those that are left.
        let hunch = hunches[index].given(|rank| field.soldiers[index].odds.of(rank) > 0.0);
        hunches[index] = Odds::weighted(|rank| hunch.of(rank) * likelihoods[index][rank as usize]);
    }
}

/// How tempting a move with this score is, from 0 to 1.
fn temptation(score: f32) -> f32 {
    0.5 + 0.5 * flatten((score - TEMPTING_SCORE) / TEMPTATION_WIDTH)
}
