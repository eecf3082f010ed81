//! A class of students: building their programs, marking them, and the teacher's sheet.
//!
//! To mark a program is to play it: `drive` types at it, `screen` reads its boards, `follow`
//! knows what they should be, and `judge` chooses the games and says what went wrong.

mod build;
mod drive;
mod follow;
mod judge;
mod mark;
mod portable;
mod report;
mod screen;
mod sheet;
mod sources;
mod students;
pub(crate) mod subcommand;

pub(crate) use build::{Runnable, Scratch};
pub(crate) use drive::{Hints, Notation, Run, State, Subject};
pub(crate) use follow::Kind;
pub(crate) use mark::{Request, mark};
pub(crate) use report::{Report, sheet_header, sheet_row};
pub(crate) use sheet::{has_header, write_sheet};
pub(crate) use sources::{BuildError, holds_sources};
pub(crate) use students::{FEEDBACK, Student, is_hand_in, students};
