//! The questions that a program asks during a game, beside the one for a move.

use crate::basics::{BySide, Locale, Say, Side, tr};

/// Words that tell whose turn it is. `ann` and `bob` are the names that the marker gives.
const SIDE_NAMES: [&str; 6] = ["black", "white", "ann", "bob", "one", "two"];
const SIDE_CHARACTERS: [char; 4] = ['黑', '白', '一', '二'];

/// When a side question is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuestionTime {
    /// Only once the next move is known, as with "Which colour moves?".
    BeforeSquare,
    /// After the square, which does not count until then, as with "Are you sure?".
    AfterSquare,
    /// As soon as it comes, as with "Undo? (y/n)".
    BetweenMoves,
}

/// A question such as "Go on? (1/0)", and the answer that gets past it.
#[derive(Clone, Debug)]
pub(crate) struct SideQuestion {
    pub prompt: String,
    /// The answer for each side's move. The two differ only if the question is for a colour.
    pub answers: BySide<String>,
    pub time: QuestionTime,
}

impl SideQuestion {
    pub fn new(prompt: &str, answers: [&str; 2], time: QuestionTime) -> SideQuestion {
        SideQuestion { prompt: prompt.to_owned(), answers: BySide(answers.map(String::from)), time }
    }

    pub fn is_for_colour(&self) -> bool {
        self.answers[Side::Black] != self.answers[Side::White]
    }
}

impl Say for SideQuestion {
    fn say(&self, locale: Locale) -> String {
        let prompt = locale.quote(&self.prompt);
        let black = locale.quote(&self.answers[Side::Black]);
        let white = locale.quote(&self.answers[Side::White]);
        if !self.is_for_colour() {
            return tr!(locale, "{prompt} is answered {black}", "对{prompt}回答{black}");
        }
        tr!(
            locale,
            "{prompt} is answered {black} by one side and {white} by the other",
            "对{prompt}，一方回答{black}，另一方回答{white}"
        )
    }
}

/// Whether two prompts differ only in the side, the square or the numbers that they name.
pub(crate) fn is_same_prompt(one: &str, other: &str) -> bool {
    let words = lasting_words(one);
    one == other || (!words.is_empty() && words == lasting_words(other))
}

/// The words of a prompt that stay the same from move to move, run together.
fn lasting_words(prompt: &str) -> String {
    let prompt = prompt.to_lowercase();
    let mut words = String::new();
    for word in prompt.split(|c: char| !c.is_ascii_alphabetic()) {
        if word.len() > 1 && !SIDE_NAMES.contains(&word) {
            words += word;
        }
    }
    for c in prompt.chars() {
        if !c.is_ascii() && c.is_alphabetic() && !SIDE_CHARACTERS.contains(&c) {
            words.push(c);
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::is_same_prompt;

    #[test]
    fn a_prompt_is_known_by_the_words_that_do_not_change() {
        assert!(is_same_prompt("Black (X) on 3e? y/n", "White (O) on 12a? y/n"));
        assert!(is_same_prompt("黑方第3手，是否悔棋", "白方第4手，是否悔棋"));
        assert!(!is_same_prompt("Black, undo?", "Black, your move?"));
        assert!(!is_same_prompt("[y/n]", ">"));
    }
}
