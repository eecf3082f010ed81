//! Reversi: bracket a line of the other side's discs to flip it; the most discs win.

pub(crate) mod classic;
pub(crate) mod rules;
pub(crate) mod search;

pub use rules::{Illegal, Reversi};

use crate::level::{Choice, Computer, Levels};
use crate::thinking::Effort;
use crate::{Dice, Game, Level, Square};

impl Levels for Reversi {
    const LEVELS: &[Level] = &Level::ALL;

    fn choose(game: &Reversi, computer: Computer, dice: &mut Dice) -> Option<Choice<Square>> {
        match computer.level {
            Level::Easy => dice.pick(&game.moves()).map(Choice::plain),
            Level::Classic => classic::computer_move(game).map(Choice::plain),
            Level::Hard => search::hard(game).map(Choice::from),
            Level::Expert => {
                let effort = computer.time.map_or(search::EXPERT_EFFORT, Effort::Time);
                search::expert(game, effort).map(Choice::from)
            }
        }
    }
}
