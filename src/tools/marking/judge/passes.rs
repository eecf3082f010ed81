//! Finding out what a Reversi program wants typed when a side has no move.
//!
//! It may want nothing, Enter, a word or a square that does not exist. So a game that goes wrong
//! at a pass is played again with the next of these, and is a fault only when none is left.

use std::collections::VecDeque;

use super::exam::Exam;
use super::proof::Fault;
use crate::tools::marking::drive::Run;

const USUAL_WORDS: [&str; 8] = ["pass", "p", "P", "PASS", "skip", "s", "0", "-1"];
/// The most words taken from the program's own screen.
const MOST_WORDS: usize = 40;

/// Who has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passer {
    Person,
    Computer,
}

/// The search for what to type at one kind of pass.
pub(super) struct Passing {
    /// What is being tried: nothing at all, or a line.
    pub line: Option<String>,
    untried: VecDeque<String>,
    /// A game has gone on after a pass, so `line` is right.
    pub is_settled: bool,
    /// What went wrong when nothing was typed.
    pub first_fault: Option<Fault>,
}

impl Passing {
    pub fn new(exam: &Exam, passer: Passer) -> Passing {
        let mut untried = VecDeque::from([String::new()]);
        if passer == Passer::Person {
            let (notation, size) = (&exam.habits.notation, exam.habits.size());
            let pair = |number: i32| format!("{number}{}{number}", notation.separator());
            untried.extend([0, -1, size.into(), i32::from(size) + 1].map(pair));
            untried.extend(USUAL_WORDS.map(String::from));
        }
        let line = exam.hints.pass.clone().filter(|_| passer == Passer::Person);
        Passing { line, untried, is_settled: false, first_fault: None }
    }

    /// Notes that a game went wrong at a pass. Gives the fault if nothing is left to try.
    pub fn failed(&mut self, fault: Fault, run: &Run, passer: Passer) -> Option<Fault> {
        if self.is_settled {
            return Some(fault);
        }
        if self.first_fault.is_none() && passer == Passer::Person {
            for word in words_on_screen(run) {
                if !self.untried.contains(&word) {
                    self.untried.push_back(word);
                }
            }
        }
        // A program that a word sets spinning reads only numbers.
        let is_word = |line: &String| line.contains(char::is_alphabetic);
        if self.line.as_ref().is_some_and(is_word) && run.state.is_runaway() {
            self.untried.retain(|line| !is_word(line));
        }
        let first = self.first_fault.get_or_insert(fault);
        self.line = self.untried.pop_front();
        self.line.is_none().then(|| first.clone())
    }
}

/// What the program may have told its user to type: the short words of its last answers, where
/// it may have noticed the pass, and of its welcome.
fn words_on_screen(run: &Run) -> Vec<String> {
    let pages = run.pages.iter().rev().take(4).chain(run.pages.iter().take(4));
    let mut words: Vec<(bool, String)> = Vec::new();
    for line in pages.flat_map(|page| page.text()) {
        let quoted = line.split(['\'', '"', '(', ')', '[', ']', '<', '>', '“', '”', '‘', '’']);
        let quoted = quoted.skip(1).step_by(2).map(|text| (false, text));
        let bare = line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
        // A board's lines have many short words, and say nothing.
        let is_prose = line.split(|it: char| !it.is_alphabetic()).any(|word| word.len() > 2);
        for (is_bare, word) in quoted.chain(bare.map(|text| (true, text))).filter(|_| is_prose) {
            let is_new = words.iter().all(|known| known.1 != word);
            if is_new && word.len() <= 8 && word.contains(char::is_alphanumeric) {
                words.push((is_bare, word.into()));
            }
        }
    }
    words.sort_by_key(|(is_bare, _)| *is_bare);
    words.into_iter().take(MOST_WORDS).map(|(_, word)| word).collect()
}
