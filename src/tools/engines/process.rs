//! Questions and answers, line by line, with a program that may crash, hang or never stop writing.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::exchange::{Advice, ExchangeLog, LastExchange};
use super::lines::ProtocolLines;
use crate::basics::{EngineBreakdown, EngineFault, Forfeit, MoveTime};
use crate::system::process::{
    ChildProcess, Chunk, Exit, OutputName, Sandbox, Stopwatch, write_in_background,
};
use crate::tools::marking::Runnable;

/// The bytes that a program may write, on both outputs together, before one answer.
const MOST_OUTPUT: usize = 1 << 20;
/// After this much silence, it is time to see whether the program still runs.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a program has to end by itself after a game.
const GRACE_PERIOD: Duration = Duration::from_millis(300);
/// A student's program that does not use the processor may take this many times its timeout.
const IDLE_ALLOWANCE: u32 = 5;

/// All that it takes to start an engine.
#[derive(Clone)]
pub(super) struct EngineCommand {
    pub runnable: Runnable,
    pub sandbox: Option<Sandbox>,
    /// The time that the engine has for each answer.
    pub timeout: Duration,
    pub log: ExchangeLog,
}

/// A running engine. Dropping it ends the program and all that it has started.
pub(super) struct EngineProcess {
    child: ChildProcess,
    /// `None` once the engine's input has been closed.
    input: Option<Sender<String>>,
    output: Receiver<Chunk>,
    stdout_lines: ProtocolLines,
    stderr_lines: ProtocolLines,
    /// Lines of standard output that have arrived, and have not been looked at.
    unread: VecDeque<String>,
    /// The first line of the command that is being answered.
    asked: Option<String>,
    log: ExchangeLog,
    timeout: Duration,
    /// When the engine's time runs out, in a game with a clock. This replaces the timeout.
    deadline: Option<Instant>,
    is_students_work: bool,
    /// The command that ends the engine, for as long as the engine can be expected to listen.
    quit_command: Option<&'static str>,
    /// What ends each line that the engine is sent.
    line_end: &'static str,
}

impl EngineProcess {
    pub fn start(
        command: &EngineCommand,
        quit_command: Option<&'static str>,
    ) -> Result<EngineProcess, EngineFault> {
        // A student's folder lasts from move to move, and may have been filled in an earlier one.
        if let Some(excess) = command.sandbox.as_ref().and_then(Sandbox::excess_on_disk) {
            return Err(EngineFault::Ended(Exit::Stopped(excess)));
        }
        EngineProcess::try_start(command, quit_command).map_err(|error| {
            let program = command.runnable.program.to_string_lossy().into_owned();
            EngineFault::CannotStart(program, error.kind())
        })
    }

    fn try_start(
        engine: &EngineCommand,
        quit_command: Option<&'static str>,
    ) -> io::Result<EngineProcess> {
        let program = &engine.runnable.program;
        let mut command = match &engine.sandbox {
            Some(sandbox) => {
                check_executable(program)?;
                sandbox.command(program)
            }
            None => Command::new(program),
        };
        command.args(&engine.runnable.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = match &engine.sandbox {
            Some(sandbox) => ChildProcess::start_in(sandbox, &mut command)?,
            None => ChildProcess::start(&mut command)?,
        };
        let input = write_in_background(child.take_input()?)?;
        let output = child.take_output()?;
        Ok(EngineProcess {
            child,
            input: Some(input),
            output,
            stdout_lines: ProtocolLines::default(),
            stderr_lines: ProtocolLines::default(),
            unread: VecDeque::new(),
            asked: None,
            log: engine.log.clone(),
            timeout: engine.timeout,
            deadline: None,
            is_students_work: engine.sandbox.is_some(),
            quit_command,
            line_end: "\n",
        })
    }

    /// From now on each line that the engine is sent ends in CR LF, and not in LF alone.
    pub fn use_crlf(&mut self) {
        self.line_end = "\r\n";
    }

    /// Lets the game's clock, if there is one, decide how long the next answers may take.
    pub fn keep_to(&mut self, time: Option<MoveTime>) {
        self.deadline = time.map(|time| time.deadline);
    }

    /// Sends a command that has no answer. If it does not arrive, the next question will tell.
    pub fn tell(&self, command: &str) {
        if let Some(input) = &self.input {
            let _ = input.send(format!("{command}\n").replace('\n', self.line_end));
        }
    }

    /// Sends a command, and waits for the first line that `is_answer`. Other lines are only logged.
    pub fn ask(&mut self, command: &str, is_answer: fn(&str) -> bool) -> Result<String, Forfeit> {
        self.begin_exchange(command);
        self.asked = command.lines().next().map(String::from);
        let fault = match self.await_answer(is_answer) {
            Ok(answer) => return Ok(answer),
            Err(fault) => fault,
        };

        self.quit_command = None;
        let unfinished_line = self.finish_lines();
        if let EngineFault::Hung(_) = fault {
            match unfinished_line {
                Some(line) if is_answer(&line) => self.advise(Advice::EndTheLine),
                _ => self.advise(Advice::Flush),
            }
        }
        Err(self.forfeit(fault))
    }

    /// Sends the whole of a program's input, and calls `on_line` with each line of its standard
    /// output. Returns how the program ended, or the fault that kept it from ending.
    pub fn run_to_end(
        &mut self,
        input: &str,
        mut on_line: impl FnMut(&str),
    ) -> Result<Exit, EngineFault> {
        self.begin_exchange(input);
        self.input = None;
        // No line counts as the answer, so the wait goes on until the program stops.
        let waited = self.await_answer(|line| {
            on_line(line);
            false
        });
        if let Some(line) = self.finish_lines() {
            on_line(&line);
        }
        match waited {
            Err(EngineFault::Ended(exit)) => Ok(exit),
            Err(fault) => Err(fault),
            Ok(_) => Err(EngineFault::NoSquare),
        }
    }

    /// Notes the program's likely mistake in this exchange.
    pub fn advise(&self, advice: Advice) {
        self.log.borrow_mut().advice = Some(advice);
    }

    /// The last line of standard output in this exchange.
    pub fn last_line(&self) -> Option<String> {
        self.log.borrow().stdout.last()
    }

    /// The forfeit for a fault in answering the last question.
    pub fn forfeit(&self, fault: EngineFault) -> Forfeit {
        let last_error = self.log.borrow().stderr.last();
        // A program that has ended most likely said why on standard error.
        let last_line = match fault {
            EngineFault::Ended(_) => last_error.or(self.last_line()),
            _ => self.last_line().or(last_error),
        };
        Forfeit::Engine(EngineBreakdown { fault, asked: self.asked.clone(), last_line })
    }

    fn begin_exchange(&mut self, question: &str) {
        self.tell(question);
        *self.log.borrow_mut() = LastExchange { sent: question.into(), ..LastExchange::default() };
    }

    fn await_answer(
        &mut self,
        mut is_answer: impl FnMut(&str) -> bool,
    ) -> Result<String, EngineFault> {
        let mut stopwatch = Stopwatch::start();
        let mut bytes_written = 0;
        loop {
            while let Some(line) = self.unread.pop_front() {
                self.log.borrow_mut().stdout.add(line.clone());
                if is_answer(&line) {
                    return Ok(line);
                }
            }
            if bytes_written > MOST_OUTPUT {
                return Err(EngineFault::Flooded(MOST_OUTPUT));
            }
            stopwatch.update(&self.child);
            if self.is_out_of_time(&stopwatch) {
                return Err(match self.child.exit() {
                    Some(exit) => EngineFault::Ended(exit),
                    None => EngineFault::Hung(self.timeout),
                });
            }

            let has_ended = self.child.exit().is_some();
            match self.output.recv_timeout(POLL_INTERVAL) {
                Ok(chunk) => {
                    bytes_written += chunk.bytes.len();
                    self.split_into_lines(chunk);
                }
                // The exit is reported only after stdout and stderr end, so no output is lost.
                Err(RecvTimeoutError::Disconnected) => {
                    if let Some(exit) = self.child.wait(POLL_INTERVAL) {
                        return Err(EngineFault::Ended(exit));
                    }
                }
                // The program has ended, so its children are holding the outputs open.
                Err(RecvTimeoutError::Timeout) if has_ended => self.child.kill(),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// A busy machine is held against no program. A student's is judged by its processor time.
    fn is_out_of_time(&self, stopwatch: &Stopwatch) -> bool {
        if let Some(deadline) = self.deadline {
            return Instant::now() >= deadline;
        }
        if self.is_students_work {
            return stopwatch.worked > self.timeout
                || stopwatch.idled > IDLE_ALLOWANCE * self.timeout;
        }
        // An engine may search on many threads, or wait for another machine.
        let time_used = stopwatch.elapsed.min(stopwatch.worked + stopwatch.idled);
        time_used > self.timeout
    }

    fn split_into_lines(&mut self, chunk: Chunk) {
        for byte in chunk.bytes {
            match chunk.from {
                OutputName::Stdout => {
                    if let Some(line) = self.stdout_lines.push(byte) {
                        self.unread.push_back(line);
                    }
                }
                OutputName::Stderr => {
                    if let Some(line) = self.stderr_lines.push(byte) {
                        self.log.borrow_mut().stderr.add(line);
                    }
                }
            }
        }
    }

    /// Logs the lines that never got their line end, and returns that of standard output.
    fn finish_lines(&mut self) -> Option<String> {
        let mut exchange = self.log.borrow_mut();
        if let Some(line) = self.stderr_lines.finish() {
            exchange.stderr.add(line);
        }
        let line = self.stdout_lines.finish()?;
        exchange.stdout.add(line.clone());
        Some(line)
    }
}

/// On Unix a shell starts a program in a sandbox, and would be the one to find that it cannot.
fn check_executable(program: &OsStr) -> io::Result<()> {
    #[cfg(unix)]
    if std::path::Path::new(program).is_absolute() {
        nix::unistd::access(program, nix::unistd::AccessFlags::X_OK)?;
    }
    #[cfg(not(unix))]
    let _ = program;
    Ok(())
}

/// Asks the engine to quit. Dropping `child` then kills whatever is left.
impl Drop for EngineProcess {
    fn drop(&mut self) {
        if let Some(command) = self.quit_command {
            self.tell(command);
            self.input = None;
            self.child.wait(GRACE_PERIOD);
        }
    }
}
