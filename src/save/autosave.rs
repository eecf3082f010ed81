//! Unfinished games, kept in the platform's state folder for `qipan resume`.
//!
//! Each game has a file of its own, so that two windows never overwrite each other's.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use crate::basics::{FileError, LARGEST_RECORD, file};

/// Older unfinished games than this many are dropped.
const MOST_KEPT: usize = 20;

/// The file that keeps one game.
#[derive(Debug)]
pub(crate) struct Slot {
    path: PathBuf,
    /// What the file holds, if this run has written it.
    written: Option<String>,
    /// The file that a resumed game came from. Another window may still be playing from it.
    resumed: Option<PathBuf>,
}

impl Slot {
    /// A place for a new game, if the platform has one. Nothing is written yet.
    pub fn new() -> Option<Slot> {
        Some(Slot {
            path: folder()?.join(format!("unfinished-{:016x}.qipan", rand::random::<u64>())),
            written: None,
            resumed: None,
        })
    }

    /// The game that was played last, as `read` makes it from its text, and its place.
    pub fn newest<T>(read: impl Fn(&str) -> Option<T>) -> Option<(T, Slot)> {
        newest_first().into_iter().find_map(|path| {
            let game = read(&file::read_text(&path, LARGEST_RECORD).ok()?)?;
            Some((game, Slot { resumed: Some(path), ..Slot::new()? }))
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&mut self, text: String) -> Result<(), FileError> {
        if self.written.as_ref() == Some(&text) {
            return Ok(());
        }
        fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
        file::write(&self.path, text.as_bytes())?;
        self.resumed.take().map(fs::remove_file);
        if self.written.replace(text).is_none() {
            for old in
                newest_first().into_iter().filter(|old| *old != self.path).skip(MOST_KEPT - 1)
            {
                let _ = fs::remove_file(old);
            }
        }
        Ok(())
    }

    /// Forgets the game, which is over or was given up.
    pub fn clear(&mut self) {
        self.written = None;
        self.resumed.take().map(fs::remove_file);
        let _ = fs::remove_file(&self.path);
    }
}

pub(crate) fn folder() -> Option<PathBuf> {
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("qipan"))
}

fn newest_first() -> Vec<PathBuf> {
    let entries =
        folder().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let ours =
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("unfinished-"));
    let mut paths: Vec<PathBuf> = ours.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| {
        Reverse(fs::metadata(path).and_then(|about| about.modified()).ok())
    });
    paths
}
