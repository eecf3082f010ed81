//! The flags of `qipan replay`, and its exit status.

use std::path::PathBuf;

use super::values::Values;
use super::{Failure, both, ending};
use crate::console::dialogue::Console;
use crate::console::replay::{self, Faults, Request};
use crate::console::words::tr;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(required = true, value_name = "FILE")]
    #[arg(help = both("Saves, transcripts, PGN, GGF, SGF or PSQ", "存档、着法串、PGN、GGF、SGF 或 PSQ 文件"))]
    files: Vec<PathBuf>,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Only this game of each file", "只回放每个文件里的第 N 局"))]
    game: Option<String>,

    #[arg(long, help = both("One line for each game, and no boards", "每局只输出一行，不显示棋盘"))]
    quiet: bool,

    #[arg(long, help = both("Chart each game and find its costliest moves", "画出形势图，找出损失最大的着法"))]
    review: bool,

    #[arg(long, value_name = "STYLE")]
    #[arg(help = both("Draw boards as grid, compact or lines", "棋盘画成 grid、compact 或 lines 样式"))]
    style: Option<String>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<(), Failure> {
    let voice = console.voice;
    console.manner.quiet |= args.quiet;
    let request = Request {
        game: Values(voice).game_number(&args.game)?,
        review: args.review,
        style: Values(voice).style(&args.style)?,
    };
    let mut faults = Faults::default();
    replay::run(console, &args.files, &request, &mut faults).or_else(ending)?;
    match (faults.files.into_iter().next(), faults.games) {
        (Some(cause), _) => Err(Failure::Usage(cause)),
        (None, 0) => Ok(()),
        (None, games) => Err(Failure::Check(tr!(
            voice,
            "games that could not be replayed: {games}",
            "有 {games} 局无法回放"
        ))),
    }
}
