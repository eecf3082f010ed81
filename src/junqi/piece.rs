//! A piece, as the referee knows it and as a player sees it.

use super::rank::Rank;
use crate::basics::{Locale, Say, Side, tr};

/// A piece as the referee knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub side: Side,
    pub rank: Rank,
}

/// A piece as a player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seen {
    pub side: Side,
    /// `None` if the rank is hidden.
    pub rank: Option<Rank>,
}

impl Seen {
    /// The piece as it stands on a board: `r` or `g` for its side, then its rank or a question mark.
    pub fn label(self, locale: Locale) -> String {
        let letter = if self.side == Side::Green { 'g' } else { 'r' };
        match self.rank {
            Some(rank) => format!("{letter}{}", rank.sign(locale)),
            None => tr!(locale, "{letter}?", "{letter}？"),
        }
    }
}

impl Say for Seen {
    fn say(&self, locale: Locale) -> String {
        let rank = self.rank.map_or_else(|| tr!(locale, "piece", "棋子"), |rank| rank.say(locale));
        tr!(locale, "{}'s {rank}", "{}{rank}", self.side.say(locale))
    }
}
