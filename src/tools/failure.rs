//! The ways in which a run can fail. Each has its exit status.

use std::io;

use crate::console::{BadFlag, Stop};

/// Why a run ends badly. The words, if there are any, go to standard error.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Something that was checked did not hold: exit status 1.
    Check(String),
    /// Bad flags, or a file named on the command line that cannot be used: exit status 2.
    Usage(String),
    /// Ctrl-C: exit status 130.
    Interrupted,
    /// Output cannot be written. A closed pipe ends the run quietly.
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl From<BadFlag> for Failure {
    fn from(bad: BadFlag) -> Failure {
        Failure::Usage(bad.into())
    }
}

/// The run's result for the way in which its console stopped. Only `quit` and the end of the
/// input are a success.
pub(crate) fn ending(stop: Stop) -> Result<(), Failure> {
    match stop {
        Stop::Quit => Ok(()),
        Stop::Interrupted => Err(Failure::Interrupted),
        Stop::Failed(words) => Err(Failure::Check(words)),
        Stop::Output(error) => Err(Failure::Output(error)),
    }
}
