//! From the flags to the standings.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::contested::Contested;
use super::field::{Field, SetAside, read_entries};
use super::outputs::check_outputs;
use super::report::{FirstForfeit, Report};
use crate::basics::tr;
use crate::system::file;
use crate::system::signals::ExitHook;
use crate::system::threads::in_parallel;
use crate::tools::failure::Failure;
use crate::tools::flags::{Jobs, both};
use crate::tools::matches::contest::ContestArgs;
use crate::tools::matches::contest::entrant::Entrant;
use crate::tools::matches::contest::venue::Venue;
use crate::tools::matches::referee::Round;
use crate::tools::matches::standings::{Standings, pairs};
use crate::tools::status_line::StatusLine;

/// Each pair plays one opening with both colours, unless `--games` says otherwise.
const USUAL_GAMES: usize = 2;
/// The sheet is written this often, so that not even a power cut loses the games played.
const SHEET_EVERY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(crate) struct TournamentArgs {
    #[command(flatten)]
    pub terms: ContestArgs,
    #[arg(required = true, value_name = "PLAYER")]
    #[arg(help = both(
        "Players as in match, or a folder of students' simple: programs",
        "选手，写法同 match；也可以是存放学生 simple: 程序的文件夹",
    ))]
    players: Vec<String>,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("Write the standings as a sheet", "把排名写成表格文件"))]
    csv: Option<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,
}

pub(crate) fn play_tournament<G: Contested>(
    mut venue: Venue<G>,
    args: &TournamentArgs,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let locale = venue.conditions.locale;
    let jobs = args.jobs.count(locale)?;
    let entries = read_entries(&args.players, &venue.choices, locale).map_err(Failure::Usage)?;
    check_outputs(&mut venue, &args.players, &entries, args.csv.as_deref())?;
    let Field { names, entrants, set_aside } = Field::gather(entries, &mut venue, jobs)?;
    for SetAside { name, reason, evidence } in &set_aside {
        writeln!(
            out,
            "{}",
            tr!(locale, "Set aside: {name}: {reason}", "{name} 未能参赛：{reason}")
        )?;
        evidence.iter().try_for_each(|evidence| writeln!(out, "{evidence}"))?;
    }
    out.flush()?;
    if entrants.len() < 2 {
        return Err(Failure::Usage(tr!(
            locale,
            "a tournament needs two players that can play",
            "循环赛至少需要两名能够参赛的选手"
        )));
    }

    if let Some(earlier) = args.csv.as_deref().filter(|sheet| file::holds_something(sheet)) {
        let notice = file::back_up(earlier, locale).map_err(Failure::Usage)?;
        let _ = writeln!(io::stderr(), "{notice}");
    }
    let games = venue.games.unwrap_or(USUAL_GAMES) * pairs(entrants.len()).count();
    let (standings, forfeits, sheet) = (Standings::new(names), BTreeMap::new(), args.csv.clone());
    let report = Report { standings, set_aside, forfeits, games, sheet, locale };
    report.write_sheet().map_err(Failure::Usage)?;
    let report = Arc::new(Mutex::new(report));
    let on_signal = report_if_interrupted(Arc::clone(&report));
    let played = play_games(&mut venue, &entrants, jobs, &report);
    drop(on_signal);

    let report = locked(&report);
    let written = report.write_sheet().map_err(Failure::Usage);
    for record in report.standings.records.iter().filter(|_| args.terms.times) {
        let _ = writeln!(io::stderr(), "{}", record.pace.line(&record.name, locale));
    }
    writeln!(out, "{}", report.page())?;
    played.and(written)
}

fn locked(report: &Mutex<Report>) -> MutexGuard<'_, Report> {
    report.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A signal ends the run with the standings of the games that were finished.
fn report_if_interrupted(report: Arc<Mutex<Report>>) -> ExitHook {
    ExitHook::new(move || {
        let report = locked(&report);
        if let Err(cause) = report.write_sheet() {
            let _ = writeln!(io::stderr(), "qipan: {cause}");
        }
        let after_progress = if io::stdout().is_terminal() { "\n" } else { "" };
        let _ = writeln!(io::stdout(), "{after_progress}{}", report.page());
    })
}

/// Every pair plays the games that a match between them would.
fn play_games<G: Contested>(
    venue: &mut Venue<G>,
    entrants: &[Entrant<G>],
    jobs: usize,
    report: &Mutex<Report>,
) -> Result<(), Failure> {
    let (locale, table) = (venue.conditions.locale, venue.table.clone());
    let rounds = venue.rounds().take(venue.games.unwrap_or(USUAL_GAMES));
    let tasks =
        rounds.flat_map(|round| pairs(entrants.len()).map(move |pair| (pair, round.clone())));
    let play = |(pair, round): ([usize; 2], Round<G>)| {
        (pair, table.play(&round, pair.map(|player| &entrants[player]), &G::computer))
    };
    let (mut status, mut sheet_written) = (StatusLine::default(), Instant::now());
    status.show(&locked(report).progress());
    in_parallel(jobs, tasks, play, |number, (pair, finished)| {
        let (game, finished) = (number + 1, finished.map_err(Failure::Usage)?);
        let mut report = locked(report);
        let names = pair.map(|player| report.standings.records[player].name.clone());
        let digits = report.games.to_string().len();
        let [a, b] = names.each_ref().map(|name| fit_for_a_file(name));
        venue.save(&format!("{game:0digits$}-{a}-{b}"), &finished.played.history, &mut status)?;
        report.standings.count(pair, &finished.played);

        if let Some((lost, evidence)) =
            finished.played.forfeited.as_ref().zip(venue.evidence(&finished))
        {
            let seat = lost.seat as usize;
            let (what, other) = (lost.befell(&names[seat], locale), &names[1 - seat]);
            let line = tr!(
                locale,
                "Game {game}, against {other}: {what}",
                "第 {game} 局，对手 {other}：{what}"
            );
            if report.forfeits.get(&pair[seat]).is_none_or(|first| game < first.game) {
                report.forfeits.insert(pair[seat], FirstForfeit { game, line, evidence });
            }
        }
        status.show(&report.progress());
        if sheet_written.elapsed() > SHEET_EVERY {
            // A spreadsheet may have it open for now. Only the last writing must succeed.
            let _ = report.write_sheet();
            sheet_written = Instant::now();
        }
        Ok(())
    })
}

/// The start of a player's name, in characters that every system allows in a file's.
fn fit_for_a_file(name: &str) -> String {
    name.chars()
        .take(24)
        .map(|letter| if letter.is_alphanumeric() { letter } else { '_' })
        .collect()
}
