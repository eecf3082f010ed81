//! How a finished game went for the user, and a count of wins, losses and draws.

use crate::basics::{Level, Outcome, Side};

/// What a list of finished games needs to know of one, whichever game it is.
pub(crate) struct GameResult {
    /// The game with its board and rule, such as `Reversi 8x8`.
    pub title: String,
    pub contest: Contest,
    /// The sides, in their usual order.
    pub sides: [Side; 2],
    pub outcome: Outcome,
    pub moves: usize,
    /// Whether the game counts in the user's score.
    pub is_scored: bool,
}

/// Who played whom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Contest {
    /// The user, who played `you`, and a level of the computer.
    Level { you: Side, level: Level },
    /// Two people.
    Friends,
    /// Other players, in words: those of a record, or the computer on both sides.
    Others(String),
}

/// The results of some games, as one side sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WinsAndLosses {
    pub won: usize,
    pub lost: usize,
    pub drawn: usize,
}

impl WinsAndLosses {
    pub fn add(&mut self, outcome: Outcome, side: Side) {
        match outcome {
            Outcome::Win(winner) if winner == side => self.won += 1,
            Outcome::Win(_) => self.lost += 1,
            Outcome::Draw => self.drawn += 1,
        }
    }
}
