//! Ctrl-C, a closed window and `kill`: tidying up before the program ends.

mod chores;
mod exit;
mod family;
#[cfg(unix)]
mod unix;

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub(crate) use chores::ExitHook;
pub(crate) use exit::Exit;
pub(crate) use family::ProcessGroup;

/// The exit status after Ctrl-C.
const CTRL_C: i32 = 130;

/// While this is set, Ctrl-C stops the search and not the program.
static INTERRUPTIBLE: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// Held for reading while a program is being started, and for writing once the run is ending.
static STARTING: RwLock<()> = RwLock::new(());
/// Held for reading while a temporary file exists, and for writing just before the exit.
static WRITING: RwLock<()> = RwLock::new(());

/// Runs `work`, during which one Ctrl-C only asks searches to stop.
pub(crate) fn interruptible<T>(work: impl FnOnce() -> T) -> T {
    INTERRUPTIBLE.store(true, SeqCst);
    let result = work();
    INTERRUPTIBLE.store(false, SeqCst);
    INTERRUPTED.store(false, SeqCst);
    result
}

/// Whether Ctrl-C has asked the search to stop.
pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Runs `work`, which starts a program and notes its [`ProcessGroup`]. No signal can end the run
/// between the two, and the program does not inherit our way of waiting for Ctrl-C.
pub(crate) fn starting<T>(work: impl FnOnce() -> T) -> T {
    let _not_ending = STARTING.read();
    #[cfg(unix)]
    let work = || unix::with_ctrl_c_unblocked(work);
    work()
}

/// Runs `work`, which makes a temporary file and then renames or removes it. A signal that comes
/// meanwhile ends the run only afterwards. `work` must not call this function again.
pub(crate) fn writing<T>(work: impl FnOnce() -> T) -> T {
    let _not_ending = WRITING.read();
    work()
}

/// Does the last chores, the newest first, and ends the run from any thread.
pub(crate) fn end(status: i32) -> ! {
    let _no_more_starts = STARTING.write();
    let chores = chores::chores();
    chores.values().rev().for_each(|chore| chore());
    // This lock comes after the chores, since a chore may write a file.
    let _no_more_writes = WRITING.write();
    std::process::exit(status)
}

/// Starts the threads that answer signals. If they cannot, signals end the program as usual.
pub(crate) fn watch() {
    #[cfg(unix)]
    unix::watch(on_ctrl_c, end);
    let _ = ctrlc::set_handler(on_ctrl_c);
}

fn on_ctrl_c() {
    if !INTERRUPTIBLE.swap(false, SeqCst) {
        end(CTRL_C);
    }
    INTERRUPTED.store(true, SeqCst);
}
