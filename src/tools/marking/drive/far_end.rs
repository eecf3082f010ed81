//! The program's own end of its pseudo-terminal. Unix lets us hold it too; Windows does not.

use std::io;

use portable_pty::PtyPair;

pub(super) struct FarEnd {
    #[cfg(unix)]
    file: std::fs::File,
}

#[cfg(unix)]
impl FarEnd {
    pub fn of(pair: &PtyPair) -> io::Result<FarEnd> {
        use std::fs::File;
        use std::os::unix::fs::OpenOptionsExt;

        use nix::libc::{O_NOCTTY, O_NONBLOCK};
        use nix::sys::termios::{OutputFlags, SetArg, tcgetattr, tcsetattr};

        let name = pair.master.tty_name().ok_or(io::ErrorKind::NotFound)?;
        let flags = O_NOCTTY | O_NONBLOCK;
        let file = File::options().read(true).write(true).custom_flags(flags).open(name)?;
        // Adding a CR to each LF would split every line in two, and double the system's work.
        let mut modes = tcgetattr(&file)?;
        modes.output_flags.remove(OutputFlags::OPOST);
        tcsetattr(&file, SetArg::TCSANOW, &modes)?;
        Ok(FarEnd { file })
    }

    /// Whether something has been typed that the program has not yet read.
    pub fn has_unread_input(&self) -> bool {
        use std::os::fd::AsFd;

        use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

        let mut watched = [PollFd::new(self.file.as_fd(), PollFlags::POLLIN)];
        poll(&mut watched, PollTimeout::ZERO) != Ok(0)
    }

    /// Whether the program has switched off the editing of lines, as `stty raw` does.
    pub fn passes_single_keys(&self) -> bool {
        use nix::sys::termios::{LocalFlags, tcgetattr};

        tcgetattr(&self.file).is_ok_and(|modes| !modes.local_flags.contains(LocalFlags::ICANON))
    }

    /// Prints `bytes` as if the program had, and says whether that was possible.
    pub fn print(&mut self, bytes: &[u8]) -> bool {
        io::Write::write_all(&mut self.file, bytes).is_ok()
    }
}

#[cfg(not(unix))]
impl FarEnd {
    pub fn of(_pair: &PtyPair) -> io::Result<FarEnd> {
        Ok(FarEnd {})
    }

    pub fn has_unread_input(&self) -> bool {
        false
    }

    pub fn passes_single_keys(&self) -> bool {
        false
    }

    pub fn print(&mut self, _bytes: &[u8]) -> bool {
        false
    }
}
