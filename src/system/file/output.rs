//! The check that every output flag makes before any work is done: what it writes must be none
//! of the run's inputs, and must replace no file of another kind.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use super::bytes::{FileError, LARGEST_RECORD, cannot_write, extension, read_text, through_links};
use crate::basics::{Locale, Phrase, Say, tr};
use crate::system::text::file_name;

/// A file with one of these extensions is somebody's source or script, even if it is empty.
const HAND_WRITTEN: [&str; 9] = ["c", "cc", "cpp", "cxx", "h", "hpp", "py", "flags", "moves"];

/// A kind of file that a flag writes, and so may replace.
#[derive(Clone, Copy)]
pub(crate) struct FileKind {
    /// Such as "a marks sheet".
    pub name: Phrase,
    /// Whether a file with this text is of the kind.
    pub recognises: fn(&str) -> bool,
}

/// All that a run reads.
#[derive(Default)]
pub(crate) struct Inputs {
    /// Files, and folders that are an input with all that they hold, as a student's hand-in is.
    paths: Vec<PathBuf>,
    searches: Vec<SearchedFolder>,
}

/// A folder in which the run looks for its inputs.
struct SearchedFolder {
    folder: PathBuf,
    /// Whether the run takes a file of this name for an input.
    takes: fn(&Path) -> bool,
}

impl Inputs {
    pub fn add(&mut self, path: &Path) {
        self.paths.push(path.to_owned());
    }

    /// Notes that the run `takes` some of the files in `folder` for inputs, by their names.
    pub fn add_search(&mut self, folder: &Path, takes: fn(&Path) -> bool) {
        self.searches.push(SearchedFolder { folder: folder.to_owned(), takes });
    }
}

/// A flag that writes. Each of its checks gives the whole sentence of a refusal.
pub(crate) struct Output<'a> {
    pub flag: &'static str,
    /// A right value for the flag, or `None` if it takes no value.
    pub example: Option<&'static str>,
    pub inputs: &'a Inputs,
    pub locale: Locale,
}

impl Output<'_> {
    /// Checks a file that the flag will write.
    pub fn check_file(&self, path: &Path, kind: FileKind) -> Result<(), String> {
        self.check_is_no_input(path)?;
        self.check_kind(path, kind)?;
        let real = real_path(path);
        for search in &self.inputs.searches {
            if !path.exists() && (search.takes)(&real) && lies_in(&real, &search.folder) {
                let cause = tr!(
                    self.locale,
                    "the next run would find it in {} and take it for an input",
                    "下次运行时，它会被当作 {} 里的输入文件",
                    file_name(&search.folder)
                );
                return Err(cannot_write(path, &cause, self.locale));
            }
        }
        Ok(())
    }

    /// Checks a folder that the flag will write files in.
    pub fn check_folder(&self, folder: &Path) -> Result<(), String> {
        self.check_is_no_input(folder)?;
        if folder.exists() && !folder.is_dir() {
            let cause = tr!(self.locale, "it is a file, not a folder", "这是文件，不是文件夹");
            return Err(self.refusal(folder, &cause));
        }
        Ok(())
    }

    /// Checks a folder that the flag will replace as a whole.
    pub fn check_whole_folder(&self, folder: &Path) -> Result<(), String> {
        self.check_folder(folder)?;
        for input in &self.inputs.paths {
            if lies_in(&real_path(input), folder) {
                let cause = tr!(
                    self.locale,
                    "it holds {}, an input of this run",
                    "里面有本次运行的输入 {}",
                    file_name(input)
                );
                return Err(cannot_write(folder, &cause, self.locale));
            }
        }
        Ok(())
    }

    /// Checks that a path is no input, and lies in none.
    fn check_is_no_input(&self, path: &Path) -> Result<(), String> {
        let real = real_path(path);
        let locale = self.locale;
        for input in &self.inputs.paths {
            let name = file_name(input);
            let cause = if is_same_file(&real, input) {
                tr!(locale, "it is {name}, an input of this run", "它就是本次运行的输入 {name}")
            } else if input.is_dir() && lies_in(&real, input) {
                tr!(
                    locale,
                    "it lies in {name}, an input of this run",
                    "它位于本次运行的输入 {name} 里面"
                )
            } else {
                continue;
            };
            return Err(self.refusal(path, &cause));
        }
        Ok(())
    }

    /// Checks that the file at `path`, if there is one, is empty or of this `kind`.
    fn check_kind(&self, path: &Path, kind: FileKind) -> Result<(), String> {
        let locale = self.locale;
        let unusable = |error: FileError| cannot_write(path, &error.say(locale), locale);
        if !path.exists() {
            return Ok(());
        }
        // To read a pipe or a device could take for ever.
        if !path.is_file() {
            return Err(unusable(FileError::NotPlain));
        }
        let may_be_replaced = match read_text(path, LARGEST_RECORD) {
            Ok(text) => text.trim().is_empty() || (kind.recognises)(&text),
            Err(FileError::TooBig(_)) => false,
            Err(error) => return Err(unusable(error)),
        };
        if may_be_replaced && !HAND_WRITTEN.contains(&extension(&real_path(path)).as_str()) {
            return Ok(());
        }
        let flag = self.flag;
        let kind = (kind.name)(locale);
        let cause = tr!(
            locale,
            "it is not {kind}, and {flag} would replace it",
            "它不是{kind}，{flag} 会把它覆盖掉"
        );
        Err(self.refusal(path, &cause))
    }

    /// The `cause`, and the mistake that usually leads to it.
    pub fn refusal(&self, path: &Path, cause: &str) -> String {
        let flag = self.flag;
        let locale = self.locale;
        let refusal = cannot_write(path, cause, locale);
        let Some(example) = self.example else { return refusal };
        tr!(
            locale,
            "{refusal}. Give {flag} a name of its own, as in {flag} {example}: a pattern with * straight after it hands it the first match",
            "{refusal}。请给 {flag} 单独写一个名字，例如 {flag} {example}：如果它后面紧跟带 * 的通配符，第一个匹配的名字就会被当作输出"
        )
    }
}

/// Whether two paths lead to the same file or folder, by any spelling, link or letter case.
/// The file need not exist yet.
fn is_same_file(a: &Path, b: &Path) -> bool {
    let (Ok(metadata_a), Ok(metadata_b)) = (fs::metadata(a), fs::metadata(b)) else {
        return !a.exists() && !b.exists() && real_path(a) == real_path(b);
    };
    // The comparison opens both, and to open a pipe could take for ever.
    let both_files = metadata_a.is_file() && metadata_b.is_file();
    let both_folders = metadata_a.is_dir() && metadata_b.is_dir();
    (both_files || both_folders) && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Whether a [`real_path`] is somewhere under `folder`.
fn lies_in(real: &Path, folder: &Path) -> bool {
    real.ancestors().skip(1).any(|ancestor| is_same_file(ancestor, folder))
}

/// The absolute path with no link and no `..` in it. Its last parts need not exist yet.
fn real_path(path: &Path) -> PathBuf {
    let target = through_links(path).unwrap_or_else(|_| path.to_owned());
    let absolute = path::absolute(&target).unwrap_or(target);
    let mut real = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        if let Ok(resolved) = fs::canonicalize(&real) {
            real = resolved;
        }
    }
    real
}
