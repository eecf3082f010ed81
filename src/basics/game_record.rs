//! A game as a record holds it: the moves, and who played them.

use super::game::{BySide, Game};
use super::history::History;
use super::language::{Locale, Say, tr};
use crate::system::text::{capital, escape};

/// What a record says about a game besides its moves. A text is empty if it is not known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameInfo {
    pub players: BySide<String>,
    pub event: String,
    /// As the record wrote it.
    pub date: String,
}

impl GameInfo {
    /// One line for each thing that is known, such as `Black: Ann`.
    pub fn lines<G: Game>(&self, locale: Locale) -> Vec<String> {
        let [first, second] = G::SIDES;
        let labelled = [
            (capital(&first.say(locale)), &self.players[first]),
            (capital(&second.say(locale)), &self.players[second]),
            (tr!(locale, "Event", "赛事"), &self.event),
            (tr!(locale, "Date", "日期"), &self.date),
        ];
        let mut lines = Vec::new();
        for (label, text) in labelled {
            if !text.is_empty() {
                lines.push(tr!(locale, "{label}: {}", "{label}：{}", escape(text)));
            }
        }
        lines
    }
}

/// A game that is read from another program's file, or written for one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameRecord<G: Game> {
    /// The game as it was played.
    pub history: History<G>,
    /// A line that was tried after `goto`, from the same start. Some move in it differs from the
    /// game's, or follows the game's early ending.
    pub variation: Option<History<G>>,
    pub info: GameInfo,
}

impl<G: Game> From<History<G>> for GameRecord<G> {
    fn from(history: History<G>) -> GameRecord<G> {
        GameRecord { history, variation: None, info: GameInfo::default() }
    }
}
