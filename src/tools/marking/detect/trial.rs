//! What the searches for a notation and for a cursor share: the screen that they start from, the
//! first moves that they try, and how they tell that a stone has come.

use std::io;
use std::time::Instant;

use super::questions::{asks_for_move, names_centre, printed_lines};
use crate::basics::Square;
use crate::tools::marking::drive::{
    Hints, IoConventions, Notation, ProgramRun, State, THINKING_TIME, TestedProgram,
};
use crate::tools::marking::rules::{MarkedGame, centre};
use crate::tools::marking::screen::{
    BoardCandidate, BoardLayout, Legend, Page, PrintedBoard, PrintedCell, WantedBoard, find_boards,
};

/// The most blocks of one screen that are tried as the board.
const MOST_CANDIDATES: usize = 60;

/// A crash, a hang or the refusal of a sound move, and the lines that led to it.
#[derive(Clone, Debug)]
pub(crate) struct Breakdown {
    pub typed: Vec<String>,
    pub state: State,
    /// The last line that the program printed.
    pub last_line: String,
}

impl Breakdown {
    pub(super) fn of(run: &ProgramRun) -> Breakdown {
        let last_page = run.pages.last().map(|page| printed_lines(page, run.typed.last()));
        let mut lines = last_page.unwrap_or_default();
        if run.state.is_listening() {
            // The prompt comes after the message that matters.
            lines.pop();
        }
        let last_line = lines.pop().unwrap_or_default();
        Breakdown { typed: run.typed.clone(), state: run.state.clone(), last_line }
    }
}

/// A screen on which a game may be about to start.
pub(super) struct TrialScreen<'a> {
    pub program: &'a TestedProgram,
    pub kind: MarkedGame,
    pub hints: &'a Hints,
    pub start_lines: Vec<String>,
    /// What the program printed up to here.
    pub pages: Vec<Page>,
    /// What may be the board. There are none if it is first shown after a move.
    pub candidates: Vec<BoardCandidate>,
    /// No further trial is begun after this.
    pub deadline: Instant,
    /// The width of symbols was already known to matter when this screen was read.
    pub width_mattered: bool,
}

impl<'a> TrialScreen<'a> {
    /// Whether trials may go on. Once a move shows that the width of symbols matters, the search
    /// starts afresh with the likelier width.
    pub fn may_go_on(&self) -> bool {
        Instant::now() < self.deadline && self.program.width_matters.get() == self.width_mattered
    }

    pub fn asks_for_move(&self) -> bool {
        self.pages.last().is_some_and(|page| asks_for_move(&page.last_line()))
    }

    /// Whether the program may want Gomoku's first stone in the centre, as Renju does.
    fn starts_in_centre(&self) -> bool {
        self.kind == MarkedGame::Gomoku && self.pages.last().is_some_and(names_centre)
    }

    /// A fresh run that has come to this screen.
    pub fn new_run(&self) -> io::Result<ProgramRun<'a>> {
        ProgramRun::start(self.program, &self.start_lines, THINKING_TIME)
    }

    /// The legends that a first board allows. Gomoku's stones may differ from an empty square in
    /// their text, or only in their colour.
    pub fn first_legends(&self, candidate: &BoardCandidate) -> Vec<Legend> {
        let grid = &candidate.grid;
        match self.kind {
            MarkedGame::Reversi => vec![Legend::from_reversi_start(grid)],
            MarkedGame::Gomoku => {
                vec![Legend::from_gomoku_start(grid, false), Legend::from_gomoku_start(grid, true)]
            }
        }
    }

    /// Squares of which one is a legal first move.
    pub fn first_squares(&self, size: u8) -> Vec<Square> {
        if self.starts_in_centre() {
            return vec![centre(size)];
        } else if self.kind == MarkedGame::Gomoku {
            return vec![Square::new(1, 2)];
        }
        // These rows and columns lie just outside the four discs. The first two squares are for
        // the two sides, and the others for after a computer has begun.
        let near = size / 2 - 2;
        let far = size / 2 + 1;
        vec![
            Square::new(near, near + 2),
            Square::new(near, near + 1),
            Square::new(near, near),
            Square::new(near, far),
            Square::new(far, near),
            Square::new(far, far),
        ]
    }

    /// The plainest conventions that fit a first move. In Reversi either disc may be black.
    pub fn guesses(
        &self,
        notation: &Notation,
        layout: &BoardLayout,
        legend: &Legend,
    ) -> Vec<IoConventions> {
        let mut guess = IoConventions::new(
            self.kind,
            self.start_lines.clone(),
            layout.clone(),
            legend.clone(),
            notation.clone(),
        );
        guess.starts_in_centre = self.starts_in_centre();
        match self.kind {
            MarkedGame::Gomoku => vec![guess],
            MarkedGame::Reversi => {
                let swapped = IoConventions { legend: legend.swapped(), ..guess.clone() };
                vec![guess, swapped]
            }
        }
    }
}

/// What may be the board, on the last of `pages` that has any.
pub(super) fn board_candidates(
    pages: &[Page],
    kind: MarkedGame,
    hints: &Hints,
) -> Vec<BoardCandidate> {
    let sizes = match hints.size {
        Some(size) => usize::from(size)..=usize::from(size),
        None => kind.sizes(),
    };
    let wanted = WantedBoard { sizes, has_centre_discs: kind == MarkedGame::Reversi };
    for page in pages.iter().rev() {
        let mut candidates = find_boards(page, &wanted);
        if !candidates.is_empty() {
            candidates.truncate(MOST_CANDIDATES);
            return candidates;
        }
    }
    Vec::new()
}

/// Whether all the candidates are as likely to be pieces of a banner.
pub(super) fn are_doubtful(candidates: &[BoardCandidate]) -> bool {
    candidates.iter().all(|candidate| candidate.layout.is_doubtful())
}

pub(super) fn read_boards(
    pages: &[Page],
    legend: &Legend,
    layout: &BoardLayout,
) -> Vec<PrintedBoard> {
    let mut boards = Vec::new();
    for page in pages {
        boards.extend(legend.read(page, layout).boards);
    }
    boards
}

/// Whether `square` was empty `before`, and is not on one of the `later` boards.
pub(super) fn gets_stone(
    square: Square,
    before: Option<&PrintedBoard>,
    later: &[PrintedBoard],
) -> bool {
    let was_empty = before.is_none_or(|printed| printed.at(square) == PrintedCell::Empty);
    was_empty && later.iter().any(|printed| printed.at(square) != PrintedCell::Empty)
}
