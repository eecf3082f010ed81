//! The signals that only Unix has.

use std::io::{IsTerminal, stderr, stdin};

use nix::sys::signal::{SigSet, SigmaskHow, Signal};
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

pub(super) fn watch(on_ctrl_c: fn(), end: fn(i32) -> !) {
    // The line editor replaces any handler of SIGINT with its own, which misses a signal that
    // comes just before it reads. So SIGINT is blocked in every thread, and waited for in one.
    let interrupt = SigSet::from(Signal::SIGINT);
    if interrupt.thread_block().is_ok() {
        std::thread::spawn(move || {
            while interrupt.wait().is_ok() {
                on_ctrl_c();
            }
        });
    }

    let watched = [SIGQUIT, SIGTERM].into_iter().chain((!under_nohup()).then_some(SIGHUP));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) {
        std::thread::spawn(move || signals.forever().next().map(|signal| end(128 + signal)));
    }
}

/// Whether the run is meant to outlive its window. Linux lists the signals that are ignored.
/// Elsewhere the sign is that `nohup` leaves a program no terminal.
fn under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|bits| u128::from_str_radix(bits.trim(), 16).ok()) {
        Some(bits) => bits & (1 << (SIGHUP - 1)) != 0,
        None => !stdin().is_terminal() && !stderr().is_terminal(),
    }
}

/// A new process has the blocked signals of the thread that starts it.
pub(super) fn with_ctrl_c_unblocked<T>(work: impl FnOnce() -> T) -> T {
    let before = SigSet::from(Signal::SIGINT).thread_swap_mask(SigmaskHow::SIG_UNBLOCK);
    let result = work();
    let _ = before.and_then(|mask| mask.thread_set_mask());
    result
}
