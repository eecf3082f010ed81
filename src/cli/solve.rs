//! `qipan solve`: the best move and exact score of each Reversi position in an OBF file.

use std::io::Write;
use std::path::PathBuf;

use super::failure::Failure;
use super::help::both;
use crate::basics::{Game, Locale, Say, file, file_name, tr};
use crate::formats::obf;
use crate::formats::obf::Problem;
use crate::reversi::rules::final_lead;
use crate::reversi::search;

/// Room for some hundred thousand positions.
const LARGEST_FILE: u64 = 16 << 20;

#[derive(clap::Args)]
pub(super) struct SolveArgs {
    #[arg(help = both(
        "An OBF file: on each line 64 cells (X black, O white, - empty) and the side to move",
        "OBF 文件：每行 64 个格子（X 为黑，O 为白，- 为空），后接行棋方",
    ))]
    file: PathBuf,
}

/// Reads the whole file first, so that a bad line does not come to light after an hour's work.
pub(super) fn solve_file(
    args: &SolveArgs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let refuse = |cause: String| Failure::Usage(format!("{}: {cause}", file_name(&args.file)));
    let text = file::read_text(&args.file, LARGEST_FILE).map_err(|bad| refuse(bad.say(locale)))?;
    let problems = obf::read(&text).map_err(|bad| refuse(bad.say(locale)))?;
    for (advice, lead) in problems.iter().map(|problem| answer(problem, locale)) {
        writeln!(out, "{advice} {lead:+}")?;
        out.flush()?;
    }
    Ok(())
}

/// What the side named in a problem should do, and its final lead with perfect play.
fn answer(Problem { game, side }: &Problem, locale: Locale) -> (String, i32) {
    match search::solve(game) {
        Some((best, lead)) if game.turn() == *side => (best.to_string(), lead),
        Some((_, other_sides_lead)) => (tr!(locale, "pass", "停着"), -other_sides_lead),
        None => (tr!(locale, "over", "终局"), final_lead(game.board(), *side)),
    }
}
