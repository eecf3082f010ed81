//! Checking where `qipan test` will write, before any script is run.

use std::path::{Path, PathBuf};

use super::flags::SuiteArgs;
use super::junit::JUNIT_REPORT;
use super::verdict::transcript_path;
use crate::basics::{Locale, phrase};
use crate::system::file::{self, FileKind, Inputs, Output};
use crate::system::process::paths_in_command;

/// Any text may be a transcript. What this keeps safe is a program that is called `a.out`.
const TRANSCRIPT: FileKind = FileKind {
    name: phrase!("a transcript", "输出记录"),
    recognises: |text| !text.contains('\0'),
};

/// Checks the transcripts that `--bless` may write, and the report of `--junit`.
pub(super) fn check_outputs(
    args: &SuiteArgs,
    scripts: &[PathBuf],
    locale: Locale,
) -> Result<(), String> {
    let mut inputs = Inputs::default();
    // A folder of sources is left out, since its author's scripts and reports belong in it.
    for path in paths_in_command(args.program.as_deref().unwrap_or_default()) {
        if path.is_file() {
            inputs.add(&path);
        }
    }
    // The other scripts need no listing: a `.moves` file is never replaced.
    for path in &args.paths {
        if path.is_dir() {
            inputs.add_search(path, is_script);
        } else if !is_script(path) && scripts.contains(path) {
            inputs.add(path);
        }
    }
    if args.bless {
        let output = Output { flag: "--bless", example: None, inputs: &inputs, locale };
        for script in scripts {
            output.check_file(&transcript_path(script), TRANSCRIPT)?;
        }
    }
    if let Some(report) = &args.junit {
        for script in scripts {
            inputs.add(script);
            inputs.add(&transcript_path(script));
        }
        let output =
            Output { flag: "--junit", example: Some("report.xml"), inputs: &inputs, locale };
        output.check_file(report, JUNIT_REPORT)?;
        file::check_writable(report, locale)?;
    }
    Ok(())
}

/// Whether the search of a folder takes a file of this name for a script.
pub(super) fn is_script(path: &Path) -> bool {
    file::extension(path) == "moves"
}
