//! Learning how to play a program: where its board is, and how it wants a square typed.
//!
//! Every likely notation is tried on a fresh run. One that makes a stone appear where it was
//! meant to is rehearsed for a few moves, and the best of those is kept.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use super::notation::Notation;
use super::rehearse::{Score, gomoku_squares, rehearse};
use super::run::{Run, Subject};
use super::table::{Habits, THINKING};
use super::terminal::State;
use crate::basics::{Side, Square};
use crate::class::follow::Kind;
use crate::class::screen::{Cell, Layout, Legend, Page, Picture, find_boards};

/// What gets past most welcome screens and menus. They are tried after the lines that were given.
const GUESSES: [&[&str]; 9] =
    [&[], &[""], &["1"], &["y"], &["", ""], &["", "1"], &["1", "1"], &["1", ""], &["1", "1", "1"]];
/// The most layouts taken from one screen.
const MOST_LAYOUTS: usize = 24;
/// The work allowed for a trial move. A wrong notation sets some programs spinning.
const TRIAL_WORK: Duration = Duration::from_secs(3);
/// The fewest moves that must land for a guess to be believed.
const FEWEST_LANDED: usize = 3;

/// What the teacher has said about a program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    pub start: Vec<String>,
    pub size: Option<u8>,
    /// How row 3, column 5 is typed.
    pub square: Option<String>,
    pub pass: Option<String>,
}

/// Why a program cannot be played. The text is the last line that it printed.
#[derive(Debug)]
pub(crate) enum Unlearnt {
    CannotStart(io::Error),
    /// It ended, crashed or stuck before it asked for a move.
    Stopped(State, String),
    NoBoard(String),
    NoMove(String),
}

impl From<io::Error> for Unlearnt {
    fn from(error: io::Error) -> Unlearnt {
        Unlearnt::CannotStart(error)
    }
}

pub(crate) fn learn(
    subject: &Subject,
    kind: Kind,
    hints: &Hints,
    time: Duration,
) -> Result<Habits, Unlearnt> {
    let plain = Run::start(subject, &hints.start, THINKING)?;
    let last_line = plain.pages.last().map(Page::last_line).unwrap_or_default();
    if !plain.state.is_listening() {
        return Err(Unlearnt::Stopped(plain.state.clone(), last_line));
    }
    drop(plain);
    let deadline = Instant::now() + 2 * time;
    let mut has_board = false;
    for guess in GUESSES {
        let start = hints.start.iter().cloned().chain(guess.iter().map(|&line| line.into()));
        let mut study = Study::new(subject, kind, hints, start.collect(), deadline);
        let run = Run::start(subject, &study.start, TRIAL_WORK)?;
        let boards = study.boards_on(&run.pages);
        if run.state.is_listening() && !boards.is_empty() && Instant::now() < deadline {
            has_board = true;
            if let Some(habits) = study.best(&run.pages, Some(&boards))? {
                return Ok(habits);
            }
        }
    }
    if has_board {
        return Err(Unlearnt::NoMove(last_line));
    }
    // Some programs show their first board only after the first move.
    let mut study = Study::new(subject, kind, hints, hints.start.clone(), deadline);
    let habits = if kind == Kind::Gomoku { study.best(&[], None)? } else { None };
    habits.ok_or(Unlearnt::NoBoard(last_line))
}

/// One way to read a program's board, with the first board read that way.
type Board = (Layout, Picture);

/// The search for a program's habits, after one list of start lines.
struct Study<'a> {
    subject: &'a Subject<'a>,
    kind: Kind,
    hints: &'a Hints,
    start: Vec<String>,
    deadline: Instant,
    /// The pages that each trial brought. Many notations type the same for the first move.
    trials: HashMap<Vec<String>, Vec<Page>>,
}

impl<'a> Study<'a> {
    fn new(
        subject: &'a Subject,
        kind: Kind,
        hints: &'a Hints,
        start: Vec<String>,
        deadline: Instant,
    ) -> Study<'a> {
        Study { subject, kind, hints, start, deadline, trials: HashMap::new() }
    }

    /// What may be the board on the last page that has any.
    fn boards_on(&self, pages: &[Page]) -> Vec<Board> {
        let wanted = self.kind.wanted(self.hints.size);
        let mut found = pages.iter().rev().map(|page| find_boards(page, &wanted));
        let boards = found.find(|boards| !boards.is_empty()).unwrap_or_default();
        boards.into_iter().take(MOST_LAYOUTS).collect()
    }

    fn best(&mut self, pages: &[Page], boards: Option<&[Board]>) -> io::Result<Option<Habits>> {
        let first = boards.and_then(|boards| boards.first());
        let rows_are_lettered =
            first.is_some_and(|it| it.0.top_label().contains(char::is_alphabetic));
        let families = match &self.hints.square {
            Some(example) => {
                let sizes = self.kind.sizes().map(|size| size as u8);
                let mut like: Vec<_> =
                    sizes.flat_map(|size| Notation::like(example, size)).collect();
                like.dedup();
                vec![like]
            }
            None => Notation::families(letter_of_labels(pages, first), rows_are_lettered),
        };
        let mut best: Option<(Score, Habits)> = None;
        for family in families {
            let shown = match (boards, family.first()) {
                (None, Some(notation)) => {
                    let pages = self.trial(vec![notation.write(Square::new(2, 2), 9)])?.to_vec();
                    self.boards_on(&pages)
                }
                _ => boards.unwrap_or_default().to_vec(),
            };
            for (notation, board) in
                family.iter().flat_map(|it| shown.iter().map(move |board| (it, board)))
            {
                for guess in self.guesses(notation, board)? {
                    let (score, habits) = rehearse(self.subject, &guess)?;
                    if score == Score::PERFECT {
                        return Ok(Some(habits));
                    } else if best.as_ref().is_none_or(|best| score > best.0) {
                        best = Some((score, habits));
                    }
                    if score.landed >= FEWEST_LANDED && score.right == score.landed
                        || Instant::now() > self.deadline
                    {
                        break;
                    }
                }
            }
            if best.as_ref().is_some_and(|best| best.0.landed > FEWEST_LANDED) {
                break;
            }
        }
        Ok(best.filter(|best| best.0.landed >= FEWEST_LANDED).map(|best| best.1))
    }

    /// The habits worth rehearsing with a notation and a layout: none, unless a trial move lands.
    fn guesses(
        &mut self,
        notation: &Notation,
        (layout, picture): &Board,
    ) -> io::Result<Vec<Habits>> {
        let size = layout.size();
        let (legends, squares) = match self.kind {
            Kind::Gomoku => {
                (Legend::of_empty_board(picture).to_vec(), vec![gomoku_squares(size)[0]])
            }
            Kind::Reversi => {
                let legend = Legend::of_discs(picture);
                (vec![legend.clone(), legend.swapped()], reversi_squares(&legend, picture))
            }
        };
        let mut lines: Vec<String> = squares.iter().map(|&it| notation.write(it, size)).collect();
        let mut guesses = Vec::new();
        // A program may end at an illegal move, so each square gets its turn to be the first.
        for _ in 0..squares.len().min(2) {
            let (kind, start) = (self.kind, self.start.clone());
            let pages = self.trial(lines.clone())?;
            let lands = |legend: &&Legend| {
                let mut boards = pages.iter().flat_map(|page| legend.read(page, layout).0);
                boards.any(|seen| squares.iter().any(|&at| seen.at(at) != Cell::Empty))
            };
            let legends: Vec<&Legend> = legends.iter().filter(lands).collect();
            for enters in 0..=2 {
                let taken = if kind == Kind::Gomoku { 1 } else { 2 };
                guesses.extend(legends.iter().take(taken).map(|&legend| Habits {
                    kind,
                    start: start.clone(),
                    layout: layout.clone(),
                    legend: legend.clone(),
                    notation: notation.clone(),
                    enters,
                    has_computer: false,
                }));
            }
            if !guesses.is_empty()
                || pages.len() > lines.iter().map(|line| line.lines().count()).sum()
            {
                break;
            }
            lines.reverse();
        }
        Ok(guesses)
    }

    /// The pages printed for some lines and two Enters, on a fresh run.
    fn trial(&mut self, lines: Vec<String>) -> io::Result<&[Page]> {
        if !self.trials.contains_key(&lines) && Instant::now() < self.deadline {
            let mut run = Run::start(self.subject, &self.start, THINKING)?;
            run.pages.clear();
            run.enter(&(lines.join("\n") + "\n\n"), TRIAL_WORK);
            self.trials.insert(lines.clone(), std::mem::take(&mut run.pages));
        }
        Ok(self.trials.get(&lines).map_or(&[], Vec::as_slice))
    }
}

/// A few squares, one of which is legal whichever side is to move, and whatever a computer began with.
fn reversi_squares(legend: &Legend, picture: &Picture) -> Vec<Square> {
    let (near, far) = (picture.size() / 2 - 2, picture.size() / 2 + 1);
    let board = legend.see(picture.clone()).board(|_| None);
    let squares = match [Side::Black, Side::White].map(|side| board.count(side)) {
        [2, 2] => vec![(near, near + 2), (near, near + 1)],
        _ => vec![(near, near), (near, far), (far, near), (far, far)],
    };
    squares.into_iter().map(|(row, column)| Square::new(row, column)).collect()
}

/// `a` or `A`, if the board's rows or columns are labelled with letters.
fn letter_of_labels(pages: &[Page], board: Option<&Board>) -> Option<char> {
    let lines = pages.iter().flat_map(Page::text);
    let mut lines = lines.map(|line| line.replace(|letter: char| !letter.is_alphanumeric(), ""));
    let above = lines.find_map(|line| ["abcd", "ABCD"].into_iter().find(|run| line.contains(run)));
    let label = above.or(board.map(|board| board.0.top_label()))?.chars().next()?;
    label.is_ascii_alphabetic().then_some(if label.is_lowercase() { 'a' } else { 'A' })
}
