//! The search for a program's notation, and for which block on its screen is the board.
//!
//! Every likely notation is tried with one move on a fresh run. One that makes a stone appear where
//! it was meant to is tried with a few more moves, and the best of those is kept.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;
use std::{io, mem};

use super::try_moves::{ScoredGuess, gomoku_trial_squares, try_moves};
use crate::basics::Square;
use crate::tools::marking::drive::{
    Crash, Hints, IoConventions, Notation, ProgramRun, State, THINKING_TIME, TRIAL_TIME,
    TestedProgram,
};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{
    BoardCandidate, BoardLayout, Legend, Page, PrintedBoard, PrintedCell, WantedBoard, find_boards,
};

/// The most blocks of one screen that are tried as the board.
const MOST_CANDIDATES: usize = 60;
/// How many families of notations are tried under [`NotationSearch::only_likeliest`].
const LIKELIEST_FAMILIES: usize = 3;
/// The most Enters that a program may want after a move.
const MOST_ENTERS: usize = 2;

/// A crash at a trial move, which may be the reason why no move could be played.
#[derive(Debug)]
pub(crate) struct TrialCrash {
    pub typed: Vec<String>,
    pub state: State,
}

impl TrialCrash {
    /// The line at which the program crashed.
    pub fn last_typed(&self) -> &str {
        self.typed.last().map_or("", String::as_str)
    }
}

/// What a fresh run printed before and after some trial lines.
#[derive(Default)]
struct TrialRun {
    before: Vec<Page>,
    after: Vec<Page>,
    exited_at_first_line: bool,
    /// The first line had a wrong format: it set `scanf` spinning, or a crash quoted it.
    has_wrong_format: bool,
}

/// What came of a first move in one notation, read in one layout.
enum FirstMove {
    /// A stone came to the square. The `boards` that followed were read with `legend`.
    Landed {
        legend: Legend,
        boards: Vec<PrintedBoard>,
    },
    Missed,
    /// The program cannot read such lines at all, however they count.
    WrongFormat,
}

/// The search for a program's conventions, after one list of start lines.
pub(super) struct NotationSearch<'a> {
    program: &'a TestedProgram<'a>,
    kind: MarkedGame,
    hints: &'a Hints,
    start_lines: Vec<String>,
    deadline: Instant,
    /// A cache of runs by the lines typed, which are the same for many notations.
    trial_runs: HashMap<Vec<String>, Rc<TrialRun>>,
    /// Only the likeliest notations are tried.
    pub only_likeliest: bool,
    pub first_crash: Option<TrialCrash>,
}

impl<'a> NotationSearch<'a> {
    pub fn new(
        program: &'a TestedProgram,
        kind: MarkedGame,
        hints: &'a Hints,
        start_lines: Vec<String>,
        deadline: Instant,
    ) -> NotationSearch<'a> {
        NotationSearch {
            program,
            kind,
            hints,
            start_lines,
            deadline,
            trial_runs: HashMap::new(),
            only_likeliest: false,
            first_crash: None,
        }
    }

    /// What may be the board, on the last of `pages` that has any.
    pub fn board_candidates(&self, pages: &[Page]) -> Vec<BoardCandidate> {
        let sizes = match self.hints.size {
            Some(size) => usize::from(size)..=usize::from(size),
            None => self.kind.sizes(),
        };
        let wanted = WantedBoard { sizes, has_centre_discs: self.kind == MarkedGame::Reversi };
        for page in pages.iter().rev() {
            let mut candidates = find_boards(page, &wanted);
            if !candidates.is_empty() {
                candidates.truncate(MOST_CANDIDATES);
                return candidates;
            }
        }
        Vec::new()
    }

    /// The conventions that do best with any of the `candidates` found on `pages`. If there are no
    /// candidates, the board is looked for in the answer to a move.
    pub fn find(
        &mut self,
        pages: &[Page],
        candidates: &[BoardCandidate],
    ) -> io::Result<Option<IoConventions>> {
        let mut best: Option<ScoredGuess> = None;
        for family in self.families(pages, candidates) {
            let candidates = if candidates.is_empty() {
                self.candidates_after_a_move(&family)?
            } else {
                candidates.to_vec()
            };
            if let Some(found) = self.best_in_family(&family, &candidates)? {
                keep_better(&mut best, found);
            }
            if is_convincing(&best) {
                break;
            }
        }
        match best {
            Some(best) if best.score.is_credible() => Ok(Some(best.conventions)),
            _ => Ok(None),
        }
    }

    /// The families of notations to try, with the likeliest first.
    fn families(&self, pages: &[Page], candidates: &[BoardCandidate]) -> Vec<Vec<Notation>> {
        if let Some(example) = &self.hints.square {
            let mut family = Vec::new();
            for size in self.kind.sizes() {
                family.extend(Notation::from_example(example, size as u8));
            }
            family.dedup();
            return vec![family];
        }
        let top_label = candidates.first().map_or("", |likeliest| likeliest.layout.top_label());
        let rows_are_lettered = top_label.contains(char::is_alphabetic);
        let mut families = Notation::families(label_letter(pages, top_label), rows_are_lettered);
        if self.only_likeliest {
            families.truncate(LIKELIEST_FAMILIES);
        }
        families
    }

    /// What may be the board, after a move that lies on a board of any size.
    fn candidates_after_a_move(&mut self, family: &[Notation]) -> io::Result<Vec<BoardCandidate>> {
        let Some(notation) = family.first() else { return Ok(Vec::new()) };
        let trial = self.trial_run(&[notation.write(Square::new(2, 2), 9)])?;
        Ok(self.board_candidates(&trial.after))
    }

    /// Tries each notation of a family with each candidate for the board.
    fn best_in_family(
        &mut self,
        family: &[Notation],
        candidates: &[BoardCandidate],
    ) -> io::Result<Option<ScoredGuess>> {
        let mut best = None;
        for (index, notation) in family.iter().enumerate() {
            // How the first move looked in each layout with which no game could then be played.
            let mut dead_ends: Vec<Vec<PrintedBoard>> = Vec::new();
            for candidate in candidates {
                let (legend, boards) = match self.try_first_move(notation, candidate)? {
                    FirstMove::Landed { legend, boards } => (legend, boards),
                    FirstMove::Missed => continue,
                    FirstMove::WrongFormat => return Ok(best),
                };
                if dead_ends.iter().any(|dead_end| have_same_cells(dead_end, &boards)) {
                    continue;
                }
                let guesses = self.guesses(notation, &candidate.layout, legend);
                let any_landed = self.try_guesses(&guesses, &mut best)?;
                if best.as_ref().is_some_and(|best| best.score.is_perfect()) {
                    return Ok(best);
                }
                if !any_landed {
                    dead_ends.push(boards);
                }
            }
            if is_convincing(&best) || (index == 0 && self.is_ignored(notation, candidates)?) {
                break;
            }
        }
        Ok(best)
    }

    /// Types a first move, and looks for its stone in the `candidate`'s layout.
    fn try_first_move(
        &mut self,
        notation: &Notation,
        candidate: &BoardCandidate,
    ) -> io::Result<FirstMove> {
        let BoardCandidate { layout, grid } = candidate;
        let size = layout.size();
        let legends = match self.kind {
            MarkedGame::Reversi => vec![Legend::from_reversi_start(grid)],
            MarkedGame::Gomoku => {
                vec![Legend::from_gomoku_start(grid, false), Legend::from_gomoku_start(grid, true)]
            }
        };
        let mut squares = match self.kind {
            MarkedGame::Reversi => reversi_trial_squares(size),
            MarkedGame::Gomoku => vec![gomoku_trial_squares(size)[0]],
        };

        // A program may exit at an illegal move, so each square gets its turn to be the first.
        for _ in 0..squares.len() {
            let lines: Vec<String> =
                squares.iter().map(|&square| notation.write(square, size)).collect();
            let trial = self.trial_run(&lines)?;
            for legend in &legends {
                let before = read_boards(&trial.before, legend, layout);
                let boards = read_boards(&trial.after, legend, layout);
                if squares.iter().any(|&square| gets_stone(square, before.last(), &boards)) {
                    return Ok(FirstMove::Landed { legend: legend.clone(), boards });
                }
            }
            if trial.has_wrong_format {
                return Ok(FirstMove::WrongFormat);
            }
            if !trial.exited_at_first_line {
                break;
            }
            squares.rotate_left(1);
        }
        Ok(FirstMove::Missed)
    }

    /// Conventions for each answer to what a first move leaves open: how many Enters follow a move,
    /// and in Reversi which disc is black.
    fn guesses(
        &self,
        notation: &Notation,
        layout: &BoardLayout,
        legend: Legend,
    ) -> Vec<IoConventions> {
        let mut legends = vec![legend.clone()];
        if self.kind == MarkedGame::Reversi {
            legends.push(legend.swapped());
        }
        let mut guesses = Vec::new();
        for enters_after_move in 0..=MOST_ENTERS {
            for legend in &legends {
                guesses.push(IoConventions {
                    kind: self.kind,
                    start_lines: self.start_lines.clone(),
                    layout: layout.clone(),
                    legend: legend.clone(),
                    notation: notation.clone(),
                    steering: None,
                    enters_after_move,
                    has_computer: false,
                });
            }
        }
        guesses
    }

    /// Plays a few moves with each guess, and keeps the `best`. Says whether any move landed.
    fn try_guesses(
        &self,
        guesses: &[IoConventions],
        best: &mut Option<ScoredGuess>,
    ) -> io::Result<bool> {
        let mut any_landed = false;
        for guess in guesses {
            let has_needless_enters = best.as_ref().is_some_and(|best| {
                best.score.is_convincing()
                    && guess.enters_after_move > best.conventions.enters_after_move
            });
            if has_needless_enters || Instant::now() >= self.deadline {
                break;
            }
            let tried = try_moves(self.program, guess)?;
            if tried.score.landed > 0 {
                any_landed = true;
            }
            if tried.score.is_perfect() {
                *best = Some(tried);
                break;
            }
            keep_better(best, tried);
        }
        Ok(any_landed)
    }

    /// Whether a trial move of Gomoku changes no board. However the program counts, that square
    /// exists, so it cannot read any notation of this family.
    fn is_ignored(
        &mut self,
        notation: &Notation,
        candidates: &[BoardCandidate],
    ) -> io::Result<bool> {
        if self.kind != MarkedGame::Gomoku || self.hints.square.is_some() {
            return Ok(false);
        }
        for BoardCandidate { layout, grid } in candidates {
            let square = gomoku_trial_squares(layout.size())[0];
            let trial = self.trial_run(&[notation.write(square, layout.size())])?;
            let legend = Legend::from_gomoku_start(grid, true);
            let before = read_boards(&trial.before, &legend, layout);
            let after = read_boards(&trial.after, &legend, layout);
            if after.iter().any(|printed| Some(printed) != before.last()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Types some lines and two Enters on a fresh run. After the deadline nothing more is run, and
    /// the trial is empty.
    fn trial_run(&mut self, lines: &[String]) -> io::Result<Rc<TrialRun>> {
        if let Some(trial) = self.trial_runs.get(lines) {
            return Ok(Rc::clone(trial));
        }
        if Instant::now() >= self.deadline {
            return Ok(Rc::default());
        }
        let mut run = ProgramRun::start(self.program, &self.start_lines, THINKING_TIME)?;
        let before = mem::take(&mut run.pages);

        run.enter(&lines[0], TRIAL_TIME);
        let exited_at_first_line = matches!(run.state, State::Ended(_));
        let has_wrong_format = match &run.state {
            // Python says: `invalid literal for int() with base 10: '3e'`.
            State::Crashed(Crash::Reported(error)) => error.contains(&format!("'{}'", lines[0])),
            state => state.is_runaway(),
        };

        for line in &lines[1..] {
            run.enter(line, TRIAL_TIME);
        }
        for _ in 0..MOST_ENTERS {
            run.enter("", TRIAL_TIME);
        }
        let crashed_at_move = matches!(run.state, State::Crashed(_))
            && run.typed.last().is_some_and(|line| !line.is_empty());
        if crashed_at_move && self.first_crash.is_none() {
            let crash = TrialCrash { typed: run.typed.clone(), state: run.state.clone() };
            self.first_crash = Some(crash);
        }

        let after = mem::take(&mut run.pages);
        let trial = Rc::new(TrialRun { before, after, exited_at_first_line, has_wrong_format });
        self.trial_runs.insert(lines.to_vec(), Rc::clone(&trial));
        Ok(trial)
    }
}

fn keep_better(best: &mut Option<ScoredGuess>, other: ScoredGuess) {
    if best.as_ref().is_none_or(|best| other.score > best.score) {
        *best = Some(other);
    }
}

fn is_convincing(best: &Option<ScoredGuess>) -> bool {
    best.as_ref().is_some_and(|best| best.score.is_convincing())
}

fn read_boards(pages: &[Page], legend: &Legend, layout: &BoardLayout) -> Vec<PrintedBoard> {
    let mut boards = Vec::new();
    for page in pages {
        boards.extend(legend.read(page, layout).boards);
    }
    boards
}

/// Whether `square` was empty `before`, and is not on one of the `later` boards.
fn gets_stone(square: Square, before: Option<&PrintedBoard>, later: &[PrintedBoard]) -> bool {
    let was_empty = before.is_none_or(|printed| printed.at(square) == PrintedCell::Empty);
    was_empty && later.iter().any(|printed| printed.at(square) != PrintedCell::Empty)
}

fn have_same_cells(one: &[PrintedBoard], other: &[PrintedBoard]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one.cells == other.cells)
}

/// Squares of which one is legal, whichever side starts and whatever a computer began with.
fn reversi_trial_squares(size: u8) -> Vec<Square> {
    // These rows and columns lie just outside the four discs.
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

/// `a` or `A`, if the board's columns or rows are labelled with letters.
fn label_letter(pages: &[Page], top_label: &str) -> Option<char> {
    for page in pages {
        for line in page.text() {
            let labels = line.replace(|c: char| !c.is_alphanumeric(), "");
            // In `789abcd` the letters are only the digits after 9.
            if labels.contains("89") {
                continue;
            }
            if labels.contains("abcd") {
                return Some('a');
            } else if labels.contains("ABCD") {
                return Some('A');
            }
        }
    }
    match top_label.chars().next() {
        Some('a'..='z') => Some('a'),
        Some('A'..='Z') => Some('A'),
        _ => None,
    }
}
