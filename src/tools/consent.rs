//! Running a class's programs where they cannot be confined: asking the teacher first, and telling
//! afterwards which hand-ins have changed.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::failure::Failure;
use crate::basics::{Locale, normalise, tr};
use crate::console::YES;
use crate::system::file;
use crate::system::process::confinement;
use crate::system::text::file_name;

/// A larger file is compared only by its length and its date.
const LARGEST_COMPARED: u64 = 4 << 20;

/// Succeeds if the programs will be confined, or the teacher has agreed to run them unconfined.
pub(crate) fn ask_if_unconfined(has_flag: bool, locale: Locale) -> Result<(), Failure> {
    if has_flag || confinement::is_on() {
        return Ok(());
    }
    let risk = tr!(
        locale,
        "this system cannot keep students' programs from your files, or each other's",
        "本系统无法隔离学生的程序，它们可以读取或修改你的文件和其他同学的作业"
    );
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Err(Failure::Usage(tr!(
            locale,
            "{risk}; give --unconfined to run them anyway",
            "{risk}；如果仍要运行，请加上 --unconfined"
        )));
    }

    let question = tr!(locale, "{risk}.\nRun them anyway? (y/n) ", "{risk}。\n仍要运行吗？(y/n) ");
    write!(io::stderr(), "qipan: {question}")?;
    let mut answer = String::new();
    // An answer that cannot be read stays empty, and so means no.
    let _ = io::stdin().read_line(&mut answer);
    let answer = normalise(answer.trim());
    if YES.names().any(|name| name == answer) {
        return Ok(());
    }
    Err(Failure::Usage(tr!(locale, "no program was run", "没有运行任何程序")))
}

/// The hand-ins as they were before any program ran.
pub(crate) struct HandInSnapshot {
    fingerprints: Vec<(PathBuf, u64)>,
}

impl HandInSnapshot {
    /// The snapshot is empty if the programs are confined, since they can then change nothing.
    pub fn take(hand_ins: Vec<PathBuf>) -> HandInSnapshot {
        let mut fingerprints = Vec::new();
        if !confinement::is_on() {
            for path in hand_ins {
                let before = fingerprint(&path);
                fingerprints.push((path, before));
            }
        }
        HandInSnapshot { fingerprints }
    }

    /// A line for each hand-in that has changed since.
    pub fn changes(&self, locale: Locale) -> Vec<String> {
        let mut lines = Vec::new();
        for (path, before) in &self.fingerprints {
            if fingerprint(path) != *before {
                let name = file_name(path);
                lines.push(tr!(
                    locale,
                    "Changed: {name} was changed while the programs ran, so its result may be wrong",
                    "已被改动：{name} 在程序运行期间被改动，它的结果可能不对"
                ));
            }
        }
        lines
    }

    /// Prints those lines, and says whether there are any.
    pub fn report_changes(&self, locale: Locale, out: &mut dyn Write) -> io::Result<bool> {
        let changes = self.changes(locale);
        for line in &changes {
            writeln!(out, "{line}")?;
        }
        Ok(!changes.is_empty())
    }
}

/// A hash of the names and the contents of a file, or of all that is in a folder.
fn fingerprint(path: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().flatten() {
        entry.path().hash(&mut hasher);
        let Ok(metadata) = fs::metadata(entry.path()) else { continue };
        // Reading anything but a plain file, such as a FIFO, could block for ever.
        if metadata.is_file() {
            metadata.len().hash(&mut hasher);
            match file::read(entry.path(), LARGEST_COMPARED) {
                Ok(bytes) => bytes.hash(&mut hasher),
                Err(_) => metadata.modified().ok().hash(&mut hasher),
            }
        }
    }
    hasher.finish()
}
