//! Running a compiler, and what comes of it.

use std::ffi::OsString;
use std::fs::File;
use std::process::{Command, Stdio};

use super::project::Project;
use crate::system::file;
use crate::system::process::{ChildProcess, Exit, Sandbox};
use crate::tools::marking::build_error::{BuildError, COMPILE_TIME_LIMIT};

/// The most bytes that are read of a compiler's messages.
const LONGEST_MESSAGES: u64 = 64 << 20;

/// The command that starts a program.
#[derive(Default)]
pub(crate) struct BuiltProgram {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub warnings: String,
    /// Its strings are in UTF-8, but it may have been written when its sources were in GBK.
    pub may_be_converted: bool,
    /// Its strings are in GBK.
    pub prints_gbk: bool,
}

/// Runs a compiler in a sandbox, and gives its warnings. Every compiler is started here.
/// It runs in the project's copy, so that its messages name the files shortly.
pub(super) fn run_compiler(wanted: &Command, project: &Project) -> Result<String, BuildError> {
    let failed = BuildError::in_scratch_folder;
    let log_path = project.folder.join("messages.txt");
    let log = File::create(&log_path).map_err(failed)?;
    let sandbox = Sandbox::new(&project.folder);
    let mut command = sandbox.command(wanted.get_program());
    command.args(wanted.get_args()).current_dir(project.source_folder());
    // The messages are read to repair the source, so they must be in English.
    command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
    command.stdin(Stdio::null()).stdout(log.try_clone().map_err(failed)?).stderr(log);

    let mut compiler = ChildProcess::start_in(&sandbox, &mut command).map_err(failed)?;
    let exit = compiler.wait(COMPILE_TIME_LIMIT).ok_or(BuildError::TooSlow)?;
    if let Exit::Stopped(excess) = exit {
        return Err(BuildError::OverLimit(excess));
    }
    let messages = file::read_text(&log_path, LONGEST_MESSAGES).unwrap_or_default();
    if exit == Exit::SUCCESS { Ok(messages) } else { Err(BuildError::Compile(messages)) }
}
