//! The few things that must be asked of the terminal itself.

use std::io::{self, IsTerminal, Write};

use crate::system::signals::ExitHook;

/// Whether standard output is a terminal that understands escape codes.
pub(crate) fn is_capable() -> bool {
    let term = std::env::var("TERM").unwrap_or_default();
    let simple = ["dumb", "cons25", "emacs"].iter().any(|name| term.eq_ignore_ascii_case(name));
    io::stdout().is_terminal() && !simple
}

/// Arranges that a signal which ends the program leaves the terminal as it is now.
#[cfg(unix)]
pub(super) fn keep_modes() -> Option<ExitHook> {
    use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};

    /// Erases a board below the prompt, and turns bracketed paste off.
    const TIDY: &[u8] = b"\x1b[J\x1b[?2004l\r\n";

    let modes = std::sync::Mutex::new(tcgetattr(io::stdin()).ok()?);
    Some(ExitHook::new(move || {
        if let Ok(modes) = modes.lock() {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &modes);
        }
        let _ = nix::unistd::write(io::stdout(), TIDY);
    }))
}

/// A shell on Windows sets the console's modes itself, so only the board must be erased.
#[cfg(windows)]
pub(super) fn keep_modes() -> Option<ExitHook> {
    use crossterm::Command;
    use crossterm::terminal::{Clear, ClearType};

    Some(ExitHook::new(|| {
        let _ = writeln!(io::stderr());
        let _ = Clear(ClearType::FromCursorDown).execute_winapi();
    }))
}

/// Writes `text` over the start of the cursor's row, and leaves the cursor where it was.
#[cfg(unix)]
pub(super) fn overwrite_start_of_row(text: &str) -> io::Result<()> {
    const SAVE_CURSOR: &str = "\x1b7";
    const RESTORE_CURSOR: &str = "\x1b8";
    write!(io::stdout(), "{SAVE_CURSOR}\r{text}{RESTORE_CURSOR}")?;
    io::stdout().flush()
}

/// The editor moves a Windows console's cursor by calls and not by escape codes, and so does this.
#[cfg(windows)]
pub(super) fn overwrite_start_of_row(text: &str) -> io::Result<()> {
    use crossterm::Command;
    use crossterm::cursor::{RestorePosition, SavePosition};

    SavePosition.execute_winapi()?;
    write!(io::stdout(), "\r{text}")?;
    io::stdout().flush()?;
    RestorePosition.execute_winapi()
}

/// Moves the cursor up some `rows`, and erases the screen from the start of that row on.
#[cfg(unix)]
pub(super) fn erase_from_above(rows: u16) -> io::Result<()> {
    write!(io::stdout(), "\x1b[{rows}A\r\x1b[J")?;
    io::stdout().flush()
}

#[cfg(windows)]
pub(super) fn erase_from_above(rows: u16) -> io::Result<()> {
    use crossterm::Command;
    use crossterm::cursor::{MoveTo, position};
    use crossterm::terminal::{Clear, ClearType};

    let (_, row) = position()?;
    MoveTo(0, row.saturating_sub(rows)).execute_winapi()?;
    Clear(ClearType::FromCursorDown).execute_winapi()
}

/// Ends the line editor's wait for a key from another thread, which the editor has no call for.
pub(super) struct EditorWaker {
    /// The terminal gets these modes back when the waker is dropped.
    #[cfg(unix)]
    modes_before: Option<nix::sys::termios::Termios>,
}

#[cfg(unix)]
impl EditorWaker {
    /// This must be made before the editor starts to read.
    pub fn new() -> EditorWaker {
        EditorWaker { modes_before: nix::sys::termios::tcgetattr(io::stdin()).ok() }
    }

    /// The editor is made to meet an end of input. It may be busy just now, so the caller repeats
    /// this until the editor returns.
    pub fn wake(&self) {
        use nix::sys::signal::{Signal, kill};
        use nix::sys::termios::SpecialCharacterIndices::VMIN;
        use nix::sys::termios::{LocalFlags, SetArg, tcgetattr, tcsetattr};

        let Ok(mut modes) = tcgetattr(io::stdin()) else { return };
        let editor_is_reading = !modes.local_flags.contains(LocalFlags::ICANON);
        if editor_is_reading {
            // With a minimum of no bytes, a read returns at once. The signal for a resized window
            // is harmless, and makes the editor begin its read again.
            modes.control_chars[VMIN as usize] = 0;
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &modes);
            let _ = kill(nix::unistd::getpid(), Signal::SIGWINCH);
        }
    }
}

#[cfg(unix)]
impl Drop for EditorWaker {
    fn drop(&mut self) {
        use nix::sys::termios::{SetArg, tcsetattr};

        if let Some(modes) = &self.modes_before {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, modes);
        }
    }
}

#[cfg(windows)]
impl EditorWaker {
    pub fn new() -> EditorWaker {
        EditorWaker {}
    }

    /// The editor is sent a key, F12, on which it ends the line.
    pub fn wake(&self) {
        use win32console::console::WinConsole;
        use win32console::input::{ControlKeyState, KeyEvent, KeyEventRecord};

        const VK_F12: u16 = 0x7B;
        let key = KeyEventRecord {
            key_down: true,
            repeat_count: 1,
            virtual_key_code: VK_F12,
            virtual_scan_code: 0,
            u_char: '\0',
            control_key_state: ControlKeyState::new(0),
        };
        let _ = WinConsole::input().write_input(&[KeyEvent(key)]);
    }
}

/// Waits a moment and drops what was typed until then, such as a second press of Enter.
pub(crate) fn drop_stray_keys() {
    std::thread::sleep(std::time::Duration::from_millis(250));
    #[cfg(unix)]
    let _ = nix::sys::termios::tcflush(io::stdin(), nix::sys::termios::FlushArg::TCIFLUSH);
    #[cfg(windows)]
    while next_console_event().is_some() {}
}

/// Takes the next event that a Windows console holds, without waiting for one.
#[cfg(windows)]
fn next_console_event() -> Option<crossterm::event::Event> {
    use crossterm::event::{poll, read};

    // With no time at all, `poll` would give up at the first event that it has no use for.
    const MOMENT: std::time::Duration = std::time::Duration::from_millis(5);
    if poll(MOMENT).ok()? { read().ok() } else { None }
}
