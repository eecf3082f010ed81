//! Which enemies are worth attacking, and how strongly they draw each piece towards them.

use super::danger::intruders;
use super::field::{Fading, Field, Unit};
use super::odds::Odds;
use super::worth::{exchange, worth};
use crate::basics::Square;
use crate::junqi::grid::Grid;
use crate::junqi::map::Place;
use crate::junqi::moves::Traffic;
use crate::junqi::rank::Rank;

/// The prize for removing a piece that stands right beside the other side's flag.
const GUARD: f32 = 50.0;
/// The share of an attack's gain that counts when the attack is still one move away.
const PULL: f32 = 0.3;
/// What any fight is worth for what it shows of the other side's ranks.
const CURIOSITY: f32 = 2.0;
/// What a fight is worth on top of that, once the draw is at hand.
const IMPATIENCE: f32 = 60.0;
/// With no draw rule, the computer grows impatient as if the draw came after this many moves.
const USUAL_PATIENCE: u32 = 70;

/// An enemy that can be attacked.
struct Aim {
    square: Square,
    odds: Odds,
    /// What its removal is worth beyond the piece itself: it guards their flag, or menaces ours.
    prize: f32,
    nearness_riding: Grid<f32>,
    nearness_flying: Grid<f32>,
}

/// All the aims in one position.
pub(super) struct Aims<'a> {
    field: &'a Field<'a>,
    aims: Vec<Aim>,
    guards: Vec<(Square, f32)>,
    /// What any fight is worth, won or lost.
    pub eagerness: f32,
}

impl<'a> Aims<'a> {
    pub fn new(field: &'a Field<'a>) -> Aims<'a> {
        let open_road = Fading { each_move: 0.7, past: |_: &Unit| 0.0, faintest: 0.01 };
        let (guards, intruders) = (guards(field), intruders(field));
        // Every aim's routes use the same moves, so these are worked out once.
        let [rides, flights]: [Grid<Vec<Square>>; 2] = [false, true].map(|flies| {
            field.map().stations().map(|from| (from, field.reach(from, flies))).collect()
        });
        let aim = |(square, &odds)| Aim {
            square,
            odds,
            prize: sum_at(&guards, square) + sum_at(&intruders, square),
            nearness_riding: field.nearness(square, |from| ways(&rides, from), &open_road),
            nearness_flying: field.nearness(square, |from| ways(&flights, from), &open_road),
        };
        let exposed = field.enemies().filter(|&(square, _)| !field.is(square, Place::Camp));
        let aims = exposed.map(aim).collect();
        Aims { field, aims, guards, eagerness: eagerness(field) }
    }

    /// The prize for removing the enemy on `square` from the way to its flag.
    pub fn guard_prize(&self, square: Square) -> f32 {
        sum_at(&self.guards, square)
    }

    /// How well a piece of this rank stands on `square`: by the best attack it could go on to.
    pub fn pull(&self, rank: Rank, square: Square) -> f32 {
        let pull = |aim: &Aim| {
            let nearness =
                if self.field.flies(rank) { &aim.nearness_flying } else { &aim.nearness_riding };
            let mut gain =
                aim.odds.average(|enemy| exchange(rank, enemy, aim.prize)) + self.eagerness;
            if self.field.is(aim.square, Place::Headquarters) {
                gain -= worth(rank);
            }
            Some(PULL * gain * nearness.get(square)?)
        };
        self.aims.iter().filter_map(pull).fold(0.0, f32::max)
    }
}

fn ways(table: &Grid<Vec<Square>>, from: Square) -> &[Square] {
    table.get(from).map_or(&[], Vec::as_slice)
}

fn sum_at(prizes: &[(Square, f32)], square: Square) -> f32 {
    prizes.iter().filter(|&&(at, _)| at == square).map(|&(_, prize)| prize).sum()
}

/// The enemies on the way to each place where their flag may be, with a prize for removing them.
fn guards(field: &Field) -> Vec<(Square, f32)> {
    let fading = Fading { each_move: 0.7, past: |_: &Unit| 0.5, faintest: 0.05 };
    let mut guards = Vec::new();
    for (flag, odds) in field.enemies().filter(|(_, odds)| odds.of(Rank::Flag) > 0.0) {
        let nearness = field.nearness(flag, |from| field.reach(from, false), &fading);
        let prize =
            |(square, _)| Some((square, GUARD * odds.of(Rank::Flag) * nearness.get(square)?));
        guards.extend(field.enemies().filter_map(prize));
    }
    guards
}

/// A fight grows more welcome the longer there has been none.
fn eagerness(field: &Field) -> f32 {
    let patience = match field.view.variant().draw_after {
        0 => USUAL_PATIENCE,
        moves => moves.min(USUAL_PATIENCE),
    };
    let waited = field.view.quiet_moves as f32 / patience as f32;
    CURIOSITY + IMPATIENCE * waited * waited
}
