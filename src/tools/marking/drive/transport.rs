//! The two ways to connect to a program: a pseudo-terminal, or pipes.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use filedescriptor::{FileDescriptor, Pipe};
use portable_pty::{PtyPair, PtySize, native_pty_system};

use super::far_end::FarEnd;
use crate::system::process::{ChildProcess, Chunk, OutputName, Sandbox, read_in_background};
use crate::tools::marking::scratch::Scratch;
use crate::tools::marking::screen::VirtualScreen;

/// Windows' pseudo-terminal asks where the cursor is, and shows nothing until it is told.
const CURSOR_QUERY: &[u8] = b"\x1b[6n";
const CURSOR_AT_TOP_LEFT: &[u8] = b"\x1b[1;1R";
/// A pseudo-terminal that shows nothing for this long is taken to be broken.
const LONGEST_PROBE: Duration = Duration::from_secs(10);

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
    /// A pseudo-terminal, or pipes where the system has none that works.
    pub fn usual() -> Transport {
        static WORKS: OnceLock<bool> = OnceLock::new();
        let works = *WORKS.get_or_init(|| probe_terminal().is_ok());
        if works { Transport::Terminal } else { Transport::Pipes }
    }

    pub(super) fn start(self, sandbox: &Sandbox, command: Command) -> io::Result<Connection> {
        match self {
            Transport::Terminal => start_on_terminal(sandbox, &command),
            Transport::Pipes => start_on_pipes(sandbox, command),
        }
    }
}

/// Fails if a pseudo-terminal cannot be used. Windows' own prints something as soon as a program
/// starts on it. Wine's can be opened too, but it stays silent.
fn probe_terminal() -> io::Result<()> {
    if cfg!(unix) {
        open_terminal()?;
        return Ok(());
    }
    let scratch = Scratch::new()?;
    let sandbox = Sandbox::limits_only(scratch.path());
    let mut command = sandbox.command("cmd");
    command.args(["/c", "exit"]);
    let connection = start_on_terminal(&sandbox, &command)?;
    connection.output.recv_timeout(LONGEST_PROBE).map_err(io::Error::other)?;
    Ok(())
}

/// A pseudo-terminal whose output is already being read.
struct OpenTerminal {
    output: Receiver<Chunk>,
    keyboard: SharedKeyboard,
    pair: PtyPair,
}

fn open_terminal() -> io::Result<OpenTerminal> {
    let size =
        PtySize { rows: VirtualScreen::ROWS, cols: VirtualScreen::COLUMNS, ..PtySize::default() };
    let pair = native_pty_system().openpty(size).map_err(io::Error::other)?;
    let writer = pair.master.take_writer().map_err(io::Error::other)?;
    let keyboard = SharedKeyboard(Arc::new(Mutex::new(writer)));
    let reader = pair.master.try_clone_reader().map_err(io::Error::other)?;
    let reader = AnsweringReader { reader, keyboard: keyboard.clone(), matched: 0 };
    let output = read_in_background(vec![(OutputName::Stdout, Box::new(reader))])?;
    Ok(OpenTerminal { output, keyboard, pair })
}

fn start_on_terminal(sandbox: &Sandbox, command: &Command) -> io::Result<Connection> {
    let OpenTerminal { output, keyboard, mut pair } = open_terminal()?;
    let far_end = FarEnd::of(&pair)?;
    let process = ChildProcess::start_on_terminal(sandbox, command, &mut pair)?;
    let child_end = ChildEnd::Terminal { far_end, _pair: pair };
    Ok(Connection { process, output, keyboard: Box::new(keyboard), child_end })
}

/// A terminal's input, on which two threads can type.
#[derive(Clone)]
struct SharedKeyboard(Arc<Mutex<Box<dyn Write + Send>>>);

impl Write for SharedKeyboard {
    fn write(&mut self, keys: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(keys)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).flush()
    }
}

/// Reads a terminal's output, and answers [`CURSOR_QUERY`] as soon as it comes. Closing a terminal
/// that still waits for the answer can hang Windows 10, even if it was never used.
struct AnsweringReader {
    reader: Box<dyn Read + Send>,
    keyboard: SharedKeyboard,
    /// How many bytes of the query the output ends with. One query may come in two reads.
    matched: usize,
}

impl Read for AnsweringReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        for &byte in &buffer[..length] {
            if byte != CURSOR_QUERY[self.matched] {
                self.matched = 0;
            }
            if byte == CURSOR_QUERY[self.matched] {
                self.matched += 1;
            }
            if self.matched == CURSOR_QUERY.len() {
                self.matched = 0;
                let _ = self.keyboard.write_all(CURSOR_AT_TOP_LEFT);
                let _ = self.keyboard.flush();
            }
        }
        Ok(length)
    }
}

/// Standard output and standard error share one pipe, so that their lines stay in order.
fn start_on_pipes(sandbox: &Sandbox, mut command: Command) -> io::Result<Connection> {
    let Pipe { read, write } = Pipe::new().map_err(io::Error::other)?;
    command.stdin(Stdio::piped());
    command.stdout(write.as_stdio().map_err(io::Error::other)?);
    command.stderr(write.as_stdio().map_err(io::Error::other)?);
    let output = read_in_background(vec![(OutputName::Stdout, Box::new(read))])?;
    let mut process = ChildProcess::start_in(sandbox, &mut command)?;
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::system::process::Exit;

    #[test]
    fn the_cursor_query_is_answered_though_nobody_listens() {
        let folder = tempfile::tempdir().unwrap();
        let sandbox = Sandbox::limits_only(folder.path());
        let mut command = sandbox.command("sh");
        let ask = r"stty raw; printf '\033\033[6'; sleep 0.05; printf n; head -c 6 >answer";
        command.args(["-c", ask]);
        let mut connection = Transport::Terminal.start(&sandbox, command).unwrap();
        assert_eq!(connection.process.wait(Duration::from_secs(60)), Some(Exit::SUCCESS));
        assert_eq!(std::fs::read(folder.path().join("answer")).unwrap(), CURSOR_AT_TOP_LEFT);
    }
}
