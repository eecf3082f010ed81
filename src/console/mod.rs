//! The prompt, for any game: no code here names one.
//!
//! Start with [`prompt_loop`](mod@prompt_loop). What the loop asks of a game is in [`playable`],
//! and what a game may add to it is a [`Program`].

mod any_game;
mod board_game;
mod board_program;
mod catalogue;
mod commands;
mod computer_turn;
mod dialogue;
mod flags;
mod game_end;
mod game_result;
mod input;
mod menu;
mod options;
mod playable;
mod program;
mod prompt;
mod prompt_loop;
mod questions;
pub(crate) mod save;
mod screen;
mod session;
mod study;

pub(crate) use board_game::BoardGame;
pub(crate) use board_program::{bad_square, board_game_texts, board_program};
pub(crate) use catalogue::{
    AnyGame, BadGame, Catalogue, Export, Games, Next, Opened, ProgramName, no_use_for,
};
pub(crate) use commands::command::{
    CommandResult, CommandSpec, Commands, EXPECT, EXPECT_NOT, HELP, NO, ParsedLine, QUIT, TIMEOUT,
    Takes, YES, closest_command, help_page, typed_count, typed_path,
};
pub(crate) use commands::common::{BOARD, LEVEL, MENU, NEW, RECORD, RESIGN, RULES, play_again};
pub(crate) use commands::draw::DRAW;
pub(crate) use commands::moves::{MOVES, PASS, PLAY, list_moves, print_moves};
pub(crate) use commands::position::{POSITION, position};
pub(crate) use commands::script::{SCRIPT, ScriptStart, write_script_from};
pub(crate) use commands::undo::{BACK, GO, GOTO, REDO, UNDO, goto, undo};
pub(crate) use dialogue::{Console, Stop, answer_y_or_n, warning};
pub(crate) use flags::{
    BadFlag, FlagInfo, FlagValue, FlagValues, LEVEL_FLAG, SEED_FLAG, Scope, Source, TIME_FLAG,
    cannot_go_with, optional, switch,
};
pub(crate) use game_result::{Contest, GameResult, WinsAndLosses};
pub(crate) use input::line::{Line, Prompt, Wake};
pub(crate) use input::stream::Stream;
pub(crate) use input::terminal::{drop_stray_keys, is_capable};
pub(crate) use menu::run_games;
pub(crate) use options::{ExternalOpponent, Flag, Options, play_flag, set_humans, time_flag};
pub use playable::{BadMove, Playable, Scene};
pub(crate) use program::plain_texts;
pub(crate) use prompt::{
    ask_and_keep_time, ask_for_move, ask_for_move_until, bad_move, describe_players,
    holds_several_moves, prompt_for_move, typed_move,
};
pub(crate) use prompt_loop::{
    announce_seed, begin_game, meet_peer, play_one_game, run_line, say_result, show_position,
    take_turn, take_turn_with,
};
pub(crate) use questions::{
    Question, Wording, ask_questions, colour_question, level_question, offer_middle_level,
    size_wording,
};
pub(crate) use save::autosave::folder as state_folder;
pub(crate) use save::files::{LOAD, SAVE, no_such_game, open_game};
pub(crate) use save::finished::{FinishedFile, finished_files, finished_folder, finished_games};
pub(crate) use save::format::write_network_save;
pub(crate) use save::kept::{how_long_ago, keep_for_resume, nothing_to_resume};
pub(crate) use screen::paint::{Ink, Paint, take_control};
pub(crate) use screen::picture::{Picture, Style};
pub(crate) use screen::window::Window;
pub(crate) use session::{
    GameTexts, MakePlayer, NetworkEntry, NextInput, Program, RecordFormats, RemotePlayer,
    SaveFormat, Session, SharedPeer, not_your_turn,
};
pub(crate) use study::advice::{
    Grade, MoveComment, ReviewEntry, advice_effort, choice_line, hint_line, judge_for_explain,
    judge_for_review, list_of_mistakes, with_reason,
};
#[cfg(test)]
pub(crate) use study::judge::Judgement;
pub(crate) use study::judge::judge_move;
pub(crate) use study::settings::{TIME, read_on_or_off, time};
pub(crate) use study::{analyse::ANALYSE, explain::EXPLAIN, hint::HINT, review::REVIEW};
#[cfg(test)]
pub(crate) use study::{analyse::rank_moves, review::judge_moves};
