//! The command line, and the table of programs that it runs.

pub(crate) mod arguments;
mod game_flags;
mod help;
pub(crate) mod language;
mod overview;
pub(crate) mod own_game;
pub(crate) mod play;
mod programs;
mod row;
mod run;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use crate::tools::engines::subcommand as engine;
use crate::tools::scripts::script::{ScriptFailed, run_script_on};
use programs::built_in;
use run::run_program;

/// Runs the `qipan` program.
pub fn main() -> ExitCode {
    run_program(&built_in(), &engine::by_name(std::env::args_os().collect()))
}

/// Runs a move script as `qipan test` does, and gives its transcript.
///
/// The first line names the command, and every `expect` line must be reached and hold.
///
/// ```
/// let transcript = qipan::run_script("# qipan reversi\n3e\nexpect Computer plays 3f\n")?;
/// assert!(transcript.contains("Move 1, white (o)> 3e"));
/// # Ok::<(), qipan::ScriptFailed>(())
/// ```
pub fn run_script(script: &str) -> Result<String, ScriptFailed> {
    run_script_on(&built_in().catalogue, script)
}
