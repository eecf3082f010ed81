//! What a student has handed in, whichever program would be chosen from it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::private_copy::{CopyTarget, PrivateCopy};
use super::programs::read_code;
use super::{HandInError, Student};
use crate::tools::marking::scratch::Scratch;

/// One student's files, unpacked and decoded.
#[derive(Default)]
pub(crate) struct HandInContents {
    /// A hash of the names and the bytes of all the files that a program could use.
    pub fingerprint: u64,
    pub sources: Vec<SourceText>,
}

/// A source or a header.
pub(crate) struct SourceText {
    /// Its path as the student knows it.
    pub name: String,
    pub text: String,
}

impl HandInContents {
    pub fn read(student: &Student) -> Result<HandInContents, HandInError> {
        let folder = Scratch::new().map_err(HandInError::NoTemporaryFolder)?;
        let mut copy = PrivateCopy::default();
        for entry in &student.entries {
            copy.add(entry, &CopyTarget::new(folder.path(), "")).map_err(HandInError::NotCopied)?;
        }

        let mut hasher = DefaultHasher::new();
        for file in &copy.files {
            file.name.hash(&mut hasher);
            fs::read(&file.path).map_err(HandInError::NoTemporaryFolder)?.hash(&mut hasher);
        }
        let mut sources = Vec::new();
        for file in read_code(&copy.files).map_err(HandInError::NotCopied)? {
            sources.push(SourceText { name: file.name, text: file.text });
        }
        Ok(HandInContents { fingerprint: hasher.finish(), sources })
    }
}
