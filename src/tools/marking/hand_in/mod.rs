//! Hand-ins as they arrive: whose each file is, and which files make the program.
//!
//! [`ClassList`] sorts a folder or a zip into students. [`HandIn::open`] then copies one student's
//! files into a private folder, finds the programs in them, and chooses one.

mod choice;
mod contents;
mod entry;
mod included;
mod names;
mod outline;
mod passed_over;
mod private_copy;
mod programs;
mod students;
#[cfg(test)]
mod tests;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

pub(crate) use choice::{ProgramRole, WantedProgram};
pub(crate) use contents::HandInContents;
pub(crate) use entry::HandedEntry;
pub(crate) use names::{
    holds_chinese_name, is_student_number, name_words, personal_words, safe_file_name,
};
pub(crate) use students::{
    ClassList, FEEDBACK_SUFFIX, PROGRESS_EXTENSION, SOURCES_SUFFIX, Student,
};

use super::scratch::Scratch;
use crate::basics::{Locale, Say, tr};
use crate::system::file;
use choice::choose_program;
use included::add_included_files;
use names::EntryKind;
use passed_over::{PassReason, PassedOver, group_by_reason, list_names};
use private_copy::{CopyTarget, PrivateCopy};
use programs::{find_programs, read_code};

/// A private copy of one student's files, and the program that was chosen among them.
#[derive(Clone, Debug)]
pub(crate) struct HandIn {
    /// The folder that holds this student's files, and nothing else.
    pub root: PathBuf,
    /// The files under `root` to compile together, the one with `main` first. For Python it is the
    /// script alone, and for a program that is already built it is that program.
    pub sources: Vec<PathBuf>,
    /// The `sources`, by the names that the student knows.
    chosen_names: Vec<String>,
    passed_over: Vec<PassedOver>,
    /// The copy lasts as long as any clone of this does.
    _folder: Arc<Scratch>,
}

/// Why no program could be chosen.
#[derive(Debug)]
pub(crate) enum HandInError {
    /// There is no source, but only these.
    NoProgram(Vec<PassedOver>),
    /// The rule cannot tell which of these files is meant.
    TossUp(Vec<String>, ProgramRole),
    /// The hand-in could not be copied, because of this file.
    NotCopied(PassedOver),
    NoTemporaryFolder(io::Error),
}

impl HandIn {
    /// Copies all that a student handed in, and chooses the `wanted` program in it.
    pub fn open(student: &Student, wanted: WantedProgram) -> Result<HandIn, HandInError> {
        let folder = Scratch::new().map_err(HandInError::NoTemporaryFolder)?;
        let mut copy = PrivateCopy::default();
        for entry in &student.entries {
            copy.add(entry, &CopyTarget::new(folder.path(), "")).map_err(HandInError::NotCopied)?;
        }
        HandIn::choose(folder, copy, wanted)
    }

    /// Opens the folder, zip or file that a user has named. A source is the program itself, and
    /// comes with the files beside it that it includes or imports.
    pub fn open_path(path: &Path, wanted: WantedProgram) -> Result<HandIn, HandInError> {
        let unreadable = |error: io::Error| {
            HandInError::NotCopied(PassedOver::new(&path.to_string_lossy(), error.into()))
        };
        let entry = HandedEntry::at(path).map_err(unreadable)?;
        if entry.kind() != EntryKind::Source {
            return HandIn::open(&Student::of(entry), wanted);
        }

        let folder = Scratch::new().map_err(HandInError::NoTemporaryFolder)?;
        let mut copy = PrivateCopy::default();
        copy.add(&entry, &CopyTarget::new(folder.path(), "")).map_err(HandInError::NotCopied)?;
        let Some(source) = copy.files.first().cloned() else {
            return Err(HandInError::NoProgram(copy.passed_over));
        };
        add_included_files(&mut copy, path.parent().unwrap_or(Path::new("")), folder.path())
            .map_err(HandInError::NotCopied)?;
        Ok(HandIn {
            root: folder.path().to_owned(),
            sources: vec![source.path],
            chosen_names: vec![source.name],
            passed_over: copy.passed_over,
            _folder: Arc::new(folder),
        })
    }

    fn choose(
        folder: Scratch,
        copy: PrivateCopy,
        wanted: WantedProgram,
    ) -> Result<HandIn, HandInError> {
        let mut hand_in = HandIn {
            root: below_lone_folders(folder.path()),
            sources: Vec::new(),
            chosen_names: Vec::new(),
            passed_over: Vec::new(),
            _folder: Arc::new(folder),
        };
        hand_in.choose_sources(&copy, wanted)?;
        if hand_in.sources.is_empty() {
            for file in copy.files.iter().filter(|file| file.can_start) {
                hand_in.sources.push(file.path.clone());
                hand_in.chosen_names.push(file.name.clone());
            }
            if hand_in.sources.len() > 1 {
                return Err(HandInError::TossUp(hand_in.chosen_names, wanted.role));
            }
        }

        // Data and headers go with a program, so they are named only if there is none.
        let is_empty = hand_in.sources.is_empty();
        for file in &copy.files {
            let looks_like_program = file.can_start || file::extension(&file.path) == "exe";
            if is_empty || (looks_like_program && !hand_in.sources.contains(&file.path)) {
                hand_in.passed_over.push(PassedOver::new(&file.name, PassReason::NotSource));
            }
        }
        hand_in.passed_over.extend(copy.passed_over);
        if is_empty { Err(HandInError::NoProgram(hand_in.passed_over)) } else { Ok(hand_in) }
    }

    /// Chooses among the sources, if there are any, and notes those that are passed over.
    fn choose_sources(
        &mut self,
        copy: &PrivateCopy,
        wanted: WantedProgram,
    ) -> Result<(), HandInError> {
        let files = read_code(&copy.files).map_err(HandInError::NotCopied)?;
        let shortlist = choose_program(&files, find_programs(&files), wanted);
        let program = match shortlist.programs.as_slice() {
            [] => return Ok(()),
            [only] => only,
            _ => return Err(HandInError::TossUp(shortlist.names(), wanted.role)),
        };
        if let Some(rivals) = program.rivals {
            let names = rivals.map(|index| files[index].name.clone());
            return Err(HandInError::TossUp(names.to_vec(), wanted.role));
        }

        for &index in &program.sources {
            self.sources.push(files[index].path.clone());
            self.chosen_names.push(files[index].name.clone());
        }
        for (index, file) in files.iter().enumerate() {
            if file.language.is_some() && !program.parts.contains(&index) {
                let dropped = shortlist.dropped.iter().find(|dropped| dropped.name == file.name);
                let unused = PassedOver::new(&file.name, PassReason::Unused);
                self.passed_over.push(dropped.cloned().unwrap_or(unused));
            }
        }
        Ok(())
    }

    /// The chosen files, in a list.
    pub fn chosen(&self, locale: Locale) -> String {
        list_names(&self.chosen_names, locale)
    }

    /// The files that are not used, with one text for each reason.
    pub fn passed_over(&self, locale: Locale) -> Vec<String> {
        group_by_reason(&self.passed_over, locale)
    }
}

/// Goes down from `folder` for as long as it holds one subfolder and nothing else.
fn below_lone_folders(folder: &Path) -> PathBuf {
    let Ok(listing) = fs::read_dir(folder) else { return folder.to_owned() };
    let paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
    match paths.as_slice() {
        [only] if only.is_dir() => below_lone_folders(only),
        _ => folder.to_owned(),
    }
}

/// Whether a path is named as a source or an archive, and so is work to open and no command.
pub(crate) fn is_named_as_work(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let kind = EntryKind::of(&name, false);
    matches!(kind, EntryKind::Source | EntryKind::Zip | EntryKind::ClosedArchive)
}

/// Whether a folder, or a subfolder of it, holds a source or an archive.
pub(crate) fn holds_sources(folder: &Path) -> bool {
    WalkDir::new(folder).into_iter().flatten().any(|entry| is_named_as_work(entry.path()))
}

impl Say for HandInError {
    fn say(&self, locale: Locale) -> String {
        match self {
            HandInError::NoProgram(files) => {
                let no_source = tr!(
                    locale,
                    "it holds no .c, .cpp, .py or .java file",
                    "里面没有 .c、.cpp、.py 或 .java 文件"
                );
                let found = group_by_reason(files, locale).join(&tr!(locale, "; ", "；"));
                if found.is_empty() {
                    no_source
                } else if files.iter().any(|file| file.reason.is_unreadable()) {
                    tr!(locale, "no source can be read: {found}", "读不到源文件：{found}")
                } else {
                    tr!(locale, "{no_source}, but only {found}", "{no_source}，只有 {found}")
                }
            }
            HandInError::TossUp(names, role) => {
                let names = list_names(names, locale);
                match role {
                    ProgramRole::Game => tr!(
                        locale,
                        "any of {names} could be the one meant; move the others into a folder called old",
                        "{names} 都可能是要评的那一份；请把其余的移到名为 old 的文件夹里"
                    ),
                    ProgramRole::Player => tr!(
                        locale,
                        "any of {names} could be the one meant; call the player player.c or the like, and move copies into a folder called old",
                        "{names} 都可能是参赛程序；请把参赛程序命名为 player.c 之类，并把副本移到名为 old 的文件夹里"
                    ),
                }
            }
            HandInError::NotCopied(file) => {
                tr!(locale, "it cannot be read: {}", "无法读取：{}", file.say(locale))
            }
            HandInError::NoTemporaryFolder(error) => {
                let cause = error.say(locale);
                tr!(
                    locale,
                    "no temporary folder can be made: {cause}",
                    "无法建立临时文件夹：{cause}"
                )
            }
        }
    }
}
