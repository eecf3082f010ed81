//! Reading a whole file within a limit, and writing one atomically.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tempfile::NamedTempFile;

use super::encoding::{decode, decode_record};
use crate::basics::{Locale, Say, tr};
use crate::system::signals;
use crate::system::text::file_name;

/// The most bytes in a save or a file of records.
pub(crate) const LARGEST_RECORD: u64 = 64 << 20;

/// The folder that [`confine`] named.
static ONLY_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Why a file cannot be used. The caller adds the file's name.
#[derive(Debug)]
pub(crate) enum FileError {
    Io(io::Error),
    /// A folder, a device or a pipe, where a plain file is needed.
    NotPlain,
    /// Longer than this many bytes.
    TooBig(u64),
    /// Not in the folder that [`confine`] named.
    Outside,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> FileError {
        FileError::Io(error)
    }
}

/// Reads a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(FileError::NotPlain);
    }
    if metadata.len() > limit {
        return Err(FileError::TooBig(limit));
    }
    // A pipe or a device has no length, so the limit holds while reading too.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(FileError::TooBig(limit)) } else { Ok(bytes) }
}

/// A save or a file of records, as bytes for the binary formats and as text for the others.
pub(crate) struct Contents {
    pub bytes: Vec<u8>,
    pub text: String,
}

impl Contents {
    /// Reads a save, or a file of records.
    pub fn read(path: &Path) -> Result<Contents, FileError> {
        read(path, LARGEST_RECORD).map(Contents::of)
    }

    pub fn of(bytes: impl Into<Vec<u8>>) -> Contents {
        let bytes = bytes.into();
        Contents { text: decode_record(&bytes), bytes }
    }
}

/// Reads a text file of at most `limit` bytes; see [`decode`].
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    Ok(decode(&read(path, limit)?))
}

/// Atomic write: a temporary file in the same folder is renamed over the old file.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let path = through_links(path)?;
    let permissions = old_permissions(&path)?;
    write_with_permissions(&path, bytes, permissions)
}

/// Atomic write of a file that only its owner may read. Windows keeps a user's folders private.
pub(crate) fn write_private(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    #[cfg(unix)]
    let permissions = Some(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    #[cfg(not(unix))]
    let permissions = None;
    write_with_permissions(&through_links(path)?, bytes, permissions)
}

/// Atomic write to a path that is no link. With no `permissions`, the file gets the usual ones.
pub(super) fn write_with_permissions(
    path: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> Result<(), FileError> {
    survive_size_limit();
    signals::writing(|| {
        let mut temporary = temporary_file_beside(path)?;
        if let Some(permissions) = permissions {
            temporary.as_file().set_permissions(permissions)?;
        }
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        temporary.persist(path).map_err(|failed| failed.error)?;
        Ok(())
    })
}

/// Finds out whether [`write()`] could write this file, and changes nothing.
pub(crate) fn check_writable(path: &Path, locale: Locale) -> Result<(), String> {
    try_to_write(path).map_err(|error| cannot_write(path, &error.say(locale), locale))
}

fn try_to_write(path: &Path) -> Result<(), FileError> {
    let path = through_links(path)?;
    if old_permissions(&path)?.is_some() {
        // On Windows this fails while Excel has the file open.
        File::options().append(true).open(&path)?;
    }
    signals::writing(|| {
        temporary_file_beside(&path)?;
        Ok(())
    })
}

/// The permissions of the file at `path`, if there is one, or why it may not be replaced.
fn old_permissions(path: &Path) -> Result<Option<Permissions>, FileError> {
    let Ok(old) = fs::metadata(path) else { return Ok(None) };
    if !old.is_file() {
        return Err(FileError::NotPlain);
    }
    if old.permissions().readonly() {
        return Err(FileError::Io(ErrorKind::PermissionDenied.into()));
    }
    Ok(Some(old.permissions()))
}

/// An empty file in the same folder as `path`. It is removed when it is dropped.
fn temporary_file_beside(path: &Path) -> Result<NamedTempFile, FileError> {
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    if let Some(only) = ONLY_FOLDER.get() {
        if !fs::canonicalize(&folder)?.starts_with(only) {
            return Err(FileError::Outside);
        }
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(".qipan-");
    Ok(builder.make_in(folder, |name| File::create_new(name))?)
}

/// Confines the rest of the run, as `qipan test --strict` does to a script:
/// [`write()`] refuses any file that is not under `folder`, and [`is_confined`] says so.
pub(crate) fn confine(folder: &Path) -> io::Result<()> {
    let folder = fs::canonicalize(folder)?;
    ONLY_FOLDER.get_or_init(|| folder);
    Ok(())
}

/// Whether the run must touch nothing outside one folder. It may then open no socket either.
pub(crate) fn is_confined() -> bool {
    ONLY_FOLDER.get().is_some()
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
pub(super) fn through_links(path: &Path) -> io::Result<PathBuf> {
    if let Err(error) = fs::metadata(path) {
        // A circle of links is such an error, so the loop below always ends.
        if error.kind() != ErrorKind::NotFound {
            return Err(error);
        }
    }
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// Unix ends a program that writes past the user's limit on a file's size, unless it catches
/// the signal. Then the write fails like any other.
fn survive_size_limit() {
    #[cfg(unix)]
    {
        use std::sync::{Once, atomic::AtomicBool};

        static ONCE: Once = Once::new();
        static CAUGHT: AtomicBool = AtomicBool::new(false);
        ONCE.call_once(|| {
            let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &CAUGHT);
        });
    }
}

/// The part of a file's name after its last dot, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Say for FileError {
    fn say(&self, locale: Locale) -> String {
        match self {
            FileError::NotPlain => {
                tr!(locale, "it is a folder or device, not a file", "这是文件夹或设备，不是文件")
            }
            FileError::TooBig(limit) => {
                let limit = match limit / (1024 * 1024) {
                    0 => format!("{} KiB", limit / 1024),
                    mebibytes => format!("{mebibytes} MiB"),
                };
                tr!(locale, "it is larger than the limit of {limit}", "文件超过了 {limit} 的上限")
            }
            FileError::Outside => tr!(
                locale,
                "a script under --strict writes only inside its own folder",
                "使用 --strict 时，脚本只能写入自己所在的文件夹"
            ),
            FileError::Io(error) => error.say(locale),
        }
    }
}

impl Say for io::Error {
    fn say(&self, locale: Locale) -> String {
        match self.kind() {
            ErrorKind::NotFound => tr!(locale, "no such file or folder", "文件或文件夹不存在"),
            ErrorKind::PermissionDenied => tr!(locale, "permission denied", "没有权限"),
            ErrorKind::NotADirectory => {
                tr!(locale, "part of its path is not a folder", "路径中有一部分不是文件夹")
            }
            ErrorKind::StorageFull => tr!(locale, "the disk is full", "磁盘已满"),
            ErrorKind::FileTooLarge => {
                tr!(
                    locale,
                    "the system's limit on a file's size is too low",
                    "超过了系统对文件大小的限制"
                )
            }
            _ => tr!(locale, "{}", "系统报告：{}", self),
        }
    }
}

pub(crate) fn cannot_read(path: &Path, cause: &str, locale: Locale) -> String {
    tr!(locale, "cannot read {}: {cause}", "无法读取 {}：{cause}", file_name(path))
}

pub(crate) fn cannot_write(path: &Path, cause: &str, locale: Locale) -> String {
    tr!(locale, "cannot write {}: {cause}", "无法写入 {}：{cause}", file_name(path))
}

/// Writes a whole file, or says why it cannot be written.
pub(crate) fn write_file(path: &Path, bytes: &[u8], locale: Locale) -> Result<(), String> {
    write(path, bytes).map_err(|error| cannot_write(path, &error.say(locale), locale))
}
