//! Reading files however they were saved, and writing them without risk to the old contents.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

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
            return Err(FileError::Io(io::ErrorKind::PermissionDenied.into()));
        }
        _ => {}
    }
    let neighbour = path.with_file_name(format!(".qipan-{}.tmp", unique_name()));
    let mut file = File::create_new(&neighbour)?;
    let written = old
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&neighbour, &path));
    if written.is_err() {
        let _ = fs::remove_file(&neighbour);
    }
    Ok(written?)
}

/// A file name that no other run will choose.
pub(crate) fn unique_name() -> String {
    format!("{:016x}", rand::random::<u64>())
}

/// The part of a file's name after its last dot, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
