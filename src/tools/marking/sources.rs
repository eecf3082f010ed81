//! What a student hands in: which files make the program, and which tool they need.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use walkdir::WalkDir;

use crate::basics::{Locale, Say, tr};
use crate::system::file;
use crate::system::process::{ChildProcess, Exit};
use crate::system::text::{escape, file_name};

/// How long a compiler may take.
pub(super) const COMPILE_TIME_LIMIT: Duration = Duration::from_secs(120);
/// The most bytes read from a source, or from a compiler's messages.
pub(super) const LONGEST_TEXT: u64 = 4 << 20;
/// Folders that tools generate. The sources in them are not the student's.
const GENERATED_FOLDERS: [&str; 4] = ["__MACOSX", "__pycache__", "CMakeFiles", "venv"];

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
    /// The compiler ran past its time limit.
    TooSlow,
}

/// The languages that a student may hand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SourceLanguage {
    C,
    CPlusPlus,
    Python,
}

impl SourceLanguage {
    pub fn of(path: &Path) -> Option<SourceLanguage> {
        match file::extension(path).as_str() {
            "c" => Some(SourceLanguage::C),
            "cpp" | "cc" | "cxx" => Some(SourceLanguage::CPlusPlus),
            "py" => Some(SourceLanguage::Python),
            _ => None,
        }
    }

    /// The language's compiler or interpreter: the first of the usual ones that runs. An
    /// environment variable may name another. Each language's is looked for only once.
    pub fn tool(self) -> Result<OsString, BuildError> {
        static C_TOOL: OnceLock<Option<OsString>> = OnceLock::new();
        static CPP_TOOL: OnceLock<Option<OsString>> = OnceLock::new();
        static PYTHON_TOOL: OnceLock<Option<OsString>> = OnceLock::new();
        let (cache, variable, usual) = match self {
            SourceLanguage::C => (&C_TOOL, "CC", ["gcc", "cc", "clang"]),
            SourceLanguage::CPlusPlus => (&CPP_TOOL, "CXX", ["g++", "c++", "clang++"]),
            SourceLanguage::Python => (&PYTHON_TOOL, "PYTHON", ["python3", "python", "py"]),
        };
        let found = cache.get_or_init(|| {
            let mut names = Vec::from_iter(env::var_os(variable));
            names.extend(usual.map(OsString::from));
            names.into_iter().find_map(|name| self.try_tool(name))
        });
        found.clone().ok_or(BuildError::NoTool(usual[0]))
    }

    /// Runs the tool of this name once. If that works, gives the program to start from now on.
    fn try_tool(self, name: OsString) -> Option<OsString> {
        let mut command = Command::new(&name);
        if self == SourceLanguage::Python {
            // A launcher may stand in front of Python, and slow every start. This prints its own path.
            command.args(["-c", "import sys; print(sys.executable)"]);
        } else {
            command.arg("--version");
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = ChildProcess::start(&mut command).ok()?;
        let chunks = process.take_output().ok()?;
        if process.wait(COMPILE_TIME_LIMIT)? != Exit::SUCCESS {
            return None;
        }
        // This ends anything that the tool has left running, which would keep its output open.
        process.kill();
        let mut output = Vec::new();
        for chunk in chunks {
            output.extend(chunk.bytes);
        }
        let printed_path = PathBuf::from(file::decode(&output).trim());
        if printed_path.is_file() { Some(printed_path.into()) } else { Some(name) }
    }
}

/// The sources in a folder and its subfolders, less hidden ones and those that tools generate.
pub(super) fn sources_in(folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let mut sources = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own_work) {
        let entry = entry.map_err(|error| BuildError::Unreadable(folder.into(), error.into()))?;
        if SourceLanguage::of(entry.path()).is_some() {
            sources.push(entry.into_path());
        }
    }
    Ok(sources)
}

fn is_own_work(entry: &walkdir::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_left_out = name.starts_with('.') || GENERATED_FOLDERS.contains(&name.as_ref());
    // The folder that was asked for may have any name.
    entry.depth() == 0 || !is_left_out
}

/// Whether a folder, or a subfolder of it, holds a source.
pub(crate) fn holds_sources(folder: &Path) -> bool {
    sources_in(folder).is_ok_and(|sources| !sources.is_empty())
}

/// The sources to compile: all but those that another includes, as with `#include "lib/board.c"`.
pub(super) fn to_compile(mut sources: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut included = HashSet::new();
    for line in all_lines(&sources) {
        if line.trim_start().starts_with('#') {
            included.extend(line.split(['"', '/', '<', '>']).map(OsString::from));
        }
    }
    sources.retain(|path| !included.contains(path.file_name().unwrap_or_default()));
    sources
}

/// The script to run: `main.py`, or else the one that no other imports.
pub(super) fn main_script(mut scripts: Vec<PathBuf>) -> Result<PathBuf, BuildError> {
    for script in &scripts {
        if matches!(module_name(script).as_str(), "main" | "__main__") {
            return Ok(script.clone());
        }
    }
    if scripts.len() > 1 {
        let mut imported = HashSet::from(["__init__".to_owned()]);
        for line in all_lines(&scripts) {
            if line.contains("import ") {
                imported.extend(line.split([' ', ',', '.']).map(String::from));
            }
        }
        scripts.retain(|script| !imported.contains(&module_name(script)));
    }
    match scripts.as_slice() {
        [] => Err(BuildError::NoSource),
        [only] => Ok(only.clone()),
        _ => Err(BuildError::WhichProgram(scripts)),
    }
}

/// The name by which a Python script is imported.
fn module_name(script: &Path) -> String {
    script.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The lines of all the `sources`. One that cannot be read is left for its compiler to report.
fn all_lines(sources: &[PathBuf]) -> Vec<String> {
    let mut lines = Vec::new();
    for source in sources {
        if let Ok(text) = file::read_text(source, LONGEST_TEXT) {
            lines.extend(text.lines().map(String::from));
        }
    }
    lines
}

/// The first line of a compiler's or linker's messages that reports an error, or else the first.
fn first_error(messages: &str) -> &str {
    const ERROR_WORDS: [&str; 4] = ["error", "错误", "undefined", "multiple"];
    for line in messages.lines() {
        if ERROR_WORDS.iter().any(|word| line.contains(word)) {
            return line;
        }
    }
    messages.lines().next().unwrap_or_default()
}

impl Say for BuildError {
    fn say(&self, locale: Locale) -> String {
        match self {
            BuildError::BadCommand(text) => {
                tr!(locale, "{} is not a command", "{} 不是有效的命令", locale.quote(text))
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
                let mut names = Vec::new();
                for script in scripts {
                    names.push(file_name(Path::new(script.file_name().unwrap_or_default())));
                }
                tr!(
                    locale,
                    "any of {} could be the program; call it main.py",
                    "{} 都可能是主程序，请把主程序命名为 main.py",
                    names.join(&tr!(locale, ", ", "、"))
                )
            }
            BuildError::NoTool(tool) => tr!(locale, "{tool} is not installed", "没有安装 {tool}"),
            BuildError::Compile(messages) => {
                let first = escape(first_error(messages).trim_start_matches("./"));
                tr!(locale, "it does not compile: {first}", "编译失败：{first}")
            }
            BuildError::TooSlow => {
                let seconds = COMPILE_TIME_LIMIT.as_secs();
                tr!(locale, "compiling took over {seconds} s", "编译超过了 {seconds} 秒")
            }
        }
    }
}
