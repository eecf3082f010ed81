//! A class of students: building their programs, marking them, and the teacher's sheet.
#![allow(dead_code, unused_imports)]

mod build;
mod sheet;
mod students;

pub(crate) use build::{BuildError, Runnable};
pub(crate) use sheet::write_sheet;
pub(crate) use students::{Student, students};
