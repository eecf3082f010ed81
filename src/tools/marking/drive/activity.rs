//! What a silent program is doing. Linux tells; elsewhere it must be guessed from the silence.

use std::time::Duration;

/// What a program and those that it has started are doing, the busiest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) enum Activity {
    Unknown,
    Sleeping,
    Reading,
    Working,
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::path::{Path, PathBuf};

    use nix::libc;
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use super::{Activity, Duration};

    /// The folders under `/proc` of a process's threads, and of all its descendants' threads.
    fn threads(id: &str) -> Vec<PathBuf> {
        let own = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let mut all = Vec::new();
        for thread in own.map(|entry| entry.path()) {
            let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
            all.push(thread);
            all.extend(children.split_whitespace().flat_map(threads));
        }
        all
    }

    /// A thread's `syscall` file holds the system call that it is stopped in, and its arguments.
    fn of_thread(thread: &Path) -> Activity {
        let Ok(text) = fs::read_to_string(thread.join("syscall")) else { return Activity::Unknown };
        let words: Vec<&str> = text.split_whitespace().collect();
        let call = words.first().and_then(|number| number.parse::<libc::c_long>().ok());
        match (call, &words[..]) {
            (None, _) => Activity::Working,
            (Some(libc::SYS_read | libc::SYS_readv), [_, "0x0", ..]) => Activity::Reading,
            (Some(libc::SYS_nanosleep | libc::SYS_clock_nanosleep), _) => Activity::Sleeping,
            (Some(libc::SYS_pselect6), [_, "0x0", ..]) => Activity::Sleeping,
            // A line editor waits for one file, with no time limit.
            (Some(libc::SYS_pselect6), [_, "0x1", _, _, _, "0x0", ..]) => Activity::Reading,
            (Some(libc::SYS_ppoll), [_, _, "0x1", "0x0", ..]) => Activity::Reading,
            #[cfg(target_arch = "x86_64")]
            (Some(libc::SYS_poll), [_, _, "0x1", time, ..]) if time.ends_with("ffffffff") => {
                Activity::Reading
            }
            _ => Activity::Unknown,
        }
    }

    pub fn activity(id: u32) -> Activity {
        let all = threads(&id.to_string());
        all.iter().map(|thread| of_thread(thread)).max().unwrap_or(Activity::Unknown)
    }

    /// The processor time that a process and its descendants have used.
    pub fn time_used(id: u32) -> Duration {
        let hundredths = |thread: &PathBuf| {
            let about = fs::read_to_string(thread.join("stat")).unwrap_or_default();
            let fields = about.rsplit(')').next().unwrap_or_default().split_whitespace();
            fields.skip(11).take(4).filter_map(|field| field.parse::<u64>().ok()).sum::<u64>()
        };
        Duration::from_millis(10 * threads(&id.to_string()).iter().map(hundredths).sum::<u64>())
    }

    /// Kills what has left its family, and is known only by a setting in its environment.
    pub fn kill_strays(setting: &str) {
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let Ok(id) = entry.file_name().to_string_lossy().parse() else { continue };
            let settings = fs::read(entry.path().join("environ")).unwrap_or_default();
            if settings.split(|&byte| byte == 0).any(|found| found == setting.as_bytes()) {
                let _ = kill(Pid::from_raw(id), Signal::SIGKILL);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{Activity, Duration};

    pub fn activity(_id: u32) -> Activity {
        Activity::Unknown
    }

    pub fn time_used(_id: u32) -> Duration {
        Duration::ZERO
    }

    /// On Windows nothing can leave its family.
    pub fn kill_strays(_setting: &str) {}
}

pub(super) use system::{activity, kill_strays, time_used};
