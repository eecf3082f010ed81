//! `qipan mark`: building students' programs, playing them, and writing the teacher's sheet.
//!
//! Start at [`mark::mark`]. `README.md` in this folder is a map of the rest.

mod build;
mod build_error;
mod detect;
mod drive;
mod expected_board;
mod judge;
mod mark;
mod portable;
mod report;
mod rules;
mod screen;
mod sheet;
mod source_language;
mod sources;
mod students;
pub(crate) mod subcommand;

// Matches, tournaments and `qipan test` share these.
pub(crate) use build::{Runnable, Scratch};
pub(crate) use build_error::BuildError;
pub(crate) use drive::{ProgramRun, State, TestedProgram, Transport};
pub(crate) use sheet::{has_header, write_sheet};
pub(crate) use sources::holds_sources;
pub(crate) use students::{is_hand_in, students};
