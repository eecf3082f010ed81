//! One run of a student's program: lines go in, and pages come out.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, io};

use super::activity::kill_strays;
use super::terminal::{Crash, Limits, State, Terminal};
use super::transport::Transport;
use crate::system::signals::ExitHook;
use crate::tools::marking::build::{Runnable, Scratch};
use crate::tools::marking::portable;
use crate::tools::marking::screen::{Page, Screen};

/// Set for the program, to the name of its scratch folder. See `portable/` for what heeds it.
const MARKING: &str = "QIPAN_MARKING";
/// Set for a program that has no terminal, and so would keep its output in a buffer.
const UNBUFFERED: [&str; 2] = ["QIPAN_UNBUFFERED", "PYTHONUNBUFFERED"];
/// The work allowed for a trial move. A wrong notation sets some programs spinning.
pub(super) const TRIAL_WORK: Duration = Duration::from_secs(3);
/// The least that any answer may take, and print.
const LEAST_WORK: Duration = Duration::from_secs(1);
const LEAST_BYTES: usize = 32 << 10;
/// What it may print at its start, or where its computer may think aloud.
const MANY_BYTES: usize = 256 << 10;
/// Where the system does not say that a program waits: the silence that shows it after a prompt
/// that has been seen before, after no output at all, and after any other.
const SHORT_SILENCE: Duration = Duration::from_millis(25);
const BARE_SILENCE: Duration = Duration::from_millis(250);
const LONG_SILENCE: Duration = Duration::from_millis(700);
/// How long it may take to load, where that looks like waiting.
const LOADING: Duration = Duration::from_secs(4);
/// How Python, Java and Rust report a crash. They then end with an ordinary status.
const LAST_GASPS: [&str; 3] = ["Traceback (most recent call", "Exception in thread", "panicked at"];

/// The program that is being marked, and what all its runs have shown of its pace.
pub(crate) struct Subject<'a> {
    runnable: &'a Runnable,
    pub transport: Transport,
    scratch: Scratch,
    /// `NAME=value`, by which any process that it has started is known.
    badge: String,
    _on_signal: ExitHook,
    slowest: Cell<Duration>,
    longest: Cell<usize>,
    prompts: RefCell<HashSet<String>>,
    /// The next run, started early so that it loads while the present one is played.
    spare: Cell<Option<(Terminal, Scratch)>>,
}

impl<'a> Subject<'a> {
    pub fn new(runnable: &'a Runnable) -> io::Result<Subject<'a>> {
        let scratch = Scratch::new()?;
        portable::for_python(scratch.path())?;
        let badge = format!("{MARKING}={}", scratch.path().display());
        let copy = badge.clone();
        Ok(Subject {
            runnable,
            transport: Transport::usual(),
            scratch,
            badge,
            _on_signal: ExitHook::new(move || kill_strays(&copy)),
            slowest: Cell::default(),
            longest: Cell::default(),
            prompts: RefCell::default(),
            spare: Cell::default(),
        })
    }

    /// The processor time after which an answer that needs no thought is overdue.
    pub fn patience(&self) -> Duration {
        LEAST_WORK + 2 * self.slowest.get()
    }

    fn launch(&self) -> io::Result<(Terminal, Scratch)> {
        let folder = Scratch::new()?;
        Ok((Terminal::start(self.transport, self.command(&folder))?, folder))
    }

    fn command(&self, folder: &Scratch) -> Command {
        // No core files, 64 MiB for a file, 2 GiB of memory, and 10 minutes of work even if we die.
        const LIMITED: &str = "{ ulimit -c 0; ulimit -f 131072; ulimit -d 2097152; ulimit -t 600; } 2>&-; exec \"$@\"";
        let mut command = Command::new(&self.runnable.program);
        if cfg!(unix) {
            command = Command::new("/bin/sh");
            command.args(["-c", LIMITED, "sh"]).arg(&self.runnable.program);
        }
        command.args(&self.runnable.arguments).current_dir(folder.path());
        command.env(MARKING, self.scratch.path());
        let python_path = env::var_os("PYTHONPATH").unwrap_or_default();
        let folders =
            [self.scratch.path().into()].into_iter().chain(env::split_paths(&python_path));
        command.env("PYTHONPATH", env::join_paths(folders).unwrap_or_default());
        for name in UNBUFFERED {
            match self.transport {
                Transport::Terminal => command.env_remove(name),
                Transport::Pipes => command.env(name, "1"),
            };
        }
        command.env("XDG_STATE_HOME", folder.path());
        for (name, value) in [("TERM", "xterm"), ("LC_ALL", "C.UTF-8"), ("PYTHONUTF8", "1")] {
            command.env(name, value);
        }
        command
    }
}

impl Drop for Subject<'_> {
    fn drop(&mut self) {
        self.spare.take();
        kill_strays(&self.badge);
    }
}

/// The program, running in an empty folder of its own.
pub(crate) struct Run<'a> {
    terminal: Terminal,
    screen: Screen,
    pub subject: &'a Subject<'a>,
    pub began: Instant,
    pub state: State,
    /// Every line typed so far.
    pub typed: Vec<String>,
    /// What it printed at its start, and after each line.
    pub pages: Vec<Page>,
    _folder: Scratch,
}

impl<'a> Run<'a> {
    /// Starts the program and types `lines`, each of which may take `work` to answer.
    pub fn start(subject: &'a Subject, lines: &[String], work: Duration) -> io::Result<Run<'a>> {
        let (terminal, folder) = subject.spare.take().map_or_else(|| subject.launch(), Ok)?;
        // A program that has never been seen to wait might spin in the background.
        if subject.longest.get() > 0 {
            subject.spare.set(subject.launch().ok());
        }
        let mut run = Run {
            terminal,
            screen: Screen::new(),
            subject,
            began: Instant::now(),
            state: State::Waiting,
            typed: Vec::new(),
            pages: Vec::new(),
            _folder: folder,
        };
        run.hear(Vec::new(), work);
        // Silence before its first word may only mean that it is slow to load.
        while !run.has_spoken() && run.began.elapsed() < LOADING && run.linger(LOADING) {}
        lines.iter().for_each(|line| run.enter(line, work));
        Ok(run)
    }

    pub fn has_spoken(&self) -> bool {
        let is_own = |line: &String| !line.trim().is_empty() && !self.typed.contains(line);
        self.pages.iter().flat_map(Page::text).any(|line| is_own(&line))
    }

    /// Types a line, or several, for as long as the program listens.
    pub fn enter(&mut self, text: &str, work: Duration) {
        for line in text.split('\n') {
            if self.state.is_listening() {
                self.typed.push(line.into());
                let echo = self.terminal.enter(line);
                self.hear(echo, work);
            }
        }
    }

    /// Ends the input. A terminal's end lasts for one read, so it is given until it is heeded.
    pub fn end_input(&mut self, work: Duration) {
        const TIMES: usize = 100;
        // Where only silence shows that it waits, each try takes long.
        let deadline = Instant::now() + 4 * work;
        for _ in 0..TIMES {
            if self.state == State::Waiting
                || (self.state == State::Quiet && Instant::now() < deadline)
            {
                self.terminal.end_input();
                self.hear(Vec::new(), work);
            }
        }
    }

    /// Gives a program that has only fallen silent more time, in case it is thinking.
    /// Says whether it printed any more.
    pub fn linger(&mut self, time: Duration) -> bool {
        if self.state != State::Quiet {
            return false;
        }
        let (mut bytes, began) = (Vec::new(), Instant::now());
        let has_printed = self.terminal.listen(&mut bytes, time);
        if has_printed {
            self.subject.slowest.set(self.subject.slowest.get().max(began.elapsed()));
        }
        self.hear(bytes, TRIAL_WORK);
        has_printed
    }

    /// Makes a page of `bytes` and the answer that follows them.
    fn hear(&mut self, mut bytes: Vec<u8>, work: Duration) {
        let (subject, began) = (self.subject, Instant::now());
        let least = if work >= TRIAL_WORK { MANY_BYTES } else { LEAST_BYTES };
        let limits =
            Limits { work, bytes: least + 20 * subject.longest.get(), silence: SHORT_SILENCE };
        self.state = self.terminal.settle(&mut bytes, limits);
        if self.state == State::Quiet && !subject.prompts.borrow().contains(&ending(&bytes)) {
            self.state =
                self.terminal.settle(&mut bytes, Limits { silence: LONG_SILENCE, ..limits });
            subject.prompts.borrow_mut().insert(ending(&bytes));
        } else if self.state == State::Quiet && !has_answered(&bytes) {
            self.state =
                self.terminal.settle(&mut bytes, Limits { silence: BARE_SILENCE, ..limits });
        }
        match self.state {
            State::Waiting | State::Quiet => {
                subject.slowest.set(subject.slowest.get().max(began.elapsed().min(work)));
                subject.longest.set(subject.longest.get().max(bytes.len().min(MANY_BYTES)));
            }
            State::Flooding | State::Stuck => {
                self.terminal.kill();
                bytes.truncate(MANY_BYTES / 4);
                let whole_lines = bytes.iter().rposition(|&byte| byte == b'\n');
                bytes.truncate(whole_lines.unwrap_or(bytes.len()));
            }
            State::Ended(_) | State::Crashed(_) => {}
        }
        let page = self.screen.show(&bytes);

        if matches!(self.state, State::Ended(1..)) && page.text().any(|line| is_last_gasp(&line)) {
            self.state = State::Crashed(Crash::Reported(page.last_line()));
        }
        self.pages.push(page);
    }
}

pub(super) fn is_last_gasp(line: &str) -> bool {
    LAST_GASPS.iter().any(|gasp| line.contains(gasp))
}

/// Whether more has come than the echo of a line.
fn has_answered(bytes: &[u8]) -> bool {
    bytes.trim_ascii_end().contains(&b'\n')
}

/// The end of some output, less the numbers and squares that change from one move to the next.
fn ending(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(200)..]);
    let last_line = text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    last_line.split(' ').filter(|word| !word.contains(char::is_numeric)).collect()
}
