//! Judging a game: the five checks, and the proof that comes with a failure.

mod end_of_input;
mod endings;
mod exam;
mod five_causes;
mod flips;
mod gomoku;
mod gomoku_computer;
mod leftover;
mod menu;
mod opponent;
mod passes;
mod plans;
mod proof;
mod refusals;
mod reversi;
mod reversi_game;
mod shapes;
mod slips;
mod stones;
mod winner;

pub(super) use end_of_input::end_of_input;
pub(super) use exam::{Exam, Findings, Verdict, stopped};
pub(super) use gomoku::gomoku_rules;
pub(super) use gomoku_computer::gomoku_against_computer;
pub(super) use menu::stray_choice;
pub(super) use opponent::Opponent;
pub(super) use proof::Fault;
pub(super) use refusals::{bad_input, illegal_moves, inner_move};
pub(super) use reversi::reversi_rules;
