//! The count of a match: its results, and the time that its players take.

use std::time::Duration;

use super::referee::{Forfeited, Played, Seat};
use crate::Game;

/// The results of a match, counted for the first player.
///
/// It prints as `qipan match` does: a line for each forfeit with its reason, the share of the
/// points with the Elo difference, and last `Match: W wins, D draws, L losses`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games that the first player won.
    pub wins: usize,
    /// Games that neither won.
    pub draws: usize,
    /// Games that the first player lost.
    pub losses: usize,
    pub(crate) forfeits: Vec<Forfeited>,
}

impl Tally {
    /// Adds one game.
    pub(crate) fn count<G: Game>(&mut self, played: &Played<G>) {
        match played.winner {
            Some(Seat::A) => self.wins += 1,
            None => self.draws += 1,
            Some(Seat::B) => self.losses += 1,
        }
        self.forfeits.extend(played.forfeited.clone());
    }
}

/// A match under way: the game being played, out of how many, and the tally before it.
pub(crate) struct Progress<'a> {
    pub game: usize,
    pub games: usize,
    pub tally: &'a Tally,
}

/// How long one player takes over its moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub seat: Seat,
    pub longest: Duration,
    total: Duration,
    moves: usize,
}

impl Pace {
    pub fn new(seat: Seat) -> Pace {
        Pace { seat, longest: Duration::ZERO, total: Duration::ZERO, moves: 0 }
    }

    /// Adds this player's moves in one game.
    pub fn count<G: Game>(&mut self, played: &Played<G>) {
        for &(seat, time) in &played.times {
            if seat == self.seat {
                self.longest = self.longest.max(time);
                self.total += time;
                self.moves += 1;
            }
        }
    }

    pub fn mean(&self) -> Duration {
        self.total.div_f64(self.moves.max(1) as f64)
    }
}
