//! The results so far, kept in a file so that a later run does only what is missing.
//!
//! Each line is a key and a result in JSON. The key is a hash of all that the result depends on, so
//! a result for work that has changed is never found again. The file is only a cache: nothing is
//! lost with it but time.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::basics::{Locale, Say, phrase};
use crate::system::file::{self, FileKind, LARGEST_RECORD, cannot_read, cannot_write};
use crate::system::signals;

const FIRST_LINE: &str = "qipan grade: results so far";

pub(super) const PROGRESS: FileKind = FileKind {
    name: phrase!("the results of an earlier run", "上次评分的记录"),
    recognises: |text| text.starts_with(FIRST_LINE),
};

pub(super) struct ProgressFile {
    path: PathBuf,
    file: File,
    /// The JSON of each result of earlier runs, by its key.
    earlier: HashMap<u64, String>,
    locale: Locale,
}

impl ProgressFile {
    pub fn open(path: &Path, locale: Locale) -> Result<ProgressFile, String> {
        let file = File::options()
            .create(true)
            .append(true)
            .open(path)
            .map_err(|error| cannot_write(path, &error.say(locale), locale))?;
        let bytes = file::read(path, LARGEST_RECORD)
            .map_err(|error| cannot_read(path, &error.say(locale), locale))?;
        let mut earlier = HashMap::new();
        for line in String::from_utf8_lossy(&bytes).lines() {
            let Some((key, json)) = line.split_once(' ') else { continue };
            if let Ok(key) = key.parse() {
                earlier.insert(key, json.to_owned());
            }
        }
        let mut progress = ProgressFile { path: path.to_owned(), file, earlier, locale };
        if bytes.is_empty() {
            progress.append(FIRST_LINE)?;
        }
        Ok(progress)
    }

    pub fn has_results(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// The key of a result that depends on these `inputs`, the language, and qipan's version.
    pub fn key(&self, inputs: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), self.locale.language as u8, inputs).hash(&mut hasher);
        hasher.finish()
    }

    /// An earlier run's result. One whose line was cut short by a power cut is not found.
    pub fn find<T: DeserializeOwned>(&self, key: u64) -> Option<T> {
        serde_json::from_str(self.earlier.get(&key)?).ok()
    }

    pub fn add<T: Serialize>(&mut self, key: u64, result: &T) -> Result<(), String> {
        let json = serde_json::to_string(result).map_err(|error| self.failed(error.into()))?;
        // The line break comes first, so that a line that was cut short spoils no other.
        self.append(&format!("\n{key} {json}"))
    }

    fn append(&mut self, text: &str) -> Result<(), String> {
        let written = signals::unless_ending(|| self.file.write_all(text.as_bytes()));
        written.map_err(|error| self.failed(error))
    }

    fn failed(&self, error: io::Error) -> String {
        cannot_write(&self.path, &error.say(self.locale), self.locale)
    }
}
