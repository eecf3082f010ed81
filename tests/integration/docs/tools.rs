//! The tools that a student has, and that a machine with only Rust lacks.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

/// With this environment variable set, as `.ci/run` sets it, a missing tool fails its tests.
const REQUIRE_TOOLS: &str = "QIPAN_REQUIRE_TOOLS";

/// Whether `tool` is installed. If it is not, this says which `test` is skipped.
fn has(tool: &str, test: &str) -> bool {
    let answer = Command::new(tool).arg("--version").output();
    if answer.is_ok_and(|answer| answer.status.success()) {
        return true;
    }
    let is_required = std::env::var_os(REQUIRE_TOOLS).is_some();
    assert!(!is_required, "{tool} is missing, and {REQUIRE_TOOLS} forbids skipping {test}");
    // The test harness would hide what `eprintln!` prints in a test that passes.
    let _ = writeln!(io::stderr(), "skipped, for want of {tool}: {test}");
    false
}

pub fn has_gcc(test: &str) -> bool {
    has("gcc", test)
}

pub fn has_gxx(test: &str) -> bool {
    has("g++", test)
}

pub fn has_python(test: &str) -> bool {
    has(if cfg!(windows) { "python" } else { "python3" }, test)
}

/// Runs `gcc`, which must succeed without a warning.
pub fn gcc<'a>(folder: &Path, arguments: impl IntoIterator<Item = &'a str>) {
    let run = Command::new("gcc").args(arguments).current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success() && said.is_empty(), "{said}");
}
