//! Unfinished games, kept in the platform's state folder for `qipan resume`.
//!
//! Each window writes a file of its own, and holds a lock for as long as it plays that game.
//! No other window removes a locked game.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fs4::{FileExt, TryLockError};

use super::lines::SaveLines;
use crate::basics::{Language, Locale, Say, tr};
use crate::system::file::{self, FileError, LARGEST_RECORD, cannot_write};

/// The key of the line that gives the language in which a kept game was played.
pub(crate) const LANGUAGE_KEY: &str = "lang";

/// The file that keeps one game.
#[derive(Debug)]
pub(crate) struct Autosave {
    path: PathBuf,
    /// What the file holds, if this run has written it.
    written: Option<String>,
    /// The system releases this lock when the program ends, however that happens.
    lock: Option<File>,
    /// The file that a resumed game came from, and what it held.
    resumed: Option<(PathBuf, String)>,
}

impl Autosave {
    /// A place for a new game, if the platform has one. Nothing is written yet.
    pub fn new() -> Option<Autosave> {
        let path = folder()?.join(new_file_name());
        Some(Autosave { path, written: None, lock: None, resumed: None })
    }

    /// A place for the game that was read as `text` from the file at `old`.
    pub fn resuming(old: &Path, text: String) -> Autosave {
        let path = old.with_file_name(new_file_name());
        Autosave { path, written: None, lock: None, resumed: Some((old.to_owned(), text)) }
    }

    /// The language in which a resumed game was played. Saves of versions 1 and 2 do not say.
    pub fn language(&self) -> Option<Language> {
        let (_, text) = self.resumed.as_ref()?;
        let mut lines = SaveLines::read(text).ok()?;
        lines.optional(LANGUAGE_KEY, Language::named).ok()?
    }

    /// Whether a game has been written here.
    pub fn holds_a_game(&self) -> bool {
        self.written.is_some()
    }

    /// Keeps the game that is saved as `text`, or gives the line that says why it cannot.
    pub fn keep(&mut self, text: String, locale: Locale) -> Result<(), String> {
        // The language becomes the second line.
        let language = tr!(locale, "en", "zh");
        let text = text.replacen('\n', &format!("\n{LANGUAGE_KEY} {language}\n"), 1);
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
        // A game may hold secrets, which other users of the machine must not read.
        file::write_private(&self.path, text.as_bytes())?;
        self.forget_resumed();
        if self.written.is_none() {
            // Loading one record twice should not keep it twice.
            for other in newest_first() {
                if other != self.path && file::has_contents(&other, text.as_bytes()) {
                    remove_unless_played(&other);
                }
            }
        }
        self.written = Some(text);
        Ok(())
    }

    /// Writes the kept game again, with `new_line` in place of the line that has the same key.
    pub fn replace_line(&self, new_line: &str) {
        let Some(written) = &self.written else { return };
        let key = new_line.split(' ').next();
        let mut text = String::new();
        for line in written.lines() {
            text += if line.split(' ').next() == key { new_line } else { line };
            text += "\n";
        }
        // A file that cannot be written is reported when the whole game is next kept.
        let _ = file::write_private(&self.path, text.as_bytes());
    }

    /// Forgets the game, which is over or has not begun.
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

impl Drop for Autosave {
    fn drop(&mut self) {
        self.unlock();
    }
}

fn new_file_name() -> String {
    format!("unfinished-{:016x}.qipan", rand::random::<u64>())
}

/// A game's own file is replaced at every move, so the lock is on an empty one beside it.
fn lock_path(game: &Path) -> PathBuf {
    game.with_extension("lock")
}

fn remove_unless_played(game: &Path) {
    if let Ok(lock) = File::options().write(true).open(lock_path(game)) {
        if matches!(FileExt::try_lock(&lock), Err(TryLockError::WouldBlock)) {
            return;
        }
    }
    let _ = fs::remove_file(game);
    let _ = fs::remove_file(lock_path(game));
}

/// `XDG_STATE_HOME` counts on every system, so that a run can be kept apart from the user's games.
pub(crate) fn folder() -> Option<PathBuf> {
    let asked = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|it| it.has_root());
    Some(asked.or_else(dirs::state_dir).or_else(dirs::data_local_dir)?.join("qipan"))
}

/// The files of the unfinished games, from the one that was played last.
pub(crate) fn newest_first() -> Vec<PathBuf> {
    let Some(Ok(entries)) = folder().map(fs::read_dir) else { return Vec::new() };
    let mut paths = Vec::new();
    for entry in entries.flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with("unfinished-");
        if is_ours && file::extension(&entry.path()) == "qipan" {
            paths.push(entry.path());
        }
    }
    paths.sort_by_cached_key(|path| Reverse(last_played(path)));
    paths
}

/// When a kept game was last written.
pub(crate) fn last_played(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|about| about.modified()).ok()
}
