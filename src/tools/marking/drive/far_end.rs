//! The program's own end of its pseudo-terminal. Unix lets us hold it too; Windows does not.

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io::{self, Write};
    use std::os::fd::AsFd;
    use std::os::unix::fs::OpenOptionsExt;

    use nix::libc::{O_NOCTTY, O_NONBLOCK};
    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use nix::sys::termios::{OutputFlags, SetArg, tcgetattr, tcsetattr};
    use portable_pty::PtyPair;

    pub struct FarEnd(File);

    impl FarEnd {
        pub fn of(pair: &PtyPair) -> io::Result<FarEnd> {
            let name = pair.master.tty_name().ok_or(io::ErrorKind::NotFound)?;
            let flags = O_NOCTTY | O_NONBLOCK;
            let file = File::options().read(true).write(true).custom_flags(flags).open(name)?;
            // Adding a CR to each LF would split every line in two, and double the system's work.
            let mut modes = tcgetattr(&file)?;
            modes.output_flags.remove(OutputFlags::OPOST);
            tcsetattr(&file, SetArg::TCSANOW, &modes)?;
            Ok(FarEnd(file))
        }

        pub fn has_unread_input(&self) -> bool {
            let mut asked = [PollFd::new(self.0.as_fd(), PollFlags::POLLIN)];
            poll(&mut asked, PollTimeout::ZERO) != Ok(0)
        }

        /// Prints as the program would, and says whether it could.
        pub fn print(&mut self, bytes: &[u8]) -> bool {
            self.0.write_all(bytes).is_ok()
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub struct FarEnd;

    impl FarEnd {
        pub fn of(_pair: &portable_pty::PtyPair) -> std::io::Result<FarEnd> {
            Ok(FarEnd)
        }

        pub fn has_unread_input(&self) -> bool {
            false
        }

        pub fn print(&mut self, _bytes: &[u8]) -> bool {
            false
        }
    }
}

pub(super) use system::FarEnd;
