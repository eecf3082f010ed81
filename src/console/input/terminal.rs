//! The few things that must be asked of the terminal itself.

use std::io::{self, IsTerminal};

use crate::basics::LastChore;

/// Whether standard output is a terminal that understands escape codes.
pub(crate) fn is_capable() -> bool {
    let term = std::env::var("TERM").unwrap_or_default();
    let simple = ["dumb", "cons25", "emacs"].iter().any(|name| term.eq_ignore_ascii_case(name));
    io::stdout().is_terminal() && !simple
}

/// Arranges that a signal which ends the program leaves the terminal as it is now.
#[cfg(unix)]
pub(super) fn keep_modes() -> Option<LastChore> {
    use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};

    /// Erases a board below the prompt, and turns bracketed paste off.
    const TIDY: &[u8] = b"\x1b[J\x1b[?2004l\r\n";

    let modes = std::sync::Mutex::new(tcgetattr(io::stdin()).ok()?);
    Some(LastChore::new(move || {
        if let Ok(modes) = modes.lock() {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &modes);
        }
        let _ = nix::unistd::write(io::stdout(), TIDY);
    }))
}

#[cfg(not(unix))]
pub(super) fn keep_modes() -> Option<LastChore> {
    None
}

/// Whether a whole line has been typed while no prompt was showing.
#[cfg(unix)]
pub(crate) fn line_is_waiting() -> bool {
    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use std::os::fd::AsFd;

    let stdin = io::stdin();
    poll(&mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)], PollTimeout::ZERO) == Ok(1)
}

#[cfg(not(unix))]
pub(crate) fn line_is_waiting() -> bool {
    false
}

/// Waits a moment and drops what was typed until then, such as a second press of Enter.
pub(crate) fn drop_stray_keys() {
    std::thread::sleep(std::time::Duration::from_millis(250));
    #[cfg(unix)]
    let _ = nix::sys::termios::tcflush(io::stdin(), nix::sys::termios::FlushArg::TCIFLUSH);
}
