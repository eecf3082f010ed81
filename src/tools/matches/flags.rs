//! The flags that `qipan match` and `qipan tournament` share.

use std::path::PathBuf;

use crate::basics::{Locale, tr};
use crate::console::{BadFlag, optional};
use crate::tools::engines::engine::TimeLimits;
use crate::tools::flags::{SeedAndTimeFlags, TimeoutFlag, both};

const MOST_GAMES: usize = 1_000_000;

#[derive(clap::Args, Default)]
#[command(mut_arg("timeout", |flag| flag.help(both(
    "A program that takes longer to answer loses (default 10 plus twice --time)",
    "程序超过这个秒数不回答即判负（默认为 10 加上 --time 的两倍）",
))))]
pub(crate) struct MatchFlags {
    // Without this, the help would list the game after the players, by the alphabet.
    #[arg(display_order = 0)]
    #[arg(help = both("The game, as it is named at the prompt", "游戏名称，与对局时相同"))]
    pub game: String,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both(
        "Games for each pair (default: 20 in a match, 2 in a tournament)",
        "每两个选手之间的对局数（默认：match 为 20，tournament 为 2）",
    ))]
    games: Option<String>,

    #[command(flatten)]
    pub(super) seed_and_time: SeedAndTimeFlags,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("Take the openings from a file, one on each line", "从文件读取开局，每行一个"))]
    pub(super) openings: Option<PathBuf>,

    #[arg(long, value_name = "FOLDER")]
    #[arg(help = both("Save every game in this folder", "把每局棋谱保存到这个文件夹"))]
    pub(super) save: Option<PathBuf>,

    #[arg(long)]
    #[arg(help = both("Report each player's time a move, on standard error", "在标准错误中报告各选手每步的用时"))]
    pub(super) times: bool,
}

impl MatchFlags {
    /// The flags of a tournament with only `--games` and `--timeout`, once both are checked.
    pub fn with(
        games: &Option<String>,
        timeout: &TimeoutFlag,
        locale: Locale,
    ) -> Result<MatchFlags, BadFlag> {
        let flags =
            MatchFlags { games: games.clone(), timeout: timeout.clone(), ..MatchFlags::default() };
        flags.games(locale)?;
        flags.time_limits(locale)?;
        Ok(flags)
    }

    /// The number of games for each pair of players, if `--games` is given.
    pub(super) fn games(&self, locale: Locale) -> Result<Option<usize>, BadFlag> {
        optional("--games", &self.games, locale, |value| value.number(1..=MOST_GAMES))
    }

    pub(super) fn time_limits(&self, locale: Locale) -> Result<TimeLimits, BadFlag> {
        let mut limits = TimeLimits::new(self.seed_and_time.time(locale)?);
        if let Some(timeout) = self.timeout.seconds(locale)? {
            limits.timeout = timeout;
        }
        if limits.time.is_some_and(|time| limits.timeout < time) {
            return Err(BadFlag::Refused(tr!(
                locale,
                "--timeout must not be less than --time",
                "--timeout 不能小于 --time"
            )));
        }
        Ok(limits)
    }
}
