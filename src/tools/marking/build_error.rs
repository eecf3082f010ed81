//! Why a hand-in gives no program, and how that is said.

use std::env;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

use super::hand_in::HandInError;
use crate::basics::{Locale, Say, tr};
use crate::system::process::Excess;
use crate::system::text::{escape, file_name};

/// How long a compiler may take.
pub(super) const COMPILE_TIME_LIMIT: Duration = Duration::from_secs(120);

/// Why there is no program to start.
#[derive(Debug)]
pub(crate) enum BuildError {
    /// A command that is empty, or has an open quotation mark.
    BadCommand(String),
    Unreadable(PathBuf, io::Error),
    /// No program could be chosen in the student's files.
    HandIn(HandInError),
    /// The compiler or interpreter of this name is not installed.
    NoTool(&'static str),
    /// All that the compiler said.
    Compile(String),
    /// The compiler ran past its time limit.
    TooSlow,
    /// The compiler passed a limit of its sandbox.
    OverLimit(Excess),
    /// No class of a Java program has a `main`.
    NoMainMethod,
}

impl BuildError {
    /// The temporary folder could not be made or written.
    pub fn in_scratch_folder(error: io::Error) -> BuildError {
        BuildError::Unreadable(env::temp_dir(), error)
    }
}

/// The first line of a compiler's or linker's messages that reports an error, or else the first.
fn first_error(messages: &str) -> &str {
    const ERROR_WORDS: [&str; 4] = ["error:", "错误", "undefined", "multiple"];
    for line in messages.lines() {
        if ERROR_WORDS.iter().any(|word| line.contains(word)) {
            return line;
        }
    }
    messages.trim_start().lines().next().unwrap_or_default()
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
            BuildError::HandIn(error) => error.say(locale),
            BuildError::NoTool(tool) => tr!(locale, "{tool} is not installed", "没有安装 {tool}"),
            BuildError::Compile(messages) => {
                let first = escape(first_error(messages).trim_start_matches("./"));
                tr!(locale, "it does not compile: {first}", "编译失败：{first}")
            }
            BuildError::NoMainMethod => {
                tr!(locale, "no class has a main method", "没有哪个类含有 main 方法")
            }
            BuildError::OverLimit(excess) => {
                tr!(locale, "the compiler was {}", "编译器{}", excess.say(locale))
            }
            BuildError::TooSlow => {
                let seconds = COMPILE_TIME_LIMIT.as_secs();
                tr!(locale, "compiling took over {seconds} s", "编译超过了 {seconds} 秒")
            }
        }
    }
}
