//! `qipan mark`: marks one student's program, or a whole class.

mod class;
mod flags;
mod outputs;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use class::{Marked, mark_class};
use flags::{ProgramFlags, with_settings};
use outputs::Outputs;

use super::{Hints, Kind, Request, Runnable};
use crate::basics::{Locale, tr};
use crate::console::FlagValue;
use crate::system::file::Inputs;
use crate::system::process::paths_in_command;
use crate::system::text::escape;
use crate::tools::failure::Failure;
use crate::tools::flags::{Jobs, both};

/// What `--time` is unless it is given. Only Linux says when a program waits for input; elsewhere
/// each answer is followed by a silence, so the same games take longer.
const TIME: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 20 } else { 120 });

#[derive(clap::Args)]
pub(crate) struct MarkArgs {
    #[arg(help = both("reversi or gomoku", "reversi（黑白棋）或 gomoku（五子棋）"))]
    game: String,

    #[arg(required_unless_present = "class", conflicts_with = "class")]
    #[arg(help = both("A command, a .c, .cpp or .py file, or a folder of sources", "一条命令、一个 .c、.cpp 或 .py 文件，或者一个源码文件夹"))]
    program: Option<String>,

    #[command(flatten)]
    flags: ProgramFlags,

    #[arg(long, value_name = "FOLDER")]
    #[arg(help = both("Mark a class: each file or subfolder is one student's", "给全班评分：每个文件或子文件夹是一名学生的作业"))]
    class: Option<PathBuf>,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("Write the marks sheet, and beside it a folder of feedback", "写出成绩表，并在旁边生成反馈文件夹"))]
    csv: Option<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,
}

pub(crate) fn run_mark(
    args: &MarkArgs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let kind =
        FlagValue::new("mark", &args.game, locale).one_of("reversi, gomoku", |name| match name
            .to_lowercase()
            .as_str()
        {
            "reversi" | "othello" | "黑白棋" => Some(Kind::Reversi),
            "gomoku" | "五子棋" => Some(Kind::Gomoku),
            _ => None,
        })?;
    let jobs = args.jobs.count(locale)?;
    let mut request = Request { kind, hints: Hints::default(), time: TIME, locale };
    args.flags.apply(&mut request)?;
    if let Some(folder) = &args.class {
        return mark_class(folder, &request, jobs, args.csv.as_deref(), out);
    }
    let text = args.program.as_deref().unwrap_or_default();
    let mut request = with_settings(Path::new(text), &request).map_err(Failure::Usage)?;
    // Here the command line has the last word; in a class it speaks for everybody.
    args.flags.apply(&mut request)?;
    let mut outputs = None;
    if let Some(sheet) = &args.csv {
        let mut inputs = Inputs::default();
        for path in paths_in_command(text) {
            inputs.add(&path);
        }
        outputs = Some(Outputs::new(sheet, &inputs, locale).map_err(Failure::Usage)?);
    }
    let stem = Path::new(text).file_stem().filter(|_| Path::new(text).exists());
    let name = stem.unwrap_or("program".as_ref()).to_string_lossy().into();
    let marked = Marked::new(name, Runnable::from_text(text), &request);
    if let Some(outputs) = &mut outputs {
        outputs.add(marked.for_the_files(locale)).map_err(Failure::Usage)?;
    }
    match &marked.result {
        Ok(report) => {
            write!(out, "{}", report.page(locale))?;
            if report.has_failed() { Err(Failure::Check(String::new())) } else { Ok(()) }
        }
        Err(why) => {
            let mut cause =
                tr!(locale, "{}: {why}\n{}", "{}：{why}\n{}", escape(text), marked.messages);
            if let Some(outputs) = outputs.filter(|outputs| !outputs.is_written()) {
                cause += &outputs.summary();
            }
            Err(Failure::Usage(cause.trim_end().into()))
        }
    }
}
