//! A class of students: building their programs, marking them, and the teacher's sheet.
#![allow(dead_code, unused_imports)]

mod build;
mod command;
mod sheet;
mod students;

pub(crate) use build::{BuildError, Runnable, Scratch};
pub(crate) use sheet::write_sheet;
pub(crate) use students::{Student, students};
