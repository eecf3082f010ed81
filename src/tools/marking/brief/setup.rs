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
/// The most blocks of the first screen that are taken for the board.
const MOST_GUESSES: usize = 3;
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
    let guesses = guesses_from_first_screen(program, kind)?;
    // The marker's search judges a guess by several moves, so a broken computer could mislead it.
    if kind == MarkedGame::Reversi {
        for guess in &guesses {
            if hands_over_to_computer(program, guess)? {
                return Ok(guess.clone());
            }
        }
    }

    let mut conventions = match (search(program, kind, hints, time), guesses.first()) {
        (Ok(conventions), _) => conventions,
        // No move can be played, but the first screen can still be judged.
        (Err(_), Some(guess)) => guess.clone(),
        (Err(problem), None) => return Err(problem),
    };
    // A computer that breaks down at its first move has not been seen, but is there.
    if kind == MarkedGame::Reversi && !conventions.has_computer {
        conventions.has_computer = !takes_moves_for_both(program, &conventions)?;
    }
    Ok(conventions)
}

/// The marker's own search. Each time it fails, it is told less of what the brief prescribes.
fn search(
    program: &TestedProgram,
    kind: MarkedGame,
    hints: &Hints,
    time: Duration,
) -> Result<IoConventions, CannotDrive> {
    if kind == MarkedGame::Reversi {
        // The brief's own way has been tried already.
        return detect_conventions(program, kind, hints, time);
    }
    let with_start = Hints { start: brief_start_lines(kind), ..hints.clone() };
    let with_all = Hints {
        size: Some(brief_size(kind)),
        square: Some(EXAMPLE_SQUARE.to_owned()),
        ..with_start.clone()
    };
    for stricter in [with_all, with_start] {
        if stricter != *hints {
            let detected = detect_conventions(program, kind, &stricter, time);
            if matches!(detected, Ok(_) | Err(CannotDrive::BreaksDown(_))) {
                return detected;
            }
        }
    }
    detect_conventions(program, kind, hints, time)
}

/// The brief's conventions, with each block of the first screen that may be the board.
fn guesses_from_first_screen(
    program: &TestedProgram,
    kind: MarkedGame,
) -> io::Result<Vec<IoConventions>> {
    let size = brief_size(kind);
    let start_lines = brief_start_lines(kind);
    let run = ProgramRun::start(program, &start_lines, THINKING_TIME)?;
    let mut notations = Notation::from_example(EXAMPLE_SQUARE, size);
    notations.retain(|notation| notation.write(Square::new(0, 0), size) == "1a");
    let (Some(page), Some(notation)) = (run.pages.last(), notations.first()) else {
        return Ok(Vec::new());
    };
    if !run.state.is_listening() {
        return Ok(Vec::new());
    }

    let wanted = WantedBoard {
        sizes: size.into()..=size.into(),
        has_centre_discs: kind == MarkedGame::Reversi,
    };
    let mut guesses = Vec::new();
    for board in find_boards(page, &wanted).into_iter().take(MOST_GUESSES) {
        let legend = match kind {
            // The disc on 4d is the person's, and the marker calls the first mover Black.
            MarkedGame::Reversi => Legend::from_reversi_start(&board.grid).swapped(),
            MarkedGame::Gomoku => Legend::from_gomoku_start(&board.grid, false),
        };
        let mut guess =
            IoConventions::new(kind, start_lines.clone(), board.layout, legend, notation.clone());
        guess.has_computer = kind == MarkedGame::Reversi;
        guesses.push(guess);
    }
    Ok(guesses)
}

/// Whether a first move of Reversi is shown exactly, and the program then does anything but wait:
/// it prints another board, right or wrong, or it breaks down.
fn hands_over_to_computer(program: &TestedProgram, guess: &IoConventions) -> io::Result<bool> {
    let mut game = TestGame::start(program, guess)?;
    let Some(square) = safe_move(&game) else { return Ok(false) };
    let expected = game.board_after(square);
    game.start_new_answer();
    game.type_line(&guess.write(square));
    let boards = game.answer().boards;
    let Some(first) = boards.first() else { return Ok(false) };
    let is_exact = first.to_board(|_| None) == expected;
    Ok(is_exact && (boards.len() > 1 || !game.state().is_listening()))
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
    conventions.types_squares()
        && conventions.lines_after_move.is_empty()
        && conventions.side_questions.is_empty()
        && !conventions.plays_in_rounds
        && !conventions.notation.separator().contains('\n')
}
