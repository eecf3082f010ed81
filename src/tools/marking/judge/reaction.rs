//! What a program does with a mistake, and the words for it.

use super::exam::Exam;
use super::mistakes::{MistakeKind, TypedMistake};
use super::proof::{ProvenFault, what_it_did};
use crate::basics::{Square, tr};
use crate::tools::marking::drive::{State, TestGame};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

/// A game in which a mistake is about to be typed.
pub(super) struct MistakeTest<'a> {
    pub game: TestGame<'a>,
    pub mistake: TypedMistake,
    /// The move that is typed after the mistake.
    pub legal: Square,
}

/// What a program did with a wrong line and the legal move after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reaction {
    /// The program played the legal move and nothing else, as it should.
    GoesOn,
    /// The wrong line put down a stone, or let the computer move.
    Accepts,
    /// The legal move was played for the other side.
    LosesTurn,
    /// The program exited, crashed, hung or printed without end.
    Stops,
    /// The legal move was not played as it should be.
    LosesTrack,
}

/// What came of testing one kind of mistake.
pub(super) enum MistakeResult {
    Refused,
    Mishandled(ProvenFault),
    /// The game did not come to the mistake, or would not go on even without it.
    NotTested,
    /// The program may have been right, since the mistake may not have been one. The text says why.
    Doubtful(String),
}

pub(super) fn note_possible_command(exam: &Exam) {
    exam.note_not_checked(tr!(
        exam.locale,
        "the off-board squares that it may take for commands, such as 0 or -1",
        "可能被当作命令的棋盘外位置（如 0 或 -1）"
    ));
}

/// Whether the program may have taken an off-board square as a command to leave, undo or pass.
pub(super) fn may_have_been_command(
    test: &MistakeTest,
    kind: MistakeKind,
    reaction: Reaction,
) -> bool {
    // Programs give -1 all sorts of meanings, so only a crash at that very line is a fault.
    if matches!(kind, MistakeKind::Negative(_)) {
        let last_line = test.game.run.typed.last().map_or("", String::as_str);
        let was_typed_last = test.mistake.line.split('\n').any(|line| line == last_line);
        return !(was_typed_last && matches!(test.game.state(), State::Crashed(_)));
    }
    // Gomoku has no use for a pass, though a `p` may be one.
    let may_pass =
        test.game.kind() == MarkedGame::Reversi || test.mistake.line.contains(['p', 'P']);
    let fits_a_command = test.game.has_exited()
        || reaction == Reaction::LosesTrack
        || (reaction == Reaction::LosesTurn && may_pass);
    test.mistake.may_be_command && fits_a_command
}

/// Why the mistake that the program has mishandled may not have been one, if there is a reason.
pub(super) fn doubt(exam: &Exam, test: &MistakeTest, kind: MistakeKind) -> Option<String> {
    if test.game.may_have_missed_square() && exam.conventions.has_cursor() {
        return Some(tr!(
            exam.locale,
            "its cursor may not stop on an illegal square, so try that by hand",
            "光标可能不会停在不能落子的位置上，请手动试一试"
        ));
    }
    let is_past_last_line =
        matches!(kind, MistakeKind::OffBoard(direction) if direction.down + direction.right > 0);
    let may_be_on_board = matches!(kind, MistakeKind::OffBoard(_))
        && exam.conventions.layout.may_be_larger
        && (is_past_last_line || !test.mistake.may_be_command);
    if may_be_on_board && test.game.state().is_listening() {
        let line = exam.quote_typed(&test.mistake.line);
        return Some(tr!(
            exam.locale,
            "{line} is taken as a move, but may be on the board, which is printed with a further row or column",
            "{line}被当成了一步棋，但棋盘显示时还多出一行或一列，它可能就在棋盘上"
        ));
    }
    None
}

pub(super) fn cause(
    exam: &Exam,
    test: &MistakeTest,
    kind: MistakeKind,
    reaction: Reaction,
) -> String {
    let locale = exam.locale;
    let what = kind.name(locale);
    let line = exam.quote_typed(&test.mistake.line);
    let advice = kind.advice(locale);
    let did = what_it_did(test.game.state(), locale);
    match reaction {
        Reaction::Accepts => accepted_cause(exam, kind, &test.mistake.line),
        Reaction::Stops => tr!(
            locale,
            "after {what} {line} it {did}: {advice}",
            "输入{what}{line}之后程序{did}：{advice}"
        ),
        Reaction::LosesTurn => tr!(
            locale,
            "{what} {line} costs the turn, for {} is then played by the other side: {advice}",
            "输入{what}{line}之后行棋方变了，{}被当成了另一方的棋：{advice}",
            exam.name(test.legal)
        ),
        _ => tr!(
            locale,
            "after {what} {line} the same side cannot play {}: {advice}",
            "输入{what}{line}之后，同一方无法再下{}：{advice}",
            exam.name(test.legal)
        ),
    }
}

/// The cause where a wrong `line` has been played.
pub(super) fn accepted_cause(exam: &Exam, kind: MistakeKind, line: &str) -> String {
    let locale = exam.locale;
    let what = kind.name(locale);
    let line = exam.quote_typed(line);
    let advice = kind.advice(locale);
    tr!(
        locale,
        "{what} {line} is taken as a move: {advice}",
        "{what}{line}被当成了一步棋：{advice}"
    )
}

/// The squares of `printed` that have got a stone, or another colour.
pub(super) fn new_stones(game: &TestGame, printed: &PrintedBoard) -> Vec<Square> {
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
