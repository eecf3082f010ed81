//! Seeded openings, without which two players that never vary would play one game over and over.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::dice::{Dice, Seed};
use super::game::Game;
use super::history::History;

/// A small board runs out of openings, so after this many tries an old one will do.
const TRIES: usize = 30;

/// A game whose first moves a [`Match`](crate::arena::Match) can make up. For a game of your own,
/// `impl Openings for MyGame {}` is enough.
pub trait Openings: Game {
    /// A few moves that lead on from this position: by default, two at random.
    fn opening(&self, dice: &mut Dice) -> Vec<Self::Move> {
        random_moves(self, 2, dice, |_| true)
    }
}

/// The positions that the games of a match start from, with the moves that led there.
pub(crate) type Starts<G> = Box<dyn Iterator<Item = History<G>>>;

/// Openings without end. None has finished the game, and none comes twice while new ones turn up.
pub(crate) fn varied<G: Openings>(start: G, seed: Seed) -> impl Iterator<Item = History<G>> {
    let mut dice = seed.dice_for_setup(0);
    let mut seen = HashSet::new();
    std::iter::repeat_with(move || next_opening(&start, &mut dice, &mut seen))
}

/// An opening whose fingerprint has not been `seen`, if a few tries find one.
fn next_opening<G: Openings>(start: &G, dice: &mut Dice, seen: &mut HashSet<u64>) -> History<G> {
    let mut usable = History::new(start.clone());
    for _ in 0..TRIES {
        let moves = start.opening(dice);
        let mut history = History::new(start.clone());
        history.play_all(&moves);
        if history.moves().len() == moves.len() && history.outcome().is_none() {
            usable = history;
            let is_new = seen.insert(fingerprint(usable.now()));
            if is_new {
                break;
            }
        }
    }
    usable
}

/// A hash of the legal moves. Positions whose numbers differ are different positions.
fn fingerprint(game: &impl Game) -> u64 {
    let mut hasher = DefaultHasher::new();
    for legal in game.moves() {
        legal.to_string().hash(&mut hasher);
    }
    hasher.finish()
}

/// Up to `count` moves in a row, each drawn from the legal moves that are `wanted`.
pub(crate) fn random_moves<G: Game>(
    start: &G,
    count: usize,
    dice: &mut Dice,
    wanted: impl Fn(&G::Move) -> bool,
) -> Vec<G::Move> {
    let mut game = start.clone();
    let mut made = Vec::new();
    while made.len() < count {
        let mut choices = game.moves();
        choices.retain(&wanted);
        let Some(chosen) = dice.pick(&choices) else { break };
        if game.play(chosen).is_err() {
            break;
        }
        made.push(chosen);
    }
    made
}
