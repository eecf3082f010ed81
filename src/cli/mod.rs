//! The command line: flags become settings, and settings start a run.

mod contest;
mod engine;
mod solve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::console::words::Voice;

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Match(contest::Args),
    Engine(engine::Args),
    Solve(solve::Args),
}

/// Why a run ends badly. The words go to standard error.
#[derive(Debug)]
enum Failure {
    /// Something that was checked did not hold: exit status 1.
    Check(String),
    /// Bad flags, or a file named on the command line that cannot be used: exit status 2.
    Usage(String),
    /// Output cannot be written. A closed pipe ends the run quietly.
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

/// A line of `--help` in both languages.
fn both(english: &str, chinese: &str) -> String {
    format!("{english}\0{chinese}")
}

/// Runs the `qipan` program.
pub fn main() -> ExitCode {
    crate::signals::watch();
    let voice = Voice::default();
    let out: &mut dyn Write = &mut io::stdout();
    let result = match Cli::parse().command {
        Command::Match(args) => contest::run(args, voice, out),
        Command::Engine(args) => engine::run(args, voice, out),
        Command::Solve(args) => solve::run(args, voice, out),
    };
    let (status, words) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => (1, error.to_string()),
        Err(Failure::Check(words)) => (1, words),
        Err(Failure::Usage(words)) => (2, words),
    };
    let _ = writeln!(io::stderr(), "qipan: {words}");
    ExitCode::from(status)
}
