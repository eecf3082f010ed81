//! Who is in a class: each source, program or subfolder in its folder is one student's.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::basics::file;

/// Files that go with a program, or that marking has written, and are nobody's program.
const NOT_PROGRAMS: [&str; 6] = ["flags", "h", "hpp", "csv", "txt", "md"];

/// How the name of a folder of feedback ends. It is nobody's program either.
pub(crate) const FEEDBACK: &str = "-feedback";

/// One student's work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Student {
    /// The name of the file, less its extension unless another student's is the same.
    pub name: String,
    pub path: PathBuf,
}

/// The students in a folder, by name. A file of an unknown kind counts too, so that work handed
/// in as a `.zip` is reported and not lost.
pub(crate) fn students(folder: &Path) -> io::Result<Vec<Student>> {
    let whole = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let short = |path: &Path| match path.file_stem() {
        Some(stem) if !path.is_dir() => stem.to_string_lossy().into_owned(),
        _ => whole(path),
    };
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_litter = whole(&path).starts_with('.')
            || whole(&path).ends_with(FEEDBACK)
            || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&&*whole(&path));
        if !is_litter && (path.is_dir() || !NOT_PROGRAMS.contains(&&*file::extension(&path))) {
            paths.push(path);
        }
    }
    paths.sort();
    let student = |path: &PathBuf| {
        let is_shared = paths.iter().any(|other| other != path && short(other) == short(path));
        Student { name: if is_shared { whole(path) } else { short(path) }, path: path.clone() }
    };
    Ok(paths.iter().map(student).collect())
}
