//! The files that a program may open, such as its help text or an opening book.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::project::{Project, is_text_data};
use crate::system::file;
use crate::tools::marking::source_language::SourceLanguage;

/// A program is run hundreds of times, each in a new folder. So only its likely data is copied
/// there, and not the report or the screenshots that came with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct DataFiles {
    files: Vec<DataFile>,
}

#[derive(Clone, Debug)]
struct DataFile {
    original: PathBuf,
    /// Its path from the folder that the program runs in.
    place: PathBuf,
}

impl DataFiles {
    /// The text and `.dat` files, any other whose name is in a source, and Python's scripts.
    pub(super) fn of(project: &Project) -> DataFiles {
        let mut all_code = String::new();
        for code in &project.code {
            all_code += &code.text.to_lowercase();
        }
        let main_folder = project.main_source().parent().unwrap_or(Path::new(""));

        let mut files = Vec::new();
        for path in &project.other_files {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if !is_text_data(path) && file::extension(path) != "dat" && !all_code.contains(&name) {
                continue;
            }
            // The student may have run the program in any folder from the top down to its source.
            for start in main_folder.ancestors() {
                if let Ok(place) = path.strip_prefix(start) {
                    let original = project.source_folder().join(path);
                    files.push(DataFile { original, place: place.to_owned() });
                }
            }
        }
        // A script may write beside itself, so it runs from the folder where it may write.
        for code in &project.code {
            if SourceLanguage::of(&code.path) == Some(SourceLanguage::Python) {
                let original = project.source_folder().join(&code.path);
                if original.is_file() {
                    files.push(DataFile { original, place: code.path.clone() });
                }
            }
        }
        DataFiles { files }
    }

    /// An argument of the program. If it names one of these files, it names the copy in `folder`.
    pub fn argument_in(&self, folder: &Path, argument: &OsStr) -> OsString {
        match self.files.iter().find(|file| file.original == argument) {
            Some(file) => folder.join(&file.place).into(),
            None => argument.to_owned(),
        }
    }

    /// Copies the files into the `folder` that the program is about to run in.
    pub fn copy_to(&self, folder: &Path) -> io::Result<()> {
        for file in &self.files {
            let copy = folder.join(&file.place);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            fs::copy(&file.original, copy)?;
        }
        Ok(())
    }
}
