//! `End of input:` the program ends at each of the brief's questions, and plays no further.

use std::io;

use super::second_game::finish_a_game;
use crate::basics::tr;
use crate::tools::marking::drive::{ProgramRun, THINKING_TIME};
use crate::tools::marking::judge::{CheckVerdict, Exam, ProvenFault, end_input, safe_move};
use crate::tools::marking::rules::MarkedGame;

/// `one_person` is Gomoku's other mode. `has_hung` says that the program hangs at a move.
pub(super) fn check_end_of_input(
    exam: &Exam,
    one_person: Option<&Exam>,
    has_hung: bool,
) -> io::Result<CheckVerdict> {
    let locale = exam.locale;
    let verdict = end_input(exam.new_game()?.run, locale);
    if !matches!(verdict, CheckVerdict::Pass(_)) {
        return Ok(verdict);
    }

    // The other questions may be out of reach through a fault of another check. Then they do not count.
    let mut runs = Vec::new();
    if !has_hung {
        let mut game = exam.new_game()?;
        game.play_unchecked(safe_move);
        runs.push(game.run);
    }
    if !has_hung && exam.conventions.kind == MarkedGame::Reversi {
        runs.extend(finish_a_game(exam)?.map(|finished| finished.game.run));
    }
    if let Some(one_person) = one_person {
        runs.push(ProgramRun::start(exam.program, &[], THINKING_TIME)?);
        runs.push(one_person.new_game()?.run);
    }
    for run in runs {
        if let CheckVerdict::Fail(fault) = end_input(run, locale) {
            return Ok(CheckVerdict::Fail(fault));
        }
    }

    let mut game = exam.new_game()?;
    game.start_new_answer();
    game.run.end_input(exam.program.time_limit());
    if let Some(printed) = game.answer().boards.iter().find(|it| !it.agrees_with(&game.board)) {
        let cause = tr!(
            locale,
            "when the input ends it plays a move that nobody typed: it should stop once a read fails",
            "输入结束后程序又下了一步没人输入的棋：读取失败时应当退出"
        );
        let fault = ProvenFault::with_boards(&game, cause, &game.board, Some(printed), locale);
        return Ok(CheckVerdict::Fail(fault));
    }
    Ok(verdict)
}
