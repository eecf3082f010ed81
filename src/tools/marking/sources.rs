//! What a student hands in: which files make the program, and which tool they need.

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
use crate::system::text::{escape, file_name};

/// How long a compiler may take.
pub(super) const PATIENCE: Duration = Duration::from_secs(120);
/// The most bytes read from a source, or from a compiler's messages.
pub(super) const LONGEST_TEXT: u64 = 4 << 20;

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

    /// The first of the usual tools that answers. An environment variable may name another.
    pub fn tool(self) -> Result<OsString, BuildError> {
        static FOUND: [OnceLock<Option<OsString>>; 3] = [const { OnceLock::new() }; 3];
        let (variable, usual) = match self {
            SourceLanguage::C => ("CC", ["gcc", "cc", "clang"]),
            SourceLanguage::CPlusPlus => ("CXX", ["g++", "c++", "clang++"]),
            SourceLanguage::Python => ("PYTHON", ["python3", "python", "py"]),
        };
        let mut tools = env::var_os(variable).into_iter().chain(usual.map(OsString::from));
        let answers = |tool: OsString| {
            let mut command = Command::new(&tool);
            match self {
                // A launcher may stand in front of Python, and slow every start.
                SourceLanguage::Python => command.args(["-c", "import sys; print(sys.executable)"]),
                _ => command.arg("--version"),
            };
            let answer = command.stdin(Stdio::null()).output().ok()?;
            let real = PathBuf::from(file::decode(&answer.stdout).trim());
            answer.status.success().then(|| if real.is_file() { real.into() } else { tool })
        };
        let found = FOUND[self as usize].get_or_init(|| tools.find_map(answers));
        found.clone().ok_or(BuildError::NoTool(usual[0]))
    }
}

/// The sources in a folder and its subfolders, less hidden ones and those that tools generate.
pub(super) fn sources_in(folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let is_own = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let generated = ["__MACOSX", "__pycache__", "CMakeFiles", "venv"].contains(&&*name);
        entry.depth() == 0 || !(name.starts_with('.') || generated)
    };
    let mut sources = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own) {
        let entry = entry.map_err(|error| BuildError::Unreadable(folder.into(), error.into()))?;
        sources.extend(Some(entry.into_path()).filter(|path| SourceLanguage::of(path).is_some()));
    }
    Ok(sources)
}

/// Whether a folder, or a subfolder of it, holds a source.
pub(crate) fn holds_sources(folder: &Path) -> bool {
    sources_in(folder).is_ok_and(|sources| !sources.is_empty())
}

/// The sources to compile: all but those that another includes.
pub(super) fn to_compile(sources: Vec<PathBuf>) -> Vec<PathBuf> {
    let text = |path: &PathBuf| file::read_text(path, LONGEST_TEXT).unwrap_or_default();
    let texts: Vec<String> = sources.iter().map(text).collect();
    let lines = || texts.iter().flat_map(|text| text.lines());
    let is_included = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let names = |line: &str| line.split(['"', '/', '<', '>']).any(|part| part == name);
        lines().any(|line| line.trim_start().starts_with('#') && names(line))
    };
    let own = sources.iter().zip(&texts).filter(|(path, _)| !is_included(path));
    own.map(|(path, _)| path.clone()).collect()
}

/// `main.py`, or else the one script that no other imports.
pub(super) fn main_script(mut scripts: Vec<PathBuf>) -> Result<PathBuf, BuildError> {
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
