//! Keeping an old file under another name before it is replaced.

use std::fs;
use std::path::{Path, PathBuf};

use super::bytes::{FileError, LARGEST_RECORD, read, write_with_permissions};
use crate::basics::{Locale, Say, tr};
use crate::system::text::file_name;

/// The name of the backup with this number, from 1: `club.old.pgn`, then `club.old2.pgn`.
/// The extension stays last, so that the same program opens it.
pub(crate) fn backup_path(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(".old");
    if number > 1 {
        name.push(number.to_string());
    }
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// Whether nothing has this name, not even a link that leads nowhere.
pub(crate) fn is_free_name(path: &Path) -> bool {
    fs::symlink_metadata(path).is_err()
}

/// Copies a file to the first free backup name, and gives that name.
/// An earlier backup with the same contents serves again.
fn copy_to_backup(path: &Path) -> Result<PathBuf, FileError> {
    let contents = read(path, LARGEST_RECORD)?;
    let mut number = 1;
    loop {
        let backup = backup_path(path, number);
        if is_free_name(&backup) {
            write_copy(path, &contents, &backup)?;
            return Ok(backup);
        }
        if has_contents(&backup, &contents) {
            return Ok(backup);
        }
        number += 1;
    }
}

/// The copy gets the original's permissions, so that a private file stays private.
fn write_copy(original: &Path, contents: &[u8], copy: &Path) -> Result<(), FileError> {
    let permissions = fs::metadata(original)?.permissions();
    write_with_permissions(copy, contents, Some(permissions))
}

/// Whether there is anything to lose at `path`: a file or a folder that is not empty.
pub(crate) fn holds_something(path: &Path) -> bool {
    match fs::read_dir(path) {
        Ok(mut entries) => entries.next().is_some(),
        Err(_) => fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0),
    }
}

/// Whether `path` is a plain file that holds exactly these bytes.
pub(crate) fn has_contents(path: &Path, bytes: &[u8]) -> bool {
    let Ok(metadata) = fs::metadata(path) else { return false };
    if !metadata.is_file() || metadata.len() != bytes.len() as u64 {
        return false;
    }
    fs::read(path).is_ok_and(|held| held == bytes)
}

/// Keeps a copy of the file at `path`, and gives the sentence that says where.
pub(crate) fn back_up(path: &Path, locale: Locale) -> Result<String, String> {
    report(path, copy_to_backup(path), locale)
}

/// Keeps a backup under a free name of the caller's choice. A file is copied, and a folder renamed.
pub(crate) fn back_up_as(path: &Path, backup: &Path, locale: Locale) -> Result<String, String> {
    report(path, copy_or_rename(path, backup), locale)
}

fn copy_or_rename(path: &Path, backup: &Path) -> Result<PathBuf, FileError> {
    if path.is_dir() {
        fs::rename(path, backup)?;
    } else {
        write_copy(path, &read(path, LARGEST_RECORD)?, backup)?;
    }
    Ok(backup.to_owned())
}

/// The sentence that says where the backup is, or why there is none.
fn report(
    path: &Path,
    backup: Result<PathBuf, FileError>,
    locale: Locale,
) -> Result<String, String> {
    let name = file_name(path);
    match backup {
        Ok(backup) => Ok(tr!(
            locale,
            "The old {name} is kept as {}",
            "原来的 {name} 已另存为 {}",
            file_name(&backup)
        )),
        Err(error) => Err(tr!(
            locale,
            "{name} is left as it is, since no copy of it can be kept: {}",
            "无法备份 {name}，所以没有改动它：{}",
            error.say(locale)
        )),
    }
}
