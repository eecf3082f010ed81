//! Telling a program that breaks down at its first move from one whose notation was not found.
//!
//! Many sound games crash or spin at a line in the wrong notation, so a crash alone proves nothing.
//! The program is blamed only if all of this holds:
//!
//! - The line is in the notation that the teacher gave, or in one that fits the board's labels.
//! - The program survives junk, or a square off the board in that notation. So it has not simply
//!   failed to read the line.
//! - No line at all has changed the board, as a move that the marker failed to see would have.
//!
//! A program is also blamed if it refuses every move with a message whose own example is written
//! just as those moves were.

use std::io;
use std::time::Duration;

use super::notation_search::NotationSearch;
use super::questions::{example_in, printed_lines};
use super::trial::{Breakdown, TrialScreen};
use crate::basics::Board;
use crate::tools::marking::drive::{Notation, ProgramRun, State, THINKING_TIME};
use crate::tools::marking::screen::{Legend, Page};

/// A line that is a move in no notation.
const JUNK: &str = "???";
/// The processor time for a line that only has to be refused, or to show its stone.
const BRIEF_TIME: Duration = Duration::from_millis(300);

/// A breakdown at a first move that is surely the program's own fault, after these failed searches.
pub(super) fn prove_breakdown(searches: &[NotationSearch]) -> io::Result<Option<Breakdown>> {
    for search in searches {
        if search.trial_answers().any(|pages| shows_change(&search.screen, pages)) {
            return Ok(None);
        }
    }
    for search in searches {
        for family in search.likeliest_families() {
            if let Some(breakdown) = breakdown_in_family(&search.screen, &family)? {
                return Ok(Some(breakdown));
            }
        }
    }
    Ok(None)
}

/// A crash or a flood of output at junk, where one of these screens asks for a move. A hang may be
/// a computer that thinks.
pub(super) fn breakdown_at_junk(searches: &[NotationSearch]) -> io::Result<Option<Breakdown>> {
    for NotationSearch { screen, .. } in searches {
        if screen.asks_for_move() {
            let run = answer_to(screen, JUNK, screen.program.time_limit())?;
            if run.state.has_broken_down() && run.state != State::Stuck {
                return Ok(Some(Breakdown::of(&run)));
            }
        }
    }
    Ok(None)
}

fn breakdown_in_family(screen: &TrialScreen, family: &[Notation]) -> io::Result<Option<Breakdown>> {
    let (Some(candidate), Some(notation)) = (screen.candidates.first(), family.first()) else {
        return Ok(None);
    };
    let size = candidate.layout.size();
    let beyond_edge = i32::from(size) + 1;
    let off_board = notation.halves(beyond_edge, beyond_edge, size).join(notation.separator());
    let refuses_off_board = is_refused(screen, &off_board)?;
    if screen.hints.square.is_none() && !refuses_off_board && !is_refused(screen, JUNK)? {
        return Ok(None);
    }

    // However the program counts, and whichever side starts, one of these lines is a legal move.
    let mut lines = Vec::new();
    for notation in family {
        for &square in screen.first_squares(size).iter().take(2) {
            let line = notation.write(square, size);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    let mut fatal_lines = Vec::new();
    let mut all_get_example = true;
    for line in &lines {
        let run = answer_to(screen, line, BRIEF_TIME)?;
        if shows_change(screen, &run.pages) {
            return Ok(None);
        }
        if run.state.has_broken_down() {
            fatal_lines.push(line);
        }
        if !is_refused_with_example(&run, family, size) {
            all_get_example = false;
        }
    }
    if all_get_example {
        return Ok(Some(Breakdown::of(&answer_to(screen, &lines[0], BRIEF_TIME)?)));
    }
    let Some(line) = fatal_lines.first() else { return Ok(None) };

    // What looked like a hang may be a computer that thinks, unless a wrong square causes it too.
    let patience = if refuses_off_board { 3 * THINKING_TIME } else { THINKING_TIME };
    let run = answer_to(screen, line, patience)?;
    Ok(if run.state.has_broken_down() { Some(Breakdown::of(&run)) } else { None })
}

/// Whether the program answers a wrong line, and goes on asking.
fn is_refused(screen: &TrialScreen, line: &str) -> io::Result<bool> {
    let run = answer_to(screen, line, BRIEF_TIME)?;
    let has_answered =
        run.pages.iter().any(|page| page.text().skip(1).any(|line| !line.is_empty()));
    Ok(run.state.is_listening() && has_answered)
}

/// Whether the whole answer is a short message whose example is a square in one of these notations.
fn is_refused_with_example(run: &ProgramRun, family: &[Notation], size: u8) -> bool {
    let Some(page) = run.pages.last() else { return false };
    let lines = printed_lines(page, run.typed.last());
    // A last line alone is the prompt, which may follow a move that was taken.
    let ([message, _], true) = (lines.as_slice(), run.state.is_listening()) else { return false };
    let Some(example) = example_in(message) else { return false };
    family.iter().any(|notation| {
        Board::empty(size).squares().any(|square| notation.write(square, size) == example)
    })
}

/// A fresh run that has been given one line. Its pages are only the answer to that line.
fn answer_to<'a>(
    screen: &TrialScreen<'a>,
    line: &str,
    time_limit: Duration,
) -> io::Result<ProgramRun<'a>> {
    let mut run = screen.new_run()?;
    run.pages.clear();
    run.enter(line, time_limit);
    Ok(run)
}

/// Whether one of the pages may show a board that differs from the first.
fn shows_change(screen: &TrialScreen, pages: &[Page]) -> bool {
    for candidate in &screen.candidates {
        let legend = Legend::from_gomoku_start(&candidate.grid, true);
        for page in pages {
            let read = legend.read(page, &candidate.layout);
            if read.is_garbled || read.boards.iter().any(|printed| printed.grid != candidate.grid) {
                return true;
            }
        }
    }
    false
}
