//! The enemy's army as a whole: where its flag may be, what follows for the other pieces, and
//! samples of its hidden ranks, drawn at random, that fit all the clues.

use super::guessed_board::GuessedBoard;
use super::odds::{Odds, fit_to_counts, odds_of_enemies, with_missing_pieces};
use crate::basics::{Dice, Square};
use crate::junqi::deduction::{Clues, EnemyPiece, find_army};
use crate::junqi::grid::Grid;
use crate::junqi::piece::{Rank, RankSet, SeenPiece};
use crate::junqi::view::View;

/// A piece beside the flag is this many times as likely to be a mine as it would be elsewhere.
const MINE_BESIDE_FLAG: f32 = 8.0;
/// Added to every rank of a hunch, so that only a clue can rule a rank out.
const DISTRUST: f32 = 0.002;
/// How many exchanges of two ranks are tried between one sample and the next.
const EXCHANGES: usize = 150;
/// A chance is turned into a whole number of this many parts, for the dice.
const PARTS: usize = 10_000;

/// The source of samples for one view.
pub(super) struct ArmySampler<'a> {
    view: &'a View,
    enemies: Vec<EnemyPiece>,
    theories: Vec<FlagTheory>,
}

/// The belief that one particular enemy is the flag, and what follows for the others.
struct FlagTheory {
    chance: f32,
    /// The odds of each enemy if the theory is right.
    odds: Vec<Odds>,
    /// The last army that was drawn: a rank for each enemy.
    army: Vec<Rank>,
}

impl<'a> ArmySampler<'a> {
    /// Returns `None` if no army fits the clues, which needs a position that was set up.
    pub fn new(view: &'a View) -> Option<ArmySampler<'a>> {
        let enemies = Clues::of(view).enemies;
        let odds = odds_of_enemies(view, &enemies);
        ArmySampler::with_odds(view, enemies, &odds)
    }

    /// A sampler that also heeds a hunch about each enemy, filed by the square where it started.
    pub fn with_hunches(view: &'a View, hunches: &Grid<Odds>) -> Option<ArmySampler<'a>> {
        let enemies = Clues::of(view).enemies;
        let mut odds = odds_of_enemies(view, &enemies);
        for (enemy, own) in enemies.iter().zip(&mut odds) {
            if let Some(hunch) = hunches.get(enemy.start) {
                *own = Odds::weighted(|rank| own.of(rank) * (hunch.of(rank) + DISTRUST));
            }
        }
        let mut odds = with_missing_pieces(odds);
        fit_to_counts(&mut odds);
        ArmySampler::with_odds(view, enemies, &odds)
    }

    fn with_odds(
        view: &'a View,
        enemies: Vec<EnemyPiece>,
        odds: &[Odds],
    ) -> Option<ArmySampler<'a>> {
        let mut theories = Vec::new();
        for flag in 0..enemies.len() {
            if odds[flag].of(Rank::Flag) > 0.0 {
                theories.extend(FlagTheory::new(view, &enemies, odds, flag));
            }
        }
        let total: f32 = theories.iter().map(|theory| theory.chance).sum();
        for theory in &mut theories {
            theory.chance /= total;
        }
        if theories.is_empty() { None } else { Some(ArmySampler { view, enemies, theories }) }
    }

    /// The odds of each enemy on the board, over all the theories.
    fn odds(&self) -> Vec<(Square, Odds)> {
        let mut on_board = Vec::new();
        for (index, enemy) in self.enemies.iter().enumerate() {
            let Some(square) = enemy.now else { continue };
            let odds = Odds::weighted(|rank| {
                self.theories.iter().map(|theory| theory.chance * theory.odds[index].of(rank)).sum()
            });
            on_board.push((square, odds));
        }
        on_board
    }

    /// Draws an army, and gives the game as the other side would see it if it had that army.
    pub fn sample(&mut self, dice: &mut Dice) -> View {
        let mut chosen = 0;
        let mut left = fraction(dice);
        while chosen + 1 < self.theories.len() && left >= self.theories[chosen].chance {
            left -= self.theories[chosen].chance;
            chosen += 1;
        }
        self.theories[chosen].draw_army(dice);
        self.other_sides_view(&self.theories[chosen].army)
    }

    /// The view from the other seat, where the `army` is known and the computer's ranks are not.
    fn other_sides_view(&self, army: &[Rank]) -> View {
        let view = self.view;
        let side = !view.side();
        let mut start = without_ranks(&view.start);
        let mut pieces = without_ranks(&view.pieces);
        for (enemy, &rank) in self.enemies.iter().zip(army) {
            let piece = Some(SeenPiece { side, rank: Some(rank) });
            start.set(enemy.start, piece);
            if let Some(square) = enemy.now {
                pieces.set(square, piece);
            }
        }
        // A side's flag is shown once its marshal has gone.
        if view.find_own(Rank::Marshal).is_none() {
            if let Some(flag) = view.find_own(Rank::Flag) {
                pieces.set(flag, view.at(flag));
            }
        }
        View { side, start, pieces, fighters: None, moves: Vec::new(), ..view.clone() }
    }
}

impl FlagTheory {
    /// The theory that the enemy with the index `flag` is the flag, if any army fits it.
    ///
    /// Players put mines beside their flag. So by Bayes' rule the theory makes those pieces
    /// likelier to be mines, and is itself less likely once they have turned out not to be.
    fn new(view: &View, enemies: &[EnemyPiece], odds: &[Odds], flag: usize) -> Option<FlagTheory> {
        let beside_flag = view.map().roads(enemies[flag].start);
        let mut chance = odds[flag].of(Rank::Flag);
        let mut new_odds = Vec::new();
        for (index, enemy) in enemies.iter().enumerate() {
            let mut own = odds[index].given(|rank| (rank == Rank::Flag) == (index == flag));
            if beside_flag.contains(&enemy.start) {
                let factor = |rank| if rank == Rank::Mine { MINE_BESIDE_FLAG } else { 1.0 };
                chance *= own.average(factor);
                own = Odds::weighted(|rank| own.of(rank) * factor(rank));
            }
            new_odds.push(own);
        }
        let mut odds = with_missing_pieces(new_odds);
        fit_to_counts(&mut odds);

        let mut allowed = Vec::new();
        for own in &odds {
            allowed.push(RankSet::such_that(|rank| own.of(rank) > 0.0));
        }
        let army = find_army(&allowed)?;
        Some(FlagTheory { chance, odds, army })
    }

    /// Turns the last army into a new one by the Metropolis algorithm. Two pieces exchange their
    /// ranks if that makes the army likelier, and sometimes if it does not. In the long run each
    /// army then turns up as often as its odds say.
    fn draw_army(&mut self, dice: &mut Dice) {
        let FlagTheory { odds, army, .. } = self;
        for _ in 0..EXCHANGES {
            let first = dice.below(army.len());
            let second = dice.below(army.len());
            let before = odds[first].of(army[first]) * odds[second].of(army[second]);
            let after = odds[first].of(army[second]) * odds[second].of(army[first]);
            if after > 0.0 && after >= before * fraction(dice) {
                army.swap(first, second);
            }
        }
    }
}

/// The board with the sampler's odds, or with each piece's own odds if there is no sampler.
pub(super) fn informed_board<'a>(
    view: &'a View,
    sampler: Option<&ArmySampler>,
) -> GuessedBoard<'a> {
    match sampler {
        Some(sampler) => GuessedBoard::with_odds(view, &sampler.odds()),
        None => GuessedBoard::of(view),
    }
}

/// A random number from 0 up to 1.
fn fraction(dice: &mut Dice) -> f32 {
    dice.below(PARTS) as f32 / PARTS as f32
}

fn without_ranks(pieces: &Grid<SeenPiece>) -> Grid<SeenPiece> {
    let mut hidden = Grid::empty();
    for (square, piece) in pieces.iter() {
        hidden.set(square, Some(SeenPiece { side: piece.side, rank: None }));
    }
    hidden
}
