//! Running a program that may crash, hang or never stop writing.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::RecvTimeoutError::{Disconnected, Timeout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::exchange::{Advice, Exchange, Log};
use super::lines::LineCutter;
use super::pipes::{Outlet, Piece, connect};
use crate::basics::{Breakdown, Fault, Forfeit};
use crate::system::signals::{self, Exit, ProcessGroup};
use crate::tools::marking::Runnable;

/// The bytes that a program may write, on both outputs together, before one answer.
const MOST_OUTPUT: usize = 1 << 20;
/// After this much silence, it is time to see whether the program still runs.
const QUIET_SPELL: Duration = Duration::from_millis(50);
/// The first pause between two looks at a program that is about to end.
const BLINK: Duration = Duration::from_micros(20);
/// How long a program has to end by itself after a game.
const GRACE: Duration = Duration::from_millis(300);

/// All that it takes to start a program.
#[derive(Clone)]
pub(super) struct Launch {
    pub runnable: Runnable,
    pub folder: Option<PathBuf>,
    /// The time that it has for each answer.
    pub timeout: Duration,
    pub log: Log,
}

/// A running program. Dropping it ends the program and all that it has started.
pub(super) struct Process {
    child: Child,
    family: ProcessGroup,
    input: Sender<String>,
    output: Receiver<Piece>,
    /// One for each [`Outlet`].
    lines: [LineCutter; 2],
    unread: VecDeque<String>,
    /// The command being answered.
    asked: Option<String>,
    log: Log,
    timeout: Duration,
    /// The command that ends it, for as long as it can be expected to listen.
    goodbye: Option<&'static str>,
    /// What ends each line that it is sent.
    line_end: &'static str,
}

impl Process {
    /// Starts a program, without a shell.
    pub fn start(launch: &Launch, goodbye: Option<&'static str>) -> Result<Process, Fault> {
        let Runnable { program, arguments, .. } = &launch.runnable;
        let unstarted =
            |error: io::Error| Fault::Unstarted(program.to_string_lossy().into(), error.kind());
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        ProcessGroup::set_apart(&mut command);
        let started =
            signals::starting(|| command.spawn().map(|child| (ProcessGroup::of(&child), child)));
        let (family, mut child) = started.map_err(unstarted)?;
        let (input, output) = connect(&mut child).map_err(unstarted)?;
        Ok(Process {
            child,
            family,
            input,
            output,
            lines: Default::default(),
            unread: VecDeque::new(),
            asked: None,
            log: launch.log.clone(),
            timeout: launch.timeout,
            goodbye,
            line_end: "\n",
        })
    }

    /// From now on each line that it is sent ends in CR LF, and not in LF alone.
    pub fn use_crlf(&mut self) {
        self.line_end = "\r\n";
    }

    /// Sends a command that has no answer. If it does not arrive, the next question will tell.
    pub fn tell(&self, command: &str) {
        let _ = self.input.send(format!("{command}\n").replace('\n', self.line_end));
    }

    /// Sends a command, and waits for the first line that `is_answer`. Other lines are chatter.
    pub fn ask(&mut self, command: &str, is_answer: fn(&str) -> bool) -> Result<String, Forfeit> {
        self.begin_exchange(command);
        self.asked = command.lines().next().map(String::from);
        self.await_answer(is_answer).map_err(|fault| {
            self.goodbye = None;
            let unfinished = self.finish_lines();
            if matches!(fault, Fault::Hung(_)) {
                let lacks_its_end = unfinished.is_some_and(|line| is_answer(&line));
                self.advise(Some(if lacks_its_end { Advice::EndTheLine } else { Advice::Flush }));
            }
            self.forfeit(fault)
        })
    }

    /// Sends the whole of a program's input, passes on each line of its standard output,
    /// and says what stopped it.
    pub fn run_to_end(&mut self, input: &str, mut hear: impl FnMut(&str)) -> Fault {
        self.begin_exchange(input);
        self.close_input();
        let waited = self.await_answer(|line| {
            hear(line);
            false
        });
        self.finish_lines().inspect(|line| hear(line));
        waited.err().unwrap_or(Fault::NoSquare)
    }

    /// Notes the likely mistake in this exchange, if there is one.
    pub fn advise(&self, advice: Option<Advice>) {
        let mut exchange = self.log.borrow_mut();
        exchange.advice = advice.or(exchange.advice.take());
    }

    /// The last line of standard output in this exchange.
    pub fn last_line(&self) -> Option<String> {
        self.log.borrow().output.lines.back().cloned()
    }

    /// The forfeit for a fault in answering the last question.
    pub fn forfeit(&self, fault: Fault) -> Forfeit {
        let last_error = self.log.borrow().errors.lines.back().cloned();
        let last_words = match fault {
            Fault::Ended(_) => last_error.or(self.last_line()),
            _ => self.last_line().or(last_error),
        };
        Forfeit::Engine(Breakdown { fault, asked: self.asked.clone(), last_words })
    }

    fn begin_exchange(&mut self, question: &str) {
        self.tell(question);
        *self.log.borrow_mut() = Exchange { sent: question.into(), ..Exchange::default() };
    }

    /// Dropping the sender ends the thread that holds the pipe.
    fn close_input(&mut self) {
        self.input = mpsc::channel().0;
    }

    fn await_answer(&mut self, mut is_answer: impl FnMut(&str) -> bool) -> Result<String, Fault> {
        let (mut left, mut written) = (self.timeout, 0);
        loop {
            while let Some(line) = self.unread.pop_front() {
                self.log.borrow_mut().output.add(line.clone());
                if is_answer(&line) {
                    return Ok(line);
                }
            }
            if written > MOST_OUTPUT {
                return Err(Fault::Flooded(MOST_OUTPUT));
            }
            let since = Instant::now();
            let piece = match left {
                Duration::ZERO => Err(Disconnected),
                _ => self.output.recv_timeout(left.min(QUIET_SPELL)),
            };
            // Time in which we were stopped, as by a closed lid, is not held against it.
            left = left.saturating_sub(since.elapsed().min(2 * QUIET_SPELL));
            // Its end counts once both outputs have closed, so that its last words are heard.
            match piece {
                Ok(piece) => written += self.take_in(piece),
                Err(Disconnected) => {
                    return Err(self
                        .await_end(left)
                        .map_or(Fault::Hung(self.timeout), Fault::Ended));
                }
                // If it has ended, its children are holding the outputs open.
                Err(Timeout) if self.await_end(Duration::ZERO).is_some() => self.family.kill(),
                Err(Timeout) => {}
            }
        }
    }

    /// How the program ended, if it does so within this much `time`.
    fn await_end(&mut self, time: Duration) -> Option<Exit> {
        let (deadline, mut pause) = (Instant::now() + time, BLINK);
        loop {
            match self.child.try_wait().ok()? {
                Some(status) => return Some(Exit(status)),
                None => thread::sleep(pause.min(deadline.checked_duration_since(Instant::now())?)),
            }
            pause = QUIET_SPELL.min(pause * 3 / 2);
        }
    }

    /// Cuts a piece of output into lines, and gives its length.
    fn take_in(&mut self, (outlet, bytes): Piece) -> usize {
        for line in bytes.iter().filter_map(|&byte| self.lines[outlet as usize].push(byte)) {
            match outlet {
                Outlet::Answers => self.unread.push_back(line),
                Outlet::Errors => self.log.borrow_mut().errors.add(line),
            }
        }
        bytes.len()
    }

    /// Notes the lines that never got their end, and gives that of standard output.
    fn finish_lines(&mut self) -> Option<String> {
        let [output, errors] = self.lines.each_mut().map(LineCutter::finish);
        let mut exchange = self.log.borrow_mut();
        errors.into_iter().for_each(|line| exchange.errors.add(line));
        output.inspect(|line| exchange.output.add(line.clone()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(goodbye) = self.goodbye {
            self.tell(goodbye);
            self.close_input();
            self.await_end(GRACE);
        }
        self.family.kill();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
