//! What `expect` looks at, and how it looks.

use crate::basics::{Locale, Say, escape, on_line, tr};
use crate::console::paint::uncoloured;

/// A failed `expect` shows at most this many of the lines that were printed.
const MOST_SHOWN: usize = 6;

/// A line of a script that was rejected.
#[derive(Clone, Debug)]
pub(crate) struct Rejection {
    pub number: u64,
    pub typed: String,
    pub cause: String,
}

impl Say for Rejection {
    fn say(&self, locale: Locale) -> String {
        let cause = &self.cause;
        let words =
            tr!(locale, "nothing expects this error: {cause}", "出现了意料之外的错误：{cause}");
        on_line(self.number, &words, locale)
    }
}

/// What has been printed since the last line was read.
#[derive(Debug, Default)]
pub(super) struct Printed(String);

impl Printed {
    /// A watched game can print without end, so only the last part is kept.
    pub const MOST: usize = 2 << 20;

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a line, without its colour codes.
    pub fn add(&mut self, text: &str) {
        if self.0.len() + text.len() > Printed::MOST {
            let middle = self.0.len() / 2;
            let line_end = self.0.bytes().skip(middle).position(|byte| byte == b'\n');
            self.0.drain(..line_end.map_or(0, |end| middle + end + 1));
        }
        self.0.extend(uncoloured(text));
        self.0.push('\n');
    }

    pub fn text(&self) -> &str {
        self.0.trim_end()
    }

    /// Whether `wanted` occurs as whole words: `1a` is not in `11a`.
    /// Chinese has no spaces, so only ASCII letters and digits join into words.
    pub fn holds(&self, wanted: &str) -> bool {
        let (text, wanted) = (self.0.as_bytes(), wanted.as_bytes());
        let splits_a_word = |at: usize| {
            at > 0
                && text[at - 1].is_ascii_alphanumeric()
                && text.get(at).is_some_and(u8::is_ascii_alphanumeric)
        };
        (0..text.len()).any(|at| {
            text[at..].starts_with(wanted)
                && !splits_a_word(at)
                && !splits_a_word(at + wanted.len())
        })
    }

    /// Says that `wanted` was not printed, and what was.
    pub fn lacks(&self, wanted: &str, locale: Locale) -> String {
        let all: Vec<&str> = self.text().lines().filter(|line| !line.trim().is_empty()).collect();
        let shown = nearest(&all, wanted);
        let (wanted, printed, more) = (escape(wanted), shown.join("\n"), all.len() - shown.len());
        match (shown.len(), more) {
            (0, _) => tr!(
                locale,
                "expected \"{wanted}\", but nothing was printed",
                "应当输出“{wanted}”，实际没有任何输出"
            ),
            (_, 0) => tr!(
                locale,
                "expected \"{wanted}\", but this was printed:\n{printed}",
                "应当输出“{wanted}”，实际输出的是：\n{printed}"
            ),
            _ => tr!(
                locale,
                "expected \"{wanted}\", but this was printed (lines left out: {more}):\n{printed}",
                "应当输出“{wanted}”，实际输出的是（省略了 {more} 行）：\n{printed}"
            ),
        }
    }
}

/// The lines that matter to someone who `wanted` another, in their order: if there are many,
/// the likest ones, and a board's rows only if such a row was wanted.
fn nearest<'a>(lines: &[&'a str], wanted: &str) -> Vec<&'a str> {
    let mut chosen: Vec<(usize, &str)> = lines.iter().copied().enumerate().collect();
    let is_of_its_kind = |line: &str| has_words(line) != is_drawing(wanted);
    if lines.len() > MOST_SHOWN && lines.iter().any(|line| is_of_its_kind(line)) {
        chosen.retain(|(_, line)| is_of_its_kind(line));
    }
    let unlikeness = |line: &str| ((1.0 - strsim::sorensen_dice(line, wanted)) * 1e6) as u32;
    chosen.sort_by_cached_key(|&(_, line)| unlikeness(line));
    chosen.truncate(MOST_SHOWN);
    chosen.sort();
    chosen.into_iter().map(|(_, line)| line).collect()
}

/// Whether some text has the marks that boards are drawn with, and no words.
fn is_drawing(text: &str) -> bool {
    !has_words(text) && text.contains(|letter: char| !letter.is_alphanumeric() && letter != ' ')
}

/// Whether some text has three letters in a row that are not all stones, and no grid.
fn has_words(text: &str) -> bool {
    let is_word =
        |run: &str| run.chars().count() >= 3 && run.contains(|letter| !"xoXO".contains(letter));
    let has_grid = ["|", "--", "==", "─", "│"].iter().any(|line| text.contains(line));
    !has_grid && text.split(|letter: char| !letter.is_alphabetic()).any(is_word)
}
