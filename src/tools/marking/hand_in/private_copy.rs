//! Copying one student's files into a folder of their own, and unpacking the zips among them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::entry::HandedEntry;
use super::names::{EntryKind, safe_file_name, without_txt};
use super::passed_over::{
    DEEPEST_ARCHIVE, DEEPEST_FOLDER, LARGEST_ARCHIVE, LARGEST_HAND_IN, MOST_HAND_IN_ENTRIES,
    PassReason, PassedOver,
};
use crate::system::file;

/// A file in the private copy.
#[derive(Clone, Debug)]
pub(super) struct CopiedFile {
    pub path: PathBuf,
    /// Its path as the student knows it, such as `ann.zip/src/main.c.txt`.
    pub name: String,
    pub kind: EntryKind,
    /// Whether this system can start it as it is.
    pub can_start: bool,
}

/// The copy of one student's files, as far as it has come.
#[derive(Default)]
pub(super) struct PrivateCopy {
    pub files: Vec<CopiedFile>,
    pub passed_over: Vec<PassedOver>,
    entries_seen: usize,
    file_bytes: u64,
    archive_bytes: u64,
}

/// The folder into which entries are copied.
#[derive(Clone)]
pub(super) struct CopyTarget {
    folder: PathBuf,
    /// What goes before an entry's name to make its path as the student knows it.
    name_prefix: String,
    folders_deep: usize,
    archives_deep: usize,
}

impl CopyTarget {
    pub fn new(folder: &Path, name_prefix: &str) -> CopyTarget {
        let name_prefix = name_prefix.to_owned();
        CopyTarget { folder: folder.to_owned(), name_prefix, folders_deep: 0, archives_deep: 0 }
    }
}

impl PrivateCopy {
    /// Copies an entry with all that it holds, less litter and documents.
    ///
    /// A source or a folder that cannot be copied is an error, as is any limit, because the wrong
    /// program might be chosen from the rest. Anything else is passed over.
    pub fn add(&mut self, entry: &HandedEntry, target: &CopyTarget) -> Result<(), PassedOver> {
        let name = format!("{}{}", target.name_prefix, entry.name);
        self.entries_seen += 1;
        if self.entries_seen > MOST_HAND_IN_ENTRIES {
            return Err(PassedOver::new(&name, PassReason::MoreEntriesThan(MOST_HAND_IN_ENTRIES)));
        }
        // The student's own folder may have any name.
        let is_own_folder = entry.is_folder() && target.folders_deep == 0;
        let kind = if is_own_folder { EntryKind::Folder } else { entry.kind() };
        let outcome = match kind {
            EntryKind::Folder => return self.add_folder(entry, &name, target),
            EntryKind::Zip => return self.add_zip(entry, &name, target),
            EntryKind::Litter => Err(PassReason::Litter),
            EntryKind::Document => Err(PassReason::Document),
            EntryKind::ClosedArchive => Err(PassReason::ClosedArchive),
            _ => self.add_file(entry, &name, target),
        };
        let Err(reason) = outcome else { return Ok(()) };
        let is_fatal = match reason {
            PassReason::LargerThan(_) => true,
            PassReason::NotPlain => false,
            _ => kind == EntryKind::Source,
        };
        if is_fatal {
            return Err(PassedOver { name, reason });
        }
        self.passed_over.push(PassedOver { name, reason });
        Ok(())
    }

    fn add_folder(
        &mut self,
        entry: &HandedEntry,
        name: &str,
        target: &CopyTarget,
    ) -> Result<(), PassedOver> {
        let failed = |reason: PassReason| PassedOver::new(name, reason);
        if target.folders_deep >= DEEPEST_FOLDER {
            return Err(failed(PassReason::TooDeep));
        }
        let inside = CopyTarget {
            folder: free_path(&target.folder, &entry.name),
            name_prefix: format!("{name}/"),
            folders_deep: target.folders_deep + 1,
            archives_deep: target.archives_deep,
        };
        fs::create_dir(&inside.folder).map_err(|error| failed(error.into()))?;
        for child in entry.children().map_err(failed)? {
            self.add(&child, &inside)?;
        }
        Ok(())
    }

    /// Unpacks a zip into a folder of the same name.
    fn add_zip(
        &mut self,
        entry: &HandedEntry,
        name: &str,
        target: &CopyTarget,
    ) -> Result<(), PassedOver> {
        if target.archives_deep >= DEEPEST_ARCHIVE {
            return Err(PassedOver::new(name, PassReason::TooDeep));
        }
        let zip = match entry.open_zip() {
            Ok(zip) => zip,
            Err(reason @ (PassReason::LargerThan(_) | PassReason::MoreEntriesThan(_))) => {
                return Err(PassedOver::new(name, reason));
            }
            Err(reason) => {
                self.passed_over.push(PassedOver::new(name, reason));
                return Ok(());
            }
        };
        self.archive_bytes += zip.bytes_unpacked;
        if self.archive_bytes > LARGEST_ARCHIVE {
            return Err(PassedOver::new(name, PassReason::LargerThan(LARGEST_ARCHIVE)));
        }
        self.passed_over.extend(zip.refused);
        let deeper = CopyTarget { archives_deep: target.archives_deep + 1, ..target.clone() };
        self.add_folder(&zip.folder, name, &deeper)
    }

    fn add_file(
        &mut self,
        entry: &HandedEntry,
        name: &str,
        target: &CopyTarget,
    ) -> Result<(), PassReason> {
        let path = free_path(&target.folder, without_txt(&entry.name));
        let mut copy = File::create_new(&path)?;
        match entry.copy_to(&mut copy, LARGEST_HAND_IN - self.file_bytes) {
            Ok(size) => self.file_bytes += size,
            Err(reason) => {
                // What was written counts too, or many damaged files could unpack without end.
                self.file_bytes += copy.metadata()?.len();
                drop(copy);
                fs::remove_file(&path)?;
                self.check_size()?;
                return Err(reason);
            }
        }
        self.check_size()?;
        let kind = entry.kind();
        let can_start =
            matches!(kind, EntryKind::Executable | EntryKind::Other) && can_start(&path)?;
        if can_start {
            make_executable(copy, &path)?;
        }
        self.files.push(CopiedFile { path, name: name.to_owned(), kind, can_start });
        Ok(())
    }

    fn check_size(&self) -> Result<(), PassReason> {
        if self.file_bytes > LARGEST_HAND_IN {
            return Err(PassReason::LargerThan(LARGEST_HAND_IN));
        }
        Ok(())
    }
}

/// A path in `folder` for this name. If `game.c` is taken, it is `game (2).c`.
fn free_path(folder: &Path, name: &str) -> PathBuf {
    let name = safe_file_name(name);
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = folder.join(&name);
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = folder.join(format!("{stem} ({number}){extension}"));
    }
    path
}

/// Whether this system can start a file. Windows goes by its extension, and Unix by its first bytes.
fn can_start(path: &Path) -> io::Result<bool> {
    const SCRIPT: &[u8] = b"#!";
    const LINUX_PROGRAM: &[u8] = b"\x7fELF";
    const MACOS_PROGRAM: &[u8] = b"\xcf\xfa\xed\xfe";
    if cfg!(windows) {
        return Ok(["exe", "bat", "cmd"].contains(&file::extension(path).as_str()));
    }
    let mut start = Vec::new();
    File::open(path)?.take(4).read_to_end(&mut start)?;
    Ok([SCRIPT, LINUX_PROGRAM, MACOS_PROGRAM].iter().any(|magic| start.starts_with(magic)))
}

/// Lets a file that has just been `written` be started.
#[cfg(unix)]
fn make_executable(written: File, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    use fs4::FileExt;

    written.set_permissions(fs::Permissions::from_mode(0o700))?;
    // A file cannot be started while it is open for writing, and a process that another thread is
    // starting shares our open files for a moment. The first lock lasts until all have closed it.
    FileExt::lock(&written)?;
    drop(written);
    FileExt::lock_shared(&File::open(path)?)
}

#[cfg(not(unix))]
fn make_executable(_written: File, _path: &Path) -> io::Result<()> {
    Ok(())
}
