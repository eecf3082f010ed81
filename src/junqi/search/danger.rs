//! What the other side may do next: take a piece, or close in on the flag.

use super::field::{Fading, Field, Unit};
use super::worth::{GAME, exchange};
use crate::basics::Square;
use crate::junqi::map::Place;
use crate::junqi::moves::Traffic;
use crate::junqi::rank::Rank;

/// The share of a threat that is feared. The other side cannot see which attacks would pay.
const CAUTION: f32 = 0.6;
/// The cost of an enemy one move from the flag. Its threat to take the flag is counted apart.
const INTRUDER: f32 = 200.0;

/// The points that the computer stands to lose, with the other side to move.
pub(super) fn danger(field: &Field) -> f32 {
    let can_move =
        |(square, rank): (Square, Rank)| rank.can_move() && !field.is(square, Place::Headquarters);
    let stranded = if field.own().any(can_move) { 0.0 } else { GAME / 2.0 };
    let intruders: f32 = intruders(field).into_iter().map(|(_, cost)| cost).sum();
    stranded + intruders + CAUTION * worst_threat(field)
}

/// The most that one attack by the other side would gain, on average.
fn worst_threat(field: &Field) -> f32 {
    let mut worst: f32 = 0.0;
    for (from, odds) in field.enemies() {
        let flies = odds.chance(|rank| field.flies(rank)) > 0.5;
        for to in field.targets(!field.view.side(), from, flies) {
            if let Some(&Unit::Own(own)) = field.units.get(to) {
                let gain =
                    |rank: Rank| if rank.can_move() { exchange(rank, own, 0.0) } else { 0.0 };
                worst = worst.max(odds.average(gain));
            }
        }
    }
    worst
}

/// The enemies near the computer's flag, each with what it costs to leave it there.
pub(super) fn intruders(field: &Field) -> Vec<(Square, f32)> {
    let Some((flag, _)) = field.own().find(|&(_, rank)| rank == Rank::Flag) else {
        return Vec::new();
    };
    let past = |unit: &Unit| match *unit {
        Unit::Own(guard) => chance_to_pass(guard),
        Unit::Enemy(_) => 0.0,
    };
    let fading = Fading { each_move: 0.35, past, faintest: 0.02 };
    let nearness = field.nearness(flag, |from| field.reach(from, false), &fading);
    let cost = |(square, _)| Some((square, INTRUDER * nearness.get(square)?));
    field.enemies().filter_map(cost).collect()
}

/// Roughly how likely an unknown attacker is to get past a guard.
fn chance_to_pass(guard: Rank) -> f32 {
    match guard {
        Rank::Mine | Rank::Bomb | Rank::Marshal | Rank::General => 0.2,
        Rank::MajorGeneral | Rank::Brigadier => 0.4,
        _ => 0.8,
    }
}
