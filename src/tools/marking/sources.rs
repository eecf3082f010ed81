//! What a student hands in: which files make the program.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::build_error::BuildError;
use super::source_language::SourceLanguage;
use crate::system::file;

/// The most bytes read from a source, or from a compiler's messages.
pub(super) const LONGEST_TEXT: u64 = 4 << 20;
/// Folders that tools generate. The sources in them are not the student's.
const GENERATED_FOLDERS: [&str; 4] = ["__MACOSX", "__pycache__", "CMakeFiles", "venv"];

/// The sources in a folder and its subfolders, less hidden ones and those that tools generate.
pub(super) fn sources_in(folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let mut sources = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own_work) {
        let entry = entry.map_err(|error| BuildError::Unreadable(folder.into(), error.into()))?;
        if SourceLanguage::of(entry.path()).is_some() {
            sources.push(entry.into_path());
        }
    }
    Ok(sources)
}

fn is_own_work(entry: &walkdir::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_left_out = name.starts_with('.') || GENERATED_FOLDERS.contains(&name.as_ref());
    // The folder that was asked for may have any name.
    entry.depth() == 0 || !is_left_out
}

/// Whether a folder, or a subfolder of it, holds a source.
pub(crate) fn holds_sources(folder: &Path) -> bool {
    sources_in(folder).is_ok_and(|sources| !sources.is_empty())
}

/// The sources to compile: all but those that another includes, as with `#include "lib/board.c"`.
pub(super) fn to_compile(mut sources: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut included = HashSet::new();
    for line in all_lines(&sources) {
        if line.trim_start().starts_with('#') {
            included.extend(line.split(['"', '/', '<', '>']).map(OsString::from));
        }
    }
    sources.retain(|path| !included.contains(path.file_name().unwrap_or_default()));
    sources
}

/// The script to run: `main.py`, or else the one that no other imports.
pub(super) fn main_script(mut scripts: Vec<PathBuf>) -> Result<PathBuf, BuildError> {
    for script in &scripts {
        if matches!(module_name(script).as_str(), "main" | "__main__") {
            return Ok(script.clone());
        }
    }
    if scripts.len() > 1 {
        let mut imported = HashSet::from(["__init__".to_owned()]);
        for line in all_lines(&scripts) {
            if line.contains("import ") {
                imported.extend(line.split([' ', ',', '.']).map(String::from));
            }
        }
        scripts.retain(|script| !imported.contains(&module_name(script)));
    }
    match scripts.as_slice() {
        [] => Err(BuildError::NoSource),
        [only] => Ok(only.clone()),
        _ => Err(BuildError::WhichProgram(scripts)),
    }
}

/// The name by which a Python script is imported.
fn module_name(script: &Path) -> String {
    script.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The lines of all the `sources`. One that cannot be read is left for its compiler to report.
fn all_lines(sources: &[PathBuf]) -> Vec<String> {
    let mut lines = Vec::new();
    for source in sources {
        if let Ok(text) = file::read_text(source, LONGEST_TEXT) {
            lines.extend(text.lines().map(String::from));
        }
    }
    lines
}
