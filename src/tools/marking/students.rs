//! Who is in a class: each source, program or subfolder in its folder is one student's.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::system::file;

/// The extensions of files that go with a program, or that marking has written.
const NOT_PROGRAMS: [&str; 6] = ["flags", "h", "hpp", "csv", "txt", "md"];

/// What operating systems and Python leave in a folder.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

/// How the name of a folder of feedback ends. Such a folder is nobody's program.
pub(super) const FEEDBACK_SUFFIX: &str = "-feedback";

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
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if is_hand_in(&path) {
            paths.push(path);
        }
    }
    paths.sort();

    let short_names: Vec<String> = paths.iter().map(|path| short_name(path)).collect();
    let mut students = Vec::new();
    for (path, short) in paths.into_iter().zip(&short_names) {
        let is_shared = short_names.iter().filter(|&other| other == short).count() > 1;
        let name = if is_shared { whole_name(&path) } else { short.clone() };
        students.push(Student { name, path });
    }
    Ok(students)
}

/// Whether a file or subfolder in a class's folder counts as a student's work.
pub(crate) fn is_hand_in(path: &Path) -> bool {
    let name = whole_name(path);
    if LITTER.contains(&name.as_str()) || name.starts_with('.') || name.ends_with(FEEDBACK_SUFFIX) {
        return false;
    }
    if path.is_dir() {
        !holds_only_saved_games(path)
    } else {
        !NOT_PROGRAMS.contains(&file::extension(path).as_str())
    }
}

/// Whether a folder is one that a tournament has filled under `--save`.
fn holds_only_saved_games(folder: &Path) -> bool {
    let Ok(entries) = fs::read_dir(folder) else { return false };
    let paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    !paths.is_empty() && paths.iter().all(|path| file::extension(path) == "qipan")
}

/// A file's name less its extension, or a folder's whole name.
fn short_name(path: &Path) -> String {
    match path.file_stem() {
        Some(stem) if !path.is_dir() => stem.to_string_lossy().into_owned(),
        _ => whole_name(path),
    }
}

fn whole_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
