//! `Second game:` Reversi offers another game, which the other side starts from a fresh board.

use std::io;

use super::ending::ends_program;
use super::findings::{Findings, fault_with_output};
use super::games::reversi_games;
use super::referee::{BriefReferee, GameStanding};
use super::words::is_question;
use crate::basics::{Board, tr};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::judge::{CheckVerdict, Exam, GamePlan, ProvenFault, what_it_did};
use crate::tools::marking::report::Check;

/// A game that has been played to its end.
pub(super) struct FinishedGame<'a> {
    pub game: TestGame<'a>,
    /// The first board that the program printed.
    start: Board,
    /// The person made the first move.
    person_started: bool,
    /// A question followed the result.
    has_asked: bool,
}

/// Plays test games until one comes to its end. What they show has been found already.
pub(super) fn finish_a_game<'a>(exam: &Exam<'a>) -> io::Result<Option<FinishedGame<'a>>> {
    for (number, script) in reversi_games().iter().enumerate() {
        let game = exam.new_game()?;
        let Some(first) = game.answer().boards.into_iter().next() else { break };
        let start = first.to_board(|_| None);
        let person_started = start == game.board;

        let mut findings = Findings::default();
        let mut referee = BriefReferee::new(exam, &mut findings, game);
        if referee.play(script, Some(GamePlan::numbered(number))) == GameStanding::Ended {
            let has_asked = referee.new_lines().iter().any(|line| is_question(line));
            return Ok(Some(FinishedGame { game: referee.game, start, person_started, has_asked }));
        }
        if findings.has_hung {
            break;
        }
    }
    Ok(None)
}

/// Answers `y` twice, and plays both games. On another run it answers `n`.
pub(super) fn check_second_game(exam: &Exam, findings: &mut Findings) -> io::Result<CheckVerdict> {
    let locale = exam.locale;
    let finished = if findings.has_hung { None } else { finish_a_game(exam)? };
    let Some(finished) = finished else {
        return Ok(CheckVerdict::Unknown(tr!(
            locale,
            "no first game came to its end",
            "第一局没能下完"
        )));
    };
    if let Some(cause) = wrong_offer(exam, &finished) {
        return Ok(CheckVerdict::Fail(fault_with_output(&finished.game, cause, locale)));
    }

    let mut later = Findings::default();
    play_two_more(exam, finished, &mut later);
    let spared =
        [Check::Rules, Check::IllegalMoves, Check::Board, Check::Announcements, Check::Result];
    findings.add_part(later, Check::SecondGame, &spared);

    if let Some(FinishedGame { mut game, .. }) = finish_a_game(exam)? {
        game.start_new_answer();
        game.type_line("n");
        if game.last_board().is_some_and(|printed| printed.stone_count() <= 5)
            || !ends_program(&mut game)
        {
            let cause = tr!(locale, "the answer n must end the program", "回答 n 之后程序应当退出");
            findings.add_fault(Check::SecondGame, fault_with_output(&game, cause, locale));
        }
    }
    let passed = tr!(
        locale,
        "y starts a fresh game with the other side first, and n ends the program",
        "回答 y 重新开局并换先，回答 n 退出"
    );
    Ok(findings.verdict_or(Check::SecondGame, CheckVerdict::Pass(passed)))
}

fn wrong_offer(exam: &Exam, finished: &FinishedGame) -> Option<String> {
    let locale = exam.locale;
    let game = &finished.game;
    if !game.state().is_listening() {
        let did = what_it_did(game.state(), locale);
        Some(tr!(
            locale,
            "after a game it {did}, and does not wait to be told whether to play again",
            "对局结束后程序{did}，没有等待回答是否再来一局"
        ))
    } else if game.answer().has_restarted {
        Some(tr!(
            locale,
            "it starts another game without waiting for an answer",
            "程序没有等待回答就开始了下一局"
        ))
    } else if !finished.has_asked {
        Some(tr!(
            locale,
            "after a game it asks no question with y/n",
            "对局结束后没有带 y/n 的提问"
        ))
    } else {
        None
    }
}

/// Plays a second and a third game, so that each side is seen to take over the start.
fn play_two_more(exam: &Exam, finished: FinishedGame, findings: &mut Findings) {
    let FinishedGame { mut game, start, mut person_started, .. } = finished;
    for number in 0..2 {
        person_started = !person_started;
        game.board = start.clone();
        game.start_new_answer();
        game.type_as_move("y", true);
        if let Some(fault) = wrong_restart(exam, &game, person_started) {
            findings.add_fault(Check::SecondGame, fault);
            return;
        }

        let mut referee = BriefReferee::new(exam, findings, game);
        if !person_started && referee.follow_computers_start() != GameStanding::GoesOn {
            return;
        }
        if referee.play(&[], Some(GamePlan::numbered(number))) != GameStanding::Ended {
            return;
        }
        game = referee.game;
    }
}

/// What is wrong with the answer to `y`. The game's board is the start.
fn wrong_restart(exam: &Exam, game: &TestGame, person_starts: bool) -> Option<ProvenFault> {
    let locale = exam.locale;
    let start = &game.board;
    let boards = game.answer().boards;
    let (Some(first), Some(last)) = (boards.first(), boards.last()) else {
        let cause = tr!(locale, "the answer y starts no new game", "回答 y 之后没有开始新的一局");
        return Some(fault_with_output(game, cause, locale));
    };
    // A program that draws over its old board leaves only the one after the computer's move.
    let was_drawn_over =
        game.answer_pages().iter().any(|page| page.is_whole_screen) && first.stone_count() == 5;
    if !first.agrees_with(start) && !was_drawn_over {
        let cause = tr!(
            locale,
            "the next game does not start from the four discs: clear the board, and print it",
            "下一局不是从四个子开始的：应当清空棋盘，并打印出来"
        );
        return Some(ProvenFault::with_boards(game, cause, start, Some(first), locale));
    }
    // A computer that is broken may take its turn and change nothing.
    let has_moved = !last.agrees_with(start) || !game.state().is_listening();
    let is_right = if person_starts { !has_moved } else { has_moved || boards.len() > 1 };
    if !is_right {
        let cause = tr!(
            locale,
            "the same side starts the next game, and it must be the other",
            "下一局还是同一方先走，应当换另一方"
        );
        return Some(fault_with_output(game, cause, locale));
    }
    None
}
