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

const USUAL_PASS_WORDS: [&str; 8] = ["pass", "p", "P", "PASS", "skip", "s", "0", "-1"];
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

/// The search for what to type when a person, or the computer, must pass.
pub(super) struct PassSearch {
    passer: Passer,
    /// The line that is being tried. `None` is to type nothing at all.
    line: Option<String>,
    untried: VecDeque<String>,
    /// Every line has failed, and the last try is to type a square that is empty at the time.
    types_empty_square: bool,
    /// A game has gone on after a pass, so this try is right.
    pub is_settled: bool,
    /// What went wrong at the first try.
    first_fault: Option<ProvenFault>,
}

impl PassSearch {
    pub fn new(exam: &Exam, passer: Passer) -> PassSearch {
        let mut line = None;
        // For its computer's pass, a program may want Enter and nothing else.
        let mut untried = VecDeque::from([String::new()]);
        if passer == Passer::Person {
            line = exam.hints.pass.clone();
            let separator = exam.conventions.notation.separator();
            let size = i32::from(exam.conventions.size());
            for off_board in [0, -1, size, size + 1] {
                untried.push_back(format!("{off_board}{separator}{off_board}"));
            }
            untried.extend(USUAL_PASS_WORDS.map(String::from));
        }
        PassSearch {
            passer,
            line,
            untried,
            types_empty_square: false,
            is_settled: false,
            first_fault: None,
        }
    }

    /// What the present try types for a pass on `board`, if anything.
    pub fn line(&self, board: &Board, conventions: &IoConventions) -> Option<String> {
        if !self.types_empty_square {
            return self.line.clone();
        }
        // A computer may have a move to make before the line is read.
        let computers_moves: Vec<_> = valid_moves(board, Side::White).collect();
        let square = board.empty_squares().min_by_key(|at| computers_moves.contains(at))?;
        Some(conventions.write(square))
    }

    /// Whether a try has failed, and none has worked since.
    pub fn is_under_way(&self) -> bool {
        self.first_fault.is_some() && !self.is_settled
    }

    /// Moves on to the next line, after a `game` that went wrong at a pass. If no other line can be
    /// right, gives the fault that the program is to be blamed for.
    pub fn try_next(&mut self, fault: ProvenFault, game: &TestGame) -> Option<ProvenFault> {
        let run = &game.run;
        if self.is_settled {
            // A line that names a square may have worked only because that square was empty.
            let is_line = |square| Some(game.conventions.write(square)) == self.line;
            if !game.board.squares().any(is_line) {
                return Some(fault);
            }
            self.is_settled = false;
            self.untried.clear();
            self.line = None;
            self.types_empty_square = true;
            self.first_fault = Some(fault);
            return None;
        }
        if self.first_fault.is_none() {
            self.first_fault = Some(fault);
            if self.passer == Passer::Person {
                for word in words_on_screen(run) {
                    if !self.untried.contains(&word) {
                        self.untried.push_back(word);
                    }
                }
            }
        }
        // A program that a word sets spinning reads only numbers.
        if run.state.is_runaway() && self.line.as_deref().is_some_and(has_letters) {
            self.untried.retain(|line| !has_letters(line));
        }
        self.line = self.untried.pop_front();
        if self.line.is_some() {
            return None;
        }
        if self.passer == Passer::Person && !self.types_empty_square {
            self.types_empty_square = true;
            return None;
        }
        self.first_fault.clone()
    }
}

fn has_letters(line: &str) -> bool {
    line.contains(char::is_alphabetic)
}

/// What the program may have told its user to type: the short words of its last answers, where
/// it may have noticed the pass, and of its welcome. Words in quotation marks or brackets come
/// first, as the `x` of "type 'x' to skip".
fn words_on_screen(run: &ProgramRun) -> Vec<String> {
    const QUOTES: [char; 12] = ['\'', '"', '(', ')', '[', ']', '<', '>', '“', '”', '‘', '’'];
    let last_pages = run.pages.iter().rev().take(PAGES_SEARCHED);
    let first_pages = run.pages.iter().take(PAGES_SEARCHED);
    let mut quoted = Vec::new();
    let mut unquoted = Vec::new();
    for page in last_pages.chain(first_pages) {
        for line in page.text() {
            // A board's lines have many short words, and say nothing.
            let is_prose = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
            if !is_prose {
                continue;
            }
            // Every second piece lies between a pair of marks.
            for word in line.split(QUOTES).skip(1).step_by(2) {
                add_if_new(word, &mut quoted, &unquoted);
            }
            for word in line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-') {
                add_if_new(word, &mut unquoted, &quoted);
            }
        }
    }
    let mut words = [quoted, unquoted].concat();
    words.truncate(MOST_WORDS);
    words
}

/// Adds a short word to `list`, unless that or the `other_list` has it.
fn add_if_new(word: &str, list: &mut Vec<String>, other_list: &[String]) {
    let word = word.to_owned();
    let is_new = !list.contains(&word) && !other_list.contains(&word);
    if is_new && word.len() <= LONGEST_WORD && word.contains(char::is_alphanumeric) {
        list.push(word);
    }
}
