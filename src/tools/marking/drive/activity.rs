//! What a silent program is doing. Linux tells, in `/proc`; elsewhere it must be guessed from the
//! length of the silence.

/// What a program and those that it has started are doing. The busiest comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) enum Activity {
    Unknown,
    Sleeping,
    Reading,
    Working,
}

#[cfg(target_os = "linux")]
pub(super) use linux::activity;
#[cfg(not(target_os = "linux"))]
pub(super) use other_systems::activity;

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::{Path, PathBuf};

    use nix::libc;

    use super::Activity;
    use crate::system::process::{children_of_thread, is_runnable};

    /// What the busiest thread of a process and its descendants is doing.
    pub fn activity(id: u32) -> Activity {
        let mut busiest = Activity::Unknown;
        for thread in threads(id) {
            busiest = busiest.max(thread_activity(&thread));
        }
        busiest
    }

    /// The folders under `/proc` of a process's threads, and of all its descendants' threads.
    fn threads(id: u32) -> Vec<PathBuf> {
        let mut all = Vec::new();
        let Ok(entries) = fs::read_dir(format!("/proc/{id}/task")) else { return all };
        for entry in entries.flatten() {
            all.push(entry.path());
            for child in children_of_thread(&entry.path()) {
                all.extend(threads(child));
            }
        }
        all
    }

    /// A thread's `syscall` file holds `running`, or else the number of the system call that the
    /// thread is stopped in and then the call's arguments, as in `0 0x0 0x55d0c3a4 0x400`.
    fn thread_activity(thread: &Path) -> Activity {
        // This comes first. A thread that a typed line has woken still shows its old `read` in
        // `syscall` until a processor takes it up, which a busy machine delays.
        if is_runnable(thread) {
            return Activity::Working;
        }
        let Ok(text) = fs::read_to_string(thread.join("syscall")) else { return Activity::Unknown };
        let words: Vec<&str> = text.split_whitespace().collect();
        let [call, arguments @ ..] = words.as_slice() else { return Activity::Working };
        let Ok(call) = call.parse::<libc::c_long>() else { return Activity::Working };
        match (call, arguments) {
            // A read of file 0, which is standard input.
            (libc::SYS_read | libc::SYS_readv, ["0x0", ..]) => Activity::Reading,
            // A write to standard output is waiting for the marker, which a busy machine delays.
            (libc::SYS_write | libc::SYS_writev, ["0x1" | "0x2", ..]) => Activity::Working,
            (libc::SYS_nanosleep | libc::SYS_clock_nanosleep, _) => Activity::Sleeping,
            // A `select` on no files is a way to sleep.
            (libc::SYS_pselect6, ["0x0", ..]) => Activity::Sleeping,
            // A line editor waits for one file, with no time limit, in `select` or `poll`.
            (libc::SYS_pselect6, ["0x1", _, _, _, "0x0", ..]) => Activity::Reading,
            (libc::SYS_ppoll, [_, "0x1", "0x0", ..]) => Activity::Reading,
            #[cfg(target_arch = "x86_64")]
            (libc::SYS_poll, [_, "0x1", limit, ..]) if limit.ends_with("ffffffff") => {
                Activity::Reading
            }
            _ => Activity::Unknown,
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod other_systems {
    use super::Activity;

    pub fn activity(_id: u32) -> Activity {
        Activity::Unknown
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Write;
    use std::process::{Command, Stdio};
    use std::thread;

    use super::*;

    #[test]
    fn a_program_that_has_been_sent_its_line_no_longer_counts_as_reading() {
        for _ in 0..100 {
            let mut command = Command::new("sh");
            command.args(["-c", "read line; exec sleep 60"]).stdin(Stdio::piped());
            let mut child = command.spawn().unwrap();
            while activity(child.id()) != Activity::Reading {
                thread::yield_now();
            }
            child.stdin.as_mut().unwrap().write_all(b"3e\n").unwrap();
            let after_line = activity(child.id());
            child.kill().unwrap();
            child.wait().unwrap();
            assert_ne!(after_line, Activity::Reading);
        }
    }
}
