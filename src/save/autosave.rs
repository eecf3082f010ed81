//! Unfinished games, kept in the platform's state folder for `qipan resume`.
//!
//! Each window writes a file of its own, and holds a lock for as long as it plays that game.
//! No other window removes a locked game.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};

use crate::basics::{FileError, LARGEST_RECORD, Locale, Say, cannot_write, file, tr};

/// Older unfinished games than this many are dropped.
const MOST_KEPT: usize = 20;

/// The file that keeps one game.
#[derive(Debug)]
pub(crate) struct Slot {
    path: PathBuf,
    /// What the file holds, if this run has written it.
    written: Option<String>,
    /// The system lets go of it when the program ends, however that happens.
    lock: Option<File>,
    /// The file that a resumed game came from, and what it held.
    resumed: Option<(PathBuf, String)>,
}

impl Slot {
    /// A place for a new game, if the platform has one. Nothing is written yet.
    pub fn new() -> Option<Slot> {
        Some(Slot {
            path: folder()?.join(format!("unfinished-{:016x}.qipan", rand::random::<u64>())),
            written: None,
            lock: None,
            resumed: None,
        })
    }

    /// A place for the game that was read as `text` from the file at `path`.
    pub fn resuming(path: PathBuf, text: String) -> Option<Slot> {
        let mut slot = Slot::new()?;
        slot.resumed = Some((path, text));
        Some(slot)
    }

    /// Keeps the game that is saved as `text`, or gives the line that says why it cannot.
    pub fn keep(&mut self, text: String, locale: Locale) -> Result<(), String> {
        self.write(text).map_err(|error| {
            let cause = cannot_write(&self.path, &error.say(locale), locale);
            tr!(
                locale,
                "This game cannot be kept for resume: {cause}",
                "这局棋无法自动保存：{cause}"
            )
        })
    }

    fn write(&mut self, text: String) -> Result<(), FileError> {
        if self.written.as_ref() == Some(&text) && self.path.exists() {
            return Ok(());
        }
        fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
        if self.lock.is_none() {
            // A disk that has no locks still keeps the game.
            let lock = File::create(lock_path(&self.path))?;
            let _ = FileExt::try_lock(&lock);
            self.lock = Some(lock);
        }
        file::write(&self.path, text.as_bytes())?;
        self.forget_resumed();
        if self.written.replace(text).is_none() {
            let others = newest_first().into_iter().filter(|old| *old != self.path);
            others.skip(MOST_KEPT - 1).for_each(|old| remove_unless_played(&old));
        }
        Ok(())
    }

    /// Forgets the game, which is over or was given up.
    pub fn clear(&mut self) {
        self.written = None;
        self.forget_resumed();
        let _ = fs::remove_file(&self.path);
        self.unlock();
    }

    fn unlock(&mut self) {
        if self.lock.take().is_some() {
            let _ = fs::remove_file(lock_path(&self.path));
        }
    }

    /// Removes the file that the game came from, unless another window has gone on with it.
    fn forget_resumed(&mut self) {
        let Some((path, text)) = self.resumed.take() else { return };
        if file::read_text(&path, LARGEST_RECORD).is_ok_and(|now| now == text) {
            remove_unless_played(&path);
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.unlock();
    }
}

/// A game's own file is replaced at every move, so the lock is on an empty one beside it.
fn lock_path(game: &Path) -> PathBuf {
    game.with_extension("lock")
}

fn remove_unless_played(game: &Path) {
    let is_held = |lock: File| matches!(FileExt::try_lock(&lock), Err(TryLockError::WouldBlock));
    if !File::options().write(true).open(lock_path(game)).is_ok_and(is_held) {
        let _ = fs::remove_file(game);
        let _ = fs::remove_file(lock_path(game));
    }
}

/// `XDG_STATE_HOME` counts on every system, so that a run can be kept apart from the user's games.
pub(crate) fn folder() -> Option<PathBuf> {
    let asked = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|it| it.has_root());
    Some(asked.or_else(dirs::state_dir).or_else(dirs::data_local_dir)?.join("qipan"))
}

/// The files of the unfinished games, from the one that was played last.
pub(crate) fn newest_first() -> Vec<PathBuf> {
    let entries =
        folder().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let ours =
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("unfinished-"));
    let mut paths: Vec<PathBuf> =
        ours.map(|entry| entry.path()).filter(|path| file::extension(path) == "qipan").collect();
    paths.sort_by_cached_key(|path| {
        Reverse(fs::metadata(path).and_then(|about| about.modified()).ok())
    });
    paths
}
