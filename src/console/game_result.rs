//! How a finished game went for the user, and a count of wins, losses and draws.

use crate::basics::{Level, Locale, Outcome, Say, Side, tr};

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
    /// Two people at one keyboard.
    Friends,
    /// The user, who played `you`, and someone at another machine.
    Network { you: Side },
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

impl Say for WinsAndLosses {
    fn say(&self, locale: Locale) -> String {
        let WinsAndLosses { won, lost, drawn } = self;
        tr!(locale, "won {won}, lost {lost}, drawn {drawn}", "{won} 胜 {lost} 负 {drawn} 和")
    }
}
