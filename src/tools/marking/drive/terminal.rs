//! Typing at a program, and telling when it has answered.

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::ExitStatus;

use super::activity::{Activity, activity, time_used};
use super::wiring::{Wire, Wired};

/// Ctrl-D, or Ctrl-Z and Enter.
const END_OF_INPUT: &str = if cfg!(windows) { "\x1a\r" } else { "\x04" };
/// The shortest and the longest pause between two looks at a program.
const BLINK: Duration = Duration::from_micros(100);
const DOZE: Duration = Duration::from_millis(5);
/// How long a program may sleep, beyond the time that it may work.
const LONGEST_SLEEP: Duration = Duration::from_secs(4);
/// Sent down the terminal after a program's output, to show that all of it has arrived.
const END_MARK: &[u8] = b"\0\x1f\0\x1f\x1f\0";

/// How a program stands when it has answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// It wants input.
    Waiting,
    /// It has fallen silent, and the system does not say why.
    Quiet,
    Ended(u32),
    /// With the system's or the interpreter's word for it.
    Crashed(String),
    Flooding,
    /// It neither asks for input nor ends.
    Stuck,
}

impl State {
    pub fn is_listening(&self) -> bool {
        matches!(self, State::Waiting | State::Quiet)
    }

    pub fn is_runaway(&self) -> bool {
        matches!(self, State::Flooding | State::Stuck)
    }

    fn after(status: &ExitStatus) -> State {
        match (status.signal(), status.exit_code()) {
            (Some(signal), _) => State::Crashed(signal.into()),
            // Windows gives a crash such a status. Any other may be what `void main` left behind.
            (None, code @ 0xC000_0000..0xD000_0000) => State::Crashed(format!("{code:#X}")),
            (None, code) => State::Ended(code),
        }
    }
}

/// What a program may spend on one answer.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// Processor time, so that a busy machine is not held against it.
    pub work: Duration,
    pub bytes: usize,
    /// The silence after which it counts as [`State::Quiet`].
    pub silence: Duration,
}

/// Dropping it ends the program and all that it has started.
pub(super) struct Terminal(pub Wired);

impl Terminal {
    /// Types a line. Gives the echo that a terminal would have made, if there is no terminal.
    pub fn enter(&mut self, line: &str) -> Vec<u8> {
        let is_pipe = matches!(self.0.wire, Wire::Pipe(_));
        let keys = format!("{line}{}", if is_pipe { '\n' } else { '\r' });
        self.press(&keys);
        if is_pipe { keys.into_bytes() } else { Vec::new() }
    }

    pub fn end_input(&mut self) {
        match self.0.wire {
            Wire::Terminal { .. } => self.press(END_OF_INPUT),
            Wire::Pipe(_) => self.0.keyboard = Box::new(io::sink()),
        }
    }

    /// Presses keys. If they do not arrive, [`Terminal::settle`] will tell why.
    fn press(&mut self, keys: &str) {
        let _ = self.0.keyboard.write_all(keys.as_bytes()).and(self.0.keyboard.flush());
    }

    /// Adds the program's output to `bytes` until it wants input, ends, or passes a limit.
    pub fn settle(&mut self, bytes: &mut Vec<u8>, limits: Limits) -> State {
        let id = self.0.child.process_id().unwrap_or_default();
        let began = Instant::now();
        let (mut active_at, mut slept, mut used_before) = (began, Duration::ZERO, None);
        loop {
            let pause = (began.elapsed() / 4).clamp(BLINK, DOZE);
            let is_printing = self.listen(bytes, pause);
            if bytes.len() > limits.bytes {
                return State::Flooding;
            } else if let Ok(Some(status)) = self.0.child.try_wait() {
                self.catch_up(bytes);
                return State::after(&status);
            }
            // In this order: once it has taken our line, a read is a read of the next one.
            let is_busy = is_printing || self.0.wire.has_unread_input();
            match if is_printing { Activity::Working } else { activity(id) } {
                Activity::Reading if !is_busy => {
                    self.catch_up(bytes);
                    return State::Waiting;
                }
                Activity::Unknown if active_at.elapsed() > limits.silence => return State::Quiet,
                Activity::Sleeping | Activity::Unknown => slept += pause,
                Activity::Reading | Activity::Working => active_at = Instant::now(),
            }
            if began.elapsed() > 10 * DOZE {
                let used = time_used(id);
                let worked = used.saturating_sub(*used_before.get_or_insert(used));
                let is_late = began.elapsed() > 10 * limits.work + LONGEST_SLEEP;
                if worked > limits.work || slept > limits.work + LONGEST_SLEEP || is_late {
                    return State::Stuck;
                }
            }
        }
    }

    /// Takes what has been printed, waiting so long for it to begin. Says whether there was any.
    pub fn listen(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> bool {
        let before = bytes.len();
        match self.0.output.recv_timeout(patience) {
            Ok(piece) => bytes.extend(piece),
            Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(patience),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
        bytes.extend(self.0.output.try_iter().take(64).flatten());
        // Windows asks where the cursor is, and shows nothing until it is told.
        if bytes[before..].windows(4).any(|asked| asked == b"\x1b[6n") {
            self.press("\x1b[1;1R");
        }
        bytes.len() > before
    }

    /// Takes the output that is still on its way from a program that has stopped printing.
    fn catch_up(&mut self, bytes: &mut Vec<u8>) {
        let from = bytes.len();
        let is_marked = self.0.wire.print(END_MARK);
        let patience = if is_marked { Duration::from_secs(2) } else { 20 * DOZE };
        let deadline = Instant::now() + Duration::from_secs(4);
        while Instant::now() < deadline && self.listen(bytes, patience) {
            let mark = bytes[from..].windows(END_MARK.len()).position(|found| found == END_MARK);
            if let Some(at) = mark {
                bytes.drain(from + at..from + at + END_MARK.len());
                break;
            }
        }
    }

    pub fn kill(&mut self) {
        self.0.family.kill();
        // The child's own `kill` is slow on Unix, so it is only the last resort.
        let deadline = Instant::now() + 20 * DOZE;
        while matches!(self.0.child.try_wait(), Ok(None)) {
            if Instant::now() > deadline {
                let _ = self.0.child.kill();
                let _ = self.0.child.wait();
                break;
            }
            thread::sleep(BLINK);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.kill();
    }
}
