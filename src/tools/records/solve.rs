//! `qipan solve`: the best move and exact score of each Reversi position in a file.

use std::io::Write;
use std::path::PathBuf;

use super::errors::Cause;
use super::record::{AnyHistory, Assumed};
use super::referee::ParseResult;
use crate::basics::{Game, Locale, Say, first_side, tr};
use crate::reversi::rules::final_lead;
use crate::reversi::{Reversi, search};
use crate::system::file::Contents;
use crate::system::text::file_name;
use crate::tools::failure::Failure;
use crate::tools::flags::{Jobs, both};
use crate::tools::records;

#[derive(clap::Args)]
#[command(mut_arg("jobs", |flag| flag.help(both(
    "Threads that work on each position (default: all cores)",
    "求解每个局面的线程数（默认等于处理器核数）",
))))]
pub(crate) struct SolveArgs {
    #[arg(help = both(
        "An OBF file: on each line 64 cells (X black, O white, - empty) and the side to move. \
         Or a record, whose last position is solved",
        "OBF 文件：每行 64 个格子（X 为黑，O 为白，- 为空），后接行棋方；也可以是棋谱，求解其最后的局面",
    ))]
    file: PathBuf,

    #[command(flatten)]
    jobs: Jobs,
}

/// Reads the whole file first, so that a bad line does not come to light after an hour's work.
pub(crate) fn solve_file(
    args: &SolveArgs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let threads = args.jobs.count(locale)?;
    let refuse = |cause: String| Failure::Usage(format!("{}: {cause}", file_name(&args.file)));
    let file = Contents::read(&args.file).map_err(|bad| refuse(bad.say(locale)))?;
    for game in records::read(&file, Assumed::default()) {
        last_position(game, locale).map_err(refuse)?;
    }
    // The file is read again, so that the positions need not all be in memory.
    for game in records::read(&file, Assumed::default()) {
        let position = last_position(game, locale).map_err(refuse)?;
        let (advice, lead) = answer(&position, threads, locale);
        writeln!(out, "{advice} {lead:+}")?;
        out.flush()?;
    }
    Ok(())
}

/// The position to solve in one game of a file.
fn last_position(game: ParseResult, locale: Locale) -> Result<Reversi, String> {
    match game {
        Ok(game) => match game.record {
            AnyHistory::Reversi(history) => Ok(history.now().clone()),
            AnyHistory::Gomoku(_) => Err(Cause::NotReversi.at(game.line).say(locale)),
        },
        Err(bad) if matches!(bad.cause, Cause::Empty | Cause::UnknownFormat) => {
            Err(tr!(locale, "it holds no positions", "文件中没有局面"))
        }
        Err(bad) => Err(bad.say(locale)),
    }
}

/// What the side whose turn it is should do, and its final lead with perfect play.
fn answer(game: &Reversi, threads: usize, locale: Locale) -> (String, i32) {
    let side = first_side(game);
    match search::solve(game, threads) {
        Some((best, lead)) if game.turn() == side => (best.to_string(), lead),
        Some((_, other_sides_lead)) => (tr!(locale, "pass", "停着"), -other_sides_lead),
        None => (tr!(locale, "over", "终局"), final_lead(game.board(), side)),
    }
}
