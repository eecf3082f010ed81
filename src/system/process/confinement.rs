//! Keeping a process from other people's files and from the network. Only Linux can.
//!
//! Landlock and seccomp restrict the thread that asks for them, and each process that this thread
//! starts. So a new thread restricts itself, starts the one process, and ends.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{env, io};

/// With this environment variable set, qipan acts as on a system that has no confinement.
const NO_LANDLOCK_VARIABLE: &str = "QIPAN_NO_LANDLOCK";

static IS_TURNED_OFF: AtomicBool = AtomicBool::new(false);
static PRIVATE_PLACES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// What a confined process may do, besides reading the toolchains.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) struct ProcessRights<'a> {
    pub readable: &'a [PathBuf],
    pub writable: Vec<&'a Path>,
    pub may_set_permissions: bool,
}

/// Whether students' programs are confined in this run.
pub(crate) fn is_on() -> bool {
    static IS_POSSIBLE: OnceLock<bool> = OnceLock::new();
    let is_possible =
        IS_POSSIBLE.get_or_init(|| env::var_os(NO_LANDLOCK_VARIABLE).is_none() && has_landlock());
    *is_possible && !IS_TURNED_OFF.load(Ordering::SeqCst)
}

/// Confines no program from now on.
pub(crate) fn turn_off() {
    IS_TURNED_OFF.store(true, Ordering::SeqCst);
}

/// Keeps a file or folder unreadable even if it lies among the toolchains, as a class in
/// `/usr/share` does. Call this before the first program is started.
pub(crate) fn keep_private(path: &Path) {
    if let Ok(real_path) = path.canonicalize() {
        PRIVATE_PLACES.lock().unwrap_or_else(PoisonError::into_inner).push(real_path);
    }
}

#[cfg(target_os = "linux")]
pub(super) use linux::confined;
#[cfg(target_os = "linux")]
use linux::has_landlock;

#[cfg(not(target_os = "linux"))]
fn has_landlock() -> bool {
    false
}

#[cfg(not(target_os = "linux"))]
pub(super) fn confined<T>(
    _rights: &ProcessRights,
    spawn: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    spawn()
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeMap;
    use std::thread;

    use landlock::{
        ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
        RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
    };
    use nix::libc;
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter, TargetArch};

    use super::{OnceLock, PRIVATE_PLACES, PathBuf, PoisonError, ProcessRights, env, io, is_on};
    use crate::system::process::toolchains;

    /// The version of Landlock that is asked for. An older kernel enforces as much as it knows.
    const VERSION: ABI = ABI::V7;
    /// Devices that hold nobody's data.
    const HARMLESS_DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

    /// The system calls that make a socket. Landlock knows nothing of UDP, or of the sockets by
    /// which a desktop's services are reached.
    const SOCKET_CALLS: [libc::c_long; 2] = [libc::SYS_socket, libc::SYS_io_uring_setup];
    /// The number of `fchmodat2`, which the `libc` crate does not name for every processor.
    const SYS_FCHMODAT2: libc::c_long = 452;
    /// The system calls that set a file's mode, its owner or its access control list.
    const PERMISSION_CALLS: &[libc::c_long] = &[
        libc::SYS_fchmod,
        libc::SYS_fchmodat,
        SYS_FCHMODAT2,
        libc::SYS_fchown,
        libc::SYS_fchownat,
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chown,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_lchown,
    ];

    pub fn has_landlock() -> bool {
        let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        match ruleset.handle_access(AccessFs::from_all(ABI::V1)) {
            Ok(ruleset) => ruleset.create().is_ok(),
            Err(_) => false,
        }
    }

    /// Calls `spawn` on a thread that has only these `rights`.
    pub fn confined<T: Send>(
        rights: &ProcessRights,
        spawn: impl FnOnce() -> io::Result<T> + Send,
    ) -> io::Result<T> {
        let restrict_and_spawn = || {
            // This keeps `sudo` from working, and is how `strays` knows a student's process.
            nix::sys::prctl::set_no_new_privs()?;
            if is_on() {
                let status = restrict_files(rights).map_err(io::Error::other)?;
                if status == RulesetStatus::NotEnforced {
                    return Err(io::ErrorKind::Unsupported.into());
                }
                skip_calls(&SOCKET_CALLS, libc::EACCES);
                if !rights.may_set_permissions {
                    // These seem to succeed, because copying a file of one's own uses them too.
                    skip_calls(PERMISSION_CALLS, 0);
                }
            }
            spawn()
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new().spawn_scoped(scope, restrict_and_spawn)?;
            thread.join().unwrap_or(Err(io::ErrorKind::Other.into()))
        })
    }

    /// Landlock forbids each kind of access that is "handled", except where a rule allows it.
    /// No rule allows TCP, or a signal to a process outside the sandbox.
    fn restrict_files(rights: &ProcessRights) -> Result<RulesetStatus, RulesetError> {
        let read = AccessFs::from_read(VERSION);
        // A device file would be a way to the whole disk. And since qipan copies a student's data
        // for each run, a link could make it fetch the teacher's file, or a FIFO make it hang.
        let special_files =
            AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::MakeSym | AccessFs::MakeFifo;
        let write = AccessFs::from_all(VERSION) & !special_files;
        let restriction = Ruleset::default()
            .handle_access(AccessFs::from_all(VERSION))?
            .handle_access(AccessNet::from_all(VERSION))?
            .scope(Scope::from_all(VERSION))?
            .create()?
            .add_rules(path_beneath_rules(toolchain_places(), read))?
            .add_rules(path_beneath_rules(rights.readable, read))?
            .add_rules(path_beneath_rules(HARMLESS_DEVICES, write))?
            .add_rules(path_beneath_rules(&rights.writable, write))?
            .restrict_self()?;
        Ok(restriction.ruleset)
    }

    /// What every student's program may read. It is worked out only once.
    fn toolchain_places() -> &'static [PathBuf] {
        static PLACES: OnceLock<Vec<PathBuf>> = OnceLock::new();
        PLACES.get_or_init(|| {
            let private = PRIVATE_PLACES.lock().unwrap_or_else(PoisonError::into_inner);
            toolchains::readable_places(&private)
        })
    }

    /// Adds a seccomp filter, by which these system `calls` do nothing and give `error`, or succeed
    /// if that is 0. A kernel or processor that has no such filters is left with Landlock alone.
    fn skip_calls(calls: &[libc::c_long], error: i32) {
        let Ok(processor) = TargetArch::try_from(env::consts::ARCH) else { return };
        let mut rules = BTreeMap::new();
        for &call in calls {
            // With no conditions on its arguments, the call always matches.
            rules.insert(call as _, Vec::new());
        }
        let skip = SeccompAction::Errno(error as u32);
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, skip, processor);
        if let Ok(program) = filter.and_then(BpfProgram::try_from) {
            let _ = seccompiler::apply_filter(&program);
        }
    }
}
