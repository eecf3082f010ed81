//! Another program in the computer's seat.

use std::time::Duration;

use crate::basics::{Game, History, Locale, Player};

/// The program that `--opponent` names. It outlasts each game, and no save holds it.
pub(crate) trait Guest<G: Game> {
    /// What the user called it.
    fn name(&self) -> &str;

    /// Its player for the next move of `history`, which may have been undone or replaced.
    fn player(&self, history: &History<G>, time: Option<Duration>) -> Box<dyn Player<G>>;

    /// What it was last sent and what it wrote, in words.
    fn last_exchange(&self, locale: Locale) -> String;
}
