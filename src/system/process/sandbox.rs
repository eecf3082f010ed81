//! The bounds within which a student's compiler and program run.
//!
//! A [`Sandbox`] has two parts. Its limits keep a program from using up the machine. Its
//! confinement, which only Linux has, keeps the program from other files and from the network.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use super::confinement::ProcessRights;
use super::exit::Excess;
use super::usage::Usage;
use super::{confinement, strays};

/// The bytes of memory that a program and all that it has started may use.
const MOST_MEMORY: u64 = 2 << 30;
const MOST_PROCESSES: usize = 64;
/// The seconds of processor time that end a process, even if qipan has died.
const MOST_SECONDS: u64 = 600;
/// The bytes in one file. A write beyond them fails, as it would on a full disk.
const LARGEST_FILE: u64 = 64 << 20;
/// On a small disk, one file may take only one part in this many of the free space.
const SHARES_OF_FREE_SPACE: u64 = 16;
/// An empty file or folder takes room too, so each counts as at least this many bytes.
const BLOCK_SIZE: u64 = 4096;

/// Where a program may write, what else it may read, and how much it may use.
#[derive(Clone, Debug)]
pub(crate) struct Sandbox {
    /// Where the program runs.
    folder: PathBuf,
    writable: Vec<WritableFolder>,
    readable: Vec<PathBuf>,
    /// False for a command that the user has typed, which has only the limits.
    is_students_work: bool,
    may_set_permissions: bool,
    largest_file: u64,
}

/// A folder in which a program may write, and its size before any program ran.
#[derive(Clone, Debug)]
pub(crate) struct WritableFolder {
    path: PathBuf,
    bytes_at_first: u64,
}

impl WritableFolder {
    pub fn new(path: &Path) -> WritableFolder {
        WritableFolder { path: path.to_owned(), bytes_at_first: bytes_in(path, u64::MAX) }
    }

    /// The bytes that have been added. Counting stops once they have passed `enough`.
    fn growth(&self, enough: u64) -> u64 {
        bytes_in(&self.path, self.bytes_at_first + enough).saturating_sub(self.bytes_at_first)
    }
}

impl Sandbox {
    /// A sandbox for a student's work, which may write only in `folder`. Besides that, it may
    /// read the system's programs and libraries, and the compilers and interpreters.
    pub fn new(folder: &Path) -> Sandbox {
        let free_space = fs4::available_space(folder).unwrap_or(u64::MAX);
        Sandbox {
            folder: folder.to_owned(),
            writable: vec![WritableFolder::new(folder)],
            readable: Vec::new(),
            is_students_work: true,
            may_set_permissions: true,
            largest_file: LARGEST_FILE.min(free_space / SHARES_OF_FREE_SPACE),
        }
    }

    /// A sandbox that has the limits, and no confinement.
    pub fn limits_only(folder: &Path) -> Sandbox {
        Sandbox { is_students_work: false, ..Sandbox::new(folder) }
    }

    /// Lets the program read and run a file, or all that is in a folder.
    pub fn allow_reading(&mut self, path: &Path) {
        self.readable.push(path.to_owned());
    }

    pub fn allow_writing(&mut self, folder: &WritableFolder) {
        self.writable.push(folder.clone());
    }

    /// Makes `chmod` and its like do nothing, since Landlock lets them reach anyone's files.
    /// This is not for a compiler, which must make its output executable.
    pub fn freeze_permissions(&mut self) {
        self.may_set_permissions = false;
    }

    /// A command that runs `program` in the folder. Start it with this sandbox.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(&program);
        if cfg!(unix) {
            command = Command::new("/bin/sh");
            command.args(["-c", &self.script_with_limits(), "sh"]).arg(&program);
        }
        command.current_dir(&self.folder);
        for name in ["TMPDIR", "TMP", "TEMP", "XDG_STATE_HOME"] {
            command.env(name, &self.folder);
        }
        // A compiler's cache would be shared between students.
        command.env("CCACHE_DISABLE", "1");
        command
    }

    /// A shell script that sets the limits of a process, and then becomes the program.
    fn script_with_limits(&self) -> String {
        let blocks = self.largest_file / 512;
        // `-d` counts memory that can be written. Java reserves far more addresses than it uses.
        let kibibytes = MOST_MEMORY / 1024;
        let limits = format!(
            "ulimit -c 0; ulimit -f {blocks}; ulimit -d {kibibytes}; ulimit -t {MOST_SECONDS};"
        );
        // With SIGXFSZ ignored, a program whose log is full goes on playing.
        format!("{{ {limits} }} 2>&-; trap '' XFSZ; exec \"$@\"")
    }

    /// Calls `spawn`, which starts a process, so that the process is inside this sandbox.
    /// `terminal` is the device of the pseudo-terminal that the process is given, if there is one.
    pub(super) fn enter<T: Send>(
        &self,
        terminal: Option<&Path>,
        spawn: impl FnOnce() -> io::Result<T> + Send,
    ) -> io::Result<T> {
        strays::adopt_orphans();
        if !self.is_students_work {
            return spawn();
        }
        let mut writable = Vec::new();
        for folder in &self.writable {
            writable.push(folder.path.as_path());
        }
        if let Some(device) = terminal {
            // For a process on pipes, `/dev/tty` would be the teacher's own terminal.
            writable.extend([device, Path::new("/dev/tty")]);
        }
        let may_set_permissions = self.may_set_permissions;
        let rights = ProcessRights { readable: &self.readable, writable, may_set_permissions };
        confinement::confined(&rights, spawn)
    }

    /// The limit that a program has passed, if any. The system limits each file and each process,
    /// but not their sums.
    pub(super) fn excess(&self, usage: &Usage) -> Option<Excess> {
        if usage.memory > MOST_MEMORY {
            Some(Excess::Memory(MOST_MEMORY))
        } else if usage.processes > MOST_PROCESSES {
            Some(Excess::Processes(MOST_PROCESSES))
        } else {
            self.excess_on_disk()
        }
    }

    /// Whether too much has been written in the folders, by all the programs that have run there.
    pub fn excess_on_disk(&self) -> Option<Excess> {
        let allowance = 2 * self.largest_file;
        let mut written = 0;
        for folder in &self.writable {
            written += folder.growth(allowance);
        }
        if written > allowance { Some(Excess::Disk(allowance)) } else { None }
    }
}

/// The size of all that is in a folder. Counting stops once it has passed `enough`.
fn bytes_in(folder: &Path, enough: u64) -> u64 {
    let mut total = 0;
    for entry in WalkDir::new(folder).into_iter().flatten() {
        if let Ok(metadata) = entry.metadata() {
            total += metadata.len().max(BLOCK_SIZE);
        }
        if total > enough {
            break;
        }
    }
    total
}
