//! The end of a game of Reversi: whether the program knows that the game is over.
//!
//! A program shows that it knows by exiting, by starting afresh, or by printing a word that it has
//! never used during a game.

use std::collections::HashSet;

use super::passes::{PassSearch, Passer};
use crate::basics::{Board, Square, tr};
use crate::tools::marking::drive::{State, TestGame};
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::proof::{ProvenFault, what_it_did};

/// How a test game came out.
pub(super) enum TestGameEnd {
    /// The game ended where it should: on this board, or on one that was not printed.
    Right(Option<Board>),
    /// The game is over, but whether the program knows cannot be told until a way to pass is found.
    Undecided,
    /// The game could not be followed, or reached the limit on its length.
    Abandoned,
    Wrong(ProvenFault),
    /// The game went wrong just after a pass, so the marker may have typed the wrong thing.
    WrongAtPass(ProvenFault, Passer),
}

/// Judges a game that is over on `board`. `has_typed_more` says that the program was sent lines
/// after the last move, which it may take as it likes.
pub(super) fn judge_ending(
    exam: &Exam,
    game: &mut TestGame,
    board: &Board,
    pass: &PassSearch,
    usual_words: &HashSet<String>,
    has_typed_more: bool,
) -> TestGameEnd {
    let did = what_it_did(game.state(), exam.locale);
    let cause = tr!(
        exam.locale,
        "when neither side can move it {did}: the game ends then, even if the board is not full",
        "双方都无子可下时程序{did}：即使棋盘没有下满，这时也应当结束对局"
    );
    let fault = ProvenFault::with_last_board(game, cause, board, exam.locale);

    let has_broken_down = match game.state() {
        State::Flooding => true,
        // What a program does once it has announced the result is no part of the rules.
        State::Stuck | State::Crashed(_) => !has_new_words(game, usual_words),
        _ => false,
    };
    let move_was_typed_last = !has_typed_more && game.conventions.lines_after_move.is_empty();
    if has_broken_down && move_was_typed_last {
        return TestGameEnd::Wrong(fault);
    }
    if !asks_for_a_move(game, usual_words) {
        return TestGameEnd::Right(Some(board.clone()));
    }
    if !pass.is_settled {
        return TestGameEnd::Undecided;
    }

    // Where passes are typed, it may take one from each side to end the game.
    let pass_line = pass.line(board, &game.conventions).unwrap_or_default();
    for _ in 0..3 {
        game.type_as_move(&pass_line, false);
    }
    // An illegal square may count as a pass too.
    for _ in 0..2 {
        game.type_as_move(&game.conventions.write(Square::new(0, 0)), false);
    }
    // If these lines have changed the board, it was they that ended the game.
    let has_changed = game.last_board().is_some_and(|printed| !printed.agrees_with(board));
    if !has_changed && !asks_for_a_move(game, usual_words) {
        TestGameEnd::Right(Some(board.clone()))
    } else if pass.may_have_been_luck() {
        TestGameEnd::WrongAtPass(fault, Passer::Person)
    } else {
        TestGameEnd::Wrong(fault)
    }
}

fn asks_for_a_move(game: &TestGame, usual_words: &HashSet<String>) -> bool {
    game.state().is_listening() && !game.answer().has_restarted && !has_new_words(game, usual_words)
}

/// Whether the present answer has a word that the program has never used during a game.
pub(super) fn has_new_words(game: &TestGame, usual_words: &HashSet<String>) -> bool {
    game.answer_words().iter().any(|word| !usual_words.contains(word))
}
