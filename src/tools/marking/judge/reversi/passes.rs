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
        PassSearch { passer, input, untried, is_settled: false, first_fault: None }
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

    /// Moves on to the next way to pass, after a `game` that went wrong at a pass. If no other can
    /// be right, gives the fault that the program is to be blamed for.
    pub fn try_next(&mut self, fault: ProvenFault, game: &TestGame) -> Option<ProvenFault> {
        if self.is_settled {
            // A line that names a square may have worked only because that square was empty.
            let is_input = |square| PassInput::Line(game.conventions.write(square)) == self.input;
            if !game.board.squares().any(is_input) {
                return Some(fault);
            }
            self.is_settled = false;
            self.untried = VecDeque::from([PassInput::EmptySquare]);
            self.first_fault = Some(fault);
        } else if self.first_fault.is_none() {
            self.first_fault = Some(fault);
            if self.passer == Passer::Person {
                self.add_last_resorts(&game.run);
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

    /// Adds the words on the program's screen to the untried ways, and last an empty square.
    fn add_last_resorts(&mut self, run: &ProgramRun) {
        for word in words_on_screen(run) {
            let input = PassInput::Line(word);
            if !self.untried.contains(&input) {
                self.untried.push_back(input);
            }
        }
        self.untried.push_back(PassInput::EmptySquare);
    }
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
