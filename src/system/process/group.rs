//! A program and all that it starts, so that they can be killed together: a process group on Unix,
//! and a job object on Windows.

use std::process::Command;
#[cfg(windows)]
use std::sync::{Arc, Mutex};

use portable_pty::Child;

#[cfg(unix)]
use super::strays;
use super::usage::Usage;
use crate::system::signals::ExitHook;

/// Its processes are killed when it is dropped, or when a signal ends the run.
pub(super) struct ProcessGroup {
    #[cfg(unix)]
    id: u32,
    #[cfg(windows)]
    job: Arc<Mutex<Option<win32job::Job>>>,
    _on_signal: ExitHook,
}

#[cfg(unix)]
impl ProcessGroup {
    /// Makes the process that `command` starts the leader of a new group.
    pub fn request_new(command: &mut Command) {
        std::os::unix::process::CommandExt::process_group(command, 0);
    }

    /// The group of a process that was started as a leader. The group has that process's number.
    pub fn led_by(leader: &dyn Child) -> Option<ProcessGroup> {
        let id = leader.process_id()?;
        let _on_signal = ExitHook::new(move || {
            kill_group(id);
            strays::forget(id);
            strays::kill_students_strays();
        });
        Some(ProcessGroup { id, _on_signal })
    }

    #[cfg(target_os = "linux")]
    pub fn usage(&self) -> Option<Usage> {
        Some(super::usage::usage_of_tree(self.id))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn usage(&self) -> Option<Usage> {
        None
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        kill_group(self.id);
    }
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use nix::sys::signal::{Signal, killpg};

    let _ = killpg(nix::unistd::Pid::from_raw(id as i32), Signal::SIGKILL);
}

#[cfg(windows)]
impl ProcessGroup {
    /// Keeps our Ctrl-C from the process that `command` starts.
    pub fn request_new(command: &mut Command) {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }

    /// Puts a process into a new job. Windows kills a job's processes when its handle is closed.
    pub fn led_by(leader: &dyn Child) -> Option<ProcessGroup> {
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
        job.assign_process(leader.as_raw_handle()? as isize).ok()?;
        // The handle is closed when the group and its hook are dropped. On a signal the hook
        // closes it, so that the processes have gone before their folders are removed.
        let job = Arc::new(Mutex::new(Some(job)));
        let job_for_hook = Arc::clone(&job);
        let _on_signal = ExitHook::new(move || {
            if let Ok(mut job) = job_for_hook.lock() {
                *job = None;
            }
        });
        Some(ProcessGroup { job, _on_signal })
    }

    pub fn usage(&self) -> Option<Usage> {
        let job = self.job.lock().ok()?;
        let totals = job.as_ref()?.query_basic_and_io_accounting_info().ok()?;
        Some(Usage {
            processor_time: totals.total_user_time + totals.total_kernel_time,
            processes: totals.active_processes as usize,
            ..Usage::default()
        })
    }
}
