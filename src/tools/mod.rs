//! The subcommands besides playing. Nothing here is needed to understand the games.

mod consent;
pub(crate) mod course;
pub(crate) mod engines;
pub(crate) mod failure;
mod feedback;
pub(crate) mod flags;
pub(crate) mod grading;
pub(crate) mod history;
pub(crate) mod marking;
pub(crate) mod matches;
pub(crate) mod practice;
pub(crate) mod records;
pub(crate) mod scripts;
pub(crate) mod status_line;
