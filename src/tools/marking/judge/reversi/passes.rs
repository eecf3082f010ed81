//! Finding out what a Reversi program wants typed when a side has no move.
//!
//! A program may want nothing, Enter, a word, a square that does not exist, or any empty square.
//! So a game that goes wrong at a pass is played again with the next of these, and is a fault only
//! when none is left.

use std::collections::VecDeque;

use crate::basics::{Board, Side};
use crate::reversi::rules::valid_moves;
use crate::tools::marking::drive::{IoConventions, ProgramRun, TestGame};
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::proof::ProvenFault;
use crate::tools::marking::screen::Page;

const USUAL_PASS_WORDS: [&str; 8] = ["pass", "p", "P", "PASS", "skip", "s", "0", "-1"];
/// A line with one of these may say how to pass.
const PASS_MENTIONS: [&str; 4] = ["pass", "skip", "跳过", "弃权"];
const QUOTES: [char; 12] = ['\'', '"', '(', ')', '[', ']', '<', '>', '“', '”', '‘', '’'];
/// The most words taken from the program's own screen, and the most bytes in each.
const MOST_WORDS: usize = 40;
const LONGEST_WORD: usize = 8;
/// How many of a run's first pages, and of its last, those words are taken from.
const PAGES_SEARCHED: usize = 4;

/// Who has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passer {
    Person,
    Computer,
}

/// One way to pass.
#[derive(Clone, Debug, PartialEq, Eq)]
enum PassInput {
    Nothing,
    Line(String),
    /// Whichever square is empty at the time.
    EmptySquare,
}

impl PassInput {
    fn is_word(&self) -> bool {
        matches!(self, PassInput::Line(line) if line.contains(char::is_alphabetic))
    }
}

/// The search for what to type when a person, or the computer, must pass.
pub(super) struct PassSearch {
    passer: Passer,
    /// What is being tried.
    input: PassInput,
    untried: VecDeque<PassInput>,
    /// A game has gone on after a pass, so this try is right.
    pub is_settled: bool,
    /// A try that seemed right has been given up.
    was_reopened: bool,
    /// What went wrong at the first try.
    first_fault: Option<ProvenFault>,
}

impl PassSearch {
    pub fn new(exam: &Exam, passer: Passer) -> PassSearch {
        let mut input = PassInput::Nothing;
        // For its computer's pass, a program may want Enter and nothing else.
        let mut lines = vec![String::new()];
        if passer == Passer::Person {
            if let Some(line) = &exam.hints.pass {
                input = PassInput::Line(line.clone());
            }
            let separator = exam.conventions.notation.separator();
            let size = i32::from(exam.conventions.size());
            for off_board in [0, -1, size, size + 1] {
                lines.push(format!("{off_board}{separator}{off_board}"));
            }
            lines.extend(USUAL_PASS_WORDS.map(String::from));
        }
        let untried = lines.into_iter().map(PassInput::Line).collect();
        PassSearch {
            passer,
            input,
            untried,
            is_settled: false,
            was_reopened: false,
            first_fault: None,
        }
    }

    /// What the present try types for a pass on `board`, if anything.
    pub fn line(&self, board: &Board, conventions: &IoConventions) -> Option<String> {
        match &self.input {
            PassInput::Nothing => None,
            PassInput::Line(line) => Some(line.clone()),
            PassInput::EmptySquare => {
                // A computer may have a move to make before the line is read.
                let computers_moves: Vec<_> = valid_moves(board, Side::White).collect();
                let square = board.empty_squares().min_by_key(|at| computers_moves.contains(at))?;
                Some(conventions.write(square))
            }
        }
    }

    /// Whether a try has failed, and none has worked since.
    pub fn is_under_way(&self) -> bool {
        self.first_fault.is_some() && !self.is_settled
    }

    /// Whether the line that has worked may have done so by luck, as where a program reads it as a
    /// square that happened to be empty. The search then goes on, but only once.
    pub fn may_have_been_luck(&self) -> bool {
        let is_guess = matches!(&self.input, PassInput::Line(line) if !line.is_empty());
        is_guess && self.first_fault.is_some() && !self.was_reopened
    }

    /// Moves on to the next way to pass, after a `game` that went wrong at a pass. If no other can
    /// be right, gives the fault that the program is to be blamed for.
    pub fn try_next(&mut self, fault: ProvenFault, game: &TestGame) -> Option<ProvenFault> {
        if self.is_settled {
            if !self.may_have_been_luck() {
                return Some(fault);
            }
            self.is_settled = false;
            self.was_reopened = true;
            self.untried.push_front(PassInput::EmptySquare);
            self.first_fault = Some(fault);
        } else if self.first_fault.is_none() {
            self.first_fault = Some(fault);
            if self.passer == Passer::Person {
                self.add_words_on_screen(&game.run);
            }
        }
        // A program that a word sets spinning reads only numbers.
        if game.state().is_runaway() && self.input.is_word() {
            self.untried.retain(|input| !input.is_word());
        }
        let Some(next) = self.untried.pop_front() else { return self.first_fault.clone() };
        self.input = next;
        None
    }

    /// Adds the words on the program's screen to the untried ways, and last an empty square. Those
    /// that it seems to name for a pass are tried first.
    fn add_words_on_screen(&mut self, run: &ProgramRun) {
        let lines = prose_lines(run);
        let mut named = Vec::new();
        for line in &lines {
            if PASS_MENTIONS.iter().any(|mention| line.to_lowercase().contains(mention)) {
                named.extend(quoted_words(line));
                // A sign may stand alone, as in `(= to pass)`.
                let pieces = line.split(|c: char| c == ' ' || QUOTES.contains(&c));
                named.extend(pieces.filter(|piece| piece.len() == 1 && !has_alphanumeric(piece)));
            }
        }
        for word in named.into_iter().rev() {
            let input = PassInput::Line(word.to_owned());
            self.untried.retain(|other| *other != input);
            self.untried.push_front(input);
        }

        let mut others: Vec<&str> = lines.iter().flat_map(|line| quoted_words(line)).collect();
        for line in &lines {
            let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            others.extend(words.filter(|word| is_short_word(word)));
        }
        let most_untried = self.untried.len() + MOST_WORDS;
        for word in others {
            let input = PassInput::Line(word.to_owned());
            if !self.untried.contains(&input) && self.untried.len() < most_untried {
                self.untried.push_back(input);
            }
        }
        self.untried.push_back(PassInput::EmptySquare);
    }
}

/// The lines of a run's last answers, where the program may have noticed the pass, and of its
/// welcome. A board's lines have only short words, and are left out.
fn prose_lines(run: &ProgramRun) -> Vec<String> {
    let last_pages = run.pages.iter().rev().take(PAGES_SEARCHED);
    let first_pages = run.pages.iter().take(PAGES_SEARCHED);
    let mut lines: Vec<String> = last_pages.chain(first_pages).flat_map(Page::text).collect();
    lines.retain(|line| line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2));
    lines
}

/// The short words in quotation marks or brackets, as the `x` of "type 'x' to skip".
fn quoted_words(line: &str) -> Vec<&str> {
    // Every second piece lies between a pair of marks.
    line.split(QUOTES).skip(1).step_by(2).filter(|word| is_short_word(word)).collect()
}

fn is_short_word(word: &str) -> bool {
    word.len() <= LONGEST_WORD && has_alphanumeric(word)
}

fn has_alphanumeric(word: &str) -> bool {
    word.contains(char::is_alphanumeric)
}
