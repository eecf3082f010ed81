//! `qipan tournament`: a round robin, in which everyone plays everyone.
//!
//! Its games run on several threads, so the functions here ask that positions and moves are
//! `Send + Sync`, and that the game's levels are plain [`Computer`] values.

pub(crate) mod entries;
mod report;
pub(crate) mod standings;

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::flags::MatchFlags;
use super::players::{Entrant, PlayerSpec};
use super::referee::ScheduledGame;
use super::saved_games::SavedGames;
use super::setup::{MatchGame, MatchSetup};
use crate::basics::{Computer, Locale, Player, tr};
use crate::console::Playable;
use crate::system::file::{self, Output};
use crate::system::signals::ExitHook;
use crate::system::threads::in_parallel;
use crate::tools::consent::{HandInSnapshot, ask_if_unconfined};
use crate::tools::failure::Failure;
use crate::tools::flags::{CsvFlag, Jobs, UnconfinedFlag, both};
use crate::tools::marking::holds_sources;
use crate::tools::status_line::StatusLine;
use entries::{EntryList, Participants, SetAside, read_entries, run_trials};
use report::{FirstForfeit, STANDINGS, TournamentReport};
use standings::{Standings, pairs};

/// The sheet is written this often, so that not even a power cut loses the games played.
const SHEET_INTERVAL: Duration = Duration::from_secs(2);
/// The characters of a player's name that go into the name of a saved game.
const LONGEST_NAME_IN_FILE: usize = 24;

#[derive(clap::Args)]
#[command(mut_arg("csv", |flag| flag.help(both("Write the standings as a sheet", "把排名写成表格文件"))))]
pub(crate) struct TournamentArgs {
    #[command(flatten)]
    pub flags: MatchFlags,

    #[arg(required = true, value_name = "PLAYER")]
    #[arg(help = both(
        "Players as in match, or a folder or zip of students' simple: programs",
        "选手，写法同 match；也可以是存放学生 simple: 程序的文件夹或 zip 包",
    ))]
    players: Vec<String>,

    #[command(flatten)]
    csv: CsvFlag,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    confinement: UnconfinedFlag,
}

pub(crate) fn play_tournament<G>(
    mut setup: MatchSetup<G>,
    args: &TournamentArgs,
    out: &mut dyn Write,
) -> Result<(), Failure>
where
    G: Playable + Send + Sync,
    G::Move: Send + Sync,
    Computer: Player<G>,
{
    let locale = setup.locale;
    let jobs = args.jobs.count(locale)?;
    let list = read_entries(&args.players, &args.flags.game, &setup.players, locale)
        .map_err(Failure::Usage)?;
    check_outputs(&mut setup, args, &list)?;
    let snapshot = guard_hand_ins(args, &list, locale)?;
    for class in &list.classes {
        for line in class.left_out_lines(locale) {
            writeln!(out, "{line}")?;
        }
    }

    let Participants { names, entrants, set_aside, choices } =
        run_trials(list.entries, &mut setup, jobs);
    for line in choices {
        writeln!(out, "{line}")?;
    }
    print_set_aside(&set_aside, locale, out)?;
    if entrants.len() < 2 {
        snapshot.report_changes(locale, out)?;
        return Err(Failure::Usage(tr!(
            locale,
            "a tournament needs two players that can play",
            "循环赛至少需要两名能够参赛的选手"
        )));
    }

    let report = start_report(&setup, args, names, set_aside).map_err(Failure::Usage)?;
    let report = Arc::new(Mutex::new(report));
    let on_signal = report_if_interrupted(Arc::clone(&report));
    let played = play_all_pairs(&mut setup, &entrants, jobs, &report);
    drop(on_signal);

    // The standings so far are given even if an error has stopped the games.
    let report = lock(&report);
    let written = report.write_sheet();
    if args.flags.times {
        for player in &report.standings.players {
            let _ = writeln!(io::stderr(), "{}", player.times.line(&player.name, locale));
        }
    }
    let has_changed = snapshot.report_changes(locale, out)?;
    writeln!(out, "{}", report.page())?;
    played?;
    written.map_err(Failure::Usage)?;
    if has_changed { Err(Failure::Check(String::new())) } else { Ok(()) }
}

/// The report before the first game. Its sheet is written, once an earlier one has been kept.
fn start_report<G: Playable>(
    setup: &MatchSetup<G>,
    args: &TournamentArgs,
    names: Vec<String>,
    set_aside: Vec<SetAside>,
) -> Result<TournamentReport, String> {
    if let Some(sheet) = args.csv.path() {
        if file::holds_something(sheet) {
            let notice = file::back_up(sheet, setup.locale)?;
            let _ = writeln!(io::stderr(), "{notice}");
        }
    }
    let report = TournamentReport {
        games: setup.games_per_pair() * pairs(names.len()).len(),
        standings: Standings::new(names),
        set_aside,
        forfeits: BTreeMap::new(),
        sheet: args.csv.path().map(Path::to_owned),
        locale: setup.locale,
    };
    report.write_sheet()?;
    Ok(report)
}

/// Sets up the confinement of the students' programs, or asks whether to run them without.
fn guard_hand_ins<G: Playable>(
    args: &TournamentArgs,
    list: &EntryList<G>,
    locale: Locale,
) -> Result<HandInSnapshot, Failure> {
    let mut private: Vec<PathBuf> = args.players.iter().map(PathBuf::from).collect();
    private.extend(args.flags.save.clone());
    args.confinement.apply(&private, args.csv.path());

    let mut hand_ins = Vec::new();
    for entry in &list.entries {
        if let PlayerSpec::HandIn(..) = entry.player {
            hand_ins.extend(entry.player.paths());
        }
    }
    for class in &list.classes {
        hand_ins.extend(class.disk_paths());
    }
    hand_ins.sort();
    hand_ins.dedup();
    if !hand_ins.is_empty() {
        ask_if_unconfined(args.confinement.unconfined, locale)?;
    }
    Ok(HandInSnapshot::take(hand_ins))
}

/// Checks the sheet and the folder for `--save`, and makes that folder, before anything is built.
fn check_outputs<G: Playable>(
    setup: &mut MatchSetup<G>,
    args: &TournamentArgs,
    list: &EntryList<G>,
) -> Result<(), Failure> {
    let locale = setup.locale;
    let mut player_files = Vec::new();
    for entry in &list.entries {
        player_files.extend(entry.player.paths());
    }
    let mut inputs = setup.inputs(&player_files);
    for class in &list.classes {
        class.add_to_inputs(&mut inputs);
    }
    let mut class_folders = Vec::new();
    for word in &args.players {
        if setup.players.read(word, locale).is_err() && Path::new(word).is_dir() {
            class_folders.push(Path::new(word));
        }
    }

    if let Some(sheet) = args.csv.path() {
        let output =
            Output { flag: "--csv", example: Some("standings.csv"), inputs: &inputs, locale };
        output.check_file(sheet, STANDINGS).map_err(Failure::Usage)?;
    }
    // The shell expands `--save p/*` so that the first student's folder follows the flag.
    if let Some(folder) = &args.flags.save {
        if class_folders.iter().any(|class| are_siblings(class, folder)) && holds_sources(folder) {
            let cause = tr!(
                locale,
                "it holds programs, as the players' folders beside it do",
                "它和旁边的选手文件夹一样存放着程序"
            );
            let refusal = SavedGames::output(&inputs, locale).refusal(folder, &cause);
            return Err(Failure::Usage(refusal));
        }
    }
    setup.make_save_folder(&inputs)?;
    // This check comes last, since the sheet may lie in the folder that has just been made.
    if let Some(sheet) = args.csv.path() {
        file::check_writable(sheet, locale).map_err(Failure::Usage)?;
    }
    Ok(())
}

/// Whether these are two different folders in the same folder.
fn are_siblings(a: &Path, b: &Path) -> bool {
    let Ok(a) = path::absolute(a) else { return false };
    let Ok(b) = path::absolute(b) else { return false };
    a != b && a.parent() == b.parent()
}

fn print_set_aside(set_aside: &[SetAside], locale: Locale, out: &mut dyn Write) -> io::Result<()> {
    for SetAside { name, reason, evidence } in set_aside {
        let line = tr!(locale, "Set aside: {name}: {reason}", "{name} 未能参赛：{reason}");
        writeln!(out, "{line}")?;
        if let Some(evidence) = evidence {
            writeln!(out, "{evidence}")?;
        }
    }
    out.flush()
}

fn lock(report: &Mutex<TournamentReport>) -> MutexGuard<'_, TournamentReport> {
    report.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A signal ends the run with the standings of the games that were finished.
fn report_if_interrupted(report: Arc<Mutex<TournamentReport>>) -> ExitHook {
    ExitHook::new(move || {
        let report = lock(&report);
        if let Err(cause) = report.write_sheet() {
            let _ = writeln!(io::stderr(), "qipan: {cause}");
        }
        let after_progress = if io::stdout().is_terminal() { "\n" } else { "" };
        let _ = writeln!(io::stdout(), "{after_progress}{}", report.page());
    })
}

/// Every pair plays the games that a match between them would, `jobs` games at once.
fn play_all_pairs<G>(
    setup: &mut MatchSetup<G>,
    entrants: &[Entrant<G>],
    jobs: usize,
    report: &Mutex<TournamentReport>,
) -> Result<(), Failure>
where
    G: Playable + Send + Sync,
    G::Move: Send + Sync,
    Computer: Player<G>,
{
    // All pairs play their first game, then all their second, and so on. The tasks are made only
    // as they are needed, because there may be millions.
    let pairs = pairs(entrants.len());
    let games = setup.schedule().take(setup.games_per_pair());
    let tasks = games.flat_map(|game| pairs.iter().map(move |&pair| (pair, game.clone())));

    let runner = setup.runner.clone();
    let play = |([a, b], game): ([usize; 2], ScheduledGame<G>)| {
        let players = [&entrants[a], &entrants[b]];
        ([a, b], runner.play(&game, players, &|computer| Box::new(computer)))
    };

    let mut status = StatusLine::default();
    let mut sheet_written_at = Instant::now();
    status.show(&lock(report).progress());
    in_parallel(jobs, tasks, play, |index, (pair, result)| {
        let result = result.map_err(Failure::Usage)?;
        let mut report = lock(report);
        record_game(index + 1, pair, &result, setup, &mut report, &mut status)?;
        status.show(&report.progress());
        if sheet_written_at.elapsed() > SHEET_INTERVAL {
            // A spreadsheet may have the file open for now. Only the last writing must succeed.
            let _ = report.write_sheet();
            sheet_written_at = Instant::now();
        }
        Ok(())
    })
}

/// Saves a finished game, and adds it to the report. `pair` has the numbers of its players.
fn record_game<G: Playable>(
    game: usize,
    pair: [usize; 2],
    result: &MatchGame<G>,
    setup: &mut MatchSetup<G>,
    report: &mut TournamentReport,
    status: &mut StatusLine,
) -> Result<(), Failure> {
    let names = pair.map(|player| report.standings.players[player].name.clone());
    let digits = report.games.to_string().len();
    let file_name = format!("{game:0digits$}-{}-{}", for_file(&names[0]), for_file(&names[1]));
    setup.save(&file_name, &result.played.history, status)?;
    report.standings.count(pair, &result.played);

    let Some(lost) = &result.played.forfeited else { return Ok(()) };
    let Some(evidence) = setup.evidence(result) else { return Ok(()) };
    let locale = setup.locale;
    let loser = lost.player.index();
    let what = lost.describe(&names[loser], locale);
    let other = &names[1 - loser];
    let line =
        tr!(locale, "Game {game}, against {other}: {what}", "第 {game} 局，对手 {other}：{what}");
    report.add_forfeit(pair[loser], FirstForfeit { game, line, evidence });
    Ok(())
}

/// The start of a player's name, in characters that every system allows in a file's name.
fn for_file(name: &str) -> String {
    let mut safe = String::new();
    for letter in name.chars().take(LONGEST_NAME_IN_FILE) {
        safe.push(if letter.is_alphanumeric() { letter } else { '_' });
    }
    safe
}
