//! A running program, which cannot outlive its use.

use std::io::{self, Read};
use std::process::{Child, ChildStdin, Command};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};
use std::{env, thread};

use portable_pty::{CommandBuilder, PtyPair};

use super::exit::{Excess, Exit};
use super::group::ProcessGroup;
use super::pipes::{Chunk, OutputName, read_in_background};
use super::sandbox::Sandbox;
use super::strays;
use super::usage::Usage;
use crate::system::signals;

/// The pause between two checks on whether a program has ended grows from the first to the second.
const MIN_POLL: Duration = Duration::from_micros(20);
const MAX_POLL: Duration = Duration::from_millis(5);
/// The time between two checks on whether a program has passed a limit of its sandbox.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// A running program. Dropping it kills the program and all that the program has started.
pub(crate) struct ChildProcess {
    handle: ChildHandle,
    /// `None` once the group has been killed, and for a program that shares our own group.
    group: Option<ProcessGroup>,
    sandbox: Option<Sandbox>,
    limits_checked_at: Instant,
    /// The limit for which the program has been killed.
    excess: Option<Excess>,
}

enum ChildHandle {
    Standard(Child),
    /// The standard library cannot start a program on Windows' pseudo-terminal.
    WindowsTerminal(Box<dyn portable_pty::Child>),
}

impl ChildProcess {
    /// Starts a program, without a shell, in a new process group that our Ctrl-C does not reach.
    pub fn start(command: &mut Command) -> io::Result<ChildProcess> {
        ProcessGroup::request_new(command);
        ChildProcess::start_group_leader(None, || Ok(Box::new(command.spawn()?)))
    }

    /// Like [`ChildProcess::start`], for a command that [`Sandbox::command`] has made. On Windows
    /// the program gets a hidden console of its own, so that its `cls` and `getch` leave ours alone.
    pub fn start_in(sandbox: &Sandbox, command: &mut Command) -> io::Result<ChildProcess> {
        ProcessGroup::request_new(command);
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
        }
        ChildProcess::start_group_leader(Some(sandbox), || {
            Ok(Box::new(sandbox.enter(None, || command.spawn())?))
        })
    }

    /// Like [`ChildProcess::start_in`], on a pseudo-terminal, which gives the program its own group.
    pub fn start_on_terminal(
        sandbox: &Sandbox,
        command: &Command,
        terminal: &mut PtyPair,
    ) -> io::Result<ChildProcess> {
        #[cfg(unix)]
        let device = terminal.master.tty_name();
        #[cfg(not(unix))]
        let device: Option<std::path::PathBuf> = None;
        let builder = for_terminal(command);
        let programs_end = &mut terminal.slave;
        let spawn = move || programs_end.spawn_command(builder).map_err(io::Error::other);
        ChildProcess::start_group_leader(Some(sandbox), || {
            Ok(sandbox.enter(device.as_deref(), spawn)?)
        })
    }

    /// Starts a program in our own process group, so that Ctrl-C reaches it as well.
    /// This is for a copy of qipan, which must live to end the programs that it has started.
    pub fn start_in_our_group(command: &mut Command) -> io::Result<ChildProcess> {
        let child = signals::starting(|| strays::remember(|| Ok(Box::new(command.spawn()?))))?;
        Ok(ChildProcess::new(child, None, None))
    }

    fn start_group_leader(
        sandbox: Option<&Sandbox>,
        spawn: impl FnOnce() -> io::Result<Box<dyn portable_pty::Child>>,
    ) -> io::Result<ChildProcess> {
        signals::starting(|| {
            let child = strays::remember(spawn)?;
            let group = ProcessGroup::led_by(child.as_ref());
            Ok(ChildProcess::new(child, group, sandbox.cloned()))
        })
    }

    fn new(
        child: Box<dyn portable_pty::Child>,
        group: Option<ProcessGroup>,
        sandbox: Option<Sandbox>,
    ) -> ChildProcess {
        // The standard library's child gives its pipes, and the number of a fatal signal.
        let handle = match child.downcast::<Child>() {
            Ok(standard) => ChildHandle::Standard(*standard),
            Err(other) => ChildHandle::WindowsTerminal(other),
        };
        ChildProcess { handle, group, sandbox, limits_checked_at: Instant::now(), excess: None }
    }

    /// The system's number for the process.
    pub fn id(&self) -> u32 {
        match &self.handle {
            ChildHandle::Standard(child) => child.id(),
            ChildHandle::WindowsTerminal(child) => child.process_id().unwrap_or_default(),
        }
    }

    /// The pipe to the program's standard input, if its command asked for one.
    pub fn take_input(&mut self) -> io::Result<ChildStdin> {
        let pipe = match &mut self.handle {
            ChildHandle::Standard(child) => child.stdin.take(),
            ChildHandle::WindowsTerminal(_) => None,
        };
        pipe.ok_or(io::ErrorKind::BrokenPipe.into())
    }

    /// Starts to read the outputs for which the program's command asked for pipes.
    /// The channel closes when they have all ended.
    pub fn take_output(&mut self) -> io::Result<Receiver<Chunk>> {
        let mut outputs: Vec<(OutputName, Box<dyn Read + Send>)> = Vec::new();
        if let ChildHandle::Standard(child) = &mut self.handle {
            if let Some(pipe) = child.stdout.take() {
                outputs.push((OutputName::Stdout, Box::new(pipe)));
            }
            if let Some(pipe) = child.stderr.take() {
                outputs.push((OutputName::Stderr, Box::new(pipe)));
            }
        }
        read_in_background(outputs)
    }

    /// What the program and its descendants use of the machine, if the system tells.
    pub fn usage(&self) -> Option<Usage> {
        self.group.as_ref()?.usage()
    }

    /// Kills the program if it has passed a limit of its sandbox.
    fn enforce_limits(&mut self) {
        let Some(sandbox) = &self.sandbox else { return };
        if self.excess.is_some() || self.limits_checked_at.elapsed() < CHECK_INTERVAL {
            return;
        }
        self.excess = sandbox.excess(&self.usage().unwrap_or_default());
        self.limits_checked_at = Instant::now();
        if self.excess.is_some() {
            self.kill();
        }
    }

    /// How the program ended, or `None` while it runs. Whoever waits for a program in a sandbox
    /// must call this often, since it also enforces the limits.
    pub fn exit(&mut self) -> Option<Exit> {
        self.enforce_limits();
        if let Some(excess) = self.excess {
            return Some(Exit::Stopped(excess));
        }
        match &mut self.handle {
            ChildHandle::Standard(child) => {
                let status = child.try_wait().ok()??;
                Some(Exit::from(status))
            }
            ChildHandle::WindowsTerminal(child) => {
                let status = child.try_wait().ok()??;
                Some(Exit::Status(status.exit_code()))
            }
        }
    }

    /// Waits for the program to end. `None` means that it still runs after `limit`.
    pub fn wait(&mut self, limit: Duration) -> Option<Exit> {
        // The standard library cannot wait with a time limit, so this polls.
        let began = Instant::now();
        let mut pause = MIN_POLL;
        loop {
            if let Some(exit) = self.exit() {
                return Some(exit);
            }
            let left = limit.saturating_sub(began.elapsed());
            if left.is_zero() {
                return None;
            }
            thread::sleep(pause.min(left));
            pause = MAX_POLL.min(pause * 3 / 2);
        }
    }

    /// Kills the program and all that it has started. One that has ended keeps its [`Exit`].
    pub fn kill(&mut self) {
        // Dropping the group kills its processes.
        self.group = None;
        // The program itself may have left its group. Waiting lets the system forget the process.
        match &mut self.handle {
            ChildHandle::Standard(child) => {
                let _ = child.kill();
                let _ = child.wait();
            }
            ChildHandle::WindowsTerminal(child) => {
                let _ = child.kill();
                let _ = child.wait();
            }
        }
        strays::forget(self.id());
        strays::kill_students_strays();
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A command in the form that the pseudo-terminal's library takes.
fn for_terminal(command: &Command) -> CommandBuilder {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    if let Some(folder) = command.get_current_dir() {
        builder.cwd(folder);
    }
    // On Windows the library would take the environment from the registry, and miss our `PATH`.
    for (name, value) in env::vars_os() {
        builder.env(name, value);
    }
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => builder.env(name, value),
            None => builder.env_remove(name),
        }
    }
    builder
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Stdio;

    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    fn shell(script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).stdin(Stdio::null()).stdout(Stdio::piped());
        command
    }

    #[test]
    fn an_exit_is_the_same_on_pipes_and_on_a_terminal() {
        let folder = tempfile::tempdir().unwrap();
        let sandbox = Sandbox::limits_only(folder.path());
        let mut terminal = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
        for (script, exit) in [("exit 3", Exit::Status(3)), ("kill -KILL $$", Exit::Signal(9))] {
            let mut piped = ChildProcess::start(&mut shell(script)).unwrap();
            assert_eq!(piped.wait(LONG), Some(exit));
            let mut shown =
                ChildProcess::start_on_terminal(&sandbox, &shell(script), &mut terminal).unwrap();
            assert_eq!(shown.wait(LONG), Some(exit));
        }
    }

    #[test]
    fn dropping_a_child_ends_what_it_has_started() {
        let mut child = ChildProcess::start(&mut shell("sleep 600 & echo started; wait")).unwrap();
        let output = child.take_output().unwrap();
        assert_eq!(output.recv_timeout(LONG).unwrap().bytes, b"started\n");
        assert_eq!(child.wait(Duration::from_millis(10)), None);
        drop(child);
        // The pipe closes only when `sleep`, which shares it, has gone too.
        let closed = output.recv_timeout(LONG).err();
        assert_eq!(closed, Some(std::sync::mpsc::RecvTimeoutError::Disconnected));
    }
}
