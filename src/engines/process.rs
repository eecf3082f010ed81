//! Running a program that may crash, hang or never stop writing.
//!
//! Any of its three pipes could block for ever, so each has a thread of its own. The match
//! waits only on a channel, which it can do with a deadline.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::RecvTimeoutError::{Disconnected, Timeout};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::lines::LineCutter;
use crate::basics::signals::{self, Family};
use crate::basics::{Breakdown, Fault, Forfeit};

/// The bytes that a program may write, on both outputs together, before one answer.
const MOST_OUTPUT: usize = 1 << 20;
/// Output is read in pieces of this many bytes.
const PIECE: usize = 4096;
/// When this many pieces wait unread, the program has to wait too.
const WAITING_PIECES: usize = 64;
/// After this much silence, it is time to see whether the program still runs.
const QUIET_SPELL: Duration = Duration::from_millis(50);
/// The pause between two looks at a program that is about to end.
const BLINK: Duration = Duration::from_millis(1);
/// How long a program has to end by itself after a game.
const GRACE: Duration = Duration::from_millis(300);

/// One of a program's two outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outlet {
    Answers,
    Errors,
}

type Piece = (Outlet, Vec<u8>);

/// A running program. Dropping it ends the program and all that it has started.
pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Piece>,
    /// One for each [`Outlet`].
    lines: [LineCutter; 2],
    unread: VecDeque<String>,
    /// The command being answered, and the last line written since.
    asked: String,
    last_words: Option<String>,
    timeout: Duration,
    /// The command that ends it, for as long as it can be expected to listen.
    goodbye: Option<&'static str>,
    family: Family,
}

impl Process {
    /// Starts a program, without a shell, that has `timeout` for each answer.
    pub fn start(
        program: &str,
        arguments: &[String],
        timeout: Duration,
        goodbye: &'static str,
    ) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Family::set_apart(&mut command);
        let (family, mut child) =
            signals::starting(|| command.spawn().map(|child| (Family::of(&child), child)))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());

        let (input, to_write) = mpsc::channel();
        let (heard, output) = mpsc::sync_channel(WAITING_PIECES);
        let process = Process {
            family,
            child,
            input,
            output,
            lines: Default::default(),
            unread: VecDeque::new(),
            asked: String::new(),
            last_words: None,
            timeout,
            goodbye: Some(goodbye),
        };
        if let (Some(stdin), Some(stdout), Some(stderr)) = pipes {
            feed(stdin, to_write)?;
            listen(stdout, Outlet::Answers, heard.clone())?;
            listen(stderr, Outlet::Errors, heard)?;
        }
        Ok(process)
    }

    /// Sends a command that has no answer. If it does not arrive, the next question will tell.
    pub fn tell(&self, command: &str) {
        let _ = self.input.send(format!("{command}\n"));
    }

    /// Sends a command, and waits for the first line that `is_answer`. Other lines are chatter.
    pub fn ask(&mut self, command: &str, is_answer: fn(&str) -> bool) -> Result<String, Forfeit> {
        self.tell(command);
        self.asked = command.lines().next().unwrap_or_default().into();
        self.last_words = None;
        self.await_answer(is_answer).map_err(|fault| {
            self.goodbye = None;
            if let Some(unfinished) = self.lines.iter_mut().find_map(LineCutter::finish) {
                self.last_words = Some(unfinished);
            }
            self.forfeit(fault)
        })
    }

    fn await_answer(&mut self, is_answer: fn(&str) -> bool) -> Result<String, Fault> {
        let deadline = Instant::now() + self.timeout;
        let mut written = 0;
        loop {
            while let Some(line) = self.unread.pop_front() {
                if is_answer(&line) {
                    self.last_words = Some(line.clone());
                    return Ok(line);
                }
            }
            if written > MOST_OUTPUT {
                return Err(Fault::Flooded(MOST_OUTPUT));
            }
            let crash = self.child.try_wait().ok().flatten().map(|end| Fault::Crashed(end.code()));
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                return Err(crash.unwrap_or(Fault::Hung(self.timeout)));
            };
            // A crash counts once both outputs have closed, so that its last words are heard.
            match (self.output.recv_timeout(left.min(QUIET_SPELL)), crash) {
                (Ok(piece), _) => written += self.take_in(piece),
                (Err(Disconnected), Some(crash)) => return Err(crash),
                (Err(Disconnected), None) => thread::sleep(BLINK),
                // Its children hold the outputs open.
                (Err(Timeout), Some(_)) => self.family.kill(),
                (Err(Timeout), None) => {}
            }
        }
    }

    /// The forfeit for a fault in answering the last question.
    pub fn forfeit(&self, fault: Fault) -> Forfeit {
        let (asked, last_words) = (self.asked.clone(), self.last_words.clone());
        Forfeit::Engine(Breakdown { fault, asked, last_words })
    }

    /// Cuts a piece of output into lines, and gives its length.
    fn take_in(&mut self, (stream, bytes): Piece) -> usize {
        for line in bytes.iter().filter_map(|&byte| self.lines[stream as usize].push(byte)) {
            if stream == Outlet::Answers {
                self.unread.push_back(line.clone());
            }
            self.last_words = Some(line);
        }
        bytes.len()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(goodbye) = self.goodbye {
            self.tell(goodbye);
            // Dropping the sender closes the program's input, which is a goodbye too.
            self.input = mpsc::channel().0;
            let deadline = Instant::now() + GRACE;
            while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
                thread::sleep(BLINK);
            }
        }
        self.family.kill();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Starts a thread that writes each command to a pipe, until either end closes.
fn feed(mut pipe: impl Write + Send + 'static, commands: Receiver<String>) -> io::Result<()> {
    let work = move || commands.iter().try_for_each(|command| pipe.write_all(command.as_bytes()));
    thread::Builder::new().spawn(work).map(drop)
}

/// Starts a thread that passes on what comes out of a pipe, until either end closes.
fn listen(
    mut pipe: impl Read + Send + 'static,
    stream: Outlet,
    heard: SyncSender<Piece>,
) -> io::Result<()> {
    let work = move || {
        let mut piece = [0; PIECE];
        while let Ok(length @ 1..) = pipe.read(&mut piece) {
            if heard.send((stream, piece[..length].to_vec())).is_err() {
                break;
            }
        }
    };
    thread::Builder::new().spawn(work).map(drop)
}
