//! The output that `expect` looks at, and how it looks.

use crate::basics::{Locale, tr};
use crate::system::text::{escape, uncoloured};

/// A failed `expect` shows at most this many of the lines that were printed.
const MOST_SHOWN: usize = 6;

/// What has been printed since the last line was read.
#[derive(Debug, Default)]
pub(super) struct Printed(String);

impl Printed {
    /// A watched game can print without end, so only about this many bytes are kept.
    pub const MOST: usize = 2 << 20;

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a line, without its colour codes.
    pub fn add(&mut self, text: &str) {
        if self.0.len() + text.len() > Printed::MOST {
            self.drop_older_half();
        }
        self.0 += &uncoloured(text);
        self.0.push('\n');
    }

    fn drop_older_half(&mut self) {
        let middle = self.0.len() / 2;
        if let Some(to_line_end) = self.0.bytes().skip(middle).position(|byte| byte == b'\n') {
            self.0.drain(..middle + to_line_end + 1);
        }
    }

    pub fn text(&self) -> &str {
        self.0.trim_end()
    }

    /// Whether `wanted` occurs as whole words: `1a` is not in `11a`.
    /// Chinese has no spaces, so only ASCII letters and digits join into words.
    pub fn holds(&self, wanted: &str) -> bool {
        let text = self.0.as_bytes();
        for start in 0..text.len() {
            let is_here = text[start..].starts_with(wanted.as_bytes());
            if is_here
                && !is_inside_word(text, start)
                && !is_inside_word(text, start + wanted.len())
            {
                return true;
            }
        }
        false
    }

    /// Says that `wanted` was not printed, and what was.
    pub fn lacks(&self, wanted: &str, locale: Locale) -> String {
        let all: Vec<&str> = self.text().lines().filter(|line| !line.trim().is_empty()).collect();
        let shown = closest_lines(&all, wanted);
        let left_out = all.len() - shown.len();
        let printed = shown.join("\n");
        let wanted = escape(wanted);
        if shown.is_empty() {
            tr!(
                locale,
                "expected \"{wanted}\", but nothing was printed",
                "应当输出“{wanted}”，实际没有任何输出"
            )
        } else if left_out == 0 {
            tr!(
                locale,
                "expected \"{wanted}\", but this was printed:\n{printed}",
                "应当输出“{wanted}”，实际输出的是：\n{printed}"
            )
        } else {
            tr!(
                locale,
                "expected \"{wanted}\", but this was printed (lines left out: {left_out}):\n{printed}",
                "应当输出“{wanted}”，实际输出的是（省略了 {left_out} 行）：\n{printed}"
            )
        }
    }
}

/// Whether there is a letter or a digit on both sides of this place in a text.
fn is_inside_word(text: &[u8], at: usize) -> bool {
    at > 0
        && at < text.len()
        && text[at - 1].is_ascii_alphanumeric()
        && text[at].is_ascii_alphanumeric()
}

/// The lines to show to someone who `wanted` another, in their order. Of many lines they are the
/// most similar ones, and they are rows of a board only if such a row was wanted.
fn closest_lines<'a>(lines: &[&'a str], wanted: &str) -> Vec<&'a str> {
    let wants_a_row = is_drawing(wanted);
    let is_of_wanted_kind = |line: &str| has_words(line) != wants_a_row;
    let mut numbered: Vec<(usize, &str)> = lines.iter().copied().enumerate().collect();
    if lines.len() > MOST_SHOWN && lines.iter().any(|line| is_of_wanted_kind(line)) {
        numbered.retain(|(_, line)| is_of_wanted_kind(line));
    }
    // The Sørensen-Dice coefficient is 1 for texts that are alike, and 0 for unlike ones.
    let difference = |line: &str| ((1.0 - strsim::sorensen_dice(line, wanted)) * 1e6) as u32;
    numbered.sort_by_cached_key(|&(_, line)| difference(line));
    numbered.truncate(MOST_SHOWN);
    numbered.sort();
    numbered.into_iter().map(|(_, line)| line).collect()
}

/// Whether some text has the marks that boards are drawn with, and no words.
fn is_drawing(text: &str) -> bool {
    !has_words(text) && text.contains(|c: char| !c.is_alphanumeric() && c != ' ')
}

/// Whether some text has no grid, and three letters in a row that are not all stones.
fn has_words(text: &str) -> bool {
    if ["|", "--", "==", "─", "│"].iter().any(|grid| text.contains(grid)) {
        return false;
    }
    let mut runs_of_letters = text.split(|c: char| !c.is_alphabetic());
    runs_of_letters.any(|run| run.chars().count() >= 3 && run.contains(|c| !"xoXO".contains(c)))
}
