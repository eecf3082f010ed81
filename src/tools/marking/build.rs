//! Turning what a student hands in into a program that can be started, by compiling it if need be.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::build_error::BuildError;
use super::compile::{self, BuildVariant, DataFiles};
use super::hand_in::{HandIn, ProgramRole, WantedProgram, is_named_as_work};
use super::scratch::Scratch;
use super::source_language::SourceLanguage;
use crate::system::file;
use crate::system::process::{Sandbox, WritableFolder, split_command};

/// The most bytes read from a script.
const LONGEST_TEXT: u64 = 4 << 20;

/// A program that is ready to start, from any folder.
#[derive(Clone, Debug)]
pub(crate) struct Runnable {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// What the compiler said about a program that it accepted.
    pub warnings: String,
    /// It may have been written for strings in GBK, although it was built with them in UTF-8.
    may_be_converted: bool,
    /// It was built with its strings in GBK, so the encoding of its output need not be guessed.
    pub prints_gbk: bool,
    variant: BuildVariant,
    /// The files that belong in the folder where the program runs.
    data_files: DataFiles,
    /// Whether the user typed it as a command. Anything else is a student's work, and is confined.
    pub is_command: bool,
    /// The files and folders that the program needs to read when it is confined.
    own_files: Vec<PathBuf>,
    /// The folder that it was built in. A Python game may save its files beside its script there.
    own_folder: Option<WritableFolder>,
    /// The private copy that the program was built from, unless it is a command.
    pub hand_in: Option<HandIn>,
    /// The folder of a compiled program, which lasts as long as any copy of this does.
    _build_folder: Option<Arc<Scratch>>,
}

impl Runnable {
    /// From what a user typed: a source, a folder or zip of sources, or a command with its arguments.
    pub fn from_text(text: &str, wanted: WantedProgram) -> Result<Runnable, BuildError> {
        let path = Path::new(text);
        let words = split_command(text).unwrap_or_default();
        // Only the whole text counts as a path, so a folder `python3` cannot hide `python3 a.py`.
        // A lone word such as `a.c` is a path even if it is missing, so that the error says so.
        let is_path = path.exists() || (words.len() == 1 && is_named_as_work(path));
        // A game's `.py` file is copied with its modules even if it is executable, to be confined.
        let is_game = wanted.role == ProgramRole::Game && is_named_as_work(path);
        if is_path && (is_game || !is_executable_script(text)) {
            return Runnable::from_path(path, wanted);
        }

        let Some((first, arguments)) = words.split_first() else {
            return Err(BuildError::BadCommand(text.into()));
        };
        let is_source = SourceLanguage::of(Path::new(first)).is_some();
        let mut runnable = if is_source && !is_executable_script(first) {
            Runnable::from_path(Path::new(first), wanted)?
        } else {
            Runnable { is_command: !is_path, ..Runnable::already_built(absolute_if_path(first)) }
        };
        for argument in arguments {
            runnable.arguments.push(absolute_if_path(argument));
        }
        Ok(runnable)
    }

    /// From a source, a folder or zip of sources, or a program that is already built.
    fn from_path(path: &Path, wanted: WantedProgram) -> Result<Runnable, BuildError> {
        let unreadable = |error| BuildError::Unreadable(path.into(), error);
        let absolute = path::absolute(path).map_err(unreadable)?;
        let metadata = fs::metadata(path).map_err(unreadable)?;
        // A script that the user names as an engine is not copied, so it finds the files beside it.
        let is_script = SourceLanguage::of(path) == Some(SourceLanguage::Python);
        if wanted.role == ProgramRole::Player && metadata.is_file() && is_script {
            let mut runnable = Runnable::already_built(SourceLanguage::Python.tool()?);
            runnable.own_files.extend(absolute.parent().map(PathBuf::from));
            // `-B` keeps Python from leaving `__pycache__` there.
            runnable.arguments = vec!["-B".into(), absolute.into()];
            return Ok(runnable);
        }
        if metadata.is_dir() || is_named_as_work(path) {
            let hand_in = HandIn::open_path(path, wanted).map_err(BuildError::HandIn)?;
            return Runnable::from_hand_in(&hand_in);
        }
        Ok(Runnable::already_built(absolute.into()))
    }

    /// From the program that was chosen in a student's files.
    pub fn from_hand_in(hand_in: &HandIn) -> Result<Runnable, BuildError> {
        Runnable::build(hand_in, BuildVariant::default())
    }

    /// The program built again with its strings in GBK, if it may have been written for that.
    /// Editors convert such sources to UTF-8, and a program that counts bytes then goes wrong.
    pub fn with_gbk_strings(&self) -> Option<Runnable> {
        if !self.may_be_converted {
            return None;
        }
        self.rebuilt(BuildVariant { was_converted: true, ..self.variant })
    }

    /// The program built again so that a function that ends with no `return` gives this `value`,
    /// if the compiler has warned of such a function.
    pub fn with_missing_return(&self, value: i32) -> Option<Runnable> {
        let warns_of_it = |line: &str| line.contains("non-void") && line.contains("-Wreturn-type");
        if !self.warnings.lines().any(warns_of_it) {
            return None;
        }
        self.rebuilt(BuildVariant { missing_return: Some(value), ..self.variant })
    }

    /// Whether the program was built from C or C++.
    pub fn can_be_optimised(&self) -> bool {
        let language = self.hand_in.as_ref().and_then(|own| SourceLanguage::of(&own.sources[0]));
        matches!(language, Some(SourceLanguage::C | SourceLanguage::CPlusPlus))
    }

    pub fn optimised(&self) -> Option<Runnable> {
        self.rebuilt(BuildVariant { is_optimised: true, ..self.variant })
    }

    fn rebuilt(&self, variant: BuildVariant) -> Option<Runnable> {
        let rebuilt = Runnable::build(self.hand_in.as_ref()?, variant).ok()?;
        Some(Runnable { arguments: self.arguments.clone(), ..rebuilt })
    }

    fn build(hand_in: &HandIn, variant: BuildVariant) -> Result<Runnable, BuildError> {
        let main = &hand_in.sources[0];
        let Some(language) = SourceLanguage::of(main) else {
            let hand_in = Some(hand_in.clone());
            return Ok(Runnable { hand_in, ..Runnable::already_built(main.into()) });
        };
        let scratch = Scratch::new().map_err(BuildError::in_scratch_folder)?;
        let (built, data_files) =
            compile::build(language, &hand_in.root, &hand_in.sources, scratch.path(), variant)?;
        Ok(Runnable {
            program: built.program,
            arguments: built.arguments,
            warnings: built.warnings,
            may_be_converted: built.may_be_converted,
            prints_gbk: built.prints_gbk,
            variant,
            data_files,
            is_command: false,
            own_files: Vec::new(),
            own_folder: Some(WritableFolder::new(scratch.path())),
            hand_in: Some(hand_in.clone()),
            _build_folder: Some(Arc::new(scratch)),
        })
    }

    fn already_built(program: OsString) -> Runnable {
        Runnable {
            own_files: vec![PathBuf::from(&program)],
            own_folder: None,
            program,
            arguments: Vec::new(),
            warnings: String::new(),
            may_be_converted: false,
            prints_gbk: false,
            variant: BuildVariant::default(),
            data_files: DataFiles::default(),
            hand_in: None,
            is_command: false,
            _build_folder: None,
        }
    }

    /// Copies the program's data into the `folder` where it will run, and gives its arguments there.
    pub fn prepare_folder(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.data_files.copy_to(folder)?;
        let mut arguments = Vec::new();
        for argument in &self.arguments {
            arguments.push(self.data_files.argument_in(folder, argument));
        }
        Ok(arguments)
    }

    /// The sandbox in which the program runs, with `folder` as its working folder.
    pub fn sandbox(&self, folder: &Path) -> Sandbox {
        if self.is_command {
            return Sandbox::limits_only(folder);
        }
        let mut sandbox = Sandbox::new(folder);
        sandbox.freeze_permissions();
        for path in &self.own_files {
            sandbox.allow_reading(path);
        }
        if let Some(folder) = &self.own_folder {
            sandbox.allow_writing(folder);
        }
        sandbox
    }
}

/// Whether what a user typed is the path of a source, a folder or an archive, and no command.
pub(super) fn names_hand_in(text: &str) -> bool {
    let path = Path::new(text);
    path.is_dir() || (path.exists() && is_named_as_work(path))
}

/// Whether a word such as `./game.py` names a script that the system can start by its `#!` line.
fn is_executable_script(word: &str) -> bool {
    let path = Path::new(word);
    if !word.contains('/') || !path.is_file() || !has_execute_permission(path) {
        return false;
    }
    match file::read(path, LONGEST_TEXT) {
        // With Windows' line ends, the system would take the CR for a part of the interpreter's name.
        Ok(bytes) => bytes.starts_with(b"#!") && !bytes.contains(&b'\r'),
        Err(_) => false,
    }
}

#[cfg(unix)]
fn has_execute_permission(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    const OWNER_MAY_EXECUTE: u32 = 0o100;
    fs::metadata(path).is_ok_and(|metadata| metadata.mode() & OWNER_MAY_EXECUTE != 0)
}

#[cfg(not(unix))]
fn has_execute_permission(_path: &Path) -> bool {
    false
}

/// A word of a command. If it names a file here, it must still do so from another folder.
fn absolute_if_path(word: &str) -> OsString {
    if word.contains(['/', '\\', '.']) && Path::new(word).exists() {
        if let Ok(absolute) = path::absolute(word) {
            return absolute.into();
        }
    }
    word.into()
}
