//! The tools that a student has, and that a machine with only Rust lacks.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

/// Whether a tool answers. If not, says what is skipped, past the test harness's capture.
fn has(tool: &str, skipped: &str) -> bool {
    let found = Command::new(tool).arg("--version").output().is_ok_and(|run| run.status.success());
    if !found {
        let _ = writeln!(io::stderr(), "skipped, for want of {tool}: {skipped}");
    }
    found
}

pub fn has_gcc(skipped: &str) -> bool {
    has("gcc", skipped)
}

pub fn has_gxx(skipped: &str) -> bool {
    has("g++", skipped)
}

pub fn has_python(skipped: &str) -> bool {
    has(if cfg!(windows) { "python" } else { "python3" }, skipped)
}

/// Runs `gcc`, which must have nothing to say.
pub fn gcc<'a>(folder: &Path, arguments: impl IntoIterator<Item = &'a str>) {
    let run = Command::new("gcc").args(arguments).current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success() && said.is_empty(), "{said}");
}
