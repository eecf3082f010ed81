//! Getting past a program's welcome and menu, to a screen where a game can be played.

use std::io;
use std::time::{Duration, Instant};

use super::notation_search::{NotationSearch, TrialCrash};
use crate::tools::marking::drive::{
    Hints, IoConventions, ProgramRun, State, THINKING_TIME, TRIAL_TIME, TestedProgram, Transport,
};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::Page;

/// What gets past most welcome screens and menus. Each is tried after the lines that were given.
const USUAL_START_LINES: [&[&str]; 9] =
    [&[], &[""], &["1"], &["y"], &["", ""], &["", "1"], &["1", "1"], &["1", ""], &["1", "1", "1"]];

/// The search is given up after this many screens that show a board but take no move.
const MOST_SCREENS: usize = 4;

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
        crash: Option<TrialCrash>,
    },
}

impl From<io::Error> for CannotDrive {
    fn from(error: io::Error) -> CannotDrive {
        CannotDrive::CannotStart(error)
    }
}

/// Finds out how to play a program. The search may take twice the `time` of the test games.
pub(crate) fn detect_conventions(
    program: &TestedProgram,
    kind: MarkedGame,
    hints: &Hints,
    time: Duration,
) -> Result<IoConventions, CannotDrive> {
    let last_line = first_prompt(program, hints)?;
    let deadline = Instant::now() + 2 * time;
    let mut screens_with_boards = 0;
    let mut crash = None;

    for extra_lines in USUAL_START_LINES {
        if Instant::now() >= deadline || screens_with_boards == MOST_SCREENS {
            break;
        }
        let mut start_lines = hints.start.clone();
        for line in extra_lines {
            start_lines.push(line.to_string());
        }
        let run = ProgramRun::start(program, &start_lines, TRIAL_TIME)?;
        let mut search = NotationSearch::new(program, kind, hints, start_lines, deadline);
        let candidates = search.board_candidates(&run.pages);
        if !run.state.is_listening() || candidates.is_empty() {
            continue;
        }

        // A menu may follow the first board, but that is too rare to try every notation again.
        search.only_likeliest = screens_with_boards > 0;
        screens_with_boards += 1;
        if let Some(conventions) = search.find(&run.pages, &candidates)? {
            return Ok(conventions);
        }
        if crash.is_none() {
            crash = search.first_crash;
        }
    }
    if screens_with_boards > 0 {
        return Err(CannotDrive::NoMove { last_line, crash });
    }

    // Some programs show their first board only after the first move.
    if kind == MarkedGame::Gomoku {
        let mut search = NotationSearch::new(program, kind, hints, hints.start.clone(), deadline);
        if let Some(conventions) = search.find(&[], &[])? {
            return Ok(conventions);
        }
    }
    Err(CannotDrive::NoBoard { last_line })
}

/// Runs the program with only the given start lines, and gives the line at which it then waits.
fn first_prompt(program: &TestedProgram, hints: &Hints) -> Result<String, CannotDrive> {
    let run = ProgramRun::start(program, &hints.start, THINKING_TIME)?;
    let last_line = run.pages.last().map(Page::last_line).unwrap_or_default();
    if !run.state.is_listening() {
        return Err(CannotDrive::Stopped { state: run.state.clone(), last_line });
    }
    if program.transport == Transport::Pipes && !run.has_printed() {
        return Err(CannotDrive::Unflushed);
    }
    Ok(last_line)
}
