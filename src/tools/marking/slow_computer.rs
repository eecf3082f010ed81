//! Saving time on a C or C++ program whose computer thinks for long.
//!
//! A program is built without optimisation, as the student's own was. Optimised, a search is several
//! times quicker, but undefined behaviour may come out differently. So the long checks are made on
//! an optimised build first, and any result but a `pass` is left to the plain build.

use std::io;
use std::time::Duration;

use super::build::Runnable;
use super::judge::{Exam, safe_move};

/// A computer is slow if this many replies take it more than this processor time.
const TIMED_MOVES: usize = 3;
const SLOW_TIME: Duration = Duration::from_millis(150);

/// An optimised build of the program, if its computer is slow and its language has one.
pub(super) fn optimised_build(exam: &Exam) -> io::Result<Option<Runnable>> {
    if !exam.conventions.has_computer || !exam.program.build().can_be_optimised() {
        return Ok(None);
    }
    let mut game = exam.new_game()?;
    for _ in 0..TIMED_MOVES {
        game.play_unchecked(safe_move);
    }
    let is_slow = game.state().is_listening() && game.run.processor_time() > SLOW_TIME;
    Ok(if is_slow { exam.program.build().optimised() } else { None })
}

/// Makes a `check` on the `optimised` build if there is one, and on the plain build unless that passed.
pub(super) fn check_optimised_first<T>(
    exam: &Exam,
    optimised: Option<&Runnable>,
    check: impl Fn() -> io::Result<T>,
    is_pass: impl Fn(&T) -> bool,
) -> io::Result<T> {
    if let Some(build) = optimised {
        let plain = exam.program.use_build(build.clone());
        let result = check();
        exam.program.use_build(plain);
        let result = result?;
        if is_pass(&result) {
            return Ok(result);
        }
        exam.forget_faults();
    }
    check()
}
