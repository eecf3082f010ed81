//! A made-up army, which stands in for the peer's until that is opened.
//!
//! The rules need a rank for every piece. So this end gives the enemy ranks under which every move
//! and fight so far comes out as it did, and changes them whenever a move proves them wrong. They
//! follow from this player's view alone, and are never shown.

use super::fight::Announcement;
use crate::basics::{Game, History, Side};
use crate::junqi::deduction::{Clues, allowed_ranks, find_army};
use crate::junqi::layout::{CELLS, Layout};
use crate::junqi::moves::Move;
use crate::junqi::piece::{Rank, RankSet};
use crate::junqi::rules::{EndCause, Junqi};

/// The game after a move of either side. If it is an attack that has been `announced`, it comes
/// out that way. `None` means that no army at all can explain the move.
pub(super) fn play_against_made_up_army(
    history: &History<Junqi>,
    own_side: Side,
    chosen: Move,
    announced: Option<Announcement>,
) -> Option<History<Junqi>> {
    let after = match play_as_announced(history.clone(), chosen, announced) {
        Some(after) => after,
        None => play_with_other_ranks(history, own_side, chosen, announced)?,
    };
    // Only the peer knows whether it is left with no move, unless every army would be.
    if after.now().ending() == Some(EndCause::NoMove(!own_side)) {
        return Some(with_army_that_can_move(&after, own_side).unwrap_or(after));
    }
    Some(after)
}

fn play_as_announced(
    mut history: History<Junqi>,
    chosen: Move,
    announced: Option<Announcement>,
) -> Option<History<Junqi>> {
    history.play(chosen).ok()?;
    if announced.is_some() && Announcement::of_last_move(history.now()) != announced {
        return None;
    }
    Some(history)
}

/// Tries each rank for the enemy piece that takes part in the move.
fn play_with_other_ranks(
    history: &History<Junqi>,
    own_side: Side,
    chosen: Move,
    announced: Option<Announcement>,
) -> Option<History<Junqi>> {
    let mut armies = PossibleArmies::of(history, own_side);
    let enemies = &armies.clues.enemies;
    let square = if history.now().turn() == own_side { chosen.to } else { chosen.from };
    let involved = enemies.iter().position(|enemy| enemy.now == Some(square))?;
    if let Some(square) = announced.and_then(|fight| fight.flags_shown[!own_side]) {
        let flag = enemies.iter().position(|enemy| enemy.now == Some(square))?;
        armies.allowed[flag] = armies.allowed[flag].intersection(RankSet::only(Rank::Flag));
    }

    for rank in Rank::ALL {
        let Some(game) = armies.supposing(involved, RankSet::only(rank)) else { continue };
        if let Some(after) = play_as_announced(game, chosen, announced) {
            return Some(after);
        }
    }
    None
}

/// Tries each enemy piece as one that can move.
fn with_army_that_can_move(history: &History<Junqi>, own_side: Side) -> Option<History<Junqi>> {
    let armies = PossibleArmies::of(history, own_side);
    for enemy in 0..armies.allowed.len() {
        let Some(game) = armies.supposing(enemy, RankSet::such_that(Rank::can_move)) else {
            continue;
        };
        if game.now().ending() != Some(EndCause::NoMove(!own_side)) {
            return Some(game);
        }
    }
    None
}

/// What one player knows of the enemy's ranks in a game.
struct PossibleArmies<'a> {
    history: &'a History<Junqi>,
    own_side: Side,
    clues: Clues,
    /// For each enemy in the clues, the ranks that it may have.
    allowed: Vec<RankSet>,
}

impl<'a> PossibleArmies<'a> {
    fn of(history: &'a History<Junqi>, own_side: Side) -> PossibleArmies<'a> {
        let view = history.now().view(own_side);
        let clues = Clues::of(&view);
        let allowed = allowed_ranks(&view, &clues);
        PossibleArmies { history, own_side, clues, allowed }
    }

    /// The same game, played again with an army in which one enemy has one of these ranks.
    fn supposing(&self, enemy: usize, ranks: RankSet) -> Option<History<Junqi>> {
        let mut supposed = self.allowed.clone();
        supposed[enemy] = supposed[enemy].intersection(ranks);
        let army = find_army(&supposed)?;

        let start = self.history.start();
        let map = start.view(self.own_side).map();
        let mut cells = [None; CELLS];
        for (enemy, rank) in self.clues.enemies.iter().zip(army) {
            cells[map.cell(!self.own_side, enemy.start)?] = Some(rank);
        }
        let mut layouts = start.layouts()?;
        layouts[!self.own_side] = Layout::from_cells(cells).ok()?;

        let mut game = History::new(Junqi::new(start.variant(), layouts));
        for &made in self.history.moves() {
            game.play(made).ok()?;
        }
        Some(game)
    }
}
