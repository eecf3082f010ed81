//! A real pseudo-terminal, with an emulator to read its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{Termios, tcgetattr};
use nix::unistd::Pid;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Window {
    child: Child,
    keyboard: File,
    terminal: File,
    modes: Termios,
    pub emulator: vt100::Parser,
}

/// The program, with `home` as its home and working folder.
pub fn at_home(arguments: &str, home: impl AsRef<Path>) -> Command {
    let mut command = crate::run::command(arguments);
    command
        .current_dir(&home)
        .env("HOME", home.as_ref())
        .env("XDG_STATE_HOME", home.as_ref().join(".local/state"))
        .env("TERM", "xterm");
    command
}

impl Window {
    pub fn open(arguments: &str, home: impl AsRef<Path>) -> Window {
        Window::sized(&mut at_home(arguments, home), 80, 24)
    }

    pub fn sized(command: &mut Command, columns: u16, rows: u16) -> Window {
        let pty =
            openpty(&Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }, None)
                .unwrap();
        let terminal = File::from(pty.slave);
        let modes = tcgetattr(&terminal).unwrap();
        let end = || terminal.try_clone().unwrap();
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        Window {
            child,
            keyboard: pty.master.into(),
            terminal,
            modes,
            emulator: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Window {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Waits until `text` is on the screen. Wine's console leaves out the space after a prompt.
    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Window {
        let started = Instant::now();
        while !self.screen().contains(text.trim_end_matches(' ')) {
            assert!(started.elapsed() < PATIENCE, "no {text:?} in:\n{}", self.screen());
            self.read();
        }
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Window {
        kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
        self
    }

    /// Waits for the program to end, and gives its exit status unless it was killed.
    pub fn wait(&mut self) -> Option<i32> {
        let started = Instant::now();
        loop {
            let status = self.child.try_wait().unwrap();
            while self.read() {}
            match status {
                Some(status) => return status.code(),
                None => assert!(started.elapsed() < PATIENCE, "still running:\n{}", self.screen()),
            }
        }
    }

    /// Whether the modes are back, and a shell's prompt would have nothing in its way.
    pub fn is_as_it_was_found(&self) -> bool {
        let screen = self.emulator.screen();
        let below = screen.rows(0, screen.size().1.get()).skip(screen.cursor_position().0.into());
        tcgetattr(&self.terminal).unwrap() == self.modes
            && !screen.bracketed_paste()
            && below.collect::<String>().is_empty()
    }

    /// Feeds the emulator, and says whether there was anything.
    fn read(&mut self) -> bool {
        let ready =
            poll(&mut [PollFd::new(self.keyboard.as_fd(), PollFlags::POLLIN)], 20u8) == Ok(1);
        if ready {
            let mut bytes = [0; 4096];
            let length = self.keyboard.read(&mut bytes).unwrap();
            self.emulator.process(&bytes[..length]);
        }
        ready
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
