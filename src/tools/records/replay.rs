//! `qipan replay`: the games in some files, move by move.

use std::path::{Path, PathBuf};

use crate::basics::{Say, tr};
use crate::console::{Catalogue, Console, FlagValues, Opened, Stop, no_such_game, warning};
use crate::system::file::{Contents, cannot_read};
use crate::system::text::file_name;
use crate::tools::failure::{Failure, ending};
use crate::tools::flags::{GameNumberFlag, Jobs, both, study_jobs_help};

#[derive(clap::Args)]
#[command(mut_arg("jobs", |flag| flag.help(study_jobs_help())))]
pub(crate) struct ReplayArgs {
    #[arg(required = true, value_name = "FILE")]
    #[arg(help = both(
        "Saves, lists of moves, PGN, GGF, SGF, PSQ, WTHOR, or the records of RenjuNet, Renlib, \
         Yixin, Piskvork, PlayOK, Othello Quest or China's contests",
        "存档、着法序列、PGN、GGF、SGF、PSQ、WTHOR，或 RenjuNet、Renlib、\
         Piskvork、弈心、PlayOK、Othello Quest、计算机博弈大赛的棋谱",
    ))]
    files: Vec<PathBuf>,

    #[command(flatten)]
    game: GameNumberFlag,

    #[arg(long, help = both("One line for each game, and no boards", "每局只输出一行，不显示棋盘"))]
    quiet: bool,

    #[arg(long, help = both("Chart each game and find its costliest moves", "画出形势图，找出损失最大的着法"))]
    review: bool,

    #[command(flatten)]
    jobs: Jobs,
}

/// A replay under way, and what it could not show. Each fault has had its `Error:` line.
struct ReplayRun<'a> {
    catalogue: &'a Catalogue,
    given: &'a FlagValues,
    /// Only the game with this number, counted from 1.
    wanted: Option<usize>,
    review: bool,
    first_bad_file: Option<String>,
    bad_games: usize,
}

/// Replays every game in the files, going on past those that cannot be read.
pub(crate) fn replay_files(
    args: &ReplayArgs,
    given: &FlagValues,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<(), Failure> {
    let locale = console.locale;
    console.quiet |= args.quiet;
    console.jobs = args.jobs.given(locale)?;
    let wanted = args.game.number(locale)?;
    catalogue.check(given, locale).map_err(Failure::Usage)?;
    let mut replay = ReplayRun {
        catalogue,
        given,
        wanted,
        review: args.review,
        first_bad_file: None,
        bad_games: 0,
    };
    if let Err(stop) = replay.show_files(&args.files, console) {
        ending(stop)?;
    }
    if let Some(cause) = replay.first_bad_file {
        return Err(Failure::Usage(cause));
    }
    let games = replay.bad_games;
    if games > 0 {
        return Err(Failure::Check(tr!(
            locale,
            "games that could not be replayed: {games}",
            "有 {games} 局无法回放"
        )));
    }
    Ok(())
}

impl ReplayRun<'_> {
    fn show_files(&mut self, paths: &[PathBuf], console: &mut Console) -> Result<(), Stop> {
        for path in paths {
            if let Some(cause) = self.show_file(path, console)? {
                let error = cannot_read(path, &cause, console.locale);
                console.error(&error);
                self.first_bad_file.get_or_insert(error);
            }
        }
        Ok(())
    }

    /// Replays the games of one file. Gives the cause if the file cannot be used at all.
    fn show_file(&mut self, path: &Path, console: &mut Console) -> Result<Option<String>, Stop> {
        let locale = console.locale;
        let file = match Contents::read(path) {
            Ok(file) => file,
            Err(error) => return Ok(Some(error.say(locale))),
        };
        for (index, game) in self.catalogue.read(&file, None, locale).enumerate() {
            let number = index + 1;
            let name = tr!(locale, "{}, game {number}", "{} 第 {number} 局", file_name(path));
            match game {
                Err(bad) if bad.is_no_record => return Ok(Some(bad.cause)),
                _ if self.wanted.is_some_and(|wanted| wanted != number) => continue,
                Ok(Opened { mut game, warning: doubt }) => {
                    if let Err(bad) = game.set(self.given, locale) {
                        return Ok(Some(bad.into()));
                    }
                    game.replay(console, self.catalogue, &name, self.review)?;
                    if let Some(doubt) = doubt {
                        let doubt = tr!(locale, "{name}: {doubt}", "{name}：{doubt}");
                        console.say(warning(&doubt, locale));
                    }
                }
                Err(bad) => {
                    console.error(&tr!(locale, "{name}: {}", "{name}：{}", bad.cause));
                    self.bad_games += 1;
                    console.flush()?;
                }
            }
            if self.wanted.is_some() {
                return Ok(None);
            }
        }
        Ok(self.wanted.map(|number| no_such_game(number, locale)))
    }
}
