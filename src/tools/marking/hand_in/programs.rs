//! Finding the programs among a student's files: each `main`, with the other files that it needs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::names::{EntryKind, SIDE_WORDS, count_words};
use super::outline::SourceOutline;
use super::passed_over::{PassReason, PassedOver};
use super::private_copy::CopiedFile;
use crate::system::file::{self, FileError};
use crate::tools::marking::source_language::SourceLanguage;

/// The most bytes in a source.
const LARGEST_SOURCE: u64 = 4 << 20;
/// The most sources and headers of one student.
const MOST_SOURCES: usize = 300;

/// A source or a header.
pub(super) struct CandidateFile {
    /// Its path as the student knows it.
    pub name: String,
    pub path: PathBuf,
    /// A header has none.
    pub language: Option<SourceLanguage>,
    pub text: String,
    pub outline: SourceOutline,
    /// How many words of its path mark it as a test, an example or a copy.
    side_words: usize,
    /// The files that it includes or imports, by their places in the list of all.
    included: Vec<usize>,
}

/// One program that a student's files make. Its numbers are places in the list of files.
#[derive(Clone)]
pub(super) struct CandidateProgram {
    /// The files for the compiler or the interpreter, the one with `main` first.
    pub sources: Vec<usize>,
    /// The `sources`, and all that they include or import.
    pub parts: BTreeSet<usize>,
    /// Two files that define the same thing, if nothing tells which of them is meant.
    pub rivals: Option<[usize; 2]>,
}

impl CandidateProgram {
    pub fn main(&self) -> usize {
        self.sources[0]
    }
}

/// Reads the sources and headers among the `copied` files.
pub(super) fn read_code(copied: &[CopiedFile]) -> Result<Vec<CandidateFile>, PassedOver> {
    let mut files = Vec::new();
    for CopiedFile { path, name, kind, .. } in copied {
        if !matches!(kind, EntryKind::Source | EntryKind::Header) {
            continue;
        }
        if files.len() == MOST_SOURCES {
            return Err(PassedOver::new(name, PassReason::MoreSourcesThan(MOST_SOURCES)));
        }
        let text = match file::read_text(path, LARGEST_SOURCE) {
            Ok(text) => text,
            Err(FileError::Io(error)) => return Err(PassedOver::new(name, error.into())),
            Err(_) => return Err(PassedOver::new(name, PassReason::LargerThan(LARGEST_SOURCE))),
        };
        let language = SourceLanguage::of(path);
        files.push(CandidateFile {
            name: name.clone(),
            path: path.clone(),
            language,
            outline: SourceOutline::of(&text, language),
            text,
            side_words: count_words(name, SIDE_WORDS),
            included: Vec::new(),
        });
    }
    resolve_includes(&mut files);
    Ok(files)
}

/// Finds the file that each `#include` or `import` means: the nearest one of that name.
fn resolve_includes(files: &mut [CandidateFile]) {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        by_name.entry(name).or_default().push(index);
    }
    for index in 0..files.len() {
        let mut included = Vec::new();
        for include in &files[index].outline.includes {
            let name = include.rsplit('/').next().unwrap_or_default().to_lowercase();
            let mut namesakes = by_name.get(&name).cloned().unwrap_or_default();
            if name == "__init__.py" {
                namesakes.retain(|&other| files[other].path.ends_with(include));
            }
            let nearest = namesakes.into_iter().min_by_key(|&other| distance(files, index, other));
            included.extend(nearest.filter(|&other| other != index));
        }
        files[index].included = included;
    }
}

/// How far a file is from the one that needs it: first the steps up to a folder that holds both,
/// then how much it is named as a copy, and then the steps down.
fn distance(files: &[CandidateFile], from: usize, to: usize) -> (usize, usize, usize) {
    let from_folder = files[from].path.parent().unwrap_or(Path::new(""));
    let to_folder = files[to].path.parent().unwrap_or(Path::new(""));
    let shared = from_folder.iter().zip(to_folder).take_while(|(a, b)| a == b).count();
    let steps_up = from_folder.iter().count() - shared;
    let steps_down = to_folder.iter().count() - shared;
    (steps_up, files[to].side_words, steps_down)
}

/// All the programs that these files make.
pub(super) fn find_programs(files: &[CandidateFile]) -> Vec<CandidateProgram> {
    let mut included = HashSet::new();
    for file in files {
        included.extend(file.included.iter().copied());
    }
    let mut mains = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let is_unimported_script =
            file.language == Some(SourceLanguage::Python) && !included.contains(&index);
        if file.language.is_some() && (file.outline.has_main || is_unimported_script) {
            mains.push(index);
        }
    }
    if mains.is_empty() {
        return Vec::from_iter(all_sources_together(files, &included));
    }
    mains.iter().map(|&main| link(files, main, &mains)).collect()
}

/// With no `main` in sight, all sources go to the compiler, which finds one or says what is wrong.
fn all_sources_together(
    files: &[CandidateFile],
    included: &HashSet<usize>,
) -> Option<CandidateProgram> {
    let first = files.iter().position(|file| file.language.is_some())?;
    let mut sources = Vec::new();
    for (index, file) in files.iter().enumerate() {
        if are_built_together(&files[first], file) && !included.contains(&index) {
            sources.push(index);
        }
    }
    if sources.is_empty() {
        sources.push(first);
    }
    let mut parts = BTreeSet::new();
    for &source in &sources {
        add_with_includes(files, source, &mut parts);
    }
    Some(CandidateProgram { sources, parts, rivals: None })
}

/// The program that starts at `main`. As a linker does with a library, this keeps adding the
/// nearest file that defines something which the program uses.
fn link(files: &[CandidateFile], main: usize, all_mains: &[usize]) -> CandidateProgram {
    let mut program =
        CandidateProgram { sources: vec![main], parts: BTreeSet::new(), rivals: None };
    add_with_includes(files, main, &mut program.parts);

    let mut unused = Vec::new();
    for (index, file) in files.iter().enumerate() {
        // In Java any class may have a `main`. In C a second one cannot be linked.
        let may_join = !file.outline.has_main || file.language == Some(SourceLanguage::Java);
        if may_join && are_built_together(&files[main], file) {
            unused.push(index);
        }
    }
    unused.sort_by_key(|&index| distance(files, main, index));

    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for index in std::mem::take(&mut unused) {
            if program.parts.contains(&index) {
                continue;
            }
            if let Some(earlier) = defined_already(files, index, &program) {
                if are_rivals(files, main, earlier, index) {
                    program.rivals = Some([earlier, index]);
                }
            } else if is_needed(files, index, &program, all_mains) {
                program.sources.push(index);
                add_with_includes(files, index, &mut program.parts);
                has_grown = true;
            } else {
                unused.push(index);
            }
        }
    }

    // A source that another includes, as with `#include "board.c"`, is not compiled again.
    let is_included =
        |source| program.parts.iter().any(|&part| files[part].included.contains(&source));
    program.sources.retain(|&source| source == main || !is_included(source));
    program
}

fn add_with_includes(files: &[CandidateFile], index: usize, parts: &mut BTreeSet<usize>) {
    if parts.insert(index) {
        for &included in &files[index].included {
            add_with_includes(files, included, parts);
        }
    }
}

/// Whether one run of a compiler can take both files. Python finds its modules by itself.
fn are_built_together(a: &CandidateFile, b: &CandidateFile) -> bool {
    use SourceLanguage::{C, CPlusPlus, Java};
    matches!(
        (a.language, b.language),
        (Some(C | CPlusPlus), Some(C | CPlusPlus)) | (Some(Java), Some(Java))
    )
}

/// The part of the program that has a function or class of which this file has another.
fn defined_already(
    files: &[CandidateFile],
    index: usize,
    program: &CandidateProgram,
) -> Option<usize> {
    let file = &files[index];
    for &part in &program.parts {
        let clashes = !files[part].outline.signatures.is_disjoint(&file.outline.signatures);
        // Two files for different systems may each switch itself off with `#ifdef _WIN32`.
        let is_for_one_system = |file: &CandidateFile| file.text.contains("_WIN32");
        let are_alternatives = is_for_one_system(file)
            && is_for_one_system(&files[part])
            && distance(files, program.main(), part) == distance(files, program.main(), index);
        if clashes && files[part].language.is_some() && !are_alternatives {
            return Some(part);
        }
    }
    None
}

/// Whether nothing says which of two different files, with a function in common, is the one meant.
fn are_rivals(files: &[CandidateFile], main: usize, earlier: usize, later: usize) -> bool {
    earlier != main
        && !files[main].included.contains(&earlier)
        && distance(files, main, earlier) == distance(files, main, later)
        && files[earlier].text != files[later].text
}

/// Whether the program uses something that a file defines. As the outline may have missed that,
/// it is enough to share a header, unless the file is a copy or lies nearer to another `main`.
fn is_needed(
    files: &[CandidateFile],
    index: usize,
    program: &CandidateProgram,
    mains: &[usize],
) -> bool {
    let file = &files[index];
    for name in &file.outline.defined_names {
        if program.parts.iter().any(|&part| files[part].outline.words.contains(name)) {
            return true;
        }
    }
    let main = program.main();
    let shares_header = file.included.iter().any(|header| program.parts.contains(header));
    let steps_up = |to: usize| distance(files, index, to).0;
    let is_nearer_to_another = mains.iter().any(|&other| steps_up(other) < steps_up(main));
    shares_header && file.side_words <= files[main].side_words && !is_nearer_to_another
}
