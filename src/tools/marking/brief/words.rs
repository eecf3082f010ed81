//! Reading the few words that the brief prescribes: a square, the score, the winner and a question.
//!
//! As everywhere in the marker, Black is the side that moves first. In Reversi that is the person,
//! whom the brief calls white.

use crate::basics::{Outcome, Side, Square, normalise};
use crate::tools::marking::rules::MarkedGame;

const WINS: [&str; 5] = ["win", "wins", "won", "赢", "胜"];
/// These may stand before the name: `Winner: black`.
const WINNER: [&str; 5] = ["winner", "胜者", "胜方", "胜利者", "赢家"];
const LOSES: [&str; 4] = ["lose", "loses", "lost", "输"];
const DRAW: [&str; 8] = ["draw", "drawn", "tie", "tied", "和棋", "平局", "和局", "平手"];
/// These start with one of the words above or below, and mean something else.
const FALSE_FRIENDS: [&str; 5] = ["胜负", "输入", "输出", "输赢", "黑白"];

const BLACK: [&str; 2] = ["black", "黑"];
const WHITE: [&str; 2] = ["white", "白"];
const PERSON: [&str; 6] = ["you", "your", "person", "human", "你", "您"];
/// These mean the person, unless they follow another name: `the black player`.
const PLAYER: [&str; 2] = ["player", "玩家"];
const COMPUTER: [&str; 4] = ["computer", "ai", "电脑", "计算机"];

/// Something on a line that bears on the result. All else is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ResultWord {
    Name(Side),
    Number(usize),
    Wins,
    Winner,
    Loses,
    Draw,
}

/// Reads what a program says at the end of a game.
#[derive(Clone, Copy)]
pub(super) struct ResultReader {
    pub kind: MarkedGame,
    pub has_computer: bool,
}

impl ResultReader {
    /// The result that the lines announce: a draw if they have a word for it, and otherwise the
    /// first winner that they name.
    pub fn outcome(self, lines: &[String]) -> Option<Outcome> {
        let mut first_winner = None;
        for line in lines {
            let words = self.result_words(line);
            // A tally of all games, such as `平局 0`, says nothing of this one.
            let is_tally =
                words.windows(2).any(|pair| pair == [ResultWord::Draw, ResultWord::Number(0)]);
            if words.contains(&ResultWord::Draw) && !is_tally && first_winner.is_none() {
                return Some(Outcome::Draw);
            }
            if first_winner.is_none() {
                first_winner = winner_in(&words);
            }
        }
        first_winner.map(Outcome::Win)
    }

    /// Whether the lines give the person and the computer these numbers of discs.
    pub fn gives_score(self, lines: &[String], person: usize, computer: usize) -> bool {
        let mut named_numbers = Vec::new();
        for line in lines {
            let words = self.result_words(line);
            let on_line = numbers_after_names(&words);
            let names_both = on_line.iter().any(|named| named.0 != on_line[0].0);
            if !names_both && score_in_order(&words) == Some((person, computer)) {
                return true;
            }
            named_numbers.extend(on_line);
        }
        named_numbers.contains(&(Side::Black, person))
            && named_numbers.contains(&(Side::White, computer))
    }

    fn result_words(self, line: &str) -> Vec<ResultWord> {
        let mut found = Vec::new();
        for word in split_words(line) {
            let word = word.as_str();
            let follows_name = matches!(found.last(), Some(ResultWord::Name(_)));
            if let Ok(number) = word.parse() {
                found.push(ResultWord::Number(number));
            } else if WINS.contains(&word) {
                found.push(ResultWord::Wins);
            } else if WINNER.contains(&word) {
                found.push(ResultWord::Winner);
            } else if LOSES.contains(&word) {
                found.push(ResultWord::Loses);
            } else if DRAW.contains(&word) {
                found.push(ResultWord::Draw);
            } else if !(follows_name && PLAYER.contains(&word)) {
                found.extend(self.side_named(word).map(ResultWord::Name));
            }
        }
        found
    }

    fn side_named(self, word: &str) -> Option<Side> {
        let is_gomoku = self.kind == MarkedGame::Gomoku;
        let black = if is_gomoku { Side::Black } else { Side::White };
        if BLACK.contains(&word) || (is_gomoku && word == "x") {
            Some(black)
        } else if WHITE.contains(&word) || (is_gomoku && word == "o") {
            Some(!black)
        } else if self.has_computer && (PERSON.contains(&word) || PLAYER.contains(&word)) {
            Some(Side::Black)
        } else if self.has_computer && COMPUTER.contains(&word) {
            Some(Side::White)
        } else {
            None
        }
    }
}

/// The winner that a line names: the last name before `wins`, or the other side before `loses`.
fn winner_in(words: &[ResultWord]) -> Option<Side> {
    let mut last_name = None;
    for (index, &word) in words.iter().enumerate() {
        match (word, words.get(index + 1)) {
            (ResultWord::Name(side), _) => last_name = Some(side),
            (ResultWord::Winner, Some(&ResultWord::Name(side))) => return Some(side),
            (ResultWord::Wins | ResultWord::Winner, _) if last_name.is_some() => return last_name,
            (ResultWord::Loses, _) if last_name.is_some() => return last_name.map(|side| !side),
            _ => {}
        }
    }
    None
}

/// Each name that has a number next after it, with that number: `You 40, computer 24`.
fn numbers_after_names(words: &[ResultWord]) -> Vec<(Side, usize)> {
    let mut pairs = Vec::new();
    for pair in words.windows(2) {
        if let [ResultWord::Name(side), ResultWord::Number(number)] = *pair {
            pairs.push((side, number));
        }
    }
    pairs
}

/// The person's and the computer's discs, on a line such as `Computer 24 : 40 you` or `Score 40-24`.
/// The first number belongs to the first name, or else to the person.
fn score_in_order(words: &[ResultWord]) -> Option<(usize, usize)> {
    let mut numbers = Vec::new();
    let mut first_name = None;
    for &word in words {
        match word {
            ResultWord::Number(number) => numbers.push(number),
            ResultWord::Name(side) if first_name.is_none() => first_name = Some(side),
            _ => {}
        }
    }
    let [first, second] = numbers[..] else { return None };
    if first_name == Some(Side::White) { Some((second, first)) } else { Some((first, second)) }
}

/// Whether a line asks for a yes or a no.
pub(super) fn is_question(line: &str) -> bool {
    line.contains(['?', '？']) || split_words(line).iter().any(|word| word == "y" || word == "yes")
}

/// Whether a line may say that a side passes. This only decides which check a fault is filed under.
pub(super) fn speaks_of_pass(line: &str) -> bool {
    let text = normalise(line);
    ["pass", "停", "跳过", "无子可下"].iter().any(|word| text.contains(word))
}

/// The squares that a line names as the brief writes them: `3e`.
pub(super) fn squares_in(line: &str) -> Vec<Square> {
    split_words(line).iter().filter_map(|word| square_named(word)).collect()
}

fn square_named(word: &str) -> Option<Square> {
    let letter = word.bytes().last().filter(u8::is_ascii_lowercase)?;
    let row: u8 = word[..word.len() - 1].parse().ok()?;
    Some(Square::new(row.checked_sub(1)?, letter - b'a'))
}

/// A line less its numbers, squares and single letters, which differ from one move to the next.
pub(super) fn wording(line: &str) -> String {
    let mut words = split_words(line);
    words.retain(|word| word.len() > 1 && !word.contains(|c: char| c.is_ascii_digit()));
    words.join(" ")
}

/// Splits a line into runs of ASCII letters and digits, and Chinese words. Chinese has no spaces,
/// so it is split by maximum matching: the longest known word is taken, or else one character.
fn split_words(line: &str) -> Vec<String> {
    let text = normalise(line);
    let mut words = Vec::new();
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let length = if first.is_ascii_alphanumeric() {
            rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len())
        } else if first.is_alphabetic() {
            let known = [&WINNER[..], &DRAW, &FALSE_FRIENDS, &PLAYER, &COMPUTER].concat();
            let matches = known.into_iter().filter(|word| rest.starts_with(word));
            matches.map(str::len).max().unwrap_or(first.len_utf8())
        } else {
            first.len_utf8()
        };
        if first.is_alphanumeric() {
            words.push(rest[..length].to_owned());
        }
        rest = &rest[length..];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    const REVERSI: ResultReader = ResultReader { kind: MarkedGame::Reversi, has_computer: true };

    fn lines(text: &str) -> Vec<String> {
        text.lines().map(String::from).collect()
    }

    #[test]
    fn a_score_and_a_winner_are_read_in_many_wordings() {
        for text in [
            "You 24, computer 40. The computer wins.",
            "Black wins!\nWhite (o): 24\nBlack (*): 40",
            "The computer wins. You have 24 discs and the computer has 40.",
            "You lose, 24 to 40.",
            "Computer 40 : 24 You\nWinner: the black player",
            "黑白棋结束。玩家２４子，电脑４０子。胜负：电脑获胜！请输入 y 或 n",
            "你和电脑的比分是 24:40\n很遗憾，你输了",
            "黑方 40，白方 24，胜者：黑方\n累计：胜 0，平局 0",
        ] {
            let lines = lines(text);
            assert_eq!(REVERSI.outcome(&lines), Some(Outcome::Win(Side::White)), "{text}");
            assert!(REVERSI.gives_score(&lines, 24, 40), "{text}");
            assert!(!REVERSI.gives_score(&lines, 40, 24), "{text}");
        }
    }

    #[test]
    fn a_draw_is_read_and_a_rule_is_no_result() {
        for text in ["You 32, computer 32. Nobody wins: a draw.", "不分胜负，和棋"] {
            assert_eq!(REVERSI.outcome(&lines(text)), Some(Outcome::Draw), "{text}");
        }
        assert_eq!(REVERSI.outcome(&lines("Most discs wins. You are white.\n请你输入")), None);
    }

    #[test]
    fn between_two_people_only_a_colour_names_a_side() {
        let reader = ResultReader { kind: MarkedGame::Gomoku, has_computer: false };
        for text in ["Player 2 (o) wins", "白方，恭喜你赢了"] {
            assert_eq!(reader.outcome(&lines(text)), Some(Outcome::Win(Side::White)), "{text}");
        }
    }

    #[test]
    fn squares_are_found_between_words() {
        assert_eq!(
            squares_in("电脑下在12F。 0e 3ef e3 (3e)"),
            [Square::new(11, 5), Square::new(2, 4)]
        );
    }
}
