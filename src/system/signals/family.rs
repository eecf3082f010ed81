//! Another program and all that it starts, which must not outlive their use.

use std::process::Command;

use portable_pty::Child;

use super::chores::ExitHook;

/// They are killed when this is dropped, or when a signal ends the run.
pub(crate) struct ProcessGroup {
    #[cfg(unix)]
    group: Option<(u32, ExitHook)>,
    /// Windows kills the processes of a job when its last handle closes, however we end.
    /// The chore holds that handle, and closes it before their folders are removed.
    #[cfg(windows)]
    job: Option<ExitHook>,
}

#[cfg(unix)]
impl ProcessGroup {
    /// Makes a command's process the head of a family, out of the reach of our Ctrl-C.
    pub fn set_apart(command: &mut Command) {
        std::os::unix::process::CommandExt::process_group(command, 0);
    }

    /// The family of a child that was set apart, or was started on a pseudo-terminal.
    pub fn of(head: &dyn Child) -> ProcessGroup {
        ProcessGroup {
            group: head.process_id().map(|id| (id, ExitHook::new(move || kill_group(id)))),
        }
    }

    pub fn kill(&mut self) {
        self.group.take().inspect(|(id, _)| kill_group(*id));
    }
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use nix::sys::signal::{Signal, killpg};

    let _ = killpg(nix::unistd::Pid::from_raw(id as i32), Signal::SIGKILL);
}

#[cfg(windows)]
impl ProcessGroup {
    pub fn set_apart(command: &mut Command) {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }

    pub fn of(head: &dyn Child) -> ProcessGroup {
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok();
        let joins = |job: &win32job::Job| {
            head.as_raw_handle().is_some_and(|handle| job.assign_process(handle as isize).is_ok())
        };
        let job = std::cell::Cell::new(job.filter(joins));
        ProcessGroup { job: Some(ExitHook::new(move || job.set(None))) }
    }

    pub fn kill(&mut self) {
        self.job = None;
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}
