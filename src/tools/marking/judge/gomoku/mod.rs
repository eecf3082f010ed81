//! `Rules:` for Gomoku: every five wins, and nothing else does.

mod against_computer;
mod causes;
mod coverage;
mod referee;
mod safe_moves;
mod shapes;
mod two_players;

use std::io;

pub(crate) use two_players::drawn_game;

use super::exam::Exam;
use super::opponent::OpponentLog;
use super::verdict::CheckResult;

/// Gives the result of `Rules:`, and what the games showed of the program's computer.
pub(crate) fn check_gomoku_rules(exam: &Exam) -> io::Result<(CheckResult, OpponentLog)> {
    let mut opponent = OpponentLog::default();
    let verdict = if exam.conventions.has_computer {
        against_computer::check_rules(exam, &mut opponent)?
    } else {
        two_players::check_rules(exam)?
    };
    Ok((exam.conclude(verdict), opponent))
}
