//! From what a student hands in to something that can be started.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::command::split_command;
use crate::basics::{LastChore, Locale, Say, escape, file, file_name, quote, tr};

/// How long a compiler may take.
const PATIENCE: Duration = Duration::from_secs(120);
/// The most bytes read from a source, or from a compiler's messages.
const LONGEST_TEXT: u64 = 4 << 20;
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
    _on_signal: LastChore,
}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let folder = tempfile::Builder::new().prefix("qipan-").tempdir()?;
        let path = folder.path().to_owned();
        Ok(Scratch { folder, _on_signal: LastChore::new(move || drop(fs::remove_dir_all(&path))) })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Why there is no program to start.
#[derive(Debug)]
pub(crate) enum BuildError {
    /// A command that is empty, or has an open quotation mark.
    BadCommand(String),
    Unreadable(PathBuf, io::Error),
    /// A folder with no source in it.
    NoSource,
    /// Sources that could each be the program.
    WhichProgram(Vec<PathBuf>),
    /// The compiler or interpreter of this name is not installed.
    NoTool(&'static str),
    /// All that the compiler said.
    Compile(String),
    TooSlow,
}

/// The languages that a student may hand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tongue {
    C,
    CPlusPlus,
    Python,
}

impl Tongue {
    pub fn of(path: &Path) -> Option<Tongue> {
        match file::extension(path).as_str() {
            "c" => Some(Tongue::C),
            "cpp" | "cc" | "cxx" => Some(Tongue::CPlusPlus),
            "py" => Some(Tongue::Python),
            _ => None,
        }
    }

    /// The first of the usual tools that answers. An environment variable may name another.
    fn tool(self) -> Result<OsString, BuildError> {
        let (variable, usual) = match self {
            Tongue::C => ("CC", ["gcc", "cc", "clang"]),
            Tongue::CPlusPlus => ("CXX", ["g++", "c++", "clang++"]),
            Tongue::Python => ("PYTHON", ["python3", "python", "py"]),
        };
        let mut tools = env::var_os(variable).into_iter().chain(usual.map(OsString::from));
        let found = tools.find_map(|tool| {
            let mut command = Command::new(&tool);
            match self {
                // A launcher may stand in front of Python, and slow every start.
                Tongue::Python => command.args(["-c", "import sys; print(sys.executable)"]),
                _ => command.arg("--version"),
            };
            let answer = command.stdin(Stdio::null()).output().ok()?;
            let real = PathBuf::from(file::decode(&answer.stdout).trim());
            answer.status.success().then(|| if real.is_file() { real.into() } else { tool })
        });
        found.ok_or(BuildError::NoTool(usual[0]))
    }
}

impl Runnable {
    /// From what a user typed: a source, a folder of sources, or a command with its arguments.
    pub fn from_text(text: &str) -> Result<Runnable, BuildError> {
        let path = Path::new(text);
        let words = split_command(text).unwrap_or_default();
        // A folder `python3` beside us must not hide the command, but a lone word may be either.
        if path.exists() || (words.len() == 1 && Tongue::of(path).is_some()) {
            return Runnable::from_path(path);
        }
        let Some((first, rest)) = words.split_first() else {
            return Err(BuildError::BadCommand(text.into()));
        };
        let mut runnable = match Tongue::of(Path::new(first)) {
            Some(_) => Runnable::from_path(Path::new(first))?,
            None => Runnable::plain(anchored(first)),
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
        match (Tongue::of(path), whole.parent()) {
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

/// The sources in a folder and its subfolders, less hidden ones and those that tools generate.
fn sources_in(folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let is_own = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let generated = ["__MACOSX", "__pycache__", "CMakeFiles", "venv"].contains(&&*name);
        entry.depth() == 0 || !(name.starts_with('.') || generated)
    };
    let mut sources = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own) {
        let entry = entry.map_err(|error| BuildError::Unreadable(folder.into(), error.into()))?;
        sources.extend(Some(entry.into_path()).filter(|path| Tongue::of(path).is_some()));
    }
    Ok(sources)
}

fn from_sources(sources: &[PathBuf], folder: &Path) -> Result<Runnable, BuildError> {
    let (scripts, compiled): (Vec<_>, Vec<_>) =
        sources.iter().cloned().partition(|path| Tongue::of(path) == Some(Tongue::Python));
    if !compiled.is_empty() {
        return compile(&compiled, folder);
    }
    let arguments = vec!["-B".into(), main_script(scripts)?.into()];
    Ok(Runnable { arguments, ..Runnable::plain(Tongue::Python.tool()?) })
}

/// `main.py`, or else the one script that no other imports.
fn main_script(mut scripts: Vec<PathBuf>) -> Result<PathBuf, BuildError> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if let Some(main) = scripts.iter().find(|path| ["main", "__main__"].contains(&&*stem(path))) {
        return Ok(main.clone());
    }
    let texts = scripts.iter().filter_map(|path| file::read_text(path, LONGEST_TEXT).ok());
    let texts: Vec<String> = texts.collect();
    let imports =
        texts.iter().flat_map(|text| text.lines()).filter(|line| line.contains("import "));
    let imported: Vec<&str> = imports.flat_map(|line| line.split([' ', ',', '.'])).collect();
    if scripts.len() > 1 {
        scripts.retain(|path| !imported.contains(&&*stem(path)) && stem(path) != "__init__");
    }
    match &scripts[..] {
        [] => Err(BuildError::NoSource),
        [only] => Ok(only.clone()),
        _ => Err(BuildError::WhichProgram(scripts)),
    }
}

/// Compiles sources together. The compiler runs in their `folder`, so its messages name them shortly.
fn compile(sources: &[PathBuf], folder: &Path) -> Result<Runnable, BuildError> {
    let failed = |error| BuildError::Unreadable(env::temp_dir(), error);
    let is_plain_c = sources.iter().all(|path| Tongue::of(path) == Some(Tongue::C));
    let tool = if is_plain_c { Tongue::C } else { Tongue::CPlusPlus }.tool()?;
    let scratch = Scratch::new().map_err(failed)?;
    let program = scratch.path().join(format!("program{}", env::consts::EXE_SUFFIX));
    let messages = scratch.path().join("messages.txt");
    let log = File::create(&messages).map_err(failed)?;
    // `./` keeps a name that starts with a dash from being read as a flag.
    let short = |path: &PathBuf| Path::new(".").join(path.strip_prefix(folder).unwrap_or(path));
    let mut compiler = Command::new(tool)
        .current_dir(folder)
        .args(LENIENT)
        .args(sources.iter().map(short))
        .args(["-I.", "-lm", "-o"])
        .arg(&program)
        .stdin(Stdio::null())
        .stdout(log.try_clone().map_err(failed)?)
        .stderr(log)
        .spawn()
        .map_err(failed)?;
    let deadline = Instant::now() + PATIENCE;
    let status = loop {
        match compiler.try_wait().map_err(failed)? {
            Some(status) => break status,
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(5)),
            None => {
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

impl Say for BuildError {
    fn say(&self, locale: Locale) -> String {
        match self {
            BuildError::BadCommand(text) => {
                tr!(locale, "{} is not a command", "{} 不是有效的命令", quote(text))
            }
            BuildError::Unreadable(path, error) if error.kind() == ErrorKind::NotFound => {
                tr!(locale, "there is no {}", "找不到 {}", file_name(path))
            }
            BuildError::Unreadable(path, error) => {
                tr!(locale, "{}: {}", "{}：{}", file_name(path), error.say(locale))
            }
            BuildError::NoSource => {
                tr!(locale, "it holds no .c, .cpp or .py file", "里面没有 .c、.cpp 或 .py 文件")
            }
            BuildError::WhichProgram(scripts) => {
                let name =
                    |path: &PathBuf| file_name(path.file_name().unwrap_or_default().as_ref());
                let names = scripts.iter().map(name).collect::<Vec<_>>();
                tr!(
                    locale,
                    "any of {} could be the program; call it main.py",
                    "{} 都可能是主程序，请把主程序命名为 main.py",
                    names.join(&tr!(locale, ", ", "、"))
                )
            }
            BuildError::NoTool(tool) => tr!(locale, "{tool} is not installed", "没有安装 {tool}"),
            BuildError::Compile(said) => {
                let is_error = |line: &&str| {
                    ["error", "错误", "undefined", "multiple"]
                        .iter()
                        .any(|word| line.contains(word))
                };
                let first = said.lines().find(is_error).or(said.lines().next()).unwrap_or_default();
                let first = escape(first.trim_start_matches("./"));
                tr!(locale, "it does not compile: {first}", "编译失败：{first}")
            }
            BuildError::TooSlow => {
                let seconds = PATIENCE.as_secs();
                tr!(locale, "compiling took over {seconds} s", "编译超过了 {seconds} 秒")
            }
        }
    }
}
