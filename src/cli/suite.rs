//! `qipan test`: move scripts as a regression suite.

mod difference;
pub(super) mod script;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Failure, both};
use crate::console::words::{Say, Voice, cannot_read, file_name, tr};
use crate::console::write_file;
use crate::file;

/// The most bytes that a transcript may have.
const LARGEST_TRANSCRIPT: u64 = 256 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(required = true, value_name = "PATH")]
    #[arg(help = both("Scripts, or folders to search for .moves files", "脚本，或者要从中查找 .moves 文件的文件夹"))]
    paths: Vec<PathBuf>,

    #[arg(long, help = both("Write each script's transcript to its .out file", "把每个脚本的输出写入对应的 .out 文件"))]
    bless: bool,
}

pub(super) fn run(args: Args, voice: Voice, out: &mut dyn Write) -> Result<(), Failure> {
    let mut scripts = Vec::new();
    for path in &args.paths {
        find_scripts(path, &mut scripts)
            .map_err(|error| Failure::Usage(cannot_read(path, &error.say(voice), voice)))?;
    }
    if scripts.is_empty() {
        writeln!(out, "{}", tr!(voice, "No .moves script was found.", "没有找到 .moves 脚本。"))?;
    }
    let mut failed = 0;
    for script in &scripts {
        let name = file_name(script);
        match check(script, args.bless, voice) {
            Ok(Verdict::Passed) => {
                writeln!(out, "{}", tr!(voice, "ok      {name}", "通过    {name}"))?
            }
            Ok(Verdict::Blessed) => {
                writeln!(out, "{}", tr!(voice, "blessed {name}", "已写入  {name}"))?
            }
            Err(cause) => {
                failed += 1;
                writeln!(
                    out,
                    "{}\n  {}",
                    tr!(voice, "FAILED  {name}", "失败    {name}"),
                    cause.replace('\n', "\n  ")
                )?;
            }
        }
        out.flush()?;
    }
    let passed = scripts.len() - failed;
    writeln!(
        out,
        "{}",
        tr!(voice, "{passed} passed, {failed} failed", "{passed} 个通过，{failed} 个失败")
    )?;
    if failed == 0 && passed > 0 { Ok(()) } else { Err(Failure::Check(String::new())) }
}

/// Adds `path`, or the `.moves` files under it in order. Links to folders, which could
/// lead in a circle, are not followed.
fn find_scripts(path: &Path, scripts: &mut Vec<PathBuf>) -> io::Result<()> {
    if !fs::metadata(path)?.is_dir() {
        scripts.push(path.to_owned());
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        if entry.file_type()?.is_dir() {
            find_scripts(&entry.path(), scripts)?;
        } else if file::extension(&entry.path()) == "moves" {
            scripts.push(entry.path());
        }
    }
    Ok(())
}

enum Verdict {
    Passed,
    /// Its transcript was written, being new or changed.
    Blessed,
}

fn check(script: &Path, bless: bool, voice: Voice) -> Result<Verdict, String> {
    let run = script::run(script, voice)?;
    let out_path = script.with_extension("out");
    let expected =
        out_path.exists().then(|| file::read_text(&out_path, LARGEST_TRANSCRIPT)).transpose();
    let expected = expected.map_err(|error| cannot_read(&out_path, &error.say(voice), voice))?;
    let fault = match expected {
        Some(expected) => {
            difference::first(&expected, &run.transcript, &file_name(&out_path), voice)
        }
        None if run.expects > 0 && !bless => None,
        None => Some(tr!(
            voice,
            "it checks nothing: add an expect line, or write its .out file with --bless",
            "它什么也没有检查：请加上 expect 行，或用 --bless 生成 .out 文件"
        )),
    };
    match fault {
        None => Ok(Verdict::Passed),
        Some(fault) if !bless => Err(fault),
        Some(_) => {
            write_file(&out_path, run.transcript.as_bytes(), voice).map(|()| Verdict::Blessed)
        }
    }
}
