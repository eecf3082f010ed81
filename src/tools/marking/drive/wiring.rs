//! The two ways to connect to a program: a pseudo-terminal, or pipes.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use filedescriptor::{FileDescriptor, Pipe};
use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};

use super::far_end::FarEnd;
use crate::system::signals::{ProcessGroup, starting};
use crate::tools::marking::screen::Screen;

/// How a program's input and output are connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wiring {
    /// It prints as it would for a person, and need not flush.
    Terminal,
    Pipes,
}

/// A program that has been started, and our ends of its connection.
pub(super) struct Wired {
    pub family: ProcessGroup,
    pub child: Box<dyn Child + Send + Sync>,
    pub output: Receiver<Vec<u8>>,
    pub keyboard: Box<dyn Write + Send>,
    pub wire: Wire,
}

/// The program's own end, of which we keep a copy.
pub(super) enum Wire {
    Terminal { far_end: FarEnd, _pair: PtyPair },
    Pipe(FileDescriptor),
}

impl Wiring {
    /// A terminal, unless the system's do not work, as under Wine 8. Windows' own is never silent.
    pub(super) fn usual() -> Wiring {
        static WORKS: OnceLock<bool> = OnceLock::new();
        let speaks = || {
            let trial = on_terminal(Command::new("cmd").args(["/c", "exit"]));
            trial.is_ok_and(|trial| trial.output.recv_timeout(Duration::from_secs(20)).is_ok())
        };
        if cfg!(unix) || *WORKS.get_or_init(speaks) { Wiring::Terminal } else { Wiring::Pipes }
    }

    pub(super) fn start(self, command: Command) -> io::Result<Wired> {
        match self {
            Wiring::Terminal => on_terminal(&command),
            Wiring::Pipes => on_pipes(command),
        }
    }
}

fn on_terminal(command: &Command) -> io::Result<Wired> {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    command.get_current_dir().inspect(|folder| builder.cwd(folder));
    // On Windows it would take the settings from the registry, and miss this window's `PATH`.
    env::vars_os().for_each(|(name, value)| builder.env(name, value));
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => builder.env(name, value),
            None => builder.env_remove(name),
        }
    }
    let size = PtySize { rows: Screen::ROWS, cols: Screen::COLUMNS, ..PtySize::default() };
    let pair = native_pty_system().openpty(size).map_err(io::Error::other)?;
    let keyboard = pair.master.take_writer().map_err(io::Error::other)?;
    let output = listen_to(pair.master.try_clone_reader().map_err(io::Error::other)?)?;
    let far_end = FarEnd::of(&pair)?;
    let (family, child) = starting(|| {
        pair.slave.spawn_command(builder).map(|child| (ProcessGroup::of(child.as_ref()), child))
    })
    .map_err(io::Error::other)?;
    Ok(Wired { family, child, output, keyboard, wire: Wire::Terminal { far_end, _pair: pair } })
}

/// Both outputs share one pipe, so that they stay in order.
fn on_pipes(mut command: Command) -> io::Result<Wired> {
    let Pipe { read, write } = Pipe::new().map_err(io::Error::other)?;
    let end = || write.as_stdio().map_err(io::Error::other);
    command.stdin(Stdio::piped()).stdout(end()?).stderr(end()?);
    ProcessGroup::set_apart(&mut command);
    #[cfg(windows)]
    {
        // With a console of its own, its `cls` and `getch` leave ours alone.
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let output = listen_to(read)?;
    let (family, mut child) = starting(|| command.spawn().map(|it| (ProcessGroup::of(&it), it)))?;
    let keyboard = Box::new(child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?);
    Ok(Wired { family, child: Box::new(child), output, keyboard, wire: Wire::Pipe(write) })
}

fn listen_to(mut reader: impl Read + Send + 'static) -> io::Result<Receiver<Vec<u8>>> {
    // The channel is short, so a program that floods has to wait.
    let (heard, output) = mpsc::sync_channel(64);
    thread::Builder::new().spawn(move || {
        let mut piece = [0; 4096];
        // It reads on when nobody listens: Windows will not close a terminal with unread output.
        while let Ok(length @ 1..) = reader.read(&mut piece) {
            let _ = heard.send(piece[..length].to_vec());
        }
    })?;
    Ok(output)
}

impl Wire {
    pub fn has_unread_input(&self) -> bool {
        matches!(self, Wire::Terminal { far_end, .. } if far_end.has_unread_input())
    }

    /// Prints as the program would, and says whether it could.
    pub fn print(&mut self, bytes: &'static [u8]) -> bool {
        match self {
            Wire::Terminal { far_end, .. } => far_end.print(bytes),
            // A full pipe would stop the very thread that must empty it.
            Wire::Pipe(pipe) => pipe.try_clone().is_ok_and(|mut pipe| {
                thread::Builder::new().spawn(move || pipe.write_all(bytes)).is_ok()
            }),
        }
    }
}
