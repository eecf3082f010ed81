//! The command line, and the table of programs that it runs.
//!
//! The way to a game is [`main`], [`run_program`], `run_command`, `play_games`, and then
//! [`console::run_games`](crate::console::run_games).

mod arguments;
mod game_flags;
mod help;
pub(crate) mod own_game;
mod play;
mod programs;
mod run;
mod table;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use crate::tools::engines::subcommand::with_implied_arguments;
use crate::tools::scripts::script::ScriptFailed;
use programs::built_in;
use run::{run_program, run_script_on};

/// Runs the `qipan` program.
pub fn main() -> ExitCode {
    let words = with_implied_arguments(std::env::args_os().collect());
    run_program(&built_in(), &words)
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
