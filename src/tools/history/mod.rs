//! `qipan history`: the user's finished games, as a list with the score, or one of them again.

mod list;
mod score;

use std::io::{self, IsTerminal};

use crate::basics::{Locale, normalise, tr};
use crate::console::{Catalogue, Console, FinishedFile, FlagValues, finished_files};
use crate::tools::failure::{Failure, ending};
use crate::tools::flags::{Jobs, both, study_jobs_help};
use list::list_games;

/// At a terminal, the list has only this many of the latest games unless all are asked for.
const LATEST_GAMES: usize = 10;

#[derive(clap::Args)]
#[command(mut_arg("jobs", |flag| flag.help(study_jobs_help())))]
pub(crate) struct HistoryArgs {
    #[arg(value_name = "N|last")]
    #[arg(help = both("Replay this game of the list", "回放列表中的这一局"))]
    number: Option<String>,

    #[arg(long)]
    #[arg(help = both("Review game N, or else your last game", "复盘第 N 局；不写 N 则复盘最近一局"))]
    review: bool,

    #[arg(long, conflicts_with_all = ["number", "review"])]
    #[arg(help = both("List every game, and not only the latest", "列出全部对局，而不只是最近几局"))]
    all: bool,

    #[arg(long, help = both("Show no boards", "不显示棋盘"))]
    quiet: bool,

    #[command(flatten)]
    jobs: Jobs,
}

/// Lists the finished games, or opens one. The flags that are `given` say how it is shown.
pub(crate) fn run_history(
    args: &HistoryArgs,
    given: &FlagValues,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<(), Failure> {
    let locale = console.locale;
    console.quiet |= args.quiet;
    console.jobs = args.jobs.given(locale)?;
    if !catalogue.keeps_games {
        let cause = tr!(locale, "this game keeps no history", "这种棋不保存对局记录");
        return Err(Failure::Usage(cause));
    }
    catalogue.check(given, locale).map_err(Failure::Usage)?;
    let files = finished_files(locale).map_err(Failure::Usage)?;

    if args.number.is_none() && !args.review {
        let shown =
            if args.all || !io::stdout().is_terminal() { files.len() } else { LATEST_GAMES };
        console.say(list_games(&files, shown, catalogue, locale));
        return Ok(());
    }

    let word = args.number.as_deref().unwrap_or("last");
    let number = game_number(word, &files, locale).map_err(Failure::Usage)?;
    let mut game = files[number - 1].open(catalogue, locale).map_err(Failure::Usage)?;
    catalogue.set(game.as_mut(), given, locale).map_err(Failure::Usage)?;
    // A review has its own chart, which a board for every move would push out of sight.
    console.quiet |= args.review;
    let title = tr!(locale, "Game {number}", "第 {number} 局");
    match game.replay(console, catalogue, &title, args.review) {
        Ok(()) => Ok(()),
        Err(stop) => ending(stop),
    }
}

/// The number of the game that `word` names.
fn game_number(word: &str, files: &[FinishedFile], locale: Locale) -> Result<usize, String> {
    let last = files.len();
    if last == 0 {
        return Err(tr!(locale, "you have no finished game yet", "还没有下完的对局"));
    }
    let name = normalise(word);
    match name.parse() {
        Ok(number) if (1..=last).contains(&number) => Ok(number),
        _ if name == "last" || name == "最近" => Ok(last),
        _ => Err(tr!(
            locale,
            "the finished games are numbered 1 to {last}, not {}",
            "下完的棋编号是 1 到 {last}，没有{}",
            locale.quote(word)
        )),
    }
}
