//! The `hard` level. It sees only a [`View`], guesses the hidden ranks, and plays the move
//! that scores best on average. `README.md` beside this file describes the method.

mod aims;
mod danger;
mod field;
mod guess;
mod ladder;
mod odds;
#[cfg(test)]
mod tests;
mod worth;

use super::map::Place;
use super::moves::Move;
use super::rank::{Fight, Rank};
use super::rules::Junqi;
use super::view::View;
use crate::basics::{Computer, Dice, Forfeit, Level, Levels, Player, Turn};
use aims::Aims;
use danger::danger;
use field::{Field, Unit};
use odds::Odds;
use worth::{exchange, worth};

/// The cost of moving to a station that one of the computer's last moves left.
const RETREAD: f32 = 3.0;
/// How many moves back that is remembered, both sides counted.
const MEMORY: usize = 12;
/// The worth of taking a camp, where a piece is safe and has eight ways out.
const CAMP: f32 = 1.0;

/// The best move, or `None` if there is none.
pub(super) fn hard(view: &View, dice: &mut Dice) -> Option<Move> {
    best_of(view.moves().to_vec(), view, dice)
}

/// The best of some moves. The dice choose between equals.
fn best_of(mut moves: Vec<Move>, view: &View, dice: &mut Dice) -> Option<Move> {
    if moves.len() < 2 {
        return moves.pop();
    }
    let field = guess::guess(view);
    let aims = Aims::new(&field);
    dice.shuffle(&mut moves);
    let scored =
        moves.into_iter().filter_map(|chosen| Some((chosen, score(&field, &aims, chosen)?)));
    scored.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(chosen, _)| chosen)
}

/// What a move is expected to gain, in points.
fn score(field: &Field, aims: &Aims, chosen: Move) -> Option<f32> {
    let &Unit::Own(rank) = field.units.get(chosen.from)? else { return None };
    Some(match field.units.get(chosen.to) {
        Some(Unit::Enemy(odds)) => score_attack(field, aims, chosen, rank, odds),
        _ => score_quiet_move(field, aims, chosen, rank),
    })
}

/// A quiet move is good if it brings the piece nearer to an attack that pays.
fn score_quiet_move(field: &Field, aims: &Aims, chosen: Move, rank: Rank) -> f32 {
    let standing =
        |square| aims.pull(rank, square) + CAMP * f32::from(field.is(square, Place::Camp));
    let recent = field.view.history.iter().rev().take(MEMORY);
    let retreads =
        recent.filter(|old| old.side == field.view.side() && old.chosen.from == chosen.to);
    let progress = standing(chosen.to) - standing(chosen.from) - RETREAD * retreads.count() as f32;
    progress - cost_afterwards(field, chosen, Some(Unit::Own(rank)))
}

/// An attack is scored over the three ways in which it can end, each by its chance.
fn score_attack(field: &Field, aims: &Aims, chosen: Move, rank: Rank, odds: &Odds) -> f32 {
    let prize = aims.guard_prize(chosen.to);
    let mut score = aims.eagerness + odds.average(|enemy| exchange(rank, enemy, prize));
    for fight in [Fight::AttackerStays, Fight::DefenderStays, Fight::BothGo] {
        // Nothing comes after taking the flag.
        let ends_so = |enemy| enemy != Rank::Flag && rank.attack(enemy) == fight;
        let chance = odds.chance(ends_so);
        if chance > 0.0 {
            let survivor = fight.survivor(Unit::Own(rank), Unit::Enemy(odds.given(ends_so)));
            score -= chance * cost_afterwards(field, chosen, survivor);
        }
    }
    score
}

/// The danger after a move that leaves `survivor` on its target.
/// A piece that ends up in a headquarters is as good as lost.
fn cost_afterwards(field: &Field, chosen: Move, survivor: Option<Unit>) -> f32 {
    let mut after = field.clone();
    after.units.set(chosen.from, None);
    after.units.set(chosen.to, survivor);
    match survivor {
        Some(Unit::Own(rank)) if field.is(chosen.to, Place::Headquarters) => {
            danger(&after) + worth(rank)
        }
        _ => danger(&after),
    }
}

impl Levels for Junqi {
    const LEVELS: &[Level] = {
        use Level::*;
        &[
            Easy,
            Hard,
            Numbered(1),
            Numbered(2),
            Numbered(3),
            Numbered(4),
            Numbered(5),
            Numbered(6),
            Numbered(7),
        ]
    };
}

impl Player<Junqi> for Computer {
    fn your_move(&mut self, mut turn: Turn<'_, Junqi>) -> Result<Move, Forfeit> {
        let view = turn.view;
        let dice = &mut turn.dice;
        let chosen = match (self.level, self.level.number()) {
            (Level::Easy, _) => dice.pick(view.moves()),
            (_, Some(number)) => best_of(ladder::noticed(view, number, dice), view, dice),
            (_, None) => hard(view, dice),
        };
        chosen.ok_or(Forfeit::Resigned)
    }
}
