//! A game of PGN as its text has it, before any move is played.

use crate::basics::GameInfo;
use crate::tools::records::errors::BadRecord;
use crate::tools::records::info::{clean, game_info};

/// A word or a tag's value, and the line that it stands on.
#[derive(Clone, Copy)]
pub(super) struct PgnWord<'a> {
    pub line: usize,
    pub text: &'a str,
}

/// The tags that are read, and the other tags that every PGN file has.
pub(super) const KNOWN_TAGS: [&str; 12] = [
    "event",
    "site",
    "date",
    "round",
    "black",
    "white",
    "result",
    "termination",
    "fen",
    "variant",
    "gametype",
    "eco",
];

#[derive(Default)]
pub(super) struct PgnGame<'a> {
    /// The line on which the game starts.
    pub line: usize,
    /// The value of each of [`KNOWN_TAGS`] that the game has.
    tags: [Option<PgnWord<'a>>; KNOWN_TAGS.len()],
    /// The main line up to any fault: its moves, their numbers and marks such as `$1`.
    pub words: Vec<PgnWord<'a>>,
    /// The words of the first variation.
    pub variation: Vec<PgnWord<'a>>,
    /// How many words of the main line stand before that variation.
    pub words_before_variation: usize,
    /// The result after the moves.
    pub result: Option<PgnWord<'a>>,
    /// The first fault in its syntax.
    pub fault: Option<BadRecord>,
}

impl<'a> PgnGame<'a> {
    /// The value of a tag, whose name is given in lower case.
    pub fn tag(&self, name: &str) -> Option<PgnWord<'a>> {
        let index = KNOWN_TAGS.iter().position(|&known| known == name)?;
        self.tags[index]
    }

    /// Keeps a tag if it is a known one. Edax writes a second `Date` that may say nothing.
    pub fn set_tag(&mut self, name: &str, value: PgnWord<'a>) {
        if let Some(index) = KNOWN_TAGS.iter().position(|&known| known == name) {
            if self.tags[index].is_none() || !clean(value.text).is_empty() {
                self.tags[index] = Some(value);
            }
        }
    }

    pub fn has_known_tag(&self) -> bool {
        self.tags.iter().any(Option::is_some)
    }

    /// The result in its tag, and the one after the moves.
    pub fn results(&self) -> Vec<PgnWord<'a>> {
        let mut results = Vec::new();
        results.extend(self.tag("result"));
        results.extend(self.result);
        results
    }

    /// How the game ended, in words.
    pub fn reason(&self) -> &'a str {
        self.tag("termination").map_or("", |reason| reason.text)
    }

    pub fn info(&self) -> GameInfo {
        let text = |name| self.tag(name).map(|value| unescape(value.text)).unwrap_or_default();
        game_info(&text("black"), &text("white"), &text("event"), &text("date"))
    }
}

/// A backslash escapes only a quotation mark or another backslash.
fn unescape(value: &str) -> String {
    let mut text = String::new();
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        match chars.peek() {
            Some(&escaped) if c == '\\' && (escaped == '"' || escaped == '\\') => {
                text.push(escaped);
                chars.next();
            }
            _ => text.push(c),
        }
    }
    text
}
