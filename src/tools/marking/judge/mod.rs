//! Judging a program that can be played: the five checks, and the proof that comes with a failure.

mod cursor_edge;
mod edge_join;
mod end_of_input;
mod exam;
mod gomoku;
mod mistakes;
mod opponent;
mod play_again;
mod proof;
mod reaction;
mod reversi;
mod round;
mod separator;
mod set_up;
mod sweep;
mod verdict;
mod wrong_input;

pub(super) use end_of_input::{check_end_of_input, check_end_of_input_at_start, end_input};
pub(super) use exam::{Exam, safe_move};
pub(super) use gomoku::{check_gomoku_rules, drawn_game};
pub(super) use mistakes::MistakeKind;
pub(super) use play_again::add_play_again_result;
pub(super) use proof::{ProvenFault, what_it_did};
pub(super) use reversi::{GamePlan, check_reversi_rules, flips_cause};
pub(crate) use verdict::{CheckResult, CheckVerdict};
pub(super) use wrong_input::{check_bad_input, check_illegal_moves};
