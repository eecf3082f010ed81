//! The built-in computer players.

use std::time::Duration;

use super::dice::{Dice, Seed};
use super::forfeit::Forfeit;
use super::game::Game;
use super::language::{Locale, Say, list_of, tr, words};
use super::notation::read_name;
use super::player::{Player, Turn};
use super::thinking::{Choice, Effort};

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
    /// A step of the ladder, from 1 to 10.
    #[doc(hidden)]
    Numbered(u8),
}

impl Level {
    /// The four named levels, and then the ladder.
    pub(crate) const ALL: &[Level] = &[
        Level::Easy,
        Level::Classic,
        Level::Hard,
        Level::Expert,
        Level::Numbered(1),
        Level::Numbered(2),
        Level::Numbered(3),
        Level::Numbered(4),
        Level::Numbered(5),
        Level::Numbered(6),
        Level::Numbered(7),
        Level::Numbered(8),
        Level::Numbered(9),
        Level::Numbered(10),
    ];

    /// The level's step of the ladder, if it is one of the numbered levels.
    pub(crate) fn number(self) -> Option<usize> {
        match self {
            Level::Numbered(number) => Some(usize::from(number)),
            _ => None,
        }
    }

    /// The level's name in flags, files and scripts.
    pub(crate) fn name(self) -> String {
        self.say(Locale::default())
    }

    /// The level called `word` in either language.
    pub(crate) fn read(word: &str) -> Option<Level> {
        read_name(word, Level::ALL.iter().copied())
    }

    /// The move that this level makes in `game`, or `None` if the game is over.
    ///
    /// ```
    /// use qipan::reversi::Reversi;
    /// use qipan::{Dice, Level, Side};
    ///
    /// let chosen = Level::Classic.choose(&Reversi::new(Side::Black), &mut Dice::new(1));
    /// assert_eq!(chosen, "3d".parse().ok());
    /// ```
    pub fn choose<G: Game>(mut self, game: &G, dice: &mut Dice) -> Option<G::Move>
    where
        Level: Player<G>,
    {
        let view = &game.view(game.turn());
        let dice = dice.fork();
        self.your_move(Turn { view, played: &[], dice, time: None, report: &mut None }).ok()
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
    /// What a search may spend: the clock's time if there is one, or else the `usual` effort.
    pub fn effort(self, usual: Effort) -> Effort {
        match self.time {
            Some(time) => Effort::Time(time),
            None => usual,
        }
    }

    /// Whether the level thinks for long enough to be waited for.
    pub fn is_slow(self) -> bool {
        matches!(self.level, Level::Expert | Level::Numbered(9..))
    }

    /// The move that follows `played` others, seeing only what the side to move may see.
    pub fn choose<G: Game>(mut self, game: &G, played: usize, seed: Seed) -> Option<Choice<G::Move>>
    where
        Computer: Player<G>,
    {
        let view = &game.view(game.turn());
        let mut report = None;
        let dice = seed.dice_for_move(played);
        let turn = Turn { view, played: &[], dice, time: None, report: &mut report };
        let chosen = self.your_move(turn).ok()?;
        Some(Choice { chosen, report })
    }
}

impl From<Level> for Computer {
    fn from(level: Level) -> Computer {
        Computer { level, time: None }
    }
}

/// A game that the computer can play. The game's `levels.rs` also makes [`Computer`] its [`Player`].
pub(crate) trait Levels: Game {
    /// The levels that this game has.
    const LEVELS: &[Level];
    /// The same from the weakest up, in a game that suggests which level to play next.
    const BY_STRENGTH: &[Level] = &[];
}

impl<G: Game> Player<G> for Level
where
    Computer: Player<G>,
{
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Computer::from(*self).your_move(turn)
    }
}

words! { Level, locale,
    Level::Easy => ("easy", "简单"),
    Level::Classic => ("classic", "经典"),
    Level::Hard => ("hard", "困难"),
    Level::Expert => ("expert", "专家"),
    Level::Numbered(number) => { number.to_string() },
}

/// The names of some levels, with the numbered ones as a range.
pub(crate) fn list_levels(levels: &[Level], locale: Locale) -> String {
    let named: Vec<Level> =
        levels.iter().copied().filter(|level| level.number().is_none()).collect();
    let named = list_of(&named, locale);
    match levels.iter().filter_map(|level| level.number()).max() {
        Some(top) => tr!(locale, "{named}, 1 to {top}", "{named}、1 到 {top}"),
        None => named,
    }
}

/// The level of a game that is called `name`.
pub(crate) fn level_of<G: Levels>(name: &str, locale: Locale) -> Result<Level, String> {
    let asked = match Level::read(name) {
        Some(level) if G::LEVELS.contains(&level) => return Ok(level),
        Some(level) => level.name(),
        None => name.to_owned(),
    };
    Err(tr!(
        locale,
        "{} is not a level of this game: choose from {}",
        "这种棋没有{}这个难度，可以选择：{}",
        locale.quote(&asked),
        list_levels(G::LEVELS, locale)
    ))
}
