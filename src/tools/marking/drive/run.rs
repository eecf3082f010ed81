//! One run of a student's program: lines go in, and pages come out.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::ffi::OsString;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, io};

use super::steering::PlaceKey;
use super::terminal::{Crash, Limits, State, Terminal};
use super::transport::Transport;
use crate::system::file;
use crate::system::process::{Sandbox, kill_all_strays};
use crate::system::signals::ExitHook;
use crate::tools::marking::build::Runnable;
use crate::tools::marking::portable;
use crate::tools::marking::scratch::Scratch;
use crate::tools::marking::screen::{Page, SymbolWidth, VirtualScreen};

/// An environment variable that tells the code in `portable/` that the program is being marked.
const MARKING_VARIABLE: &str = "QIPAN_MARKING";
/// Environment variables that keep a program with no terminal from buffering its output.
const UNBUFFERED_VARIABLES: [&str; 2] = ["QIPAN_UNBUFFERED", "PYTHONUNBUFFERED"];

/// The processor time allowed for a trial move. A wrong notation sets some programs spinning.
pub(crate) const TRIAL_TIME: Duration = Duration::from_secs(3);
/// The processor time that any answer may take.
const BASE_TIME: Duration = Duration::from_secs(1);
/// How long a program may take to load, where that looks like waiting for input.
const LOADING_TIME: Duration = Duration::from_secs(4);

/// The bytes that any answer may have.
const BASE_OUTPUT: usize = 32 << 10;
/// The bytes that a program may print at its start, or where its computer may think aloud.
const LARGE_OUTPUT: usize = 256 << 10;
/// The bytes that are kept from a program that hangs or prints without end.
const RUNAWAY_OUTPUT: usize = 64 << 10;

// Outside Linux, only silence shows that a program waits for input.
/// The silence that is enough after a prompt that has been seen before.
const SILENCE_AFTER_KNOWN_PROMPT: Duration = Duration::from_millis(25);
/// The silence that is enough when nothing but the echo of a line has come.
const SILENCE_AFTER_ECHO: Duration = Duration::from_millis(250);
/// The silence that is enough after any other output.
const SILENCE_AFTER_NEW_PROMPT: Duration = Duration::from_millis(700);

/// How Python, Java and Rust report a crash. They then end with an ordinary status.
const CRASH_MESSAGES: [&str; 3] =
    ["Traceback (most recent call", "Exception in thread", "panicked at"];

/// A program that is run many times, and what its runs have shown of its pace.
pub(crate) struct TestedProgram<'a> {
    runnable: &'a Runnable,
    pub transport: Transport,
    /// The folder that holds Python's part of `portable/`.
    scratch: Scratch,
    /// How wide the program takes `●` to be. Runs that start after a change use the new width.
    pub symbol_width: Cell<SymbolWidth>,
    /// A run has shown a screen that the other width would make different.
    pub width_matters: Cell<bool>,
    /// Kills what a typed command has left running. A student's strays go with each of its runs.
    _on_signal: Option<ExitHook>,
    slowest_answer: Cell<Duration>,
    /// In bytes. It is 0 until the program has printed something and then waited for input.
    longest_answer: Cell<usize>,
    known_prompts: RefCell<HashSet<String>>,
    /// The next run, started early so that it loads while the present one is played.
    spare: Cell<Option<StartedProgram>>,
}

/// A process of the program, and the empty folder that it was started in.
struct StartedProgram {
    terminal: Terminal,
    _folder: Scratch,
}

impl<'a> TestedProgram<'a> {
    pub fn new(runnable: &'a Runnable, transport: Transport) -> io::Result<TestedProgram<'a>> {
        let scratch = Scratch::new()?;
        portable::for_python(scratch.path())?;
        Ok(TestedProgram {
            runnable,
            transport,
            scratch,
            symbol_width: Cell::new(SymbolWidth::Single),
            width_matters: Cell::new(false),
            _on_signal: runnable.is_command.then(|| ExitHook::new(kill_all_strays)),
            slowest_answer: Cell::new(Duration::ZERO),
            longest_answer: Cell::new(0),
            known_prompts: RefCell::default(),
            spare: Cell::new(None),
        })
    }

    /// The processor time after which an answer that needs no thought is overdue.
    pub fn time_limit(&self) -> Duration {
        BASE_TIME + 2 * self.slowest_answer.get()
    }

    fn note_answer_time(&self, time: Duration) {
        self.slowest_answer.set(self.slowest_answer.get().max(time));
    }

    fn note_answer_length(&self, bytes: usize) {
        self.longest_answer.set(self.longest_answer.get().max(bytes));
    }

    /// Gives a process that has read no input, and starts a spare one for next time.
    fn fresh_process(&self) -> io::Result<StartedProgram> {
        let process = match self.spare.take() {
            Some(spare) => spare,
            None => self.start_process()?,
        };
        // A program that has never been seen to wait might spin in the background.
        if self.longest_answer.get() > 0 {
            self.spare.set(self.start_process().ok());
        }
        Ok(process)
    }

    fn start_process(&self) -> io::Result<StartedProgram> {
        let folder = Scratch::new()?;
        let arguments = self.runnable.prepare_folder(folder.path())?;
        let mut sandbox = self.runnable.sandbox(folder.path());
        sandbox.allow_reading(self.scratch.path());
        let terminal =
            Terminal::start(self.transport, &sandbox, self.command(&sandbox, &arguments))?;
        Ok(StartedProgram { terminal, _folder: folder })
    }

    fn command(&self, sandbox: &Sandbox, arguments: &[OsString]) -> Command {
        let mut command = sandbox.command(&self.runnable.program);
        command.args(arguments);

        command.env(MARKING_VARIABLE, self.scratch.path());
        command.env("TERM", "xterm");
        command.env("LC_ALL", "C.UTF-8");
        command.env("PYTHONUTF8", "1");
        let mut python_folders = vec![self.scratch.path().to_owned()];
        python_folders.extend(env::split_paths(&env::var_os("PYTHONPATH").unwrap_or_default()));
        command.env("PYTHONPATH", env::join_paths(python_folders).unwrap_or_default());
        for name in UNBUFFERED_VARIABLES {
            match self.transport {
                Transport::Terminal => command.env_remove(name),
                Transport::Pipes => command.env(name, "1"),
            };
        }
        command
    }
}

impl Drop for TestedProgram<'_> {
    fn drop(&mut self) {
        self.spare.set(None);
        if self.runnable.is_command {
            kill_all_strays();
        }
    }
}

/// The program, running in an empty folder of its own. Dropping this ends it.
///
/// Each `time_limit` below is the processor time that one answer may take.
pub(crate) struct ProgramRun<'a> {
    process: StartedProgram,
    screen: VirtualScreen,
    pub program: &'a TestedProgram<'a>,
    pub started_at: Instant,
    pub state: State,
    /// Every line typed so far.
    pub typed: Vec<String>,
    /// What the program printed at its start, and after each line.
    pub pages: Vec<Page>,
}

impl<'a> ProgramRun<'a> {
    /// Starts the program, waits until it wants input, and types `lines`.
    pub fn start(
        program: &'a TestedProgram,
        lines: &[String],
        time_limit: Duration,
    ) -> io::Result<ProgramRun<'a>> {
        let mut run = ProgramRun {
            process: program.fresh_process()?,
            screen: VirtualScreen::new(program.symbol_width.get()),
            program,
            started_at: Instant::now(),
            state: State::Waiting,
            typed: Vec::new(),
            pages: Vec::new(),
        };
        run.read_answer(Vec::new(), time_limit);
        // Silence before any output may only mean that the program is slow to load.
        while !run.has_printed() && run.started_at.elapsed() < LOADING_TIME {
            if !run.wait_for_more(LOADING_TIME) {
                break;
            }
        }
        for line in lines {
            run.answer_menu(line, time_limit);
        }
        Ok(run)
    }

    /// Types a start line. A menu may act on a single key at once, as with `getch`. It then gets no
    /// Enter, which would be taken as the answer to whatever comes next.
    fn answer_menu(&mut self, line: &str, time_limit: Duration) {
        const LONGEST_ECHO: usize = 100;
        if line.len() != 1 || self.process.terminal.is_on_pipes() || !self.state.is_listening() {
            self.enter(line, time_limit);
            return;
        }
        self.typed.push(line.to_owned());
        self.process.terminal.press(line);
        let mut output = Vec::new();
        self.state = self.wait_until_answered(&mut output, time_limit);
        let has_acted = output.contains(&b'\n') || output.len() > LONGEST_ECHO;
        if has_acted || !self.state.is_listening() {
            self.keep_answer(output);
        } else {
            self.process.terminal.enter("");
            self.read_answer(output, time_limit);
        }
    }

    /// Whether the screen has shown anything but the echo of typed lines.
    pub fn has_printed(&self) -> bool {
        for page in &self.pages {
            if page.text().any(|line| !line.trim().is_empty() && !self.typed.contains(&line)) {
                return true;
            }
        }
        false
    }

    /// Types a line, or several, for as long as the program asks for input.
    pub fn enter(&mut self, text: &str, time_limit: Duration) {
        for line in text.split('\n') {
            if !self.state.is_listening() {
                break;
            }
            self.typed.push(line.to_owned());
            let echo = self.process.terminal.enter(line);
            self.read_answer(echo, time_limit);
        }
    }

    /// Presses the direction keys of a `route`, and then the key that puts down a stone. Only the
    /// answer to that last key is kept as a page. All the keys count as one typed line.
    pub fn steer(&mut self, route: &[&str], place: PlaceKey, time_limit: Duration) {
        if !self.state.is_listening() {
            return;
        }
        let space = if place == PlaceKey::Space { " " } else { "" };
        self.typed.push(route.concat() + space);
        for key in route {
            self.process.terminal.press(key);
            let mut output = Vec::new();
            self.state = self.wait_until_answered(&mut output, time_limit);
            if !self.state.is_listening() {
                self.keep_answer(output);
                return;
            }
            self.screen.draw(&output);
        }
        match place {
            PlaceKey::Space => self.process.terminal.press(" "),
            PlaceKey::Enter => drop(self.process.terminal.enter("")),
        }
        self.read_answer(Vec::new(), time_limit);
    }

    /// Presses a key with no Enter after it, and says whether more came back than its echo.
    pub fn reacts_to(&mut self, key: &str) -> bool {
        let output = self.output_for_key(key);
        // A terminal echoes Escape as `^[`.
        !output.is_empty() && output != key.replace('\x1b', "^[").as_bytes()
    }

    /// Presses a key that means nothing to a game, and says whether it appears on the screen.
    pub fn shows_typing(&mut self) -> bool {
        file::decode(&self.output_for_key("`")).contains('`')
    }

    fn output_for_key(&mut self, key: &str) -> Vec<u8> {
        let mut output = Vec::new();
        if self.state.is_listening() {
            self.process.terminal.press(key);
            self.state = self.wait_until_answered(&mut output, TRIAL_TIME);
        }
        output
    }

    /// Ends the input. On a terminal, the end of input lasts for only one read, so it is given
    /// again for as long as the program goes on asking.
    pub fn end_input(&mut self, time_limit: Duration) {
        const MOST_TRIES: usize = 100;
        // Where only silence shows that a program waits, each try takes long.
        let deadline = Instant::now() + 4 * time_limit;
        for _ in 0..MOST_TRIES {
            let is_too_late = self.state == State::Quiet && Instant::now() >= deadline;
            if !self.state.is_listening() || is_too_late {
                break;
            }
            self.process.terminal.end_input();
            self.read_answer(Vec::new(), time_limit);
        }
    }

    /// Gives a program that has only fallen silent more `time`, in case it is thinking.
    /// Says whether it printed any more.
    pub fn wait_for_more(&mut self, time: Duration) -> bool {
        if self.state != State::Quiet {
            return false;
        }
        let began = Instant::now();
        let mut output = Vec::new();
        let has_printed = self.process.terminal.listen(&mut output, time);
        if has_printed {
            self.program.note_answer_time(began.elapsed());
        }
        self.read_answer(output, TRIAL_TIME);
        has_printed
    }

    /// Reads the rest of an answer that begins with `output`, and adds it to the pages.
    fn read_answer(&mut self, mut output: Vec<u8>, time_limit: Duration) {
        let began = Instant::now();
        self.state = self.wait_until_answered(&mut output, time_limit);
        if self.state.is_listening() {
            self.program.note_answer_time(began.elapsed().min(time_limit));
        }
        self.keep_answer(output);
    }

    /// Adds a whole answer to the pages.
    fn keep_answer(&mut self, mut output: Vec<u8>) {
        if self.state.is_listening() {
            self.program.note_answer_length(output.len().min(LARGE_OUTPUT));
        } else if self.state.is_runaway() {
            self.process.terminal.kill();
            output.truncate(RUNAWAY_OUTPUT);
            // The last line may stop in the middle of a character.
            if let Some(end) = output.iter().rposition(|&byte| byte == b'\n') {
                output.truncate(end);
            }
        }

        let page = self.screen.show(&output);
        let has_failed = matches!(self.state, State::Ended(status) if status != 0);
        if has_failed && page.text().any(|line| is_crash_message(&line)) {
            self.state = State::Crashed(Crash::Reported(page.last_line()));
        }
        if self.screen.depends_on_width() {
            self.program.width_matters.set(true);
        }
        self.pages.push(page);
    }

    /// Adds to `output` until the program wants input, ends, or passes a limit.
    fn wait_until_answered(&mut self, output: &mut Vec<u8>, time_limit: Duration) -> State {
        let may_print_much = time_limit >= TRIAL_TIME;
        let base_output = if may_print_much { LARGE_OUTPUT } else { BASE_OUTPUT };
        let limits = Limits {
            work: time_limit,
            bytes: base_output + 20 * self.program.longest_answer.get(),
            silence: SILENCE_AFTER_KNOWN_PROMPT,
        };
        let terminal = &mut self.process.terminal;
        let state = terminal.settle(output, limits);
        if state != State::Quiet {
            return state;
        }

        let mut known_prompts = self.program.known_prompts.borrow_mut();
        if !known_prompts.contains(&prompt_of(output)) {
            let limits = Limits { silence: SILENCE_AFTER_NEW_PROMPT, ..limits };
            let state = terminal.settle(output, limits);
            known_prompts.insert(prompt_of(output));
            state
        } else if is_only_echo(output) {
            terminal.settle(output, Limits { silence: SILENCE_AFTER_ECHO, ..limits })
        } else {
            State::Quiet
        }
    }
}

pub(super) fn is_crash_message(line: &str) -> bool {
    CRASH_MESSAGES.iter().any(|message| line.contains(message))
}

/// Whether the output is a single line, as the echo of a typed line is.
fn is_only_echo(output: &[u8]) -> bool {
    !output.trim_ascii_end().contains(&b'\n')
}

/// The last line of some output, less the numbers and squares that change from one move to the
/// next. Both `Move 12 (after 3e): ` and `Move 14 (after 5f): ` give `Move(after`.
fn prompt_of(output: &[u8]) -> String {
    const LONGEST_PROMPT: usize = 200;
    let mut lines = output.trim_ascii_end().rsplit(|&byte| byte == b'\n');
    let last_line = lines.next().unwrap_or_default();
    let text = file::decode(&last_line[last_line.len().saturating_sub(LONGEST_PROMPT)..]);
    text.split(' ').filter(|word| !word.contains(char::is_numeric)).collect()
}
