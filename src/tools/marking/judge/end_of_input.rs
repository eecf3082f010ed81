//! `End of input:` the program ends, and neither loops nor crashes.

use super::exam::{Verdict, stopped};
use super::proof::Fault;
use crate::basics::{Locale, tr};
use crate::tools::marking::drive::{Run, State};

/// Ends the input of each run in turn, until one shows a fault.
pub(crate) fn end_of_input<'a>(runs: impl Iterator<Item = Run<'a>>, locale: Locale) -> Verdict {
    let mut has_ended = false;
    // Mere silence does not show that a program which has printed nothing is reading.
    let asks =
        |run: &Run| run.state == State::Waiting || (run.state == State::Quiet && run.has_spoken());
    for mut run in runs.filter(asks) {
        run.end_input(run.subject.patience());
        let did = stopped(&run.state, locale);
        let cause = match run.state {
            State::Ended(_) => {
                has_ended = true;
                continue;
            }
            State::Crashed(_) => tr!(
                locale,
                "when the input ends it {did}: a failed read is not handled (in Python, catch EOFError)",
                "输入结束时程序{did}：没有处理读取失败的情况（Python 里要捕获 EOFError）"
            ),
            _ => tr!(
                locale,
                "when the input ends it {did}: it should stop once a read fails (scanf gives EOF, fgets gives NULL)",
                "输入结束时程序{did}：读取失败时（scanf 返回 EOF，fgets 返回 NULL）应当退出"
            ),
        };
        return Verdict::Fail(Fault::of(&run, cause));
    }
    match has_ended {
        true => Verdict::Pass(tr!(locale, "it ends", "程序正常退出")),
        false => Verdict::Unknown(tr!(locale, "it asks for no input", "程序没有要求输入")),
    }
}
