//! A program and all that it starts, so that they can be killed together: a process group on Unix,
//! and a job object on Windows.

use std::process::Command;

use portable_pty::Child;

use crate::system::signals::ExitHook;

/// Its processes are killed when it is dropped, or when a signal ends the run.
pub(super) struct ProcessGroup {
    #[cfg(unix)]
    id: u32,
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
        Some(ProcessGroup { id, _on_signal: ExitHook::new(move || kill_group(id)) })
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
        // The hook owns the handle, so dropping the hook closes it. On a signal the hook closes it
        // too, so that the processes have gone before their folders are removed.
        let job = std::cell::Cell::new(Some(job));
        Some(ProcessGroup { _on_signal: ExitHook::new(move || job.set(None)) })
    }
}
