//! The search for a program's notation, and for which block on its screen is the board.
//!
//! Every likely notation is tried with one move on a fresh run. One that makes a stone appear where
//! it was meant to is tried with a few more moves, and the best of those is kept.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;
use std::{io, mem};

use super::questions::{COMPUTER_COMMANDS, move_commands, question_within_move};
use super::trial::{Breakdown, TrialScreen, board_candidates, gets_stone, read_boards};
use super::try_moves::{
    GuessScore, ScoredGuess, keep_better, lands_first_moves, try_moves, try_side_questions,
};
use super::try_rounds::try_rounds;
use crate::basics::{Board, Side, Square};
use crate::tools::marking::drive::{
    Crash, IoConventions, Notation, ProgramRun, SideQuestion, State, THINKING_TIME, TRIAL_TIME,
    is_same_prompt,
};
use crate::tools::marking::rules::{MarkedGame, after_flips};
use crate::tools::marking::screen::{BoardCandidate, BoardLayout, Legend, Page, PrintedBoard};

/// How many families of notations count as the likeliest.
const LIKELIEST_FAMILIES: usize = 4;
/// How many commands are tried before the squares of each of those families.
const MOST_COMMANDS: usize = 3;
/// The most Enters that a program may want after a move.
const MOST_ENTERS: usize = 2;
/// The processor time for a trial move, once an earlier one has set the program spinning.
const TIME_AFTER_A_HANG: Duration = Duration::from_secs(1);

/// What a fresh run printed before and after some trial lines.
#[derive(Default)]
struct TrialRun {
    before: Vec<Page>,
    after: Vec<Page>,
    exited_at_first_line: bool,
    crashed_at_first_line: bool,
    /// The first line had a wrong format: it set `scanf` spinning, or a crash quoted it.
    has_wrong_format: bool,
    /// The program went on asking after the first line, and no answer was tall enough for a board.
    shows_no_board: bool,
    /// What the program asked about a typed square before it played it.
    question: Option<SideQuestion>,
}

/// What came of a first move in one notation, read in one layout.
enum FirstMove {
    /// A stone came to the square. The `boards` that followed were read with `legend`.
    Landed {
        legend: Legend,
        boards: Vec<PrintedBoard>,
        question: Option<SideQuestion>,
    },
    Missed,
    /// The program cannot read such lines at all, however they count.
    WrongFormat,
}

/// The search for a program's notation on one screen.
pub(super) struct NotationSearch<'a> {
    pub screen: TrialScreen<'a>,
    /// A cache of runs by the lines typed, which are the same for many notations.
    trial_runs: HashMap<Vec<String>, Rc<TrialRun>>,
    time_limit: Duration,
    /// How many trial moves that start with a letter have set the program spinning.
    spins_at_letter: usize,
    /// A crash at a trial move, which may be the reason why no move could be played.
    pub first_crash: Option<Breakdown>,
}

impl<'a> NotationSearch<'a> {
    pub fn new(screen: TrialScreen<'a>) -> NotationSearch<'a> {
        NotationSearch {
            screen,
            trial_runs: HashMap::new(),
            time_limit: TRIAL_TIME,
            spins_at_letter: 0,
            first_crash: None,
        }
    }

    pub fn find_among_likeliest(&mut self) -> io::Result<Option<IoConventions>> {
        self.find(&self.likeliest_families())
    }

    pub fn find_among_rest(&mut self) -> io::Result<Option<IoConventions>> {
        let families = self.families();
        self.find(families.get(LIKELIEST_FAMILIES..).unwrap_or_default())
    }

    /// The pages that came back from each trial so far.
    pub fn trial_answers(&self) -> impl Iterator<Item = &[Page]> {
        self.trial_runs.values().map(|trial| trial.after.as_slice())
    }

    /// The conventions that do best with any of the screen's candidates for the board. If it has
    /// none, the board is looked for in the answer to a move.
    fn find(&mut self, families: &[Vec<Notation>]) -> io::Result<Option<IoConventions>> {
        let mut best: Option<ScoredGuess> = None;
        // Counted from 1, the inside of a board that counts from 0 takes every move. So its
        // outermost lines are taken for a frame only if they cannot be played on in any family.
        'search: for has_frame in [false, true] {
            for family in families {
                let mut candidates = if self.screen.candidates.is_empty() {
                    self.candidates_after_a_move(family)?
                } else {
                    self.screen.candidates.clone()
                };
                candidates.retain(|candidate| candidate.layout.has_frame() == has_frame);
                if let Some(found) = self.best_in_family(family, &candidates)? {
                    keep_better(&mut best, try_side_questions(self.screen.program, found)?);
                }
                if best.as_ref().is_some_and(|best| {
                    best.is_final() || best.score.is_convincing() || best.score.shows_fault
                }) {
                    break 'search;
                }
            }
        }
        let Some(ScoredGuess { score, conventions, .. }) = best else { return Ok(None) };
        if score.is_perfect() {
            return Ok(Some(conventions));
        }
        // If time has run out, a better guess may be untried. A wrong one would fail a right program.
        if !score.is_credible() || !self.screen.may_go_on() {
            return Ok(None);
        }
        let may_be_luck = self.screen.kind == MarkedGame::Reversi
            && !lands_first_moves(self.screen.program, &conventions)?;
        Ok(if may_be_luck { None } else { Some(conventions) })
    }

    pub fn likeliest_families(&self) -> Vec<Vec<Notation>> {
        let mut families = self.families();
        families.truncate(LIKELIEST_FAMILIES);
        families
    }

    /// The families of notations to try, with the likeliest first.
    fn families(&self) -> Vec<Vec<Notation>> {
        let TrialScreen { hints, kind, pages, candidates, .. } = &self.screen;
        if let Some(example) = &hints.square {
            let mut family = Vec::new();
            for size in kind.sizes() {
                family.extend(Notation::from_example(example, size as u8));
            }
            family.dedup();
            return vec![family];
        }
        let top_label = candidates.first().map_or("", |likeliest| likeliest.layout.top_label());
        let rows_are_lettered = top_label.contains(char::is_alphabetic);
        let mut families = Notation::families(label_letter(pages, top_label), rows_are_lettered);
        let likeliest = families[..LIKELIEST_FAMILIES].to_vec();
        for command in move_commands(pages).into_iter().take(MOST_COMMANDS) {
            for family in &likeliest {
                families.push(family.iter().map(|plain| plain.after_command(command)).collect());
            }
        }
        families
    }

    /// What may be the board, after a move that lies on a board of any size.
    fn candidates_after_a_move(&mut self, family: &[Notation]) -> io::Result<Vec<BoardCandidate>> {
        let Some(notation) = family.first() else { return Ok(Vec::new()) };
        let trial = self.trial_moves(notation, &[Square::new(2, 2)], 9)?;
        Ok(board_candidates(&trial.after, self.screen.kind, self.screen.hints))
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
            for candidate in self.in_order_of_promise(notation, candidates)? {
                let (legend, boards, question) = match self.try_first_move(notation, candidate)? {
                    FirstMove::Landed { legend, boards, question } => (legend, boards, question),
                    FirstMove::Missed => continue,
                    FirstMove::WrongFormat => return Ok(best),
                };
                if dead_ends.iter().any(|dead_end| have_same_cells(dead_end, &boards)) {
                    continue;
                }
                let guesses = self.guesses(notation, &candidate.layout, legend, question);
                let any_landed = self.try_guesses(&guesses, &mut best)?;
                if best.as_ref().is_some_and(ScoredGuess::is_final) {
                    return Ok(best);
                }
                // A first board of Reversi has both kinds of disc, so it leaves less to be learnt.
                let is_convinced = best.as_ref().is_some_and(|best| best.score.is_convincing());
                if !any_landed || (self.screen.kind == MarkedGame::Reversi && !is_convinced) {
                    dead_ends.push(boards);
                }
            }
            let has_landed_most = best.as_ref().is_some_and(|best| best.score.is_convincing());
            if has_landed_most || (index == 0 && self.is_ignored(notation, candidates)?) {
                break;
            }
        }
        Ok(best)
    }

    /// Puts first the candidates in which a first move of Reversi is shown exactly right. Each
    /// of the others would cost games, which a slow computer makes long.
    fn in_order_of_promise<'c>(
        &mut self,
        notation: &Notation,
        candidates: &'c [BoardCandidate],
    ) -> io::Result<Vec<&'c BoardCandidate>> {
        let mut ordered: Vec<&BoardCandidate> = candidates.iter().collect();
        let (Some(first), MarkedGame::Reversi) = (candidates.first(), self.screen.kind) else {
            return Ok(ordered);
        };
        let size = first.layout.size();
        let trial = self.trial_moves(notation, &self.screen.first_squares(size), size)?;
        ordered.sort_by_cached_key(|candidate| {
            let legend = Legend::from_reversi_start(&candidate.grid);
            let before = read_boards(&trial.before, &legend, &candidate.layout);
            let after = read_boards(&trial.after, &legend, &candidate.layout);
            let Some(start) = before.last().map(|printed| printed.to_board(|_| None)) else {
                return true;
            };
            !after.iter().any(|printed| shows_legal_move(&start, printed))
        });
        Ok(ordered)
    }

    /// Types a first move, and looks for its stone in the `candidate`'s layout.
    fn try_first_move(
        &mut self,
        notation: &Notation,
        candidate: &BoardCandidate,
    ) -> io::Result<FirstMove> {
        let layout = &candidate.layout;
        let size = layout.size();
        let legends = self.screen.first_legends(candidate);
        let mut squares = self.screen.first_squares(size);

        // An illegal move may end the game or cost the turn, so then another square is put first.
        for attempt in 0..squares.len() {
            let trial = self.trial_moves(notation, &squares, size)?;
            // One of the first two squares is legal, and a program may crash at the other.
            let mut may_have_been_illegal = trial.crashed_at_first_line && attempt == 0;
            for legend in &legends {
                let before = read_boards(&trial.before, legend, layout);
                let boards = read_boards(&trial.after, legend, layout);
                if squares.iter().any(|&square| gets_stone(square, before.last(), &boards)) {
                    let question = trial.question.clone();
                    return Ok(FirstMove::Landed { legend: legend.clone(), boards, question });
                }
                // After a lost turn, Reversi prints the same board for the other side.
                let is_reversi = self.screen.kind == MarkedGame::Reversi;
                if boards.iter().any(|printed| is_reversi || Some(printed) != before.last()) {
                    may_have_been_illegal = attempt == 0;
                }
            }
            if trial.has_wrong_format {
                return Ok(FirstMove::WrongFormat);
            }
            if !trial.exited_at_first_line && !may_have_been_illegal {
                break;
            }
            squares.rotate_left(1);
        }
        Ok(FirstMove::Missed)
    }

    /// Conventions for each answer to what a first move leaves open: which lines follow a move,
    /// and in Reversi which disc is black.
    fn guesses(
        &self,
        notation: &Notation,
        layout: &BoardLayout,
        legend: Legend,
        question: Option<SideQuestion>,
    ) -> Vec<IoConventions> {
        let mut endings = vec![Vec::new()];
        if notation.has_command() {
            endings.extend(COMPUTER_COMMANDS.map(|command| vec![command.to_owned()]));
        }
        for enters in 1..=MOST_ENTERS {
            endings.push(vec![String::new(); enters]);
        }
        let mut guesses = Vec::new();
        for ending in endings {
            for mut guess in self.screen.guesses(notation, layout, &legend) {
                guess.lines_after_move = ending.clone();
                guess.side_questions.extend(question.clone());
                guesses.push(guess);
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
            let has_needless_lines = best.as_ref().is_some_and(|best| {
                best.score.is_convincing()
                    && guess.lines_after_move.len() > best.conventions.lines_after_move.len()
            });
            if has_needless_lines || !self.screen.may_go_on() {
                break;
            }
            let mut tried = try_moves(self.screen.program, guess)?;
            // A move that is typed at some other question may set the program spinning.
            if tried.score.broke_down && best.is_none() {
                tried = try_side_questions(self.screen.program, tried)?;
            }
            if tried.score.landed > 0 {
                any_landed = true;
            }
            if tried.is_final() {
                *best = Some(tried);
                break;
            }
            // This comes before any Enter is tried, which might be taken for White's move.
            let may_play_in_rounds = guess.kind == MarkedGame::Gomoku
                && guess.lines_after_move.is_empty()
                && tried.score.landed == 0;
            if may_play_in_rounds {
                if let Some(conventions) = try_rounds(self.screen.program, guess)? {
                    *best = Some(ScoredGuess {
                        score: GuessScore::perfect(),
                        conventions,
                        unknown_prompt: None,
                    });
                    return Ok(true);
                }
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
        if self.screen.kind != MarkedGame::Gomoku || self.screen.hints.square.is_some() {
            return Ok(false);
        }
        for BoardCandidate { layout, grid } in candidates {
            let square = self.screen.first_squares(layout.size())[0];
            let trial = self.trial_moves(notation, &[square], layout.size())?;
            let legend = Legend::from_gomoku_start(grid, true);
            let before = read_boards(&trial.before, &legend, layout);
            let after = read_boards(&trial.after, &legend, layout);
            if after.iter().any(|printed| Some(printed) != before.last()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Types moves on a fresh run. If a move of Gomoku brings no board, the program may be waiting
    /// for the other side's, so another run is given both.
    fn trial_moves(
        &mut self,
        notation: &Notation,
        squares: &[Square],
        size: u8,
    ) -> io::Result<Rc<TrialRun>> {
        let mut lines: Vec<String> =
            squares.iter().map(|&square| notation.write(square, size)).collect();
        let trial = self.trial_run(&lines)?;
        if self.screen.kind == MarkedGame::Gomoku && trial.shows_no_board {
            lines.push(notation.write(Square::new(3, 1), size));
            let round = self.trial_run(&lines)?;
            if !round.shows_no_board {
                return Ok(round);
            }
        }
        Ok(trial)
    }

    /// Types some lines and two Enters on a fresh run. Once trials may not go on, nothing more is
    /// run, and the trial is empty.
    fn trial_run(&mut self, lines: &[String]) -> io::Result<Rc<TrialRun>> {
        if let Some(trial) = self.trial_runs.get(lines) {
            return Ok(Rc::clone(trial));
        }
        if !self.screen.may_go_on() {
            return Ok(Rc::default());
        }
        // A program that has twice spun at a letter reads a number first, and each spin is slow.
        let starts_with_letter = lines[0].starts_with(char::is_alphabetic);
        if starts_with_letter && self.spins_at_letter >= 2 {
            return Ok(Rc::new(TrialRun { has_wrong_format: true, ..TrialRun::default() }));
        }
        let mut run = self.screen.new_run()?;
        let move_prompt = run.prompt();
        let before = mem::take(&mut run.pages);

        let mut question = self.type_square(&mut run, &lines[0], &move_prompt);
        if starts_with_letter && run.state.is_runaway() {
            self.spins_at_letter += 1;
        }
        let exited_at_first_line = matches!(run.state, State::Ended(_));
        let crashed_at_first_line = matches!(run.state, State::Crashed(_));
        let asks_for_more = run.state.is_listening();
        let has_wrong_format = match &run.state {
            // Python says: `invalid literal for int() with base 10: '3e'`.
            State::Crashed(Crash::Reported(error)) => error.contains(&format!("'{}'", lines[0])),
            // A program that has printed a board may have taken the move, and be thinking.
            State::Stuck => !self.has_room_for_board(run.pages.last()),
            state => state.is_runaway(),
        };

        for line in &lines[1..] {
            let asked = self.type_square(&mut run, line, &move_prompt);
            question = question.or(asked);
        }
        for _ in 0..MOST_ENTERS {
            run.enter("", self.time_limit);
        }
        // The first hang may be a slow computer that has yet to show the move. Then the trial is
        // made again, with more time.
        let may_be_thinking =
            run.state == State::Stuck && !self.has_room_for_board(run.pages.last());
        if may_be_thinking && self.time_limit == TRIAL_TIME {
            self.time_limit = THINKING_TIME;
            return self.trial_run(lines);
        } else if run.state == State::Stuck {
            self.time_limit = TIME_AFTER_A_HANG;
        }
        let crashed_at_move = matches!(run.state, State::Crashed(_))
            && run.typed.last().is_some_and(|line| !line.is_empty());
        if crashed_at_move && self.first_crash.is_none() {
            self.first_crash = Some(Breakdown::of(&run));
        }

        let after = mem::take(&mut run.pages);
        // The last page of a program that has broken down may be a long report of that.
        let answers = after.len().saturating_sub(usize::from(run.state.has_broken_down()));
        let shows_no_board = asks_for_more
            && after[..answers].iter().all(|page| !self.has_room_for_board(Some(page)));
        let trial = Rc::new(TrialRun {
            before,
            after,
            exited_at_first_line,
            crashed_at_first_line,
            has_wrong_format,
            shows_no_board,
            question,
        });
        self.trial_runs.insert(lines.to_vec(), Rc::clone(&trial));
        Ok(trial)
    }

    fn has_room_for_board(&self, page: Option<&Page>) -> bool {
        page.is_some_and(|page| page.text().count() >= *self.screen.kind.sizes().start())
    }

    /// Types a square. If the program then wants it confirmed, or wants its colour, answers that
    /// and gives the question.
    fn type_square(
        &self,
        run: &mut ProgramRun,
        line: &str,
        move_prompt: &str,
    ) -> Option<SideQuestion> {
        run.enter(line, self.time_limit);
        let prompt = run.prompt();
        if is_same_prompt(&prompt, move_prompt) {
            return None;
        }
        let question = question_within_move(&prompt)?;
        // A question for a colour that follows a new board is about the next move.
        if self.has_room_for_board(run.pages.last()) && question.is_for_colour() {
            return None;
        }
        run.answer_menu(&question.answers[Side::Black], self.time_limit);
        Some(question)
    }
}

/// Whether `printed` is what some legal move of Reversi makes of the `start`.
fn shows_legal_move(start: &Board, printed: &PrintedBoard) -> bool {
    let shown = printed.to_board(|_| None);
    [Side::Black, Side::White].into_iter().any(|side| {
        let moves = MarkedGame::Reversi.legal_moves(start, side);
        moves.into_iter().any(|square| after_flips(start, square, side) == shown)
    })
}

fn have_same_cells(one: &[PrintedBoard], other: &[PrintedBoard]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one.cells == other.cells)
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
