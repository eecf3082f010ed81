//! `Illegal moves:` and `Bad input:` a wrong line is refused, and the game goes on.
//!
//! Each mistake gets a fresh game. The wrong line is typed, and must change nothing. Then a legal
//! move is typed, and must be played for the same side.

use std::io;

use super::exam::{Exam, safe_move};
use super::mistakes::{MistakeKind, TypedMistake};
use super::proof::{ProvenFault, what_it_did};
use super::verdict::{CheckResult, CheckVerdict};
use crate::basics::{Square, tr};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

/// The most moves played in search of a position that allows a mistake.
const MOST_MOVES: usize = 16;
/// What is left of a wrong line may spoil the next, so the legal move is typed again this often.
const MOST_RETYPES: usize = 2;
/// The square that a wrong separator plays may be taken, so this many positions are tried.
const SEPARATOR_POSITIONS: usize = 3;

/// A game in which a mistake is about to be typed.
struct MistakeTest<'a> {
    game: TestGame<'a>,
    mistake: TypedMistake,
    /// The move that is typed after the mistake.
    legal: Square,
}

/// What a program did with a wrong line and the legal move after it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reaction {
    /// The program played the legal move and nothing else, as it should.
    GoesOn,
    /// The wrong line put down a stone, or gave the turn away.
    Accepts,
    /// The program exited, crashed, hung or printed without end.
    Stops,
    /// The legal move was not played as it should be.
    LosesTrack,
}

/// What came of testing one kind of mistake.
enum MistakeResult {
    Refused,
    Mishandled(ProvenFault),
    NotTested,
}

pub(crate) fn check_illegal_moves(exam: &Exam) -> io::Result<CheckResult> {
    let locale = exam.locale;
    let passed = match exam.conventions.kind {
        MarkedGame::Reversi => tr!(
            locale,
            "occupied, off-board and flipless squares are refused",
            "已有棋子、棋盘外和不能翻转的位置都被拒绝"
        ),
        MarkedGame::Gomoku => tr!(
            locale,
            "occupied and off-board squares are refused",
            "已有棋子和棋盘外的位置都被拒绝"
        ),
    };
    let kinds = MistakeKind::illegal_moves(exam.conventions.kind);
    Ok(CheckResult::new(test_all(exam, &kinds, passed)?))
}

pub(crate) fn check_bad_input(exam: &Exam) -> io::Result<CheckResult> {
    // Where a square is two letters, `abc` would start with a square.
    let has_digits = exam.conventions.write(Square::new(1, 1)).contains(char::is_numeric);
    let word = if has_digits { "abc" } else { "???" };
    let kinds = [MistakeKind::Junk(word), MistakeKind::Junk("?? ??")];
    let passed =
        tr!(exam.locale, "it asks again, and the game goes on", "程序要求重新输入，对局继续");
    let mut result = CheckResult::new(test_all(exam, &kinds, passed)?);

    if matches!(exam.conventions.notation.separator(), " " | ",") {
        for moves in 1..=SEPARATOR_POSITIONS {
            if exam.is_long_overdue() {
                break;
            }
            if let Some(fault) = test_other_separator(exam, moves)? {
                result.add_fault(fault);
                break;
            }
        }
    }
    Ok(result)
}

/// Tests each kind of mistake until one is mishandled. `passed` is the text of a pass.
fn test_all(exam: &Exam, kinds: &[MistakeKind], passed: String) -> io::Result<CheckVerdict> {
    let mut any_refused = false;
    for &kind in kinds {
        if exam.is_long_overdue() {
            break;
        }
        match test_mistake(exam, kind)? {
            MistakeResult::Refused => any_refused = true,
            MistakeResult::Mishandled(fault) => return Ok(CheckVerdict::Fail(fault)),
            MistakeResult::NotTested => {}
        }
    }
    if any_refused {
        return Ok(CheckVerdict::Pass(passed));
    }
    Ok(CheckVerdict::Unknown(tr!(
        exam.locale,
        "the game did not go on for long enough to try; check --square and --time",
        "对局没能进行到可以测试的地方；请检查 --square 和 --time"
    )))
}

fn test_mistake(exam: &Exam, kind: MistakeKind) -> io::Result<MistakeResult> {
    let Some(mut test) = set_up(exam, kind, 1)? else { return Ok(MistakeResult::NotTested) };
    let lines = [test.mistake.line.clone(), exam.conventions.write(test.legal)];
    let board_before = test.game.board.clone();
    let reaction = type_lines(&mut test.game, &lines, test.legal);
    let was_command =
        test.mistake.may_be_command && (test.game.has_exited() || reaction == Reaction::LosesTrack);
    if reaction == Reaction::GoesOn || was_command {
        return Ok(MistakeResult::Refused);
    }

    let game = &test.game;
    let cause = cause(exam, &test, kind, reaction);
    let fault = match reaction {
        Reaction::Accepts => ProvenFault::with_last_board(game, cause, &board_before, exam.locale),
        Reaction::Stops => ProvenFault::from_run(&game.run, cause),
        _ => {
            let expected = game.kind().after_move(&board_before, test.legal, game.turn);
            ProvenFault::with_last_board(game, cause, &expected, exam.locale)
        }
    };
    let stopped_at_junk = reaction == Reaction::Stops
        && matches!(kind, MistakeKind::Junk(_))
        && game.run.typed.last() == Some(&test.mistake.line);
    if reaction == Reaction::Accepts || stopped_at_junk {
        return Ok(MistakeResult::Mishandled(fault));
    }
    try_recoveries(exam, kind, test.mistake.recoveries.len(), fault)
}

/// Before a program is blamed for `fault`, tries the `count` other ways to go on from the mistake.
fn try_recoveries(
    exam: &Exam,
    kind: MistakeKind,
    count: usize,
    fault: ProvenFault,
) -> io::Result<MistakeResult> {
    for index in 0..count {
        let Some(mut test) = set_up(exam, kind, 1)? else { return Ok(MistakeResult::NotTested) };
        let Some(lines) = test.mistake.recoveries.get(index) else { break };
        if type_lines(&mut test.game, lines, test.legal) == Reaction::GoesOn {
            return Ok(MistakeResult::Refused);
        }
    }
    // If even the legal move alone fails, the mistake is not to blame.
    let Some(mut test) = set_up(exam, kind, 1)? else { return Ok(MistakeResult::NotTested) };
    let alone = [exam.conventions.write(test.legal)];
    if type_lines(&mut test.game, &alone, test.legal) == Reaction::GoesOn {
        Ok(MistakeResult::Mishandled(fault))
    } else {
        Ok(MistakeResult::NotTested)
    }
}

fn cause(exam: &Exam, test: &MistakeTest, kind: MistakeKind, reaction: Reaction) -> String {
    let locale = exam.locale;
    let what = kind.name(locale);
    let line = exam.quote_typed(&test.mistake.line);
    let advice = kind.advice(locale);
    let did = what_it_did(test.game.state(), locale);
    match reaction {
        Reaction::Accepts => tr!(
            locale,
            "{what} {line} is taken as a move: {advice}",
            "{what}{line}被当成了一步棋：{advice}"
        ),
        Reaction::Stops => tr!(
            locale,
            "after {what} {line} it {did}: {advice}",
            "输入{what}{line}之后程序{did}：{advice}"
        ),
        _ => tr!(
            locale,
            "after {what} {line} the same side cannot play {}: {advice}",
            "输入{what}{line}之后，同一方无法再下{}：{advice}",
            exam.name(test.legal)
        ),
    }
}

/// Types a legal move with the wrong separator, after some `moves`. It may be refused or played,
/// but must not play any other square.
fn test_other_separator(exam: &Exam, moves: usize) -> io::Result<Option<ProvenFault>> {
    let kind = MistakeKind::OtherSeparator;
    let Some(MistakeTest { mut game, mistake, legal }) = set_up(exam, kind, moves)? else {
        return Ok(None);
    };
    game.start_new_answer();
    game.type_as_move(&mistake.line, game.has_computer());
    let boards = game.answer().boards;
    let Some(printed) = boards.iter().find(|printed| !new_stones(&game, printed).is_empty()) else {
        return Ok(None);
    };
    if new_stones(&game, printed).contains(&legal) {
        return Ok(None);
    }

    let locale = exam.locale;
    let what = kind.name(locale);
    let line = exam.quote_typed(&mistake.line);
    let name = exam.name(legal);
    let advice = kind.advice(locale);
    let cause = tr!(
        locale,
        "{what} {line} is taken as a move, but not on {name}: {advice}",
        "{what}{line}被当成了一步棋，却没有下在{name}：{advice}"
    );
    Ok(Some(ProvenFault::with_boards(&game, cause, &game.board, Some(printed), locale)))
}

/// Plays a fresh game for at least `fewest_moves`, until its position allows the mistake.
fn set_up<'a>(
    exam: &Exam<'a>,
    kind: MistakeKind,
    fewest_moves: usize,
) -> io::Result<Option<MistakeTest<'a>>> {
    let mut game = exam.new_game()?;
    let most_moves = if kind.is_altered_move() { fewest_moves } else { MOST_MOVES };
    for moves in 1..=most_moves {
        if game.play_unchecked(safe_move).is_none() {
            break;
        }
        let Some(legal) = safe_move(&game) else { break };
        if moves >= fewest_moves && game.state().is_listening() {
            if let Some(mistake) = kind.in_game(&game, legal) {
                return Ok(Some(MistakeTest { game, mistake, legal }));
            }
        }
    }
    Ok(None)
}

/// Types lines that should change nothing, and then a last one that should play `legal`.
fn type_lines(game: &mut TestGame, lines: &[String], legal: Square) -> Reaction {
    let Some((last_line, wrong_lines)) = lines.split_last() else { return Reaction::GoesOn };
    game.start_new_answer();
    for line in wrong_lines {
        game.type_line(line);
        if game.state().is_runaway() {
            return Reaction::Stops;
        } else if shows_new_stones(game) {
            return Reaction::Accepts;
        }
    }

    let mut line = last_line.clone();
    for _ in 0..=MOST_RETYPES {
        game.type_as_move(&line, game.has_computer());
        if shows_new_stones(game) {
            return if was_played(game, legal) { Reaction::GoesOn } else { Reaction::LosesTrack };
        }
        line = game.conventions.write(legal);
    }
    if game.state().is_listening() { Reaction::LosesTrack } else { Reaction::Stops }
}

/// The squares of `printed` that have got a stone, or another colour.
fn new_stones(game: &TestGame, printed: &PrintedBoard) -> Vec<Square> {
    let mut squares = Vec::new();
    for square in game.board.squares() {
        let before = game.board.at(square);
        let is_new = match printed.at(square) {
            PrintedCell::Stone(side) => before != Some(side),
            // In Reversi an unknown symbol may be a hint.
            PrintedCell::Unknown => before.is_none() && game.kind() == MarkedGame::Gomoku,
            PrintedCell::Empty => false,
        };
        if is_new {
            squares.push(square);
        }
    }
    squares
}

fn shows_new_stones(game: &TestGame) -> bool {
    game.last_board().is_some_and(|printed| !new_stones(game, &printed).is_empty())
}

/// Whether the last board shows the mover's stone on `legal`, and no more new ones than are due.
fn was_played(game: &mut TestGame, legal: Square) -> bool {
    let Some(printed) = game.last_board() else { return false };
    let side = game.turn;
    let expected = game.expected_after(legal, &printed);
    let mut added = new_stones(game, &printed);
    added.retain(|&square| game.board.at(square).is_none());
    let replies_due = if game.has_computer() { expected.replies.len().max(1) } else { 0 };
    if printed.at(legal) == PrintedCell::Empty || added.len() > 1 + replies_due {
        return false;
    }

    if printed.at(legal) == PrintedCell::Unknown && !game.has_computer() {
        // The stone is marked as the last move, and shows its colour only after the next.
        game.advance(expected.board);
        if let Some(next) = game.play_unchecked(safe_move) {
            let has_other_colour = next.printed.at(legal) == PrintedCell::Stone(!side);
            let was_flipped = next.expected.board.at(legal) != Some(side);
            return !has_other_colour || was_flipped;
        }
    }
    let may_be_flipped = game.has_computer() && game.kind() == MarkedGame::Reversi;
    may_be_flipped || printed.at(legal) != PrintedCell::Stone(!side)
}
