//! A file or folder that was handed in, whether it lies on the disk or in a zip archive.
//!
//! An archive is only listed here. Nothing is unpacked until one student's files are copied.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use super::names::{EntryKind, stem};
use super::passed_over::{LARGEST_ARCHIVE, MOST_ARCHIVE_ENTRIES, PassReason, PassedOver};
use crate::system::file;

/// An open archive. The threads that copy from it take turns.
type SharedArchive = Arc<Mutex<ZipArchive<BufReader<File>>>>;

#[derive(Clone, Debug)]
pub(crate) struct HandedEntry {
    /// The name as text, in whichever encoding it came.
    pub name: String,
    location: EntryLocation,
}

#[derive(Clone, Debug)]
enum EntryLocation {
    DiskFile(PathBuf),
    DiskFolder(PathBuf),
    /// A link, a FIFO or a device. To read one could take for ever, or reach another's files.
    Special,
    /// The file with this number in the archive.
    ZipFile(SharedArchive, usize),
    ZipFolder(Vec<ZipMember>),
}

/// Something below a folder of an archive.
#[derive(Clone, Debug)]
struct ZipMember {
    /// The path from that folder, with `/` between its parts.
    path: String,
    location: EntryLocation,
}

impl HandedEntry {
    /// What a user has named. Here, and only here, a link is followed.
    pub fn at(path: &Path) -> io::Result<HandedEntry> {
        let file_type = fs::metadata(path)?.file_type();
        // A path such as `.` has no name until it is resolved.
        let named = if path.file_name().is_some() { path.to_owned() } else { path.canonicalize()? };
        Ok(HandedEntry::on_disk(named.file_name().unwrap_or_default(), path, file_type))
    }

    fn on_disk(name: &OsStr, path: &Path, file_type: fs::FileType) -> HandedEntry {
        let location = if file_type.is_dir() {
            EntryLocation::DiskFolder(path.to_owned())
        } else if file_type.is_file() {
            EntryLocation::DiskFile(path.to_owned())
        } else {
            EntryLocation::Special
        };
        HandedEntry { name: file::decode(name.as_encoded_bytes()), location }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.location, EntryLocation::DiskFolder(_) | EntryLocation::ZipFolder(_))
    }

    pub fn is_zip(&self) -> bool {
        self.kind() == EntryKind::Zip
    }

    pub(super) fn kind(&self) -> EntryKind {
        EntryKind::of(&self.name, self.is_folder())
    }

    /// A file's name less its extension, or a folder's whole name.
    pub fn short_name(&self) -> &str {
        if self.is_folder() { &self.name } else { stem(&self.name) }
    }

    /// Where it is, if it is a file or folder on the disk.
    pub fn disk_path(&self) -> Option<&Path> {
        match &self.location {
            EntryLocation::DiskFile(path) | EntryLocation::DiskFolder(path) => Some(path),
            _ => None,
        }
    }

    /// What a folder holds, by name. A file holds nothing.
    pub(super) fn children(&self) -> Result<Vec<HandedEntry>, PassReason> {
        let mut children = Vec::new();
        match &self.location {
            EntryLocation::DiskFolder(folder) => {
                for found in fs::read_dir(folder)? {
                    let found = found?;
                    let name = found.file_name();
                    children.push(HandedEntry::on_disk(&name, &found.path(), found.file_type()?));
                }
            }
            EntryLocation::ZipFolder(members) => children = zip_children(members),
            _ => {}
        }
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// Copies a file's contents, and gives their size. It stops just past `limit`, so a size above
    /// that means that the file is too large. The size that an archive states is not trusted.
    pub(super) fn copy_to(&self, out: &mut dyn Write, limit: u64) -> Result<u64, PassReason> {
        match &self.location {
            EntryLocation::DiskFile(path) => {
                Ok(io::copy(&mut File::open(path)?.take(limit + 1), out)?)
            }
            EntryLocation::ZipFile(archive, index) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let member = archive.by_index(*index).map_err(zip_problem)?;
                Ok(io::copy(&mut member.take(limit + 1), out)?)
            }
            _ => Err(PassReason::NotPlain),
        }
    }

    /// The text of a file of at most `limit` bytes.
    pub fn read_text(&self, limit: u64) -> Result<String, PassReason> {
        let mut bytes = Vec::new();
        if self.copy_to(&mut bytes, limit)? > limit {
            return Err(PassReason::LargerThan(limit));
        }
        Ok(file::decode(&bytes))
    }

    /// Opens a zip archive as a folder of the same name.
    pub(super) fn open_zip(&self) -> Result<OpenedZip, PassReason> {
        let mut bytes_unpacked = 0;
        let zip_file = if let EntryLocation::DiskFile(path) = &self.location {
            File::open(path)?
        } else {
            // A zip is read from its end, so one that lies in another must be taken out first.
            let mut temporary = tempfile::tempfile()?;
            bytes_unpacked = self.copy_to(&mut temporary, LARGEST_ARCHIVE)?;
            if bytes_unpacked > LARGEST_ARCHIVE {
                return Err(PassReason::LargerThan(LARGEST_ARCHIVE));
            }
            temporary
        };
        let archive = ZipArchive::new(BufReader::new(zip_file)).map_err(zip_problem)?;
        if archive.len() > MOST_ARCHIVE_ENTRIES {
            return Err(PassReason::MoreEntriesThan(MOST_ARCHIVE_ENTRIES));
        }

        let mut members = Vec::new();
        let mut refused = Vec::new();
        for member in list_members(archive) {
            match inner_path(&member.path) {
                Some(path) if path.is_empty() => {}
                Some(path) => members.push(ZipMember { path, location: member.location }),
                None => refused.push(PassedOver::new(&member.path, PassReason::LeadsOutside)),
            }
        }
        let location = EntryLocation::ZipFolder(members);
        let folder = HandedEntry { name: self.name.clone(), location };
        Ok(OpenedZip { folder, refused, bytes_unpacked })
    }
}

pub(super) struct OpenedZip {
    pub folder: HandedEntry,
    /// The entries whose paths lead outside the archive.
    pub refused: Vec<PassedOver>,
    /// What was written to the disk to open it.
    pub bytes_unpacked: u64,
}

/// All that an archive holds, under the paths that it states.
fn list_members(archive: ZipArchive<BufReader<File>>) -> Vec<ZipMember> {
    let shared = Arc::new(Mutex::new(archive));
    let mut archive = shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut members = Vec::new();
    // Windows stores names in its own encoding, such as GBK, and does not say which. One name is
    // too short to tell by, so those of no stated encoding are decoded together, one to a line.
    let mut undecoded_lines = Vec::new();
    let mut undecoded_members = Vec::new();
    for index in 0..archive.len() {
        // If a file cannot even be found in the archive, that is reported when it is copied.
        let mut location = EntryLocation::ZipFile(Arc::clone(&shared), index);
        let path = archive.name_for_index(index).unwrap_or_default().to_owned();
        if let Ok(member) = archive.by_index_raw(index) {
            if member.is_symlink() {
                location = EntryLocation::Special;
            } else if member.is_dir() {
                location = EntryLocation::ZipFolder(Vec::new());
            }
            if member.name_raw() != path.as_bytes() {
                undecoded_lines.extend(member.name_raw().iter().filter(|&&byte| byte >= b' '));
                undecoded_lines.push(b'\n');
                undecoded_members.push(index);
            }
        }
        members.push(ZipMember { path, location });
    }
    for (index, path) in undecoded_members.into_iter().zip(file::decode(&undecoded_lines).lines()) {
        members[index].path = path.to_owned();
    }
    members
}

/// A member's path with `/` between its parts, or `None` if it leads outside the archive.
fn inner_path(path: &str) -> Option<String> {
    let has_drive_letter = path.as_bytes().get(1) == Some(&b':');
    if path.starts_with(['/', '\\']) || has_drive_letter {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            ".." => return None,
            "" | "." => {}
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The files that lie directly in a folder of an archive, and the subfolders that hold the rest.
fn zip_children(members: &[ZipMember]) -> Vec<HandedEntry> {
    let mut children = Vec::new();
    let mut subfolders: BTreeMap<&str, Vec<ZipMember>> = BTreeMap::new();
    for member in members {
        let location = member.location.clone();
        if let Some((subfolder, rest)) = member.path.split_once('/') {
            let below = ZipMember { path: rest.to_owned(), location };
            subfolders.entry(subfolder).or_default().push(below);
        } else if let EntryLocation::ZipFolder(_) = location {
            subfolders.entry(&member.path).or_default();
        } else {
            children.push(HandedEntry { name: member.path.clone(), location });
        }
    }
    for (name, below) in subfolders {
        let location = EntryLocation::ZipFolder(below);
        children.push(HandedEntry { name: name.to_owned(), location });
    }
    children
}

fn zip_problem(error: ZipError) -> PassReason {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => PassReason::Password,
        ZipError::UnsupportedArchive(_) => PassReason::UnknownCompression,
        _ => PassReason::DamagedZip,
    }
}
