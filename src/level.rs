//! The built-in computer players.

use std::time::Duration;

use crate::dice::Seed;
use crate::thinking::Report;
use crate::{Dice, Forfeit, Game, Player, Turn};

/// How well the computer plays. A level is a [`Player`] of Reversi and of Gomoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Moves at random.
    Easy,
    /// The coursework's opponent.
    Classic,
    /// A short alpha-beta search.
    Hard,
    /// The strongest search.
    Expert,
}

impl Level {
    pub(crate) const ALL: [Level; 4] = [Level::Easy, Level::Classic, Level::Hard, Level::Expert];

    /// The level's name in flags, files and scripts.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Classic => "classic",
            Level::Hard => "hard",
            Level::Expert => "expert",
        }
    }

    /// The level called `name`.
    pub(crate) fn named(name: &str) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

/// A level and its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Computer {
    pub level: Level,
    /// How long `expert` thinks about a move. Without it, effort is counted in positions.
    pub time: Option<Duration>,
}

impl Computer {
    /// The move that follows `played` others, seeing only what the side to move may see.
    pub fn choose<G: Levels>(self, game: &G, played: usize, seed: Seed) -> Option<Choice<G::Move>> {
        G::choose(&game.view(game.turn()), self, &mut seed.dice_for_move(played))
    }
}

impl From<Level> for Computer {
    fn from(level: Level) -> Computer {
        Computer { level, time: None }
    }
}

/// A game that the computer can play.
pub(crate) trait Levels: Game {
    /// The levels that this game has.
    const LEVELS: &[Level];

    /// What `computer` plays, or `None` if the game is over.
    fn choose(view: &Self::View, computer: Computer, dice: &mut Dice)
    -> Option<Choice<Self::Move>>;
}

/// A move that the computer chose.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice<M> {
    pub chosen: M,
    /// What the search found, if the level searches.
    pub report: Option<Report>,
}

impl<M> Choice<M> {
    /// A choice made without searching.
    pub fn plain(chosen: M) -> Choice<M> {
        Choice { chosen, report: None }
    }
}

impl From<Report> for Choice<crate::Square> {
    fn from(report: Report) -> Self {
        Choice { chosen: report.best, report: Some(report) }
    }
}

impl<G: Levels> Player<G> for Computer {
    fn your_move(&mut self, mut turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let choice = G::choose(turn.view, *self, &mut turn.dice);
        choice.map(|choice| choice.chosen).ok_or(Forfeit::Resigned)
    }
}

impl<G: Levels> Player<G> for Level {
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Computer::from(*self).your_move(turn)
    }
}
