//! The copy of a hand-in that is built, with its sources decoded.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::system::file;
use crate::tools::marking::build_error::BuildError;
use crate::tools::marking::source_language::{SourceLanguage, is_header};

/// Every path here is relative to the top of the hand-in.
pub(super) struct Project {
    /// The scratch folder. The copy is in its subfolder [`Project::source_folder`].
    pub folder: PathBuf,
    /// The files that are given to the compiler. There is at least one.
    pub sources: Vec<PathBuf>,
    /// All sources and headers. Each language's builder adapts them, and writes them to the copy.
    pub code: Vec<DecodedSource>,
    /// The other files, which are in the copy already.
    pub other_files: Vec<PathBuf>,
}

pub(super) struct DecodedSource {
    pub path: PathBuf,
    pub text: String,
    pub saved_as: SavedAs,
}

/// How a source was saved, which decides how Windows' compilers encode its strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SavedAs {
    PlainUtf8,
    /// UTF-16, or UTF-8 with a byte-order mark.
    MarkedUnicode,
    /// GBK, Big5 or another of Windows' code pages.
    CodePage,
}

impl Project {
    pub fn copy(root: &Path, sources: &[PathBuf], folder: &Path) -> Result<Project, BuildError> {
        let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let mut project = Project {
            folder: folder.to_owned(),
            sources: sources.iter().map(|path| relative(path)).collect(),
            code: Vec::new(),
            other_files: Vec::new(),
        };
        for entry in WalkDir::new(root).sort_by_file_name() {
            let entry = entry.map_err(|error| BuildError::Unreadable(root.into(), error.into()))?;
            let path = relative(entry.path());
            let copy = project.source_folder().join(&path);
            let unreadable = |error| BuildError::Unreadable(path.clone(), error);
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy).map_err(unreadable)?;
            } else if entry.file_type().is_file() {
                let bytes = fs::read(entry.path()).map_err(unreadable)?;
                if is_header(&path) || SourceLanguage::of(&path).is_some() {
                    let text = file::decode(&bytes);
                    project.code.push(DecodedSource { path, text, saved_as: SavedAs::of(&bytes) });
                } else {
                    fs::write(copy, with_native_line_ends(&path, bytes)).map_err(unreadable)?;
                    project.other_files.push(path);
                }
            }
        }
        Ok(project)
    }

    pub fn source_folder(&self) -> PathBuf {
        self.folder.join("source")
    }

    pub fn main_source(&self) -> &Path {
        &self.sources[0]
    }

    /// Writes a source into the copy, in UTF-8.
    pub fn write(&self, path: &Path, text: &str) -> Result<(), BuildError> {
        fs::write(self.source_folder().join(path), text).map_err(BuildError::in_scratch_folder)
    }
}

impl SavedAs {
    fn of(bytes: &[u8]) -> SavedAs {
        if bytes.starts_with("\u{feff}".as_bytes()) || file::utf16_encoding(bytes).is_some() {
            SavedAs::MarkedUnicode
        } else if std::str::from_utf8(bytes).is_ok() {
            SavedAs::PlainUtf8
        } else {
            SavedAs::CodePage
        }
    }
}

pub(super) fn is_text_data(path: &Path) -> bool {
    ["txt", "ini", "cfg", "conf", "csv", "json"].contains(&file::extension(path).as_str())
}

/// A program on Windows never sees the CR at the end of a text file's lines, so it is dropped
/// elsewhere. A file with a zero byte is binary, whatever its name.
fn with_native_line_ends(path: &Path, bytes: Vec<u8>) -> Vec<u8> {
    if cfg!(windows) || !is_text_data(path) || bytes.contains(&0) {
        return bytes;
    }
    let mut plain = Vec::with_capacity(bytes.len());
    for byte in bytes {
        if byte == b'\n' && plain.last() == Some(&b'\r') {
            plain.pop();
        }
        plain.push(byte);
    }
    plain
}
