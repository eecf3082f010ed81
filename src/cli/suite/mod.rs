//! `qipan test`: move scripts as a regression suite.

mod difference;
pub(crate) mod script;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::arguments::SuiteArgs;
use super::failure::Failure;
use crate::basics::{Locale, Say, cannot_read, file, file_name, pad, tr, write_file};
use crate::console::Catalogue;

/// The most bytes that a transcript may have.
const LARGEST_TRANSCRIPT: u64 = 256 << 20;

pub(super) fn run_suite(
    args: &SuiteArgs,
    catalogue: &Catalogue,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut scripts = Vec::new();
    for path in &args.paths {
        find_scripts(path, &mut scripts)
            .map_err(|error| Failure::Usage(cannot_read(path, &error.say(locale), locale)))?;
    }
    if scripts.is_empty() {
        writeln!(out, "{}", tr!(locale, "No .moves script was found.", "没有找到 .moves 脚本。"))?;
    }
    let mut failed = 0;
    for script in &scripts {
        let (mark, cause) = match check(script, args.bless, catalogue, locale) {
            Ok(mark) => (mark, String::new()),
            Err(cause) => (tr!(locale, "FAILED", "失败"), format!("\n{cause}")),
        };
        failed += usize::from(!cause.is_empty());
        writeln!(out, "{}{}{}", pad(&mark, 8), file_name(script), cause.replace('\n', "\n  "))?;
        out.flush()?;
    }
    let passed = scripts.len() - failed;
    writeln!(
        out,
        "{}",
        tr!(locale, "{passed} passed, {failed} failed", "{passed} 个通过，{failed} 个失败")
    )?;
    if failed == 0 && passed > 0 { Ok(()) } else { Err(Failure::Check(String::new())) }
}

/// Adds `path`, or the `.moves` files under it in order. Links to folders, which could
/// lead in a circle, are not followed.
fn find_scripts(path: &Path, scripts: &mut Vec<PathBuf>) -> io::Result<()> {
    fs::metadata(path)?;
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        if !entry.path().is_dir()
            && (entry.depth() == 0 || file::extension(entry.path()) == "moves")
        {
            scripts.push(entry.into_path());
        }
    }
    Ok(())
}

/// Gives the word for a script that passed, or whose transcript was written.
fn check(
    script: &Path,
    bless: bool,
    catalogue: &Catalogue,
    locale: Locale,
) -> Result<String, String> {
    let run = script::run_file(script, catalogue, locale)?;
    let out_path = script.with_extension("out");
    let expected =
        out_path.exists().then(|| file::read_text(&out_path, LARGEST_TRANSCRIPT)).transpose();
    let expected = expected.map_err(|error| cannot_read(&out_path, &error.say(locale), locale))?;
    let fault = match expected {
        Some(expected) => {
            difference::first(&expected, &run.transcript, &file_name(&out_path), locale)
        }
        None if run.expects > 0 && !bless => None,
        None => Some(tr!(
            locale,
            "it checks nothing: add an expect line, or write its .out file with --bless",
            "它什么也没有检查：请加上 expect 行，或用 --bless 生成 .out 文件"
        )),
    };
    match fault {
        None => Ok(tr!(locale, "ok", "通过")),
        Some(fault) if !bless => Err(fault),
        Some(_) => write_file(&out_path, run.transcript.as_bytes(), locale)
            .map(|()| tr!(locale, "blessed", "已写入")),
    }
}
