//! The prompt, for any game: nothing here names one.
//!
//! Start with [`prompt_loop`](mod@prompt_loop). What it asks of a game is in [`playable`], and
//! what a game may add is a [`session::Program`].

mod analysis;
mod any_game;
mod catalogue;
mod chart;
mod command;
mod commands;
mod dialogue;
mod explain;
mod files;
mod flag;
mod goto;
mod guest;
mod help;
mod input;
mod kept;
mod menu;
mod moves;
mod options;
mod paint;
mod pasted;
mod picture;
mod playable;
mod position;
mod program;
mod prompt;
mod prompt_loop;
mod questions;
mod ranking;
mod records;
mod replay;
mod resume;
mod review;
mod saving;
mod script;
mod session;
mod squares;
mod undo;
mod verb;
mod window;

pub(crate) use catalogue::{AnyGame, Catalogue, Label, Next, no_use_for};
pub(crate) use command::{Command, Commands, Obeyed};
pub(crate) use commands::BOARD;
pub(crate) use dialogue::{Console, Stop};
pub(crate) use explain::{Explained, columns};
pub(crate) use files::{no_such_game, open_game};
pub(crate) use flag::{
    BadFlag, FlagWords, Given, Scope, Source, Value, cannot_go_with, optional, switch,
};
pub(crate) use goto::goto;
pub(crate) use guest::Guest;
pub(crate) use input::line::{Line, Prompt};
pub(crate) use input::stream::Stream;
pub(crate) use input::terminal::{drop_stray_keys, shows_colour};
pub(crate) use kept::nothing_to_resume;
pub(crate) use menu::run_games;
pub(crate) use moves::{list_moves, print_moves};
pub(crate) use options::{Flag, Options, play_flag, set_humans};
pub(crate) use paint::{Ink, Paint, take_control};
pub(crate) use picture::{Picture, Style};
pub use playable::{BadMove, Playable, Scene};
pub(crate) use position::position;
pub(crate) use program::plain_manual;
pub(crate) use prompt::{ask, bad_move, typed_move};
pub(crate) use prompt_loop::{computer_move, obey, take_turn, type_move};
pub(crate) use questions::{colour_question, level_question};
pub(crate) use records::{BadGame, Export, Games, Opened, Records, Setting, warning};
pub(crate) use resume::keep_for_resume;
pub(crate) use review::Judged;
pub(crate) use session::{
    Manual, Opponent, OwnLines, Positions, Program, Question, Session, SetUp,
};
pub(crate) use squares::{
    OnSquares, bad_square, manual_on_squares, program_on_squares, size_words,
};
pub(crate) use undo::undo;
pub(crate) use verb::{HELP, NO, Request, Takes, Verb, YES, help_page, nearest_verb, typed_path};
pub(crate) use window::Window;
#[cfg(test)]
pub(crate) use {ranking::rank_moves, review::judge_moves};
