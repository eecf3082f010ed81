//! `End of input:` the program ends, and neither loops nor crashes.

use std::io;

use super::exam::{Exam, safe_move};
use super::proof::{ProvenFault, what_it_did};
use super::verdict::{CheckResult, CheckVerdict};
use crate::basics::{Locale, tr};
use crate::tools::marking::drive::{ProgramRun, State, TestedProgram};
use crate::tools::marking::portable::KEYBOARD_ENDED;

/// Ends the input before the first move, and in another game after it.
pub(crate) fn check_end_of_input(exam: &Exam) -> io::Result<CheckResult> {
    let locale = exam.locale;
    if exam.conventions.has_cursor() {
        return Ok(exam.conclude(reads_only_keys(locale)));
    }
    let mut verdict = end_input(exam.new_game()?.run, locale);
    if matches!(verdict, CheckVerdict::Pass(_)) {
        let mut game = exam.new_game()?;
        game.play_unchecked(safe_move);
        if game.state().is_listening() {
            verdict = end_input(game.run, locale);
        } else {
            exam.note_not_checked(tr!(
                locale,
                "the end of input after a move, since it stops at the first",
                "落子之后的输入结束（程序下完第一步就停止了）"
            ));
        }
    }
    Ok(exam.conclude(verdict))
}

/// Ends the input after the `start_lines` of a program that cannot be played. That is only half
/// of the check, so the program can fail it but not pass.
pub(crate) fn check_end_of_input_at_start(
    program: &TestedProgram,
    start_lines: &[String],
    locale: Locale,
) -> io::Result<CheckVerdict> {
    let run = ProgramRun::start(program, start_lines, program.time_limit())?;
    match end_input(run, locale) {
        CheckVerdict::Pass(_) => Ok(CheckVerdict::Unknown(tr!(
            locale,
            "it ends at its first question, but no game could be played",
            "在第一次提问时能正常退出，但无法进行对局"
        ))),
        verdict => Ok(verdict),
    }
}

pub(crate) fn end_input(mut run: ProgramRun, locale: Locale) -> CheckVerdict {
    // Mere silence does not show that a program which has printed nothing is reading.
    let is_reading =
        run.state == State::Waiting || (run.state == State::Quiet && run.has_printed());
    if !is_reading {
        return CheckVerdict::Unknown(tr!(locale, "it asks for no input", "程序没有要求输入"));
    }
    run.end_input(run.program.time_limit());
    let has_ignored_it = run.state.is_listening() && run.reads_single_keys();
    if run.state == State::Ended(KEYBOARD_ENDED) || has_ignored_it {
        reads_only_keys(locale)
    } else if matches!(run.state, State::Ended(_)) {
        CheckVerdict::Pass(tr!(locale, "it ends", "程序正常退出"))
    } else {
        CheckVerdict::Fail(ProvenFault::from_run(&run, cause(&run.state, locale)))
    }
}

fn reads_only_keys(locale: Locale) -> CheckVerdict {
    CheckVerdict::Unknown(tr!(
        locale,
        "it reads single keys from the keyboard, which has no end of input",
        "程序直接从键盘读取按键，不会遇到输入结束"
    ))
}

fn cause(state: &State, locale: Locale) -> String {
    let did = what_it_did(state, locale);
    if matches!(state, State::Crashed(_)) {
        tr!(
            locale,
            "when the input ends it {did}: a failed read is not handled (in Python, catch EOFError; in Java, test hasNext)",
            "输入结束时程序{did}：没有处理读取失败的情况（Python 里要捕获 EOFError，Java 里要先判断 hasNext）"
        )
    } else {
        tr!(
            locale,
            "when the input ends it {did}: it should stop once a read fails (scanf gives EOF, fgets gives NULL)",
            "输入结束时程序{did}：读取失败时（scanf 返回 EOF，fgets 返回 NULL）应当退出"
        )
    }
}
