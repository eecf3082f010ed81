//! `qipan grade`: from a class's hand-ins to a workbook, and a page for each student.
//!
//! It is a layer over the marker and the tournament. [`run_grade`] has the steps in order.

mod carry_over;
mod copies;
mod games;
mod grades;
mod matching;
mod outputs;
mod players;
mod progress;
mod roster;
mod sprt;
mod tournament;
mod workbook;
mod xlsx;

use std::io::Write;
use std::path::PathBuf;

use super::consent::{HandInSnapshot, ask_if_unconfined};
use super::failure::Failure;
use super::flags::{Jobs, TimeoutFlag, UnconfinedFlag, both};
use super::marking::{ClassList, MarkSettings, ProgramFlags, game_named};
use super::matches::flags::MatchFlags;
use super::scripts::teachers::read_teachers_scripts;
use crate::basics::{Locale, tr};
use crate::console::FlagValue;
use crate::system::file::Inputs;
use crate::system::text::file_name;
use carry_over::carry_over;
use copies::identical_sources;
use games::{GameChecks, mark_games, read_hand_ins};
use grades::ClassGrades;
use matching::{ClassRows, match_to_roster, rows_without_roster};
use outputs::GradeFiles;
use players::PlayerMarker;
use progress::ProgressFile;
use roster::Roster;

#[derive(clap::Args)]
#[command(mut_arg("timeout", |flag| flag.help(both(
    "The time that a tournament player has for a move (default 10)",
    "参赛程序每步的时限（秒，默认 10）",
))))]
pub(crate) struct GradeArgs {
    #[arg(display_order = 0, value_name = "reversi|gomoku")]
    #[arg(help = both("The game", "黑白棋或五子棋"))]
    game: String,

    #[arg(value_name = "HAND-INS")]
    #[arg(help = both("The class's work, as a folder or a zip", "全班的作业：文件夹或 zip 包"))]
    hand_ins: PathBuf,

    #[arg(long, value_name = "FILE.xlsx")]
    #[arg(help = both("The workbook to write; the students' pages go beside it", "要写出的成绩册；每名学生的反馈放在它旁边"))]
    out: PathBuf,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("The school's list of numbers and names, as CSV", "学校的名单（学号和姓名），CSV 格式"))]
    roster: Option<PathBuf>,

    #[arg(long)]
    #[arg(help = both("The class had no brief: check only the rules and the input", "没有使用任务书：只检查规则和输入处理"))]
    open: bool,

    #[arg(long, value_name = "FOLDER")]
    #[arg(help = both("Add a check for each .moves script in this folder", "把这个文件夹里的每个 .moves 脚本加作一项检查"))]
    scripts: Option<PathBuf>,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Games for each pair in the tournament (default 2)", "循环赛中每两名选手的对局数（默认 2）"))]
    games: Option<String>,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    program_flags: ProgramFlags,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    confinement: UnconfinedFlag,
}

pub(crate) fn run_grade(
    args: &GradeArgs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    // All that the teacher has given is checked before any time is spent.
    let checks = read_checks(args, locale)?;
    let game = checks.settings.kind;
    let jobs = args.jobs.count(locale)?;
    let match_flags = MatchFlags::with(&args.games, &args.timeout, locale)?;
    let class = ClassList::read(&args.hand_ins, locale).map_err(Failure::Usage)?;
    let ClassRows { rows, mut remarks } = read_rows(args, &class, locale)?;
    remarks.extend(class.left_out_lines(locale));
    let files =
        GradeFiles::new(&args.out, &inputs(args, &class), locale).map_err(Failure::Usage)?;

    let mut private = vec![args.hand_ins.clone()];
    private.extend(args.roster.clone());
    private.extend(args.scripts.clone());
    args.confinement.apply(&private, Some(&args.out));
    ask_if_unconfined(args.confinement.unconfined, locale)?;
    let snapshot = HandInSnapshot::take(class.disk_paths());
    let mut progress = ProgressFile::open(&files.progress, locale).map_err(Failure::Usage)?;
    for remark in &remarks {
        writeln!(out, "{remark}")?;
    }
    if progress.has_results() {
        writeln!(out, "{}", going_on(&files, locale))?;
    }
    out.flush()?;

    let contents = read_hand_ins(&rows, jobs);
    let games = mark_games(&rows, &contents, &checks, jobs, &mut progress, out)?;
    let player_marker = PlayerMarker {
        rows: &rows,
        contents: &contents,
        games: &games,
        settings: &checks.settings,
        flags: &match_flags,
        jobs,
    };
    let players = player_marker.mark(&mut progress, out)?;
    let copies = identical_sources(&rows, &contents, game, locale);
    let mut grades = ClassGrades::new(&rows, &contents, &checks, games, players, copies, remarks);

    // The earlier workbook is read last, since the teacher may have gone on typing in it.
    let carried = carry_over(&args.out, &mut grades, locale);
    let changes = snapshot.changes(locale);
    for line in carried.iter().chain(&changes) {
        writeln!(out, "{line}")?;
        grades.remarks.push(line.clone());
    }
    files.write(&grades, &contents, game, locale).map_err(Failure::Usage)?;
    writeln!(out, "{}", grades.summary(locale))?;
    writeln!(out, "{}", files.summary(locale))?;
    if changes.is_empty() { Ok(()) } else { Err(Failure::Check(String::new())) }
}

fn read_checks(args: &GradeArgs, locale: Locale) -> Result<GameChecks, Failure> {
    let kind = FlagValue::new("grade", &args.game, locale).one_of("reversi, gomoku", game_named)?;
    let mut settings =
        MarkSettings { kind, brief: !args.open, hints: Default::default(), time: None, locale };
    args.program_flags.apply(&mut settings)?;
    let scripts = match &args.scripts {
        Some(folder) => read_teachers_scripts(folder, locale).map_err(Failure::Usage)?,
        None => Vec::new(),
    };
    Ok(GameChecks { settings, scripts })
}

fn read_rows(args: &GradeArgs, class: &ClassList, locale: Locale) -> Result<ClassRows, Failure> {
    let Some(path) = &args.roster else { return Ok(rows_without_roster(&class.students)) };
    let roster = Roster::read(path, locale).map_err(Failure::Usage)?;
    Ok(match_to_roster(&class.students, &roster, locale))
}

/// All that the run reads, so that it writes over none of it.
fn inputs(args: &GradeArgs, class: &ClassList) -> Inputs {
    let mut inputs = Inputs::default();
    class.add_to_inputs(&mut inputs);
    for path in [&args.roster, &args.scripts].into_iter().flatten() {
        inputs.add(path);
    }
    inputs
}

fn going_on(files: &GradeFiles, locale: Locale) -> String {
    let name = file_name(&files.progress);
    tr!(
        locale,
        "Work that has not changed keeps its results from {name}. To start afresh, delete that file.",
        "没有改动的作业沿用 {name} 里的结果；要全部重评，请删除这个文件。"
    )
}
