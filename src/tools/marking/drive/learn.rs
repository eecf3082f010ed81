//! Learning how to play a program: where its board is, and how it wants a square typed.

use std::io;
use std::time::{Duration, Instant};

use super::run::{Run, Subject, TRIAL_WORK};
use super::study::{Hints, Study};
use super::table::{Habits, THINKING};
use super::terminal::State;
use super::transport::Transport;
use crate::tools::marking::follow::Kind;
use crate::tools::marking::screen::Page;

/// What gets past most welcome screens and menus. They are tried after the lines that were given.
const GUESSES: [&[&str]; 9] =
    [&[], &[""], &["1"], &["y"], &["", ""], &["", "1"], &["1", "1"], &["1", ""], &["1", "1", "1"]];

/// Why a program cannot be played. The text is the last line that it printed.
#[derive(Debug)]
pub(crate) enum Unlearnt {
    CannotStart(io::Error),
    /// It ended, crashed or stuck before it asked for a move.
    Stopped(State, String),
    /// It has no terminal, and its output seems to be held in a buffer.
    Unflushed,
    NoBoard(String),
    /// With the input that crashed it and how, if any did.
    NoMove(String, Option<(Vec<String>, State)>),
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
    if subject.transport == Transport::Pipes && !plain.has_spoken() {
        return Err(Unlearnt::Unflushed);
    }
    drop(plain);
    let deadline = Instant::now() + 2 * time;
    let (mut screens_with_boards, mut crash) = (0, None);
    for guess in GUESSES.into_iter().take_while(|_| Instant::now() < deadline) {
        let start = hints.start.iter().cloned().chain(guess.iter().map(|&line| line.into()));
        let start: Vec<String> = start.collect();
        let mut study = Study::new(subject, kind, hints, start.clone(), deadline);
        let run = Run::start(subject, &start, TRIAL_WORK)?;
        let boards = study.boards_on(&run.pages);
        if run.state.is_listening() && !boards.is_empty() {
            // A menu may follow the first board, but that is too rare to try every notation again.
            study.is_brief = screens_with_boards > 0;
            screens_with_boards += 1;
            if let Some(habits) = study.best(&run.pages, Some(&boards))? {
                return Ok(habits);
            }
            crash = crash.or(study.crash);
        }
        if screens_with_boards == 4 {
            break;
        }
    }
    if screens_with_boards > 0 {
        return Err(Unlearnt::NoMove(last_line, crash));
    }
    // Some programs show their first board only after the first move.
    let mut study = Study::new(subject, kind, hints, hints.start.clone(), deadline);
    let habits = if kind == Kind::Gomoku { study.best(&[], None)? } else { None };
    habits.ok_or(Unlearnt::NoBoard(last_line))
}
