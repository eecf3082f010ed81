//! The players' guesses at each other's pieces.

use std::collections::BTreeMap;

use super::clues::Clues;
use super::lines::listed;
use super::rank::Rank;
use super::view::View;
use crate::basics::{Locale, Say, Square, to_half_width, tr};

/// Each note, by the square on which its piece started. So it needs no care when moves are
/// made or taken back.
#[derive(Clone, Default)]
pub(crate) struct Notes(pub BTreeMap<Square, String>);

/// A note on a piece that is still on the board.
pub(super) struct Note<'a> {
    pub square: Square,
    pub text: &'a str,
}

impl Notes {
    /// The viewer's notes, by where their pieces stand now. The other player's are left out.
    pub(super) fn seen_in(&self, view: &View) -> Vec<Note<'_>> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let suspects = Clues::of(view).suspects.into_iter();
        let mut notes: Vec<Note> = suspects
            .filter_map(|it| Some(Note { square: it.now?, text: self.0.get(&it.start)? }))
            .collect();
        notes.sort_by_key(|note| note.square);
        notes
    }
}

impl Note<'_> {
    /// The character that stands for it on the board: the rank that it names, or else its first.
    pub fn sign(&self, locale: Locale) -> char {
        let first = || self.text.chars().map(to_half_width).find(|c| c.is_alphanumeric());
        Rank::named(self.text.trim_end_matches(['?', '？']))
            .map(|rank| rank.sign(locale))
            .or_else(first)
            .unwrap_or('!')
    }
}

impl Say for Note<'_> {
    fn say(&self, locale: Locale) -> String {
        format!("{} {}", self.square.say(locale), self.text)
    }
}

/// The `Notes:` line.
pub(super) fn list_notes(notes: &[Note], locale: Locale) -> String {
    let notes: Vec<String> = notes.iter().map(|note| note.say(locale)).collect();
    listed(&tr!(locale, "Notes: ", "标记："), &notes, &tr!(locale, "; ", "；"))
}
