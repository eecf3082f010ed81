//! Finding out how to play a program that should follow the brief, and may not.

use std::io;
use std::time::Duration;

use crate::basics::{Side, Square};
use crate::tools::marking::detect::{CannotDrive, detect_conventions};
use crate::tools::marking::drive::{
    Hints, IoConventions, Notation, ProgramRun, THINKING_TIME, TestGame, TestedProgram,
};
use crate::tools::marking::judge::safe_move;
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{Legend, WantedBoard, find_boards};

/// How the brief types row 3, column 5.
const EXAMPLE_SQUARE: &str = "3e";
/// Gomoku's answers to "how many people play?".
pub(super) const ONE_PERSON: &str = "1";
pub(super) const TWO_PEOPLE: &str = "2";

pub(super) fn brief_size(kind: MarkedGame) -> u8 {
    match kind {
        MarkedGame::Reversi => 8,
        MarkedGame::Gomoku => 20,
    }
}

/// The lines before the first move. Gomoku's rules are judged between two people, where the marker
/// can build any shape and the computer can spoil nothing.
pub(super) fn brief_start_lines(kind: MarkedGame) -> Vec<String> {
    match kind {
        MarkedGame::Reversi => Vec::new(),
        MarkedGame::Gomoku => vec![TWO_PEOPLE.to_owned()],
    }
}

/// Tries the brief's way to play first, and then any other. A program that strays from the brief
/// fails `Board:` or `Modes:` for that, and is still marked on all the rest.
pub(crate) fn detect_for_brief(
    program: &TestedProgram,
    kind: MarkedGame,
    hints: &Hints,
    time: Duration,
) -> Result<IoConventions, CannotDrive> {
    let as_in_brief = Hints {
        start: brief_start_lines(kind),
        size: Some(brief_size(kind)),
        square: Some(EXAMPLE_SQUARE.to_owned()),
        ..hints.clone()
    };
    let mut detected = detect_conventions(program, kind, &as_in_brief, time);
    if !matches!(detected, Ok(_) | Err(CannotDrive::BreaksDown(_))) {
        detected = detect_conventions(program, kind, hints, time);
    }
    let mut conventions = match detected {
        Ok(conventions) => conventions,
        Err(problem) => from_first_screen(program, kind)?.ok_or(problem)?,
    };
    // A computer that breaks down at its first move has not been seen, but is there.
    if kind == MarkedGame::Reversi && !conventions.has_computer {
        conventions.has_computer = !takes_moves_for_both(program, &conventions)?;
    }
    Ok(conventions)
}

/// The brief's conventions, for a program that shows its board but in which no move can be played.
fn from_first_screen(
    program: &TestedProgram,
    kind: MarkedGame,
) -> io::Result<Option<IoConventions>> {
    let size = brief_size(kind);
    let start_lines = brief_start_lines(kind);
    let run = ProgramRun::start(program, &start_lines, THINKING_TIME)?;
    let wanted = WantedBoard {
        sizes: size.into()..=size.into(),
        has_centre_discs: kind == MarkedGame::Reversi,
    };
    let Some(page) = run.pages.last().filter(|_| run.state.is_listening()) else { return Ok(None) };
    let Some(board) = find_boards(page, &wanted).into_iter().next() else { return Ok(None) };
    let mut notations = Notation::from_example(EXAMPLE_SQUARE, size);
    notations.retain(|notation| notation.write(Square::new(0, 0), size) == "1a");
    let Some(notation) = notations.pop() else { return Ok(None) };

    let legend = match kind {
        // The disc on 4d is the person's, and the marker calls the first mover Black.
        MarkedGame::Reversi => Legend::from_reversi_start(&board.grid).swapped(),
        MarkedGame::Gomoku => Legend::from_gomoku_start(&board.grid, false),
    };
    Ok(Some(IoConventions {
        kind,
        start_lines,
        layout: board.layout,
        legend,
        notation,
        steering: None,
        enters_after_move: 0,
        has_computer: kind == MarkedGame::Reversi,
        plays_in_rounds: false,
    }))
}

/// Whether the second move of a game can be typed too.
fn takes_moves_for_both(program: &TestedProgram, conventions: &IoConventions) -> io::Result<bool> {
    let mut game = TestGame::start(program, conventions)?;
    if game.play_unchecked(safe_move).is_none() || game.turn != Side::White {
        return Ok(false);
    }
    Ok(game.play_unchecked(safe_move).is_some_and(|played| played.was_shown_exactly))
}

/// Whether each move is one typed line that a board answers. The brief's checks need that much.
pub(crate) fn is_played_by_lines(conventions: &IoConventions) -> bool {
    !conventions.has_cursor()
        && conventions.enters_after_move == 0
        && !conventions.plays_in_rounds
        && !conventions.notation.separator().contains('\n')
}
