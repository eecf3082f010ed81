//! Finished games, kept as ordinary saves for `qipan history`.
//!
//! Each game gets a file of its own, which is never changed or removed. So any number of windows
//! can finish games at once, and a damaged file costs only its own game.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::autosave::{folder, last_played};
use crate::basics::{Locale, Say, tr};
use crate::console::catalogue::{AnyGame, Catalogue};
use crate::console::playable::Playable;
use crate::console::session::Session;
use crate::system::file::{self, FileError, LARGEST_RECORD, cannot_read, cannot_write, read_text};

/// The file of one finished game. Files sort by when their games ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FinishedFile {
    pub ended: SystemTime,
    pub path: PathBuf,
}

impl FinishedFile {
    /// A file's name says when its game ended, since copying the folder may change its dates.
    /// Only a save that the user has put there is dated by the system.
    fn at(path: PathBuf) -> FinishedFile {
        let ended = time_in_name(&path).or_else(|| last_played(&path)).unwrap_or(UNIX_EPOCH);
        FinishedFile { ended, path }
    }

    pub fn open(&self, catalogue: &Catalogue, locale: Locale) -> Result<Box<dyn AnyGame>, String> {
        // The folder is the same for all, so an error names only the file.
        let name = Path::new(self.path.file_name().unwrap_or_default());
        let fail = |cause: String| cannot_read(name, &cause, locale);
        let text =
            read_text(&self.path, LARGEST_RECORD).map_err(|error| fail(error.say(locale)))?;
        catalogue.read_save(&text, locale).map_err(|bad| fail(bad.say(locale)))
    }
}

pub(crate) fn finished_folder() -> Option<PathBuf> {
    Some(folder()?.join("finished"))
}

/// The files of all finished games, oldest first. A game's number is its place here, from 1.
pub(crate) fn finished_files(locale: Locale) -> Result<Vec<FinishedFile>, String> {
    let Some(folder) = finished_folder() else { return Ok(Vec::new()) };
    match saves_in(&folder) {
        Ok(files) => Ok(files),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(cannot_read(&folder, &error.say(locale), locale)),
    }
}

fn saves_in(folder: &Path) -> io::Result<Vec<FinishedFile>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if file::extension(&path) == "qipan" {
            files.push(FinishedFile::at(path));
        }
    }
    files.sort();
    Ok(files)
}

/// The user's finished games of the game `G`, newest first, each with its number. A file is read
/// only when the iterator reaches it, and one that cannot be read gives its cause.
pub(crate) fn finished_games<G: Playable>(
    catalogue: &Catalogue,
    locale: Locale,
) -> Result<impl Iterator<Item = Result<(usize, Session<G>), String>>, String> {
    let newest_first = finished_files(locale)?.into_iter().enumerate().rev();
    Ok(newest_first.filter_map(move |(index, file)| match file.open(catalogue, locale) {
        Ok(game) => {
            let session = game.into_any().downcast::<Session<G>>().ok()?;
            Some(Ok((index + 1, *session)))
        }
        Err(cause) => Some(Err(cause)),
    }))
}

/// Keeps the `save` of a game of `program` that has just ended, and gives its file.
pub(crate) fn add_finished(program: &str, save: &str, locale: Locale) -> Result<PathBuf, String> {
    let folder = finished_folder()
        .ok_or_else(|| tr!(locale, "you have no home folder", "找不到用户的主文件夹"))?;
    let milliseconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let path = folder.join(format!("{program}-{milliseconds}-{:08x}.qipan", rand::random::<u32>()));
    let write = || -> Result<(), FileError> {
        fs::create_dir_all(&folder)?;
        file::write_private(&path, save.as_bytes())
    };
    write().map_err(|error| cannot_write(&path, &error.say(locale), locale))?;
    Ok(path)
}

/// The time in a name that [`add_finished`] has made.
fn time_in_name(path: &Path) -> Option<SystemTime> {
    /// The milliseconds since 1970 have this many digits, up to the year 2286.
    const DIGITS: usize = 13;
    let digits = path.file_stem()?.to_str()?.split('-').nth(1)?;
    if digits.len() != DIGITS {
        return None;
    }
    Some(UNIX_EPOCH + Duration::from_millis(digits.parse().ok()?))
}
