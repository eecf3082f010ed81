//! The signals that only Unix has.

use std::io::{IsTerminal, stderr, stdin};
use std::{fs, thread};

use nix::sys::signal::{SigSet, SigmaskHow, Signal};
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// By the shell's custom, a program that a signal ends has this status plus the signal's number.
const SIGNAL_STATUS: i32 = 128;

/// Starts a thread that calls `on_ctrl_c` for SIGINT, and one that calls `end` for the others.
pub(super) fn watch(on_ctrl_c: fn(), end: fn(i32) -> !) {
    // The line editor replaces any handler of SIGINT with its own, which misses a signal that
    // comes just before it reads. So SIGINT is blocked in every thread, and waited for in one.
    let interrupt = SigSet::from(Signal::SIGINT);
    if interrupt.thread_block().is_ok() {
        thread::spawn(move || {
            while interrupt.wait().is_ok() {
                on_ctrl_c();
            }
        });
    }

    let mut fatal = vec![SIGQUIT, SIGTERM];
    if !under_nohup() {
        fatal.push(SIGHUP);
    }
    if let Ok(mut signals) = Signals::new(fatal) {
        thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                end(SIGNAL_STATUS + signal);
            }
        });
    }
}

/// Whether the run is meant to outlive its window.
fn under_nohup() -> bool {
    match ignored_signals() {
        Some(bits) => bits & (1 << (SIGHUP - 1)) != 0,
        // Outside Linux, the only sign is that `nohup` leaves a program no terminal.
        None => !stdin().is_terminal() && !stderr().is_terminal(),
    }
}

/// The signals that this process ignores, as Linux lists them: bit 0 stands for signal 1.
fn ignored_signals() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let bits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(bits.trim(), 16).ok()
}

/// Runs `work` with SIGINT unblocked, because a new process inherits its thread's blocked signals.
pub(super) fn with_ctrl_c_unblocked<T>(work: impl FnOnce() -> T) -> T {
    let before = SigSet::from(Signal::SIGINT).thread_swap_mask(SigmaskHow::SIG_UNBLOCK);
    let result = work();
    if let Ok(mask) = before {
        let _ = mask.thread_set_mask();
    }
    result
}
