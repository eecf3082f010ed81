//! `qipan mark`: marks one student's program, or a whole class.

mod class;
mod flags;
mod outputs;
mod student_result;

use std::io::Write;
use std::path::{Path, PathBuf};

use class::mark_class;
pub(crate) use class::{mark_student, marking_progress};
use flags::with_flags_file;
pub(crate) use flags::{ProgramFlags, with_flags_entry};
use outputs::MarkFiles;
pub(crate) use student_result::{StudentResult, wanted_game};

use super::build::{Runnable, names_hand_in};
use super::drive::Hints;
use super::hand_in::{HandIn, HandedEntry};
use super::mark::MarkSettings;
use super::rules::MarkedGame;
use crate::basics::{Locale, tr};
use crate::console::FlagValue;
use crate::system::file::Inputs;
use crate::system::process::paths_in_command;
use crate::system::text::escape;
use crate::tools::consent::ask_if_unconfined;
use crate::tools::failure::Failure;
use crate::tools::flags::{CsvFlag, Jobs, UnconfinedFlag, both};

#[derive(clap::Args)]
#[command(mut_arg("csv", |flag| flag.help(both(
    "Write the marks sheet, and beside it a folder of feedback",
    "写出成绩表，并在旁边生成反馈文件夹",
))))]
pub(crate) struct MarkArgs {
    #[arg(help = both("reversi or gomoku", "reversi（黑白棋）或 gomoku（五子棋）"))]
    game: String,

    #[arg(required_unless_present = "class", conflicts_with = "class")]
    #[arg(help = both("A command, a .c, .cpp, .py or .java file, or a folder or zip of sources", "一条命令、一个 .c、.cpp、.py 或 .java 文件，或者源码的文件夹或 zip 包"))]
    program: Option<String>,

    #[arg(long)]
    #[arg(help = both("Mark every sentence of the course's brief", "按任务书逐条评分"))]
    brief: bool,

    #[command(flatten)]
    flags: ProgramFlags,

    #[arg(long, value_name = "FOLDER")]
    #[arg(help = both("Mark a class: a folder or zip, with a file, folder or zip for each student", "给全班评分：文件夹或 zip 包，里面每名学生一个文件、文件夹或 zip 包"))]
    class: Option<PathBuf>,

    #[command(flatten)]
    csv: CsvFlag,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    confinement: UnconfinedFlag,
}

pub(crate) fn run_mark(
    args: &MarkArgs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let kind = FlagValue::new("mark", &args.game, locale).one_of("reversi, gomoku", game_named)?;
    let jobs = args.jobs.count(locale)?;
    let mut settings =
        MarkSettings { kind, brief: args.brief, hints: Hints::default(), time: None, locale };
    args.flags.apply(&mut settings)?;
    args.confinement.apply(args.class.as_slice(), args.csv.path());
    if let Some(folder) = &args.class {
        ask_if_unconfined(args.confinement.unconfined, locale)?;
        return mark_class(folder, &settings, jobs, args.csv.path(), out);
    }

    let program = args.program.as_deref().unwrap_or_default();
    let mut settings = with_flags_file(Path::new(program), &settings).map_err(Failure::Usage)?;
    // For one program, the command line overrides its file. In a class it is the other way round.
    args.flags.apply(&mut settings)?;
    mark_one(program, &settings, args.csv.path(), out)
}

pub(crate) fn game_named(name: &str) -> Option<MarkedGame> {
    match name.to_lowercase().as_str() {
        "reversi" | "othello" | "黑白棋" => Some(MarkedGame::Reversi),
        "gomoku" | "五子棋" => Some(MarkedGame::Gomoku),
        _ => None,
    }
}

/// Marks a source, a folder or zip of sources or a command, and prints its page.
fn mark_one(
    program: &str,
    settings: &MarkSettings,
    sheet: Option<&Path>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let locale = settings.locale;
    let path = Path::new(program);
    let name = match HandedEntry::at(path) {
        Ok(entry) => entry.short_name().to_owned(),
        Err(_) => "program".to_owned(),
    };
    let mut files = None;
    if let Some(sheet) = sheet {
        let mut inputs = Inputs::default();
        for path in paths_in_command(program) {
            inputs.add(&path);
        }
        files = Some(
            MarkFiles::new(sheet, [name.as_str()], &inputs, settings).map_err(Failure::Usage)?,
        );
    }

    let wanted = wanted_game(settings);
    let result = if names_hand_in(program) {
        StudentResult::mark_hand_in(name, HandIn::open_path(path, wanted), settings)
    } else {
        StudentResult::mark(name, Runnable::from_text(program, wanted), settings)
    };
    if let Some(files) = &mut files {
        files.add(0, &result).map_err(Failure::Usage)?;
    }

    match &result.report {
        Ok(report) => {
            write!(out, "{}", result.page(locale))?;
            if report.has_failed() { Err(Failure::Check(String::new())) } else { Ok(()) }
        }
        Err(why) => {
            let messages = format!("{}{}", result.choice, result.compiler_messages);
            let mut cause =
                tr!(locale, "{}: {why}\n{}", "{}：{why}\n{}", escape(program), messages);
            if let Some(files) = &files {
                if !files.are_written() {
                    cause += &files.summary();
                }
            }
            Err(Failure::Usage(cause.trim_end().to_owned()))
        }
    }
}
