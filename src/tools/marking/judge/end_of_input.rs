//! `End of input:` the program ends, and neither loops nor crashes.

use std::io;

use super::exam::{Exam, safe_move};
use super::proof::{ProvenFault, what_it_did};
use super::verdict::CheckVerdict;
use crate::basics::{Locale, tr};
use crate::tools::marking::drive::{ProgramRun, State, TestedProgram};

/// Ends the input before the first move, and in another game after it.
pub(crate) fn check_end_of_input(exam: &Exam) -> io::Result<CheckVerdict> {
    let at_start = exam.new_game()?;
    let mut after_a_move = exam.new_game()?;
    after_a_move.play_unchecked(safe_move);
    Ok(end_each_input(vec![at_start.run, after_a_move.run], exam.locale))
}

/// Ends the input after the `start_lines`. This needs no move, so any program can be checked.
pub(crate) fn check_end_of_input_at_start(
    program: &TestedProgram,
    start_lines: &[String],
    locale: Locale,
) -> io::Result<CheckVerdict> {
    let run = ProgramRun::start(program, start_lines, program.time_limit())?;
    Ok(end_each_input(vec![run], locale))
}

/// Ends the input of each run in turn, until one shows a fault.
fn end_each_input(runs: Vec<ProgramRun>, locale: Locale) -> CheckVerdict {
    let mut verdict =
        CheckVerdict::Unknown(tr!(locale, "it asks for no input", "程序没有要求输入"));
    for mut run in runs {
        // Mere silence does not show that a program which has printed nothing is reading.
        let is_reading =
            run.state == State::Waiting || (run.state == State::Quiet && run.has_printed());
        if !is_reading {
            continue;
        }
        run.end_input(run.program.time_limit());
        if !matches!(run.state, State::Ended(_)) {
            return CheckVerdict::Fail(ProvenFault::from_run(&run, cause(&run.state, locale)));
        }
        verdict = CheckVerdict::Pass(tr!(locale, "it ends", "程序正常退出"));
    }
    verdict
}

fn cause(state: &State, locale: Locale) -> String {
    let did = what_it_did(state, locale);
    if matches!(state, State::Crashed(_)) {
        tr!(
            locale,
            "when the input ends it {did}: a failed read is not handled (in Python, catch EOFError)",
            "输入结束时程序{did}：没有处理读取失败的情况（Python 里要捕获 EOFError）"
        )
    } else {
        tr!(
            locale,
            "when the input ends it {did}: it should stop once a read fails (scanf gives EOF, fgets gives NULL)",
            "输入结束时程序{did}：读取失败时（scanf 返回 EOF，fgets 返回 NULL）应当退出"
        )
    }
}
