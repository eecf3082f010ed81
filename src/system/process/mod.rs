//! Other programs: starting one, reading its output, waiting for it with a limit, and ending it.
//!
//! A compiler, an engine, a student's game and a script's own process are each a [`ChildProcess`].

mod child;
mod command_line;
pub(crate) mod confinement;
mod exit;
mod group;
mod pipes;
mod sandbox;
mod stopwatch;
mod strays;
#[cfg(target_os = "linux")]
mod toolchains;
mod usage;

pub(crate) use child::ChildProcess;
pub(crate) use command_line::{paths_in_command, split_command};
pub(crate) use exit::{Excess, Exit};
pub(crate) use pipes::{Chunk, OutputName, read_in_background, write_in_background};
pub(crate) use sandbox::{Sandbox, WritableFolder};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use strays::kill_all_strays;
#[cfg(target_os = "linux")]
pub(crate) use usage::{children_of_thread, is_runnable};
