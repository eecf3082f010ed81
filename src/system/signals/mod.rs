//! Ctrl-C, a closed window and `kill`: tidying up before the program ends.

#[cfg(unix)]
mod unix;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

/// The exit status after Ctrl-C.
pub(crate) const CTRL_C_STATUS: u8 = 130;

/// While this is set, Ctrl-C stops the search and not the program.
static INTERRUPTIBLE: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// Held for reading while a program is being started, and for writing once the run is ending.
static STARTING: RwLock<()> = RwLock::new(());
/// Held for reading while a temporary file exists, and for writing just before the exit.
static WRITING: RwLock<()> = RwLock::new(());

/// The work of each [`ExitHook`], by the hook's number.
type HookTable = BTreeMap<u64, Box<dyn Fn() + Send>>;

static EXIT_HOOKS: Mutex<HookTable> = Mutex::new(BTreeMap::new());

fn exit_hooks() -> MutexGuard<'static, HookTable> {
    EXIT_HOOKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Work to do if a signal ends the program, since no destructors run then. It is like C's
/// `atexit`, but dropping the hook cancels the work.
#[derive(Debug)]
pub(crate) struct ExitHook {
    number: u64,
}

impl ExitHook {
    pub fn new(work: impl Fn() + Send + 'static) -> ExitHook {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);
        let number = NEXT_NUMBER.fetch_add(1, SeqCst);
        exit_hooks().insert(number, Box::new(work));
        ExitHook { number }
    }
}

impl Drop for ExitHook {
    fn drop(&mut self) {
        exit_hooks().remove(&self.number);
    }
}

/// Starts the threads that answer signals. If they cannot start, signals end the program as usual.
pub(crate) fn watch() {
    #[cfg(unix)]
    unix::watch(on_ctrl_c, end);
    let _ = ctrlc::set_handler(on_ctrl_c);
}

fn on_ctrl_c() {
    // Only the first Ctrl-C stops a search. A second one ends the run.
    let stops_a_search = INTERRUPTIBLE.swap(false, SeqCst);
    if stops_a_search {
        INTERRUPTED.store(true, SeqCst);
    } else {
        end(CTRL_C_STATUS.into());
    }
}

/// Runs the exit hooks, the newest first, and ends the run from any thread.
pub(crate) fn end(status: i32) -> ! {
    let _no_more_starts = STARTING.write();
    let hooks = exit_hooks();
    for work in hooks.values().rev() {
        work();
    }
    // This lock comes after the hooks, since a hook may write a file.
    let _no_more_writes = WRITING.write();
    std::process::exit(status)
}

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

/// Runs `work`, which starts a program and sets the hook that kills it. No signal can end the run
/// between the two steps, and the program does not inherit our way of waiting for Ctrl-C.
pub(super) fn starting<T>(work: impl FnOnce() -> T) -> T {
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

/// Runs `work`, which records a result, unless a signal has begun to end the run. A program that
/// an exit hook has killed looks as if it had crashed, and that must not be recorded.
pub(crate) fn unless_ending<T>(work: impl FnOnce() -> T) -> T {
    let _not_ending = STARTING.read();
    work()
}
