//! Killing the processes that have left their program's process group, as a daemon does.
//!
//! On Linux qipan becomes a *subreaper*: a process whose parent ends becomes our child, and not
//! the child of `init`. So a child that we did not start is a stray. On Windows no process can
//! leave its job object, and other systems offer no way to find one.

#[cfg(target_os = "linux")]
pub(crate) use linux::kill_all_strays;
#[cfg(target_os = "linux")]
pub(super) use linux::{adopt_orphans, forget, kill_students_strays, remember};
#[cfg(not(target_os = "linux"))]
pub(crate) use other_systems::kill_all_strays;
#[cfg(not(target_os = "linux"))]
pub(super) use other_systems::{adopt_orphans, forget, kill_students_strays, remember};

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
    use std::{fs, io, process};

    use nix::sys::signal::{Signal, kill};
    use nix::sys::wait::waitpid;
    use nix::unistd::Pid;
    use portable_pty::Child;

    use crate::system::process::usage::{Stat, children_of_thread};

    static IS_ADOPTING: AtomicBool = AtomicBool::new(false);
    /// The numbers of the processes that we have started and still use.
    static IN_USE: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    /// Held for reading from the start of a process until it is in [`IN_USE`], and for writing
    /// while strays are killed. So a new process is never taken for a stray.
    static STARTING: RwLock<()> = RwLock::new(());

    fn in_use() -> MutexGuard<'static, BTreeSet<u32>> {
        IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn adopt_orphans() {
        if !IS_ADOPTING.load(Ordering::SeqCst) {
            let _ = nix::sys::prctl::set_child_subreaper(true);
            IS_ADOPTING.store(true, Ordering::SeqCst);
        }
    }

    /// Calls `spawn`, and notes that the process which it starts is no stray.
    pub fn remember(
        spawn: impl FnOnce() -> io::Result<Box<dyn Child>>,
    ) -> io::Result<Box<dyn Child>> {
        let _no_killing = STARTING.read();
        let child = spawn()?;
        in_use().extend(child.process_id());
        Ok(child)
    }

    /// Notes that a process is no longer used. What is left of its group are now strays.
    pub fn forget(id: u32) {
        in_use().remove(&id);
    }

    /// Kills the strays of students' programs. A command that the user has typed keeps its own,
    /// since it may need them for its next run, as Wine needs its server.
    pub fn kill_students_strays() {
        kill_strays(|folder, stat| stat.state == 'Z' || is_students(folder));
    }

    pub fn kill_all_strays() {
        kill_strays(|_, _| true);
    }

    /// Whether a process has the flag that `confinement` sets, which can never be cleared.
    fn is_students(folder: &Path) -> bool {
        let status = fs::read(folder.join("status")).unwrap_or_default();
        String::from_utf8_lossy(&status).lines().any(|line| line == "NoNewPrivs:\t1")
    }

    fn kill_strays(is_wanted: fn(&Path, &Stat) -> bool) {
        if !IS_ADOPTING.load(Ordering::SeqCst) || find_strays(is_wanted).is_empty() {
            return;
        }
        let _no_starting = STARTING.write();
        // The children of each stray that ends become ours, and are found in the next round.
        loop {
            let mut killed = find_strays(is_wanted);
            killed.retain(|&stray| kill(stray, Signal::SIGKILL).is_ok());
            if killed.is_empty() {
                return;
            }
            for stray in killed {
                let _ = waitpid(stray, None);
            }
        }
    }

    /// Our children that are not in use, and are not in the group of a process that is.
    fn find_strays(is_wanted: fn(&Path, &Stat) -> bool) -> Vec<Pid> {
        // Linux gives orphans to the main thread, which has the number of the process.
        let main_thread = PathBuf::from(format!("/proc/self/task/{}", process::id()));
        let mut strays = Vec::new();
        for id in children_of_thread(&main_thread) {
            if in_use().contains(&id) {
                continue;
            }
            let folder = PathBuf::from(format!("/proc/{id}"));
            let Some(stat) = Stat::read(&folder) else { continue };
            if !in_use().contains(&stat.group) && is_wanted(&folder, &stat) {
                strays.push(Pid::from_raw(id as i32));
            }
        }
        strays
    }
}

#[cfg(not(target_os = "linux"))]
mod other_systems {
    use std::io;

    use portable_pty::Child;

    pub fn adopt_orphans() {}

    pub fn remember(
        spawn: impl FnOnce() -> io::Result<Box<dyn Child>>,
    ) -> io::Result<Box<dyn Child>> {
        spawn()
    }

    pub fn forget(_id: u32) {}

    pub fn kill_students_strays() {}

    pub fn kill_all_strays() {}
}
