//! What a student has handed in, whichever program would be chosen from it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::private_copy::{CopyTarget, PrivateCopy};
use super::programs::read_code;
use super::students::Student;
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
    /// `None` if the files cannot be read. Opening the hand-in then meets the same fault, and names it.
    pub fn read(student: &Student) -> Option<HandInContents> {
        let folder = Scratch::new().ok()?;
        let mut copy = PrivateCopy::default();
        for entry in &student.entries {
            copy.add(entry, &CopyTarget::new(folder.path(), "")).ok()?;
        }

        let mut hasher = DefaultHasher::new();
        for file in &copy.files {
            file.name.hash(&mut hasher);
            fs::read(&file.path).ok()?.hash(&mut hasher);
        }
        let mut sources = Vec::new();
        for file in read_code(&copy.files).ok()? {
            sources.push(SourceText { name: file.name, text: file.text });
        }
        Some(HandInContents { fingerprint: hasher.finish(), sources })
    }
}
