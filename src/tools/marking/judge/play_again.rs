//! A fault under `Bad input:` the newline left over from the last move answers "play again?".
//!
//! No word is needed to see this. Such a program does not wait when a game is over. Played again
//! with a letter after the last move, as in `3 5y`, it takes that letter for its answer, and does
//! the opposite of what it did before.

use super::exam::{Exam, PlayAgainTest};
use super::proof::ProvenFault;
use super::verdict::{CheckResult, CheckVerdict};
use crate::basics::tr;
use crate::tools::marking::drive::{THINKING_TIME, TestGame};

/// A computer that plays by chance may not repeat the first game, or the second.
const MOST_TRIES: usize = 3;

/// Tests a game that has just ended, and leaves the result in the `exam`. The game is repeated at
/// once, while the clock, from which a computer may take its seed, still shows the same second.
pub(super) fn test_play_again(exam: &Exam, game: &TestGame) {
    let tries = match *exam.play_again.borrow() {
        PlayAgainTest::Undecided { tries } => tries,
        // Only a game that does not wait can overturn an earlier result.
        PlayAgainTest::Waits => 0,
        PlayAgainTest::Right | PlayAgainTest::Wrong(_) => return,
    };
    let has_waited = !game.answer().has_restarted && !game.has_exited();
    let lines_in_a_move = 1 + game.conventions.notation.separator().matches('\n').count();
    let move_was_typed_last = game.answer_pages().len() == lines_in_a_move;
    if has_waited {
        if tries == 0 {
            exam.play_again.replace(PlayAgainTest::Waits);
        }
    } else if move_was_typed_last && !game.conventions.has_cursor() && tries < MOST_TRIES {
        let undecided = PlayAgainTest::Undecided { tries: tries + 1 };
        exam.play_again.replace(try_letters(exam, game).unwrap_or(undecided));
    }
}

/// Whether another finished game might decide the test.
pub(super) fn needs_finished_game(exam: &Exam) -> bool {
    let has_tries_left =
        matches!(*exam.play_again.borrow(), PlayAgainTest::Undecided { tries: 0..MOST_TRIES });
    has_tries_left && !exam.conventions.has_cursor()
}

/// Completes the result of `Bad input:`, once `Rules:` has been concluded.
pub(crate) fn add_play_again_result(exam: &Exam, bad_input: &mut CheckResult) {
    match &*exam.play_again.borrow() {
        PlayAgainTest::Waits | PlayAgainTest::Right => {}
        PlayAgainTest::Wrong(fault) => bad_input.add_fault(fault.clone()),
        PlayAgainTest::Undecided { .. } => match exam.last_limit.take() {
            Some(reason) if bad_input.is_pass() => {
                bad_input.verdict = CheckVerdict::Unknown(reason);
            }
            _ => bad_input.not_checked.push(tr!(
                exam.locale,
                "the question after a game",
                "对局结束后的提问"
            )),
        },
    }
}

/// Repeats a game with the letter that should change what follows it. `None` if the program does
/// not play the same game again.
fn try_letters(exam: &Exam, game: &TestGame) -> Option<PlayAgainTest> {
    let has_restarted = game.answer().has_restarted;
    let letters = if has_restarted { ["n", "N"] } else { ["y", "Y"] };
    for letter in letters {
        let repeated = repeat_with_letter(exam, game, letter)?;
        if !has_same_ending(game, &repeated) {
            break;
        }
        let does_the_opposite = if has_restarted {
            repeated.has_exited() && !repeated.answer().has_restarted
        } else {
            repeated.answer().has_restarted
        };
        if does_the_opposite {
            let fault = ProvenFault::from_run(&game.run, cause(exam, &repeated));
            return Some(PlayAgainTest::Wrong(fault));
        }
    }
    Some(PlayAgainTest::Right)
}

/// The same game with `letter` after its last move, if the program plays it in the same way.
fn repeat_with_letter<'a>(exam: &Exam<'a>, game: &TestGame, letter: &str) -> Option<TestGame<'a>> {
    let typed = &game.run.typed;
    let last_move_start = typed.len() - game.answer_pages().len();
    let mut repeated = exam.new_game().ok()?;
    let start_lines = repeated.run.typed.len();
    for (index, line) in typed[..last_move_start].iter().enumerate().skip(start_lines) {
        repeated.run.enter(line, THINKING_TIME);
        // Page 0 was printed before any line was typed.
        let boards_then = exam.conventions.boards_on(game.run.pages.get(index + 1)?);
        let boards_now = exam.conventions.boards_on(repeated.run.pages.last()?);
        if boards_now != boards_then {
            return None;
        }
    }
    repeated.conventions = game.conventions.clone();
    repeated.board = game.board.clone();
    repeated.start_new_answer();
    let last_move = typed[last_move_start..].join("\n");
    repeated.run.enter(&(last_move + letter), THINKING_TIME);
    Some(repeated)
}

/// Whether both games ended with the same boards, and the `repeated` one began its answer with a
/// line that the other printed too. If it did not, the letter made it refuse the move.
fn has_same_ending(game: &TestGame, repeated: &TestGame) -> bool {
    let first_line = repeated.answer_text().into_iter().find(|line| !line.is_empty());
    game.answer().boards == repeated.answer().boards
        && first_line.is_some_and(|line| game.answer_text().contains(&line))
}

fn cause(exam: &Exam, repeated: &TestGame) -> String {
    let line = exam.locale.quote(repeated.run.typed.last().map_or("", String::as_str));
    tr!(
        exam.locale,
        "the question after a game is answered by the newline left over from the last move, as typing that move as {line} shows: read whole lines, or put a space before %c",
        "对局结束后的提问被最后一步留下的换行符回答了，把这一步输入成{line}就能看出：应当整行读入，或者在 %c 前面加一个空格"
    )
}
