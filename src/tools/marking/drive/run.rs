//! One run of a student's program: lines go in, and pages come out.

use std::cell::{Cell, Ref, RefCell};
use std::collections::HashSet;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, io};

use super::steering::{CursorKeys, PlaceKey};
use super::terminal::{Crash, Limits, State, Terminal};
use super::transport::Transport;
use crate::system::file;
use crate::system::process::kill_all_strays;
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
/// The bytes that a program may print for the rest of a game, once its input has ended.
const OUTPUT_OF_A_GAME: usize = 1 << 20;
/// The bytes that are kept from a program that hangs or prints without end.
const RUNAWAY_OUTPUT: usize = 64 << 10;

// Outside Linux, only silence shows that a program waits for input.
/// The silence that is enough after a prompt that has been seen before.
const SILENCE_AFTER_KNOWN_PROMPT: Duration = Duration::from_millis(25);
/// The silence that is enough when nothing but the echo of a line has come.
const SILENCE_AFTER_ECHO: Duration = Duration::from_millis(250);
/// The silence that is enough after any other output.
const SILENCE_AFTER_NEW_PROMPT: Duration = Duration::from_millis(700);

/// A key that means nothing to a game.
pub(crate) const IDLE_KEY: &str = "`";

/// How Python, Java and Rust report a crash. They then end with an ordinary status.
const CRASH_MESSAGES: [&str; 6] = [
    "Traceback (most recent call",
    "SyntaxError: ",
    "IndentationError: ",
    "TabError: ",
    "Exception in thread",
    "panicked at",
];

/// A program that is run many times, and what its runs have shown of its pace.
pub(crate) struct TestedProgram {
    build: RefCell<Runnable>,
    /// Arguments without which the program does not start a game.
    arguments: RefCell<Vec<String>>,
    pub transport: Transport,
    /// The folder that holds Python's part of `portable/`.
    scratch: Scratch,
    /// How wide the program takes `●` to be. Runs that start after a change use the new width.
    pub symbol_width: Cell<SymbolWidth>,
    /// A run has shown a screen that the other width would make different.
    pub width_matters: Cell<bool>,
    /// A game of Gomoku has been started by the other colour than usual.
    pub draws_lots: Cell<bool>,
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

impl TestedProgram {
    pub fn new(runnable: &Runnable, transport: Transport) -> io::Result<TestedProgram> {
        let scratch = Scratch::new()?;
        portable::for_python(scratch.path())?;
        Ok(TestedProgram {
            build: RefCell::new(runnable.clone()),
            arguments: RefCell::default(),
            transport,
            scratch,
            symbol_width: Cell::new(SymbolWidth::Single),
            width_matters: Cell::new(false),
            draws_lots: Cell::new(false),
            _on_signal: runnable.is_command.then(|| ExitHook::new(kill_all_strays)),
            slowest_answer: Cell::new(Duration::ZERO),
            longest_answer: Cell::new(0),
            known_prompts: RefCell::default(),
            spare: Cell::new(None),
        })
    }

    /// The build that is being run.
    pub fn build(&self) -> Ref<'_, Runnable> {
        self.build.borrow()
    }

    /// Runs another build of the program from now on. Gives the one that it replaces.
    pub fn use_build(&self, build: Runnable) -> Runnable {
        self.spare.set(None);
        self.build.replace(build)
    }

    /// Gives the program these arguments from now on.
    pub fn set_arguments(&self, arguments: Vec<String>) {
        self.spare.set(None);
        self.arguments.replace(arguments);
    }

    /// Whether the output is known to be in GBK. Windows' pseudo-terminal turns all into UTF-8.
    fn prints_gbk(&self) -> bool {
        let is_converted = cfg!(windows) && self.transport == Transport::Terminal;
        !is_converted && self.build().prints_gbk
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
        let runnable = self.build();
        let mut sandbox = runnable.sandbox(folder.path());
        sandbox.allow_reading(self.scratch.path());
        let mut command = sandbox.command(&runnable.program);
        command.args(runnable.prepare_folder(folder.path())?);
        command.args(self.arguments.borrow().iter());
        self.set_environment(&mut command);
        let terminal = Terminal::start(self.transport, &sandbox, command)?;
        Ok(StartedProgram { terminal, _folder: folder })
    }

    fn set_environment(&self, command: &mut Command) {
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
    }
}

impl Drop for TestedProgram {
    fn drop(&mut self) {
        self.spare.set(None);
        if self.build().is_command {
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
    has_input_ended: bool,
    pub program: &'a TestedProgram,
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
            has_input_ended: false,
            typed: Vec::new(),
            pages: Vec::new(),
        };
        run.screen.is_in_gbk = program.prints_gbk();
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
        // If lots are drawn for the first move, this pause comes in only some of the runs.
        if is_pause_for_computer(&run.prompt()) {
            run.enter("", time_limit);
        }
        Ok(run)
    }

    /// Types a start line. A menu may act on a single key at once, as with `getch`. It then gets no
    /// Enter, which would be taken as the answer to whatever comes next.
    pub fn answer_menu(&mut self, line: &str, time_limit: Duration) {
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

    /// Presses the direction keys of a `route`, and then the key that puts down a stone. All the
    /// keys count as one typed line.
    pub fn steer(&mut self, route: &[&str], place: PlaceKey, time_limit: Duration) {
        let last_key = match place {
            PlaceKey::Enter => self.process.terminal.enter_key().to_owned(),
            _ => place.text(),
        };
        let keys = [route, &[last_key.as_str()]].concat();
        self.press_keys(&keys, route.concat() + &place.text(), time_limit);
    }

    /// Follows a `route`, puts down a stone, and confirms it if the program wants that.
    pub fn steer_and_place(&mut self, route: &[&str], keys: CursorKeys, time_limit: Duration) {
        self.steer(route, keys.place, time_limit);
        if let Some(key) = keys.confirm {
            self.steer(&[], key, time_limit);
        }
    }

    /// Presses one direction key, which counts as a typed line.
    pub fn move_cursor(&mut self, key: &str, time_limit: Duration) {
        self.press_keys(&[key], key.to_owned(), time_limit);
    }

    /// Presses some keys, which a proof shows as `line`. Only the last answer is kept as a page.
    fn press_keys(&mut self, keys: &[&str], line: String, time_limit: Duration) {
        let Some((last_key, earlier_keys)) = keys.split_last() else { return };
        if !self.state.is_listening() {
            return;
        }
        self.typed.push(line);
        for key in earlier_keys {
            self.process.terminal.press(key);
            let mut output = Vec::new();
            self.state = self.wait_until_answered(&mut output, time_limit);
            if !self.state.is_listening() {
                self.keep_answer(output);
                return;
            }
            self.screen.draw(&output);
        }
        self.process.terminal.press(last_key);
        self.read_answer(Vec::new(), time_limit);
    }

    /// Whether the program has set its terminal to pass on single keys, and so has no end of input.
    pub fn reads_single_keys(&self) -> bool {
        self.process.terminal.passes_single_keys()
    }

    /// The processor time that this run has used so far.
    pub fn processor_time(&self) -> Duration {
        self.process.terminal.processor_time()
    }

    /// The line at which the program waits.
    pub fn prompt(&self) -> String {
        self.pages.last().map(Page::last_line).unwrap_or_default()
    }

    /// Presses a key with no Enter after it, and gives the screen that follows, with its colours and
    /// its cursor. `None` if no more came back than the key's echo.
    pub fn screen_after(&mut self, key: &str) -> Option<String> {
        let output = self.output_for_key(key);
        // A terminal echoes Escape as `^[`.
        if output.is_empty() || output == key.replace('\x1b', "^[").as_bytes() {
            return None;
        }
        self.screen.draw(&output);
        Some(self.screen.snapshot())
    }

    /// Presses [`IDLE_KEY`], and says whether it appears on the screen.
    pub fn shows_typing(&mut self) -> bool {
        file::decode(&self.output_for_key(IDLE_KEY)).contains(IDLE_KEY)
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
        self.has_input_ended = true;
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
            self.state = State::Crashed(Crash::Reported(reported_error(&page)));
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
        let longest_answer = self.program.longest_answer.get();
        let mut bytes = base_output + 20 * longest_answer;
        // At the end of input, a loop that counts the moves prints a board for each, and then ends.
        if self.has_input_ended {
            bytes += usize::min(400 * longest_answer, OUTPUT_OF_A_GAME);
        }
        let limits = Limits { work: time_limit, bytes, silence: SILENCE_AFTER_KNOWN_PROMPT };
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
        } else if !self.typed.is_empty() && is_only_echo(output) {
            terminal.settle(output, Limits { silence: SILENCE_AFTER_ECHO, ..limits })
        } else {
            State::Quiet
        }
    }
}

pub(super) fn is_crash_message(line: &str) -> bool {
    CRASH_MESSAGES.iter().any(|message| line.contains(message))
}

/// The line of a crash report that names the error. Java gives it first, and the others last.
fn reported_error(page: &Page) -> String {
    for line in page.text() {
        // Exception in thread "main" java.util.NoSuchElementException
        let Some((_, after)) = line.split_once("Exception in thread \"") else { continue };
        if let Some((_, exception)) = after.split_once("\" ") {
            return exception.to_owned();
        }
    }
    page.last_line()
}

/// Whether a prompt is like "Press Enter to see the computer's move".
fn is_pause_for_computer(prompt: &str) -> bool {
    let prompt = prompt.to_lowercase();
    let starts = ["press enter", "hit enter", "enter to", "按回车", "按任意键"];
    // The second test is for Spanish and Portuguese.
    let is_pause =
        starts.iter().any(|start| prompt.starts_with(start)) || prompt.contains(" enter para ");
    let names_computer = ["computer", "computador", "opponent", "'s move", "’s move", "电脑"];
    is_pause && names_computer.iter().any(|words| prompt.contains(words))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_of_java_is_named_by_its_exception() {
        let report = "Move: Exception in thread \"main\" java.util.NoSuchElementException\n\
            \tat java.base/java.util.Scanner.next\n\tat Game.main(Game.java:7)\n";
        let page = VirtualScreen::new(SymbolWidth::Single).show(report.as_bytes());
        assert_eq!(reported_error(&page), "java.util.NoSuchElementException");
    }
}
