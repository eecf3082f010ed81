//! From what a student hands in to something that can be started.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use tempfile::TempDir;

use super::command::split_command;
use super::portable;
use super::sources::{
    BuildError, LONGEST_TEXT, PATIENCE, SourceLanguage, main_script, sources_in, to_compile,
};
use crate::system::file;
use crate::system::signals::{ExitHook, ProcessGroup, starting};

/// Warnings are the student's own affair, and old habits that new compilers refuse are let by.
const LENIENT: [&str; 3] = ["-w", "-fpermissive", "-fcommon"];

/// A program that is ready to start, from any folder. What was built lasts as long as this does.
#[derive(Clone, Debug)]
pub(crate) struct Runnable {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    _built_in: Option<Arc<Scratch>>,
}

/// A folder that is removed when it is dropped, or when a signal ends the run.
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
        // A folder `python3` beside us must not hide the command, but a lone word may be either.
        let is_path = path.exists() || (words.len() == 1 && SourceLanguage::of(path).is_some());
        if is_path && !runs_itself(text) {
            return Runnable::from_path(path);
        }
        let Some((first, rest)) = words.split_first() else {
            return Err(BuildError::BadCommand(text.into()));
        };
        let mut runnable = match SourceLanguage::of(Path::new(first)) {
            Some(_) if !runs_itself(first) => Runnable::from_path(Path::new(first))?,
            _ => Runnable::plain(anchored(first)),
        };
        runnable.arguments.extend(rest.iter().map(|word| anchored(word)));
        Ok(runnable)
    }

    /// From a source, a folder of sources, or a program that is already built.
    pub fn from_path(path: &Path) -> Result<Runnable, BuildError> {
        let unreadable = |error| BuildError::Unreadable(path.into(), error);
        let whole = path::absolute(path).map_err(unreadable)?;
        if fs::metadata(path).map_err(unreadable)?.is_dir() {
            return from_sources(&sources_in(&whole)?, &whole);
        }
        match (SourceLanguage::of(path), whole.parent()) {
            (Some(_), Some(folder)) => from_sources(std::slice::from_ref(&whole), folder),
            _ => Ok(Runnable::plain(whole.into())),
        }
    }

    fn plain(program: OsString) -> Runnable {
        Runnable { program, arguments: Vec::new(), _built_in: None }
    }
}

/// Whether a word names a script that the system can start, with the interpreter in its first line.
fn runs_itself(word: &str) -> bool {
    #[cfg(unix)]
    let may_run = fs::metadata(word)
        .is_ok_and(|about| std::os::unix::fs::MetadataExt::mode(&about) & 0o100 != 0);
    #[cfg(not(unix))]
    let may_run = false;
    let names_interpreter = |text: Vec<u8>| text.starts_with(b"#!") && !text.contains(&b'\r');
    may_run
        && word.contains('/')
        && file::read(word.as_ref(), LONGEST_TEXT).is_ok_and(names_interpreter)
}

/// A word of a command. If it names a file here, it must still do so from another folder.
fn anchored(word: &str) -> OsString {
    let looks_like_a_path = word.contains(['/', '\\', '.']) && Path::new(word).exists();
    path::absolute(word).ok().filter(|_| looks_like_a_path).map_or(word.into(), Into::into)
}

fn from_sources(sources: &[PathBuf], folder: &Path) -> Result<Runnable, BuildError> {
    let (scripts, compiled): (Vec<_>, Vec<_>) = sources
        .iter()
        .cloned()
        .partition(|path| SourceLanguage::of(path) == Some(SourceLanguage::Python));
    if !compiled.is_empty() {
        return compile(&to_compile(compiled), folder);
    }
    let arguments = vec!["-B".into(), main_script(scripts)?.into()];
    Ok(Runnable { arguments, ..Runnable::plain(SourceLanguage::Python.tool()?) })
}

/// Compiles sources together. The compiler runs in their `folder`, so its messages name them shortly.
fn compile(sources: &[PathBuf], folder: &Path) -> Result<Runnable, BuildError> {
    let failed = |error| BuildError::Unreadable(env::temp_dir(), error);
    let is_plain_c = sources.iter().all(|path| SourceLanguage::of(path) == Some(SourceLanguage::C));
    let tool = if is_plain_c { SourceLanguage::C } else { SourceLanguage::CPlusPlus }.tool()?;
    let scratch = Scratch::new().map_err(failed)?;
    let program = scratch.path().join(format!("program{}", env::consts::EXE_SUFFIX));
    let messages = scratch.path().join("messages.txt");
    let log = File::create(&messages).map_err(failed)?;
    // `./` keeps a name that starts with a dash from being read as a flag.
    let short = |path: &PathBuf| Path::new(".").join(path.strip_prefix(folder).unwrap_or(path));
    let mut command = Command::new(tool);
    ProcessGroup::set_apart(&mut command);
    command
        .current_dir(folder)
        .args(LENIENT)
        .args(sources.iter().map(short))
        .args(portable::for_compiler(scratch.path()).map_err(failed)?)
        .args(["-I.", "-lm", "-o"])
        .arg(&program)
        .stdin(Stdio::null())
        .stdout(log.try_clone().map_err(failed)?)
        .stderr(log)
        .env("TMPDIR", scratch.path());
    let started = starting(|| command.spawn().map(|child| (ProcessGroup::of(&child), child)));
    let (mut family, mut compiler) = started.map_err(failed)?;
    let deadline = Instant::now() + PATIENCE;
    let status = loop {
        match compiler.try_wait().map_err(failed)? {
            Some(status) => break status,
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(5)),
            None => {
                family.kill();
                let _ = compiler.kill().and(compiler.wait());
                return Err(BuildError::TooSlow);
            }
        }
    };
    if !status.success() {
        let said = file::read_text(&messages, LONGEST_TEXT).unwrap_or_default();
        return Err(BuildError::Compile(said));
    }
    Ok(Runnable { _built_in: Some(Arc::new(scratch)), ..Runnable::plain(program.into()) })
}
