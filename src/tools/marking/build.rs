//! Turning what a student hands in into a program that can be started, by compiling it if need be.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io, thread};

use tempfile::TempDir;

use super::build_error::{BuildError, COMPILE_TIME_LIMIT};
use super::portable;
use super::source_language::SourceLanguage;
use super::sources::{LONGEST_TEXT, main_script, sources_in, to_compile};
use crate::system::file;
use crate::system::process::{ChildProcess, Exit, Sandbox, split_command};
use crate::system::signals::ExitHook;

/// The compiler's flags that turn warnings off, and accept old C that new compilers refuse.
const LENIENT_FLAGS: [&str; 3] = ["-w", "-fpermissive", "-fcommon"];

/// A program that is ready to start, from any folder.
#[derive(Clone, Debug)]
pub(crate) struct Runnable {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// What the compiler said about a program that it accepted.
    pub warnings: String,
    /// Whether the user typed it as a command. Anything else is a student's work, and is confined.
    pub is_command: bool,
    /// The files and folders that the program needs to read when it is confined.
    own_files: Vec<PathBuf>,
    /// The folder of a compiled program, which lasts as long as any copy of this does.
    _build_folder: Option<Arc<Scratch>>,
}

/// A temporary folder that is removed when it is dropped, or when a signal ends the run.
#[derive(Debug)]
pub(crate) struct Scratch {
    folder: TempDir,
    _on_signal: ExitHook,
}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let folder = tempfile::Builder::new().prefix("qipan-").tempdir()?;
        let path = folder.path().to_owned();
        Ok(Scratch { folder, _on_signal: ExitHook::new(move || remove_folder(&path)) })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Windows holds on to the folder of a program that has just been killed, so this tries a while.
fn remove_folder(path: &Path) {
    for _ in 0..20 {
        if fs::remove_dir_all(path).is_ok() || !path.exists() {
            return;
        }
        thread::sleep(Duration::from_millis(25));
    }
}

impl Runnable {
    /// From what a user typed: a source, a folder of sources, or a command with its arguments.
    pub fn from_text(text: &str) -> Result<Runnable, BuildError> {
        let path = Path::new(text);
        let words = split_command(text).unwrap_or_default();
        // Only the whole text counts as a path, so a folder `python3` cannot hide `python3 a.py`.
        // A lone word such as `a.c` is a path even if it is missing, so that the error says so.
        let is_path = path.exists() || (words.len() == 1 && SourceLanguage::of(path).is_some());
        if is_path && !is_executable_script(text) {
            return Runnable::from_path(path);
        }

        let Some((first, arguments)) = words.split_first() else {
            return Err(BuildError::BadCommand(text.into()));
        };
        let is_source = SourceLanguage::of(Path::new(first)).is_some();
        let mut runnable = if is_source && !is_executable_script(first) {
            Runnable::from_path(Path::new(first))?
        } else {
            Runnable { is_command: !is_path, ..Runnable::already_built(absolute_if_path(first)) }
        };
        for argument in arguments {
            runnable.arguments.push(absolute_if_path(argument));
        }
        Ok(runnable)
    }

    /// From a source, a folder of sources, or a program that is already built.
    pub fn from_path(path: &Path) -> Result<Runnable, BuildError> {
        let unreadable = |error| BuildError::Unreadable(path.into(), error);
        let absolute = path::absolute(path).map_err(unreadable)?;
        if fs::metadata(path).map_err(unreadable)?.is_dir() {
            return from_sources(sources_in(&absolute)?, &absolute);
        }
        let is_source = SourceLanguage::of(path).is_some();
        match absolute.parent() {
            Some(folder) if is_source => from_sources(vec![absolute.clone()], folder),
            _ => Ok(Runnable::already_built(absolute.into())),
        }
    }

    fn already_built(program: OsString) -> Runnable {
        Runnable {
            own_files: vec![PathBuf::from(&program)],
            program,
            arguments: Vec::new(),
            warnings: String::new(),
            is_command: false,
            _build_folder: None,
        }
    }

    /// The sandbox in which the program runs, with `folder` as its working folder.
    pub fn sandbox(&self, folder: &Path) -> Sandbox {
        if self.is_command {
            return Sandbox::limits_only(folder);
        }
        let mut sandbox = Sandbox::new(folder);
        for path in &self.own_files {
            sandbox.allow_reading(path);
        }
        sandbox
    }
}

/// Whether a word such as `./game.py` names a script that the system can start by its `#!` line.
fn is_executable_script(word: &str) -> bool {
    let path = Path::new(word);
    if !word.contains('/') || !has_execute_permission(path) {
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

/// Compiles the C and C++ among the `sources`. If there is none, Python runs the main script.
fn from_sources(sources: Vec<PathBuf>, folder: &Path) -> Result<Runnable, BuildError> {
    let mut scripts = Vec::new();
    let mut c_sources = Vec::new();
    for path in sources {
        if SourceLanguage::of(&path) == Some(SourceLanguage::Python) {
            scripts.push(path);
        } else {
            c_sources.push(path);
        }
    }
    if !c_sources.is_empty() {
        return compile(&to_compile(c_sources), folder);
    }
    // `-B` keeps Python from leaving `__pycache__` in the student's folder.
    let arguments = vec!["-B".into(), main_script(scripts.clone())?.into()];
    Ok(Runnable {
        program: SourceLanguage::Python.tool()?,
        arguments,
        warnings: String::new(),
        is_command: false,
        own_files: scripts,
        _build_folder: None,
    })
}

/// Compiles sources together. The compiler runs in their `folder`, so its messages name them shortly.
fn compile(sources: &[PathBuf], folder: &Path) -> Result<Runnable, BuildError> {
    let is_plain_c = sources.iter().all(|path| SourceLanguage::of(path) == Some(SourceLanguage::C));
    let language = if is_plain_c { SourceLanguage::C } else { SourceLanguage::CPlusPlus };
    let tool = language.tool()?;

    let failed = |error| BuildError::Unreadable(env::temp_dir(), error);
    let scratch = Scratch::new().map_err(failed)?;
    let program = scratch.path().join(format!("program{}", env::consts::EXE_SUFFIX));
    let log_path = scratch.path().join("messages.txt");
    let log = File::create(&log_path).map_err(failed)?;

    let mut sandbox = Sandbox::new(scratch.path());
    sandbox.allow_reading(folder);
    let mut command = sandbox.command(tool);
    command.current_dir(folder).args(LENIENT_FLAGS);
    for source in sources {
        // `./` keeps a name that starts with a dash from being read as a flag.
        command.arg(Path::new(".").join(source.strip_prefix(folder).unwrap_or(source)));
    }
    command.args(portable::for_compiler(scratch.path()).map_err(failed)?);
    let runtime = scratch.path().join("runtime.c");
    fs::write(&runtime, portable::RUNTIME).map_err(failed)?;
    fs::write(scratch.path().join("Windows.h"), "#include <windows.h>\n").map_err(failed)?;
    command.args(["-x", "c"]).arg(runtime).args(portable::LINKER_FLAGS).arg("-D_GNU_SOURCE=");
    command.args(["-I.", "-o"]).arg(&program);
    command.stdin(Stdio::null()).stdout(log.try_clone().map_err(failed)?).stderr(log);

    let mut compiler = ChildProcess::start_in(&sandbox, &mut command).map_err(failed)?;
    let exit = compiler.wait(COMPILE_TIME_LIMIT).ok_or(BuildError::TooSlow)?;
    if exit != Exit::SUCCESS {
        let messages = file::read_text(&log_path, LONGEST_TEXT).unwrap_or_default();
        return Err(BuildError::Compile(messages));
    }
    let _build_folder = Some(Arc::new(scratch));
    Ok(Runnable {
        is_command: false,
        own_files: vec![program.clone()],
        program: program.into(),
        arguments: Vec::new(),
        warnings: String::new(),
        _build_folder,
    })
}
