//! Ctrl-C, a closed window and `kill`: tidying up before the program ends.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// While this is set, Ctrl-C stops the search and not the program.
static INTERRUPTIBLE: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

type Chores = BTreeMap<u64, Box<dyn Fn() + Send>>;

fn chores() -> MutexGuard<'static, Chores> {
    static CHORES: Mutex<Chores> = Mutex::new(BTreeMap::new());
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Work to do if a signal ends the program, which runs no destructors. Dropping it cancels it.
#[derive(Debug)]
pub(crate) struct LastChore(u64);

impl LastChore {
    pub fn new(chore: impl Fn() + Send + 'static) -> LastChore {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let number = NEXT.fetch_add(1, SeqCst);
        chores().insert(number, Box::new(chore));
        LastChore(number)
    }
}

impl Drop for LastChore {
    fn drop(&mut self) {
        chores().remove(&self.0);
    }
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

/// Starts the threads that answer signals. If they cannot, signals end the program as usual.
#[cfg(unix)]
pub(crate) fn watch() {
    use std::io::{IsTerminal, stderr, stdin};

    use nix::sys::signal::{SigSet, Signal};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    fn end(signal: i32) -> ! {
        let chores = chores();
        chores.values().rev().for_each(|chore| chore());
        signal_hook::low_level::exit(128 + signal)
    }

    // The line editor replaces any handler of SIGINT with its own, which misses a signal that
    // comes just before it reads. So SIGINT is blocked in every thread, and waited for in one.
    let interrupt = SigSet::from(Signal::SIGINT);
    if interrupt.thread_block().is_ok() {
        std::thread::spawn(move || {
            while interrupt.wait().is_ok() {
                if !INTERRUPTIBLE.swap(false, SeqCst) {
                    end(SIGINT);
                }
                INTERRUPTED.store(true, SeqCst);
            }
        });
    }

    // `nohup` leaves a program no terminal, and wants it to outlive the window.
    let has_window = stdin().is_terminal() || stderr().is_terminal();
    let watched = [SIGQUIT, SIGTERM].into_iter().chain(has_window.then_some(SIGHUP));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) {
        std::thread::spawn(move || signals.forever().next().map(end));
    }
}

/// Elsewhere Ctrl-C ends the program at once; the game in progress is already on disk.
#[cfg(not(unix))]
pub(crate) fn watch() {}
