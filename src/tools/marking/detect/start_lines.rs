//! Getting past a program's welcome, menus and questions, to a screen where a game can be played.
//!
//! This is a best-first search. Each list of answers leads to a screen, whose words suggest the
//! next answers. The list with the fewest unlikely answers in it is always tried next.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use super::arguments::likely_arguments;
use super::breakdown::{breakdown_at_junk, prove_breakdown};
use super::cursor_search::find_steering;
use super::list_search::find_move_list;
use super::notation_search::NotationSearch;
use super::questions::{is_refusal, printed_lines, read_question};
use super::trial::{Breakdown, TrialScreen, are_doubtful, board_candidates};
use super::try_moves::{try_moves, with_any_silent_pause};
use crate::tools::marking::drive::{
    Hints, IoConventions, ProgramRun, State, THINKING_TIME, TRIAL_TIME, TestedProgram, Transport,
    is_same_prompt,
};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{BoardCandidate, Page, SymbolWidth};

/// The search is given up after this many screens in all,
const MOST_SCREENS: usize = 40;
/// or after this many that show a board but take no move.
const MOST_BOARD_SCREENS: usize = 4;
/// The most answers that are added to those that the teacher gave.
const MOST_ANSWERS: usize = 10;
/// What is added to the cost of going on from a screen that seemed to ask for a move.
const COST_OF_PASSING_A_BOARD: usize = 2;
/// What is added for anything but a name at a question for a name, and the like.
const COST_OF_AN_ODD_ANSWER: usize = 5;

/// Why a program cannot be played. `last_line` is the last that it printed after the given lines.
#[derive(Debug)]
pub(crate) enum CannotDrive {
    CannotStart(io::Error),
    /// The program ended, crashed or hung before it asked for a move.
    Stopped {
        state: State,
        last_line: String,
    },
    /// The program has no terminal, and its output seems to be held in a buffer.
    Unflushed,
    NoBoard {
        last_line: String,
    },
    /// A board was found, but no way of typing a move worked.
    NoMove {
        last_line: String,
        /// A crash at a trial move, which may only have been in the wrong notation.
        crash: Option<Breakdown>,
        /// A breakdown at a line that is a move in no notation.
        at_junk: Option<Box<Breakdown>>,
    },
    /// The program shows its board, and then by its own fault crashes, hangs or takes no move.
    BreaksDown(Breakdown),
}

impl From<io::Error> for CannotDrive {
    fn from(error: io::Error) -> CannotDrive {
        CannotDrive::CannotStart(error)
    }
}

/// Some start lines that are yet to be tried.
#[derive(Clone, Default)]
struct MenuPath {
    lines: Vec<String>,
    /// The sum of each answer's place among the answers to its question.
    cost: usize,
    /// The text of each screen on the way. To come back to one is to go round in a circle.
    screens: Vec<Vec<String>>,
    /// How many of the lines had been typed when a board was first shown.
    lines_before_board: Option<usize>,
    /// The last screen is a menu. Its box may look like a board.
    ends_at_menu: bool,
}

impl MenuPath {
    /// Whether this path is an `earlier` one and one more line, which is not just Enter.
    fn follows(&self, earlier: &MenuPath) -> bool {
        let Some((last, first_lines)) = self.lines.split_last() else { return false };
        first_lines == earlier.lines && !last.is_empty()
    }

    /// The last menu, if `text` is only its question again, asked about the other side.
    fn menu_for_other_side(&self, text: &[String]) -> Option<&[String]> {
        let menu = self.screens.last()?;
        let ([prompt], Some(menu_prompt)) = (text, menu.last()) else { return None };
        let is_other_side = prompt != menu_prompt && is_same_prompt(prompt, menu_prompt);
        if self.ends_at_menu && is_other_side { Some(menu) } else { None }
    }
}

/// The search for the start lines of one program.
struct StartSearch<'a> {
    program: &'a TestedProgram,
    kind: MarkedGame,
    hints: &'a Hints,
    deadline: Instant,
    paths: Vec<MenuPath>,
    /// Paths to a board that has a question under it, or that may be a banner. Moves are tried there
    /// only if going on from it leads nowhere.
    put_off: VecDeque<MenuPath>,
    /// Moves have been tried at a prompt that had no board above it.
    has_tried_without_board: bool,
    has_tried_every_notation: bool,
    /// The search for a notation on each screen that took no move.
    failures: Vec<NotationSearch<'a>>,
}

/// Finds out how to play a program. The search is given up after `time`.
pub(crate) fn detect_conventions(
    program: &TestedProgram,
    kind: MarkedGame,
    hints: &Hints,
    time: Duration,
) -> Result<IoConventions, CannotDrive> {
    let found = search_from_start(program, kind, hints, time);
    if let Err(CannotDrive::Stopped { state: State::Ended(_) | State::Crashed(_), .. }) = found {
        if let Some(conventions) = search_with_arguments(program, kind, hints, time)? {
            return Ok(conventions);
        }
    }
    let in_gbk = if found.is_err() { program.build().with_gbk_strings() } else { None };
    if let Some(in_gbk) = in_gbk {
        let in_utf8 = program.use_build(in_gbk);
        if let Ok(conventions) = search_from_start(program, kind, hints, time) {
            return Ok(conventions);
        }
        program.use_build(in_utf8);
    }
    found
}

/// Searches again with each list of arguments that a program which stops at once may want.
fn search_with_arguments(
    program: &TestedProgram,
    kind: MarkedGame,
    hints: &Hints,
    time: Duration,
) -> io::Result<Option<IoConventions>> {
    let run = ProgramRun::start(program, &[], TRIAL_TIME)?;
    let lines: Vec<String> = run.pages.iter().flat_map(Page::text).collect();
    let size = hints.size.unwrap_or(kind.usual_size());
    for arguments in likely_arguments(&lines, size) {
        program.set_arguments(arguments.clone());
        match search_from_start(program, kind, hints, time) {
            Ok(conventions) => return Ok(Some(IoConventions { arguments, ..conventions })),
            Err(CannotDrive::Stopped { .. }) => {}
            // The program has taken these arguments, so others would fare no better.
            Err(_) => break,
        }
    }
    program.set_arguments(Vec::new());
    Ok(None)
}

fn search_from_start(
    program: &TestedProgram,
    kind: MarkedGame,
    hints: &Hints,
    time: Duration,
) -> Result<IoConventions, CannotDrive> {
    let last_line = first_prompt(program, kind, hints)?;
    let mut search = StartSearch {
        program,
        kind,
        hints,
        deadline: Instant::now() + time,
        paths: vec![MenuPath { lines: hints.start.clone(), ..MenuPath::default() }],
        put_off: VecDeque::new(),
        has_tried_without_board: false,
        has_tried_every_notation: false,
        failures: Vec::new(),
    };
    if let Some(conventions) = search.find()? {
        return Ok(with_any_silent_pause(program, conventions)?);
    }

    if search.failures.is_empty() {
        return search.try_without_board(&hints.start)?.ok_or(CannotDrive::NoBoard { last_line });
    }
    if let Some(breakdown) = prove_breakdown(&search.failures)? {
        return Err(CannotDrive::BreaksDown(breakdown));
    }
    let crash = search.failures.iter().find_map(|failure| failure.first_crash.clone());
    let at_junk = breakdown_at_junk(&search.failures)?.map(Box::new);
    Err(CannotDrive::NoMove { last_line, crash, at_junk })
}

impl<'a> StartSearch<'a> {
    fn find(&mut self) -> io::Result<Option<IoConventions>> {
        for _ in 0..MOST_SCREENS {
            if Instant::now() >= self.deadline || self.failures.len() >= MOST_BOARD_SCREENS {
                break;
            }
            let Some(path) = self.take_cheapest_path() else { break };
            let lines_before_board = path.lines_before_board;
            if let Some(conventions) = self.visit(path)? {
                return self.without_needless_lines(conventions, lines_before_board).map(Some);
            }
            if !self.failures.is_empty() {
                if let Some(conventions) = self.try_put_off()? {
                    return Ok(Some(conventions));
                }
            }
        }
        while !self.put_off.is_empty() && self.failures.len() < MOST_BOARD_SCREENS {
            if let Some(conventions) = self.try_put_off()? {
                return Ok(Some(conventions));
            }
        }
        if !self.has_tried_every_notation {
            // No screen has asked for a move in known words, so the first real board is the likeliest.
            if let Some(search) = self
                .failures
                .iter_mut()
                .min_by_key(|search| are_doubtful(&search.screen.candidates))
            {
                return search.find_among_rest();
            }
        }
        Ok(None)
    }

    /// Tries moves at what was taken for a question, but may have been the prompt for a move.
    fn try_put_off(&mut self) -> io::Result<Option<IoConventions>> {
        let Some(path) = self.put_off.pop_front() else { return Ok(None) };
        let (pages, candidates) = self.look_at(&path)?;
        self.try_screen(&path, pages, candidates)
    }

    /// Drops the lines that were typed under the first board, if they were only refused moves.
    fn without_needless_lines(
        &self,
        conventions: IoConventions,
        lines_before_board: Option<usize>,
    ) -> io::Result<IoConventions> {
        let Some(count) = lines_before_board else { return Ok(conventions) };
        let mut shorter = conventions.clone();
        shorter.start_lines.truncate(count);
        let tried = try_moves(self.program, &shorter)?;
        Ok(if tried.score.is_perfect() { tried.conventions } else { conventions })
    }

    /// Some programs of Gomoku show their first board only after the first move.
    fn try_without_board(&self, lines: &[String]) -> io::Result<Option<IoConventions>> {
        if self.kind != MarkedGame::Gomoku {
            return Ok(None);
        }
        let mut search = self.notation_search(lines, Vec::new(), Vec::new());
        match search.find_among_likeliest()? {
            Some(conventions) => Ok(Some(conventions)),
            None => search.find_among_rest(),
        }
    }

    /// Of paths that cost the same, the oldest is taken.
    fn take_cheapest_path(&mut self) -> Option<MenuPath> {
        let index = (0..self.paths.len()).min_by_key(|&index| self.paths[index].cost)?;
        Some(self.paths.remove(index))
    }

    /// Types a path's lines. Tries moves if a board comes, and adds the paths that go on from there.
    fn visit(&mut self, mut path: MenuPath) -> io::Result<Option<IoConventions>> {
        let run = ProgramRun::start(self.program, &path.lines, TRIAL_TIME)?;
        let Some(page) = run.pages.last() else { return Ok(None) };
        let text = printed_lines(page, path.lines.last());
        let is_guess = !path.screens.is_empty();
        let was_ignored = text.is_empty() && path.lines.last().is_some_and(String::is_empty);
        // If a question under a board comes again after its answer, it was the prompt for a move.
        let has_same_prompt = path.screens.last().is_some_and(|last| last.last() == text.last());
        let was_under_board = |put_off: &MenuPath| path.follows(put_off) && !put_off.ends_at_menu;
        if has_same_prompt && self.put_off.front().is_some_and(was_under_board) {
            if let Some(conventions) = self.try_put_off()? {
                return Ok(Some(conventions));
            }
        }
        if !run.state.is_listening() || (is_guess && (was_ignored || is_refusal(&text))) {
            return Ok(None);
        }

        let mut pages = run.pages;
        // Most programs that place symbols by column were written for a Chinese console.
        if self.program.width_matters.get()
            && self.program.symbol_width.get() == SymbolWidth::Single
        {
            self.change_width();
            pages = ProgramRun::start(self.program, &path.lines, TRIAL_TIME)?.pages;
        }
        let mut candidates = board_candidates(&pages, self.kind, self.hints);
        if candidates.is_empty() && self.program.width_matters.get() {
            self.change_width();
            (pages, candidates) = self.look_at(&path)?;
        }
        let has_board = !candidates.is_empty();
        let size = self.hints.size.unwrap_or(self.kind.usual_size());
        let asked = path.menu_for_other_side(&text).unwrap_or(&text);
        let question = read_question(asked, has_board, size, &path.lines);
        let times_seen = path.screens.iter().filter(|&screen| *screen == text).count();
        // Each player may be asked the same questions, but a menu comes again only in a circle.
        let is_for_next_player =
            !question.is_menu && !has_board && path.screens.last() != Some(&text);
        if times_seen > usize::from(question.may_repeat || is_for_next_player) {
            return Ok(None);
        }

        if has_board && path.lines_before_board.is_none() {
            path.lines_before_board = Some(path.lines.len());
        }
        path.ends_at_menu = question.is_menu;
        let may_be_banner = !question.is_for_move && are_doubtful(&candidates);
        if !has_board && question.is_for_move && !self.has_tried_without_board {
            self.has_tried_without_board = true;
            if let Some(conventions) = self.try_without_board(&path.lines)? {
                return Ok(Some(conventions));
            }
        } else if has_board && (question.is_plain || may_be_banner) {
            // A list of moves looks like a menu.
            let search = self.notation_search(&path.lines, pages, candidates);
            if let Some(conventions) = find_move_list(&search.screen)? {
                return Ok(Some(conventions));
            }
            self.put_off.push_back(path.clone());
        } else if has_board {
            if let Some(conventions) = self.try_screen(&path, pages, candidates)? {
                return Ok(Some(conventions));
            }
            path.cost += COST_OF_PASSING_A_BOARD;
        }

        path.screens.push(text);
        if path.screens.len() <= MOST_ANSWERS {
            for (place, answer) in question.answers.into_iter().enumerate() {
                let mut longer = path.clone();
                longer.lines.push(answer);
                longer.cost += place;
                if question.has_plain_answer && place > 0 {
                    longer.cost += COST_OF_AN_ODD_ANSWER;
                }
                self.paths.push(longer);
            }
        }
        Ok(None)
    }

    /// Tries to play on the screen that `path` leads to, with each width of symbols if that matters.
    fn try_screen(
        &mut self,
        path: &MenuPath,
        pages: Vec<Page>,
        candidates: Vec<BoardCandidate>,
    ) -> io::Result<Option<IoConventions>> {
        let width_mattered = self.program.width_matters.get();
        let mut search = self.notation_search(&path.lines, pages, candidates);
        // The rarer notations take many runs, so they wait unless the screen asks for a move.
        let tries_every_notation = search.screen.asks_for_move() && !self.has_tried_every_notation;
        if let Some(conventions) = try_every_way(&mut search, tries_every_notation)? {
            return Ok(Some(conventions));
        }
        if self.program.width_matters.get() {
            // If it took a move to show that the width matters, the first search was cut short.
            let widths_left = if width_mattered { 1 } else { 2 };
            for _ in 0..widths_left {
                self.change_width();
                let (pages, candidates) = self.look_at(path)?;
                if candidates.is_empty() {
                    continue;
                }
                search = self.notation_search(&path.lines, pages, candidates);
                if let Some(conventions) = try_every_way(&mut search, tries_every_notation)? {
                    return Ok(Some(conventions));
                }
            }
        }
        if tries_every_notation {
            self.has_tried_every_notation = true;
        }
        self.failures.push(search);
        Ok(None)
    }

    fn change_width(&self) {
        self.program.symbol_width.set(self.program.symbol_width.get().other());
    }

    /// What a fresh run prints along a path, and what may be the board on it.
    fn look_at(&self, path: &MenuPath) -> io::Result<(Vec<Page>, Vec<BoardCandidate>)> {
        let run = ProgramRun::start(self.program, &path.lines, TRIAL_TIME)?;
        let candidates = board_candidates(&run.pages, self.kind, self.hints);
        Ok((run.pages, candidates))
    }

    fn notation_search(
        &self,
        start_lines: &[String],
        pages: Vec<Page>,
        candidates: Vec<BoardCandidate>,
    ) -> NotationSearch<'a> {
        NotationSearch::new(TrialScreen {
            program: self.program,
            kind: self.kind,
            hints: self.hints,
            start_lines: start_lines.to_vec(),
            pages,
            candidates,
            deadline: self.deadline,
            width_mattered: self.program.width_matters.get(),
        })
    }
}

/// A program that does not show what is typed is most likely played with a cursor. One that does
/// may offer both ways, and then typed moves allow more checks.
fn try_every_way(
    search: &mut NotationSearch,
    tries_every_notation: bool,
) -> io::Result<Option<IoConventions>> {
    // This needs no run unless the screen offers the legal moves, each with a key.
    if let Some(conventions) = find_move_list(&search.screen)? {
        return Ok(Some(conventions));
    }
    let is_on_pipes = search.screen.program.transport == Transport::Pipes;
    if !is_on_pipes && !search.screen.new_run()?.shows_typing() {
        return match find_steering(&search.screen)? {
            Some(conventions) => Ok(Some(conventions)),
            None => search.find_among_likeliest(),
        };
    }
    let mut found = search.find_among_likeliest()?;
    if found.is_none() {
        found = find_steering(&search.screen)?;
    }
    if found.is_none() && tries_every_notation {
        found = search.find_among_rest()?;
    }
    Ok(found)
}

/// Runs the program with only the given start lines, and gives the line at which it then waits.
fn first_prompt(
    program: &TestedProgram,
    kind: MarkedGame,
    hints: &Hints,
) -> Result<String, CannotDrive> {
    let run = ProgramRun::start(program, &hints.start, THINKING_TIME)?;
    let last_line = run.prompt();
    // A crash before any board may come of a library or a file that this machine lacks.
    let has_crashed = matches!(run.state, State::Crashed(_));
    if has_crashed && !board_candidates(&run.pages, kind, hints).is_empty() {
        return Err(CannotDrive::BreaksDown(Breakdown::of(&run)));
    }
    if !run.state.is_listening() {
        return Err(CannotDrive::Stopped { state: run.state.clone(), last_line });
    }
    if program.transport == Transport::Pipes && !run.has_printed() {
        return Err(CannotDrive::Unflushed);
    }
    Ok(last_line)
}
