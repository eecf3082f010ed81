//! The search for a program's notation, and for which block on its screen is the board.
//!
//! Every likely notation is tried on a fresh run. One that makes a stone appear where it was
//! meant to is rehearsed for a few moves, and the best of those is kept.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::Instant;

use super::notation::Notation;
use super::rehearse::{Score, gomoku_squares, rehearse};
use super::run::{Run, Subject, TRIAL_WORK};
use super::table::{Habits, THINKING};
use super::terminal::{Crash, State};
use crate::basics::Square;
use crate::tools::marking::follow::Kind;
use crate::tools::marking::screen::{Cell, Layout, Legend, Page, Picture, Seen, find_boards};

/// The most layouts taken from one screen.
const MOST_LAYOUTS: usize = 60;

/// What the teacher has said about a program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    pub start: Vec<String>,
    pub size: Option<u8>,
    /// How row 3, column 5 is typed.
    pub square: Option<String>,
    pub pass: Option<String>,
    /// It is to be run with no terminal.
    pub pipes: bool,
}

/// One way to read a program's board, with the first board read that way.
type Reading = (Layout, Picture);

/// What some lines brought on a fresh run.
#[derive(Default)]
struct Trial {
    before: Vec<Page>,
    after: Vec<Page>,
    /// It ended at the first line.
    was_cut_short: bool,
    /// The first line had a wrong shape: it set `scanf` spinning, or a crash quoted it.
    is_unreadable: bool,
}

/// The search for a program's habits, after one list of start lines.
pub(super) struct Study<'a> {
    subject: &'a Subject<'a>,
    kind: Kind,
    hints: &'a Hints,
    start: Vec<String>,
    deadline: Instant,
    /// By the lines typed, which are the same for many notations.
    trials: HashMap<Vec<String>, Rc<Trial>>,
    /// Only the likeliest notations are tried.
    pub is_brief: bool,
    /// The input of the first trial that crashed it, and how it did.
    pub crash: Option<(Vec<String>, State)>,
}

impl<'a> Study<'a> {
    pub fn new(
        subject: &'a Subject,
        kind: Kind,
        hints: &'a Hints,
        start: Vec<String>,
        deadline: Instant,
    ) -> Study<'a> {
        Study {
            subject,
            kind,
            hints,
            start,
            deadline,
            trials: HashMap::new(),
            is_brief: false,
            crash: None,
        }
    }

    /// What may be the board on the last page that has any.
    pub fn boards_on(&self, pages: &[Page]) -> Vec<Reading> {
        let wanted = self.kind.wanted(self.hints.size);
        let mut found = pages.iter().rev().map(|page| find_boards(page, &wanted));
        let boards = found.find(|boards| !boards.is_empty()).unwrap_or_default();
        boards.into_iter().take(MOST_LAYOUTS).collect()
    }

    /// The habits that do best on any of `boards`, or if none was printed on those that a move brings.
    pub fn best(
        &mut self,
        pages: &[Page],
        boards: Option<&[Reading]>,
    ) -> io::Result<Option<Habits>> {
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
        for family in families.into_iter().take(if self.is_brief { 3 } else { usize::MAX }) {
            best = self.best_of(&family, boards)?.into_iter().chain(best).max_by_key(|it| it.0);
            if best.as_ref().is_some_and(|best| best.0.is_convincing()) {
                break;
            }
        }
        Ok(best.filter(|best| best.0.is_credible()).map(|best| best.1))
    }

    fn best_of(
        &mut self,
        family: &[Notation],
        boards: Option<&[Reading]>,
    ) -> io::Result<Option<(Score, Habits)>> {
        let boards = match (boards, family.first()) {
            (None, Some(notation)) => {
                let trial = self.trial(&[notation.write(Square::new(2, 2), 9)])?;
                self.boards_on(&trial.after)
            }
            _ => boards.unwrap_or_default().to_vec(),
        };
        let (mut best, deadline): (Option<(Score, Habits)>, _) = (None, self.deadline);
        for (nth, notation) in family.iter().enumerate() {
            // How the trial looked in the layouts with which no move could then be played.
            let mut hopeless: Vec<Vec<Seen>> = Vec::new();
            for board in &boards {
                let Some((seen, guesses)) = self.guesses(notation, board)? else { return Ok(best) };
                if hopeless.iter().any(|known| is_alike(known, &seen)) {
                    continue;
                }
                let mut has_landed = false;
                for guess in guesses.iter().take_while(|_| Instant::now() < deadline) {
                    let is_settled = |best: &(Score, Habits)| {
                        best.0.is_convincing() && guess.enters > best.1.enters
                    };
                    if best.as_ref().is_some_and(is_settled) {
                        break;
                    }
                    let (score, habits) = rehearse(self.subject, guess)?;
                    has_landed |= score.landed > 0;
                    if score.is_perfect() {
                        return Ok(Some((score, habits)));
                    } else if best.as_ref().is_none_or(|best| score > best.0) {
                        best = Some((score, habits));
                    }
                }
                hopeless.extend((!has_landed && !guesses.is_empty()).then_some(seen));
            }
            if best.as_ref().is_some_and(|best| best.0.is_convincing())
                || (nth == 0 && self.is_ignored(notation, &boards)?)
            {
                break;
            }
        }
        Ok(best)
    }

    /// Whether a trial move of Gomoku changes no board. However the program counts, that square
    /// exists, so it cannot read lines of this shape.
    fn is_ignored(&mut self, notation: &Notation, boards: &[Reading]) -> io::Result<bool> {
        if self.kind != Kind::Gomoku || self.hints.square.is_some() {
            return Ok(false);
        }
        for (layout, picture) in boards {
            let square = gomoku_squares(layout.size())[0];
            let trial = self.trial(&[notation.write(square, layout.size())])?;
            let [_, legend] = Legend::of_empty_board(picture);
            let first = trial.before.iter().flat_map(|page| legend.read(page, layout).0).last();
            let mut later = trial.after.iter().flat_map(|page| legend.read(page, layout).0);
            if later.any(|seen| Some(seen) != first) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The habits worth rehearsing with a notation and a layout: none, unless a trial move lands.
    /// They come with the boards of that trial. `None` if the program cannot read such lines at all.
    fn guesses(
        &mut self,
        notation: &Notation,
        (layout, picture): &Reading,
    ) -> io::Result<Option<(Vec<Seen>, Vec<Habits>)>> {
        let size = layout.size();
        let (legends, mut squares) = match self.kind {
            Kind::Gomoku => {
                (Legend::of_empty_board(picture).to_vec(), vec![gomoku_squares(size)[0]])
            }
            Kind::Reversi => (vec![Legend::of_discs(picture)], reversi_squares(size)),
        };
        // A program may end at an illegal move, so each square gets its turn to be the first.
        for _ in 0..squares.len() {
            let lines: Vec<String> = squares.iter().map(|&it| notation.write(it, size)).collect();
            let trial = self.trial(&lines)?;
            let read = |legend: &Legend, pages: &[Page]| {
                pages.iter().flat_map(|page| legend.read(page, layout).0).collect::<Vec<_>>()
            };
            let lands = |legend: &&Legend| {
                let (before, after) = (read(legend, &trial.before), read(legend, &trial.after));
                let mut free = squares
                    .iter()
                    .filter(|&&at| before.last().is_none_or(|it| it.at(at) == Cell::Empty));
                free.any(|&at| after.iter().any(|seen| seen.at(at) != Cell::Empty))
            };
            if let Some(legend) = legends.iter().find(lands) {
                let swapped = (self.kind == Kind::Reversi).then(|| legend.swapped());
                let legends: Vec<Legend> = [legend.clone()].into_iter().chain(swapped).collect();
                let guess = |enters, legend: &Legend| Habits {
                    kind: self.kind,
                    start: self.start.clone(),
                    layout: layout.clone(),
                    legend: legend.clone(),
                    notation: notation.clone(),
                    enters,
                    has_computer: false,
                };
                let all =
                    (0..=2).flat_map(|enters| legends.iter().map(move |it| guess(enters, it)));
                return Ok(Some((read(legend, &trial.after), all.collect())));
            } else if trial.is_unreadable {
                return Ok(None);
            } else if !trial.was_cut_short {
                break;
            }
            squares.rotate_left(1);
        }
        Ok(Some(Default::default()))
    }

    /// Types some lines and two Enters on a fresh run.
    fn trial(&mut self, lines: &[String]) -> io::Result<Rc<Trial>> {
        if !self.trials.contains_key(lines) && Instant::now() < self.deadline {
            let mut run = Run::start(self.subject, &self.start, THINKING)?;
            let before = std::mem::take(&mut run.pages);
            run.enter(&lines[0], TRIAL_WORK);
            let quoted = format!("'{}'", lines[0]);
            let is_unreadable = run.state.is_runaway()
                || matches!(&run.state, State::Crashed(Crash::Reported(how)) if how.contains(&quoted));
            let was_cut_short = matches!(run.state, State::Ended(_));
            run.enter(
                &[&lines[1..], &[String::new(), String::new()]].concat().join("\n"),
                TRIAL_WORK,
            );
            if matches!(run.state, State::Crashed(_))
                && run.typed.last().is_some_and(|it| !it.is_empty())
            {
                self.crash.get_or_insert((run.typed.clone(), run.state.clone()));
            }
            let after = std::mem::take(&mut run.pages);
            self.trials.insert(
                lines.to_vec(),
                Rc::new(Trial { before, after, was_cut_short, is_unreadable }),
            );
        }
        Ok(self.trials.get(lines).cloned().unwrap_or_default())
    }
}

fn is_alike(one: &[Seen], other: &[Seen]) -> bool {
    one.iter().map(Seen::cells).eq(other.iter().map(Seen::cells))
}

/// Squares of which one is legal, whichever side starts and whatever a computer began with.
fn reversi_squares(size: u8) -> Vec<Square> {
    let (near, far) = (size / 2 - 2, size / 2 + 1);
    [(near, near + 2), (near, near + 1), (near, near), (near, far), (far, near), (far, far)]
        .map(|(row, column)| Square::new(row, column))
        .to_vec()
}

/// `a` or `A`, if the board's rows or columns are labelled with letters.
fn letter_of_labels(pages: &[Page], board: Option<&Reading>) -> Option<char> {
    let lines = pages.iter().flat_map(Page::text);
    let mut lines = lines.map(|line| line.replace(|letter: char| !letter.is_alphanumeric(), ""));
    let above = lines.find_map(|line| {
        ["abcd", "ABCD"].into_iter().find(|run| line.contains(run) && !line.contains("89"))
    });
    let label = above.or(board.map(|board| board.0.top_label()))?.chars().next()?;
    label.is_ascii_alphabetic().then_some(if label.is_lowercase() { 'a' } else { 'A' })
}
