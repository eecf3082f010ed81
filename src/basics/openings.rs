//! Seeded openings, without which two players that never vary would play one game over and over.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Dice, Game, History, Seed};

/// A small board runs out of openings, so after this many tries an old one will do.
const TRIES: usize = 30;

/// A game whose first moves a [`Match`](crate::tools::matches::Match) can make up. For a game of your own,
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
    std::iter::repeat_with(move || {
        let mut usable = History::new(start.clone());
        for _ in 0..TRIES {
            let mut history = History::new(start.clone());
            let legal = start.opening(&mut dice).into_iter().all(|made| history.play(made).is_ok());
            if legal && history.outcome().is_none() {
                usable = history;
                if seen.insert(fingerprint(usable.now())) {
                    break;
                }
            }
        }
        usable
    })
}

/// A number made from the legal moves. Positions whose numbers differ are different positions.
fn fingerprint(game: &impl Game) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.moves().iter().for_each(|legal| legal.to_string().hash(&mut hasher));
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
    let next = || {
        let mut moves = game.moves();
        moves.retain(&wanted);
        dice.pick(&moves).filter(|&chosen| game.play(chosen).is_ok())
    };
    std::iter::from_fn(next).take(count).collect()
}
