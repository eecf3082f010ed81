//! Running the program with piped input.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

/// A finished run.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A file of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The program with these arguments, untouched by the user's own settings.
/// `QIPAN_UNDER_TEST` may name another, such as a script that starts the Windows build under Wine.
pub fn command(arguments: &str) -> Command {
    let other = std::env::var_os("QIPAN_UNDER_TEST");
    let mut command = Command::new(other.unwrap_or(env!("CARGO_BIN_EXE_qipan").into()));
    command.args(shlex::split(arguments).unwrap());
    for name in ["LANG", "LC_ALL", "LC_MESSAGES", "NO_COLOR"] {
        command.env_remove(name);
    }
    command
}

/// Starts a command and feeds it from another thread, so that neither pipe can fill up.
pub fn start(command: &mut Command, input: impl AsRef<[u8]>) -> Child {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    child
}

pub fn finish(child: Child) -> Run {
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    Run {
        status: status.code().unwrap(),
        out: String::from_utf8(stdout).unwrap(),
        err: String::from_utf8(stderr).unwrap(),
    }
}

pub fn qipan(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(start(&mut command(arguments), input))
}

pub fn qipan_in(folder: impl AsRef<Path>, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(start(command(arguments).current_dir(&folder), input))
}

/// The cases in a file of `tests/cases`, each as its tab-separated fields.
pub fn cases(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(project("tests/cases").join(name)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let cases: Vec<Vec<String>> =
        lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!cases.is_empty());
    cases
}

impl Run {
    /// What follows `start` on each line that begins with it.
    pub fn after(&self, start: &str) -> Vec<&str> {
        self.out.lines().filter_map(|line| line.strip_prefix(start)).map(str::trim).collect()
    }

    /// The same, where there must be exactly one such line.
    #[track_caller]
    pub fn only(&self, start: &str) -> &str {
        let found = self.after(start);
        assert_eq!(found.len(), 1, "{start} in:\n{}{}", self.out, self.err);
        found[0]
    }

    /// Asserts that the run ended well and rejected no line.
    #[track_caller]
    pub fn clean(self) -> Run {
        assert!(
            self.status == 0 && self.after("Error:").is_empty() && self.err.is_empty(),
            "{}{}",
            self.out,
            self.err
        );
        self
    }

    /// Asserts that the errors, in order, contain these words.
    #[track_caller]
    pub fn refuses(self, causes: &[&str]) -> Run {
        let errors = self.after("Error:");
        assert_eq!(errors.len(), causes.len(), "{errors:#?}");
        for (error, cause) in errors.iter().zip(causes) {
            assert!(error.contains(cause), "{cause:?} is not in {error:?}");
        }
        self
    }
}
