//! Typing at a program, and telling when it has answered.

use std::io::{self, Write};
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use super::activity::{Activity, activity};
use super::transport::{ChildEnd, Connection, Transport};
use crate::basics::{Locale, Say};
use crate::system::process::{Exit, Sandbox};

/// Ctrl-D, or Ctrl-Z and Enter.
const END_OF_INPUT: &str = if cfg!(windows) { "\x1a\r" } else { "\x04" };
/// The shortest and the longest pause between two checks on what a program is doing.
const MIN_POLL: Duration = Duration::from_micros(100);
const MAX_POLL: Duration = Duration::from_millis(5);
/// Reading a program's processor time is slow, so it is left out for an answer as quick as this.
const QUICK_ANSWER: Duration = Duration::from_millis(50);
/// How long a program may sleep, beyond the time that it may work.
const LONGEST_SLEEP: Duration = Duration::from_secs(4);
/// The most chunks of output that are taken between two checks, so that a flood is noticed.
const CHUNKS_AT_ONCE: usize = 64;
/// Sent down the terminal after a program's output, to show that all of it has arrived.
const END_MARK: &[u8] = b"\0\x1f\0\x1f\x1f\0";

/// How a program stands when it has answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// The program wants input.
    Waiting,
    /// The program has fallen silent, and the system does not say why.
    Quiet,
    /// The program has ended with this exit status.
    Ended(u32),
    Crashed(Crash),
    /// The program prints without end.
    Flooding,
    /// The program neither asks for input nor ends.
    Stuck,
}

/// How a crash came to light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Crash {
    /// The system stopped the program.
    Killed(Exit),
    /// Python, Java or Rust reported an error, which this line names.
    Reported(String),
}

impl Say for Crash {
    fn say(&self, locale: Locale) -> String {
        match self {
            Crash::Killed(exit) => exit.say(locale),
            Crash::Reported(line) => locale.quote(line),
        }
    }
}

impl State {
    pub fn is_listening(&self) -> bool {
        matches!(self, State::Waiting | State::Quiet)
    }

    pub fn is_runaway(&self) -> bool {
        matches!(self, State::Flooding | State::Stuck)
    }

    /// Whether the program has crashed, hangs, or prints without end.
    pub fn has_broken_down(&self) -> bool {
        self.is_runaway() || matches!(self, State::Crashed(_))
    }

    fn after(exit: Exit) -> State {
        match exit {
            Exit::Status(status) if !exit.is_crash() => State::Ended(status),
            _ => State::Crashed(Crash::Killed(exit)),
        }
    }
}

/// What a program may spend on one answer.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// Processor time, so that a busy machine is not held against the program.
    pub work: Duration,
    pub bytes: usize,
    /// The silence after which the program counts as [`State::Quiet`].
    pub silence: Duration,
}

impl Limits {
    /// Whether a program has worked too long, slept too long, or been blocked for too long.
    /// The clock never counts against one that waits only for a processor.
    fn are_exceeded(self, worked: Duration, slept: Duration, blocked: Duration) -> bool {
        worked > self.work
            || slept > self.work + LONGEST_SLEEP
            || blocked > 10 * self.work + LONGEST_SLEEP
    }
}

/// A program's keyboard and screen. Dropping it ends the program and all that it has started.
pub(super) struct Terminal {
    connection: Connection,
}

impl Terminal {
    pub fn start(
        transport: Transport,
        sandbox: &Sandbox,
        command: Command,
    ) -> io::Result<Terminal> {
        Ok(Terminal { connection: transport.start(sandbox, command)? })
    }

    pub fn is_on_pipes(&self) -> bool {
        matches!(self.connection.child_end, ChildEnd::Pipe(_))
    }

    pub fn passes_single_keys(&self) -> bool {
        match &self.connection.child_end {
            ChildEnd::Terminal { far_end, .. } => far_end.passes_single_keys(),
            ChildEnd::Pipe(_) => false,
        }
    }

    pub fn enter_key(&self) -> &'static str {
        if self.is_on_pipes() { "\n" } else { "\r" }
    }

    /// Types a line. Pipes do not echo it, so for them this returns what a terminal would show.
    pub fn enter(&mut self, line: &str) -> Vec<u8> {
        let keys = format!("{line}{}", self.enter_key());
        self.press(&keys);
        if self.is_on_pipes() { keys.into_bytes() } else { Vec::new() }
    }

    pub fn end_input(&mut self) {
        if self.is_on_pipes() {
            // Replacing the pipe closes it.
            self.connection.keyboard = Box::new(io::sink());
        } else {
            self.press(END_OF_INPUT);
        }
    }

    /// Presses keys. If they do not arrive, [`Terminal::settle`] will tell why.
    pub fn press(&mut self, keys: &str) {
        let _ = self.connection.keyboard.write_all(keys.as_bytes());
        let _ = self.connection.keyboard.flush();
    }

    /// Adds the program's output to `bytes` until it wants input, ends, or passes a limit.
    pub fn settle(&mut self, bytes: &mut Vec<u8>, limits: Limits) -> State {
        let id = self.connection.process.id();
        let began = Instant::now();
        let mut last_active = began;
        let mut slept = Duration::ZERO;
        let mut blocked = Duration::ZERO;
        let mut last_check = began;
        let mut used_at_first = None;
        loop {
            let pause = (began.elapsed() / 4).clamp(MIN_POLL, MAX_POLL);
            let is_printing = self.listen(bytes, pause);
            if bytes.len() > limits.bytes {
                return State::Flooding;
            }
            if let Some(exit) = self.connection.process.exit() {
                self.catch_up(bytes);
                return State::after(exit);
            }

            if is_printing {
                last_active = Instant::now();
            } else {
                // Check this first: once the program has taken our line, a read is for the next.
                let has_taken_line = !self.connection.child_end.has_unread_input();
                match activity(id) {
                    Activity::Reading if has_taken_line => {
                        self.catch_up(bytes);
                        return State::Waiting;
                    }
                    Activity::Unknown if last_active.elapsed() > limits.silence => {
                        return State::Quiet;
                    }
                    Activity::Sleeping | Activity::Unknown => slept += pause,
                    Activity::Reading | Activity::Working => last_active = Instant::now(),
                }
            }

            if began.elapsed() > QUICK_ANSWER {
                let usage = self.connection.process.usage().unwrap_or_default();
                let used = usage.processor_time;
                let worked = used.saturating_sub(*used_at_first.get_or_insert(used));
                if !usage.is_runnable {
                    blocked += last_check.elapsed();
                }
                last_check = Instant::now();
                if limits.are_exceeded(worked, slept, blocked) {
                    return State::Stuck;
                }
            }
        }
    }

    /// Adds what has been printed to `bytes`, after waiting up to `patience` for it to begin.
    /// Returns whether there was any output.
    pub fn listen(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> bool {
        let before = bytes.len();
        match self.connection.output.recv_timeout(patience) {
            Ok(chunk) => bytes.extend(chunk.bytes),
            Err(RecvTimeoutError::Disconnected) => thread::sleep(patience),
            Err(RecvTimeoutError::Timeout) => {}
        }
        for chunk in self.connection.output.try_iter().take(CHUNKS_AT_ONCE) {
            bytes.extend(chunk.bytes);
        }
        bytes.len() > before
    }

    /// Takes the output that is still on its way from a program that has stopped printing.
    fn catch_up(&mut self, bytes: &mut Vec<u8>) {
        let before = bytes.len();
        // Where no mark can be sent, a short silence has to stand for it.
        let is_marked = self.connection.child_end.print(END_MARK);
        let patience = Duration::from_millis(if is_marked { 2000 } else { 100 });
        let deadline = Instant::now() + Duration::from_secs(4);
        while Instant::now() < deadline && self.listen(bytes, patience) {
            if let Some(offset) = find(&bytes[before..], END_MARK) {
                let start = before + offset;
                bytes.drain(start..start + END_MARK.len());
                break;
            }
        }
    }

    pub fn processor_time(&self) -> Duration {
        self.connection.process.usage().unwrap_or_default().processor_time
    }

    pub fn kill(&mut self) {
        self.connection.process.kill();
    }
}

/// Where `wanted` first occurs in `bytes`.
fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window == wanted)
}
