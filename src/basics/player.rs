//! The one question that every computer player answers: your move?

use std::time::Duration;

use super::clock::MoveTime;
use super::dice::Dice;
use super::forfeit::Forfeit;
use super::game::{Game, Side};
use super::thinking::{Choice, SearchReport};

/// Anything that chooses moves: a built-in [`Level`](crate::Level), another program, or yours.
///
/// A function or closure is a player too, if it has this shape:
///
/// ```
/// use qipan::reversi::Reversi;
/// use qipan::{Dice, Game, Square};
///
/// fn at_random(game: &Reversi, dice: &mut Dice) -> Option<Square> {
///     dice.pick(&game.moves())
/// }
/// # fn is_player(_: impl qipan::Player<Reversi>) {}
/// # is_player(at_random);
/// ```
pub trait Player<G: Game> {
    /// Chooses a move. The referee checks it, whoever the player is.
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit>;
}

/// All that a player is told when it is to move.
#[non_exhaustive]
pub struct Turn<'a, G: Game> {
    /// The game as this player sees it.
    pub view: &'a G::View,
    /// Both sides' moves so far.
    pub played: &'a [G::Move],
    /// Dice for this move.
    pub dice: Dice,
    /// What the clock allows, in a game that has one.
    pub(crate) time: Option<MoveTime>,
    /// Where a searching level leaves what it found, for `explain`.
    pub(crate) report: &'a mut Option<SearchReport>,
}

impl<G: Game> Turn<'_, G> {
    /// How long the player can afford to think about this move, in a game with a clock.
    pub fn time_allowed(&self) -> Option<Duration> {
        Some(self.time?.allowance)
    }

    /// Answers the turn with a level's choice. A level that has found no move resigns.
    pub(crate) fn answer(self, choice: Option<Choice<G::Move>>) -> Result<G::Move, Forfeit> {
        let choice = choice.ok_or(Forfeit::Resigned)?;
        *self.report = choice.report;
        Ok(choice.chosen)
    }
}

impl<G: Game, F> Player<G> for F
where
    F: FnMut(&G::View, &mut Dice) -> Option<G::Move>,
{
    fn your_move(&mut self, mut turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        self(turn.view, &mut turn.dice).ok_or(Forfeit::Resigned)
    }
}

/// The sides that people play, by typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Humans {
    #[strum(to_string = "{0}")]
    One(Side),
    #[strum(to_string = "both")]
    Both,
    #[strum(to_string = "none")]
    Neither,
}

impl Humans {
    pub fn read(word: &str) -> Option<Humans> {
        match word {
            "both" | "双人" => Some(Humans::Both),
            "none" | "观战" => Some(Humans::Neither),
            _ => Side::read(word).map(Humans::One),
        }
    }

    pub fn includes(self, side: Side) -> bool {
        self == Humans::Both || self == Humans::One(side)
    }
}
