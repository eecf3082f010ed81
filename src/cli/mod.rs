//! The command line, and the table of programs that it runs.

mod arguments;
mod contest;
mod engine;
mod failure;
mod game_flags;
mod help;
mod jobs;
mod language;
mod mark;
mod overview;
pub(crate) mod own_game;
mod play;
mod programs;
mod replay;
mod row;
mod run;
mod solve;
mod status;
pub(crate) mod suite;
#[cfg(test)]
mod tests;
mod tournament;

use std::process::ExitCode;

use programs::built_in;
use run::run_program;
use suite::script::{ScriptFailed, run_script_on};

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
