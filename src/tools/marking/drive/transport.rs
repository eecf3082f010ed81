//! The two ways to connect to a program: a pseudo-terminal, or pipes.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::Receiver;
use std::thread;

use filedescriptor::{FileDescriptor, Pipe};
use portable_pty::{PtyPair, PtySize, native_pty_system};

use super::far_end::FarEnd;
use crate::system::process::{ChildProcess, Chunk, OutputName, read_in_background};
use crate::tools::marking::screen::VirtualScreen;

/// What carries a program's input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transport {
    /// On a pseudo-terminal, a program prints as it would for a person, and need not flush.
    Terminal,
    Pipes,
}

/// A program that has been started, and our ends of its input and output.
pub(super) struct Connection {
    pub process: ChildProcess,
    pub output: Receiver<Chunk>,
    pub keyboard: Box<dyn Write + Send>,
    pub child_end: ChildEnd,
}

/// Our copy of the program's own end of the connection.
pub(super) enum ChildEnd {
    Terminal { far_end: FarEnd, _pair: PtyPair },
    Pipe(FileDescriptor),
}

impl Transport {
    /// A pseudo-terminal, or pipes where none can be opened.
    pub(super) fn usual() -> Transport {
        if open_terminal().is_ok() { Transport::Terminal } else { Transport::Pipes }
    }

    pub(super) fn start(self, command: Command) -> io::Result<Connection> {
        match self {
            Transport::Terminal => start_on_terminal(&command),
            Transport::Pipes => start_on_pipes(command),
        }
    }
}

fn open_terminal() -> io::Result<PtyPair> {
    let size =
        PtySize { rows: VirtualScreen::ROWS, cols: VirtualScreen::COLUMNS, ..PtySize::default() };
    native_pty_system().openpty(size).map_err(io::Error::other)
}

fn start_on_terminal(command: &Command) -> io::Result<Connection> {
    let pair = open_terminal()?;
    let keyboard = pair.master.take_writer().map_err(io::Error::other)?;
    let reader = pair.master.try_clone_reader().map_err(io::Error::other)?;
    let output = read_in_background(vec![(OutputName::Stdout, reader)])?;
    let far_end = FarEnd::of(&pair)?;
    let process = ChildProcess::start_on_terminal(command, pair.slave.as_ref())?;
    let child_end = ChildEnd::Terminal { far_end, _pair: pair };
    Ok(Connection { process, output, keyboard, child_end })
}

/// Standard output and standard error share one pipe, so that their lines stay in order.
fn start_on_pipes(mut command: Command) -> io::Result<Connection> {
    let Pipe { read, write } = Pipe::new().map_err(io::Error::other)?;
    command.stdin(Stdio::piped());
    command.stdout(write.as_stdio().map_err(io::Error::other)?);
    command.stderr(write.as_stdio().map_err(io::Error::other)?);
    let output = read_in_background(vec![(OutputName::Stdout, Box::new(read))])?;
    let mut process = ChildProcess::start_away_from_console(&mut command)?;
    let keyboard = Box::new(process.take_input()?);
    Ok(Connection { process, output, keyboard, child_end: ChildEnd::Pipe(write) })
}

impl ChildEnd {
    /// Whether something has been typed that the program has not yet read. A pipe cannot tell.
    pub fn has_unread_input(&self) -> bool {
        match self {
            ChildEnd::Terminal { far_end, .. } => far_end.has_unread_input(),
            ChildEnd::Pipe(_) => false,
        }
    }

    /// Prints `bytes` as if the program had, and says whether that was possible.
    pub fn print(&mut self, bytes: &'static [u8]) -> bool {
        match self {
            ChildEnd::Terminal { far_end, .. } => far_end.print(bytes),
            ChildEnd::Pipe(pipe) => {
                let Ok(mut pipe) = pipe.try_clone() else { return false };
                // Another thread writes: a full pipe would stop this one, which has to empty it.
                thread::Builder::new().spawn(move || pipe.write_all(bytes)).is_ok()
            }
        }
    }
}
