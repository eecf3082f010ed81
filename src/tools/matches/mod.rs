//! Matches between two players.
//!
//! ```
//! use qipan::arena::Match;
//! use qipan::reversi::Reversi;
//! use qipan::{Dice, Game, Level, Side, Square};
//!
//! fn greedy(game: &Reversi, _dice: &mut Dice) -> Option<Square> {
//!     game.moves().into_iter().max_by_key(|&square| game.flips(square).len())
//! }
//!
//! let tally = Match::new(Reversi::new(Side::Black)).games(10).play(greedy, Level::Classic);
//! println!("{tally}");
//! assert_eq!(tally.wins + tally.draws + tally.losses, 10);
//! ```

pub(crate) mod book;
pub(crate) mod flags;
pub(crate) mod opponent;
pub(crate) mod players;
mod rating;
pub(crate) mod referee;
mod saved_games;
pub(crate) mod setup;
pub(crate) mod subcommand;
pub(crate) mod tally;
pub(crate) mod tournament;

pub use tally::Tally;

use crate::basics::{Openings, Player, Seed, openings};
use referee::{Schedule, USUAL_GAMES};

/// A series of games from varied openings, each opening played with both colours.
#[derive(Clone, Debug)]
#[must_use = "a match does nothing until it is played"]
pub struct Match<G> {
    start: G,
    games: usize,
    seed: Seed,
}

impl<G: Openings> Match<G> {
    /// A match of 20 games with seed 0, whose openings lead on from `start`.
    pub fn new(start: G) -> Match<G> {
        Match { start, games: USUAL_GAMES, seed: Seed::default() }
    }

    /// Sets the number of games. An even number gives both players the same chances.
    pub fn games(self, games: usize) -> Match<G> {
        Match { games, ..self }
    }

    /// Sets the number that fixes the openings and the players' dice.
    pub fn seed(self, seed: u64) -> Match<G> {
        Match { seed: Seed(seed), ..self }
    }

    /// Plays every game, and counts the results for `a`.
    ///
    /// A player that gives an illegal move, or none, loses that game. Print the tally to see why.
    pub fn play(&self, mut a: impl Player<G>, mut b: impl Player<G>) -> Tally {
        self.play_borrowed(&mut a, &mut b)
    }

    /// Like [`Match::play`], but you keep the players, with all that they have counted or learnt.
    pub fn play_borrowed(&self, a: &mut dyn Player<G>, b: &mut dyn Player<G>) -> Tally {
        let mut tally = Tally::default();
        let openings = openings::varied(self.start.clone(), self.seed);
        for game in Schedule::new(openings, self.seed).take(self.games) {
            let played = game.play([&mut *a, &mut *b], |illegal| illegal.to_string());
            tally.count(&played);
        }
        tally
    }
}

#[cfg(test)]
mod tests;
