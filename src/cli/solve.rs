//! `qipan solve`: the best move and exact score of each Reversi position in an OBF file.

mod obf;
mod words;

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, both};
use crate::console::words::{Say, Voice, file_name};
use crate::reversi::search;
use crate::{Game, Square, file};
use obf::Problem;

/// Room for some hundred thousand positions.
const LARGEST_FILE: u64 = 16 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = both(
        "An OBF file: on each line 64 cells (X black, O white, - empty) and the side to move",
        "OBF 文件：每行 64 个格子（X 为黑，O 为白，- 为空），后接行棋方",
    ))]
    file: PathBuf,
}

/// What the side to move should do.
enum Advice {
    Play(Square),
    Pass,
    GameOver,
}

/// Reads the whole file first, so that a bad line does not come to light after an hour's work.
pub(super) fn run(args: Args, voice: Voice, out: &mut dyn Write) -> Result<(), Failure> {
    let refuse = |cause: String| Failure::Usage(format!("{}: {cause}", file_name(&args.file)));
    let text = file::read_text(&args.file, LARGEST_FILE).map_err(|bad| refuse(bad.say(voice)))?;
    let problems = obf::read(&text).map_err(|bad| refuse(bad.say(voice)))?;
    for (advice, lead) in problems.iter().map(answer) {
        writeln!(out, "{} {lead:+}", advice.say(voice))?;
        out.flush()?;
    }
    Ok(())
}

/// What the side named in a problem should do, and its final lead with perfect play.
fn answer(Problem { game, side }: &Problem) -> (Advice, i32) {
    match search::solve(game) {
        Some((best, lead)) if game.turn() == *side => (Advice::Play(best), lead),
        Some((_, other_sides_lead)) => (Advice::Pass, -other_sides_lead),
        None => (Advice::GameOver, search::final_lead(game.board(), *side)),
    }
}
