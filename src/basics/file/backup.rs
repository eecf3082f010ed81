//! Keeping an old file under another name before it is replaced.

use std::fs;
use std::path::{Path, PathBuf};

use super::bytes::{FileError, LARGEST_RECORD, read, write};
use crate::basics::language::{Locale, Say, file_name, tr};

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

/// Copies a file to the first free backup name, and gives that name.
/// An earlier backup with the same contents serves again.
fn copy_to_backup(path: &Path) -> Result<PathBuf, FileError> {
    let contents = read(path, LARGEST_RECORD)?;
    let mut number = 1;
    loop {
        let backup = backup_path(path, number);
        if fs::symlink_metadata(&backup).is_err() {
            write(&backup, &contents)?;
            return Ok(backup);
        }
        if has_contents(&backup, &contents) {
            return Ok(backup);
        }
        number += 1;
    }
}

/// Whether `path` is a plain file that holds exactly these bytes.
pub(crate) fn has_contents(path: &Path, bytes: &[u8]) -> bool {
    let same_length = |about: fs::Metadata| about.is_file() && about.len() == bytes.len() as u64;
    fs::metadata(path).is_ok_and(same_length) && fs::read(path).is_ok_and(|held| held == bytes)
}

/// Keeps a copy of the file at `path`, and gives the sentence that says where.
pub(crate) fn back_up(path: &Path, locale: Locale) -> Result<String, String> {
    let name = file_name(path);
    match copy_to_backup(path) {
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
