//! Junqi: hidden ranks fight over roads and railways for the other side's flag.

mod grid;
mod layout;
mod map;
mod moves;
mod options;
mod position;
mod rank;
mod rules;
mod search;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub(crate) use layout::{BadLayout, Layout};
pub(crate) use map::{Map, Place};
pub(crate) use moves::{Illegal, Move};
pub(crate) use options::{BoardKind, Options};
pub(crate) use position::BadPosition;
pub(crate) use rank::{Fight, Rank};
pub(crate) use rules::{Ending, Junqi};
pub(crate) use view::{Seen, View};

use crate::level::{Choice, Computer, Levels};
use crate::{Dice, Level};

impl Levels for Junqi {
    const LEVELS: &[Level] = &[Level::Easy, Level::Hard];

    fn choose(view: &View, computer: Computer, dice: &mut Dice) -> Option<Choice<Move>> {
        let chosen = match computer.level {
            Level::Easy => dice.pick(view.moves()),
            _ => search::hard(view, dice),
        };
        chosen.map(Choice::plain)
    }
}
