//! Finding the compiler or interpreter that each language needs.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use super::build_error::{BuildError, COMPILE_TIME_LIMIT};
use super::source_language::SourceLanguage;
use crate::system::file;
use crate::system::process::{ChildProcess, Exit};

impl SourceLanguage {
    /// The language's compiler or interpreter: the first of the usual ones that runs. An
    /// environment variable may name another. Each language's is looked for only once.
    pub fn tool(self) -> Result<OsString, BuildError> {
        static C_TOOL: OnceLock<Option<OsString>> = OnceLock::new();
        static CPP_TOOL: OnceLock<Option<OsString>> = OnceLock::new();
        static PYTHON_TOOL: OnceLock<Option<OsString>> = OnceLock::new();
        static JAVA_TOOL: OnceLock<Option<OsString>> = OnceLock::new();
        let (cache, variable, usual): (_, _, &[&str]) = match self {
            SourceLanguage::C => (&C_TOOL, "CC", &["gcc", "cc", "clang"]),
            SourceLanguage::CPlusPlus => (&CPP_TOOL, "CXX", &["g++", "c++", "clang++"]),
            SourceLanguage::Python => (&PYTHON_TOOL, "PYTHON", &["python3", "python", "py"]),
            SourceLanguage::Java => (&JAVA_TOOL, "JAVAC", &["javac"]),
        };
        let found = cache.get_or_init(|| {
            let mut names = Vec::from_iter(env::var_os(variable));
            names.extend(usual.iter().map(OsString::from));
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
        } else if self == SourceLanguage::Java {
            command.arg("-version");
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
