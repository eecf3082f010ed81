//! The players' notes: their guesses at each other's pieces.

use std::collections::BTreeMap;

use super::deduction::Clues;
use super::piece::Rank;
use super::view::View;
use crate::basics::{Locale, Say, Square, to_half_width, tr};
use crate::console::Window;
use crate::system::text::{escape, width};

/// The most characters that a note may have.
const LONGEST_NOTE: usize = 30;

/// Both players' notes. Each is filed under the square on which its piece started, so nothing
/// here has to change when moves are made or taken back.
#[derive(Clone, Default)]
pub(crate) struct PieceNotes {
    pub by_start: BTreeMap<Square, String>,
}

/// A note on a piece that is still on the board.
pub(super) struct VisibleNote<'a> {
    pub square: Square,
    pub text: &'a str,
}

impl PieceNotes {
    /// The viewer's notes, by where their pieces stand now. The other player's are left out.
    pub(super) fn visible_in(&self, view: &View) -> Vec<VisibleNote<'_>> {
        let mut notes = Vec::new();
        if self.by_start.is_empty() {
            return notes;
        }
        for enemy in Clues::of(view).enemies {
            if let (Some(square), Some(text)) = (enemy.now, self.by_start.get(&enemy.start)) {
                notes.push(VisibleNote { square, text });
            }
        }
        notes.sort_by_key(|note| note.square);
        notes
    }
}

impl VisibleNote<'_> {
    /// The note's character on the board: the rank that it names, or else its first letter.
    pub fn sign(&self, locale: Locale) -> char {
        if let Some(rank) = Rank::named(self.text.trim_end_matches(['?', '？'])) {
            return rank.sign(locale);
        }
        self.text.chars().map(to_half_width).find(|c| c.is_alphanumeric()).unwrap_or('!')
    }
}

impl Say for VisibleNote<'_> {
    fn say(&self, locale: Locale) -> String {
        format!("{} {}", self.square.say(locale), self.text)
    }
}

/// A note's text as it is kept: safe to print, with single spaces, and not too long.
pub(super) fn tidy_note(text: &str, locale: Locale) -> Result<String, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let text = escape(&words.join(" "));
    if text.is_empty() || text.chars().count() > LONGEST_NOTE {
        return Err(tr!(
            locale,
            "a note has 1 to {LONGEST_NOTE} characters",
            "标记应为 1 到 {LONGEST_NOTE} 个字"
        ));
    }
    Ok(text)
}

/// The `Notes:` line.
pub(super) fn list_notes(notes: &[VisibleNote], locale: Locale) -> String {
    let notes: Vec<String> = notes.iter().map(|note| note.say(locale)).collect();
    wrapped_list(&tr!(locale, "Notes: ", "标记："), &notes, &tr!(locale, "; ", "；"))
}

/// `items` after a `title`, on as many lines as they need. A line breaks only between two items,
/// and the next one is indented.
pub(super) fn wrapped_list(title: &str, items: &[String], separator: &str) -> String {
    let mut lines = Vec::new();
    let mut line = title.to_owned();
    for (index, item) in items.iter().enumerate() {
        let is_last = index + 1 == items.len();
        let item = if is_last { item.clone() } else { format!("{item}{separator}") };
        if index > 0 && width(&line) + width(&item) > Window::USUAL.columns {
            lines.push(line.trim_end().to_owned());
            line = "  ".to_owned();
        }
        line += &item;
    }
    lines.push(line.trim_end().to_owned());
    lines.join("\n")
}
