//! `qipan mark`: building students' programs, playing them, and writing the teacher's sheet.
//!
//! Start at [`mark::mark`]. `README.md` in this folder is a map of the rest.

mod brief;
mod build;
mod build_error;
mod compile;
mod detect;
mod drive;
mod expected_board;
mod hand_in;
mod judge;
mod language_tools;
mod mark;
mod portable;
mod report;
mod rules;
mod scratch;
mod screen;
mod sheet;
mod slow_computer;
mod source_language;
pub(crate) mod subcommand;
mod tokens;

// Matches, tournaments and `qipan test` share these.
pub(crate) use build::Runnable;
pub(crate) use build_error::BuildError;
pub(crate) use drive::{ProgramRun, State, TestedProgram, Transport};
pub(crate) use hand_in::{
    ClassList, HandIn, HandedEntry, ProgramRole, Student, WantedProgram, holds_sources,
};
pub(crate) use sheet::{has_header, write_sheet};

// `qipan grade` builds on these.
pub(crate) use hand_in::{
    FEEDBACK_SUFFIX, HandInContents, HandInError, PROGRESS_EXTENSION, SOURCES_SUFFIX,
    holds_chinese_name, is_student_number, name_words, personal_words, safe_file_name,
};
pub(crate) use judge::CheckVerdict;
pub(crate) use mark::MarkSettings;
pub(crate) use report::{Check, FAIL_WORD, PASS_WORD, UNKNOWN_WORD, detail};
pub(crate) use rules::MarkedGame;
pub(crate) use subcommand::{
    ProgramFlags, StudentResult, game_named, mark_student, marking_progress, wanted_game,
    with_flags_entry,
};
