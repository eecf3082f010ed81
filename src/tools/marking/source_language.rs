//! The languages that a student may hand in.

use std::path::Path;

use crate::system::file;

/// The languages that a student may hand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SourceLanguage {
    C,
    CPlusPlus,
    Python,
    Java,
}

impl SourceLanguage {
    pub fn of(path: &Path) -> Option<SourceLanguage> {
        match file::extension(path).as_str() {
            "c" => Some(SourceLanguage::C),
            "cpp" | "cc" | "cxx" => Some(SourceLanguage::CPlusPlus),
            "py" => Some(SourceLanguage::Python),
            "java" => Some(SourceLanguage::Java),
            _ => None,
        }
    }
}

/// Whether a file is a header of C or C++.
pub(super) fn is_header(path: &Path) -> bool {
    ["h", "hpp", "hh", "hxx", "inc", "inl"].contains(&file::extension(path).as_str())
}
