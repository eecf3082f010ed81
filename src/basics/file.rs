//! Reading files however they were saved, and writing them without risk to the old contents.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

use super::language::{Locale, Say, file_name, tr};

/// The most bytes in a save or a file of records.
pub(crate) const LARGEST_RECORD: u64 = 64 << 20;

/// Why a file cannot be used. The caller adds the file's name.
#[derive(Debug)]
pub(crate) enum FileError {
    Io(io::Error),
    /// A folder, a device or a pipe, where a plain file is needed.
    NotPlain,
    /// Longer than this many bytes.
    TooBig(u64),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> FileError {
        FileError::Io(error)
    }
}

/// Reads a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let about = fs::metadata(path)?;
    if about.is_dir() {
        return Err(FileError::NotPlain);
    }
    if about.len() > limit {
        return Err(FileError::TooBig(limit));
    }
    // A pipe or a device has no length, so the limit holds while reading too.
    let mut bytes = Vec::with_capacity(about.len() as usize);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(FileError::TooBig(limit)) } else { Ok(bytes) }
}

/// Reads a text file of at most `limit` bytes; see [`decode`].
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    Ok(decode(&read(path, limit)?))
}

/// Turns UTF-8, UTF-16 or GBK into text whose lines end in `\n`.
/// Bytes that are none of these become U+FFFD, for the parser to refuse where they matter.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match utf16(bytes) {
        Some(encoding) => encoding.decode(bytes).0,
        None => decode_narrow(bytes).unwrap_or_else(|| UTF_8.decode(bytes).0),
    };
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}

/// Decodes bytes that are wholly UTF-8 or, failing that, wholly GBK.
pub(crate) fn decode_narrow(bytes: &[u8]) -> Option<Cow<'_, str>> {
    [UTF_8, GB18030]
        .iter()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
}

/// The kind of UTF-16 that a text starts with: by its byte-order mark, or else by
/// the zero bytes beside two plain characters.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [9..=126, 0, 9..=126, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 9..=126, 0, 9..=126, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Writes a whole file or nothing: the bytes go to a neighbour, which then takes its name.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    // Write through a symbolic link, not over it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(FileError::NotPlain),
        Some(old) if old.permissions().readonly() => {
            return Err(FileError::Io(ErrorKind::PermissionDenied.into()));
        }
        _ => {}
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut neighbour = tempfile::Builder::new()
        .prefix(".qipan-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        neighbour.as_file().set_permissions(old.permissions())?;
    }
    neighbour.as_file_mut().write_all(bytes)?;
    neighbour.as_file().sync_all()?;
    neighbour.persist(&path).map_err(|failed| failed.error)?;
    Ok(())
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
                let limit = match limit >> 20 {
                    0 => format!("{} KiB", limit >> 10),
                    mebibytes => format!("{mebibytes} MiB"),
                };
                tr!(locale, "it is larger than the limit of {limit}", "文件超过了 {limit} 的上限")
            }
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
