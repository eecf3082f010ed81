//! How much of the machine a program is using.

use std::time::Duration;

/// The sums for a program and all that it has started.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub processor_time: Duration,
    /// The bytes that are in memory. Only Linux tells.
    pub memory: u64,
    pub processes: usize,
    /// Whether a thread is running, or waits only for a processor or the disk. Only Linux tells.
    pub is_runnable: bool,
}

#[cfg(target_os = "linux")]
pub(super) use linux::{Stat, usage_of_tree};
#[cfg(target_os = "linux")]
pub(crate) use linux::{children_of_thread, is_runnable};

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::Path;

    use nix::unistd::{SysconfVar, sysconf};

    use super::{Duration, Usage};

    /// The unit in which `/proc` counts processor time.
    const MILLISECONDS_PER_TICK: u64 = 10;

    /// Some fields of the file `stat`, which each process and thread has in `/proc`.
    pub struct Stat {
        /// `R` for runnable, `D` for waiting on the disk, `S` for sleeping, `Z` for ended.
        pub state: char,
        pub group: u32,
        /// User time and system time, of the process and of its finished children.
        ticks: u64,
        pages_in_memory: u64,
    }

    impl Stat {
        pub fn read(folder: &Path) -> Option<Stat> {
            let bytes = fs::read(folder.join("stat")).ok()?;
            let text = String::from_utf8_lossy(&bytes);
            // The program's name is in brackets, and may hold spaces. `man proc_pid_stat` numbers
            // the fields, and the one after the name is the third.
            let (_, after_name) = text.rsplit_once(')')?;
            let fields: Vec<&str> = after_name.split_whitespace().collect();
            let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
            Some(Stat {
                state: fields.first()?.chars().next()?,
                group: number(5)? as u32,
                ticks: number(14)? + number(15)? + number(16)? + number(17)?,
                pages_in_memory: number(24)?,
            })
        }
    }

    /// The numbers of the processes whose parent is the thread that has this folder in `/proc`.
    pub fn children_of_thread(thread: &Path) -> Vec<u32> {
        let text = fs::read_to_string(thread.join("children")).unwrap_or_default();
        text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
    }

    /// Whether the thread that has this folder is running, or waits only for a processor or the disk.
    pub fn is_runnable(thread: &Path) -> bool {
        Stat::read(thread).is_some_and(|stat| matches!(stat.state, 'R' | 'D'))
    }

    /// The usage of a process and its descendants.
    pub fn usage_of_tree(root: u32) -> Usage {
        let page_size = sysconf(SysconfVar::PAGE_SIZE).ok().flatten().unwrap_or(4096) as u64;
        let mut usage = Usage::default();
        let mut uncounted = vec![root];
        while let Some(id) = uncounted.pop() {
            let folder = Path::new("/proc").join(id.to_string());
            let Some(stat) = Stat::read(&folder) else { continue };
            usage.processor_time += Duration::from_millis(stat.ticks * MILLISECONDS_PER_TICK);
            usage.memory += stat.pages_in_memory * page_size;
            usage.processes += 1;

            let Ok(threads) = fs::read_dir(folder.join("task")) else { continue };
            for thread in threads.flatten() {
                if is_runnable(&thread.path()) {
                    usage.is_runnable = true;
                }
                uncounted.extend(children_of_thread(&thread.path()));
            }
        }
        usage
    }
}
