//! The flags of a match or a tournament, and what each game brings to one.

use std::path::PathBuf;

use crate::basics::openings::{Openings, Starts, varied};
use crate::basics::{Game, Locale, Seed, tr};
use crate::console::{Catalogue, FlagValue, FlagValues, optional};
use crate::tools::engines::engine::TimeLimits;
use crate::tools::failure::Failure;
use crate::tools::flags::both;
use crate::tools::matches::book::BookStyle;

#[derive(clap::Args)]
pub(crate) struct ContestArgs {
    // Without this, the help would list the game after the players, by the alphabet.
    #[arg(display_order = 0)]
    #[arg(help = both("The game, as it is named at the prompt", "游戏名称，与对局时相同"))]
    pub game: String,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both(
        "Games for each pair (default: 20 in a match, 2 in a tournament)",
        "每两个选手之间的对局数（默认：match 为 20，tournament 为 2）",
    ))]
    pub(super) games: Option<String>,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Fixes the openings and all chance (default 0)", "固定开局和所有随机选择（默认 0）"))]
    pub(super) seed: Option<String>,

    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(help = both("Time for a move, for expert and for engines", "expert 和外部引擎每步的用时（秒）"))]
    time: Option<String>,

    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(help = both(
        "A program that takes longer to answer loses (default 10 plus twice --time)",
        "程序超过这个秒数不回答即判负（默认为 10 加上 --time 的两倍）",
    ))]
    timeout: Option<String>,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("Take the openings from a file, one on each line", "从文件读取开局，每行一个"))]
    pub(super) openings: Option<PathBuf>,

    #[arg(long, value_name = "FOLDER")]
    #[arg(help = both("Save every game in this folder", "把每局棋谱保存到这个文件夹"))]
    pub save: Option<PathBuf>,

    #[arg(long)]
    #[arg(help = both("Report each player's time a move, on standard error", "在标准错误中报告各选手每步的用时"))]
    pub times: bool,
}

impl ContestArgs {
    pub(super) fn limits(&self, locale: Locale) -> Result<TimeLimits, Failure> {
        let time = optional("--time", &self.time, locale, FlagValue::seconds)?;
        let timeout = optional("--timeout", &self.timeout, locale, FlagValue::seconds)?;
        let timeout = timeout.unwrap_or(TimeLimits::new(time).timeout);
        if time.is_some_and(|time| timeout < time) {
            return Err(Failure::Usage(tr!(
                locale,
                "--timeout must not be less than --time",
                "--timeout 不能小于 --time"
            )));
        }
        Ok(TimeLimits { time, timeout })
    }
}

/// What the command line asks for, apart from the players.
#[derive(Clone, Copy)]
pub(crate) struct Conditions<'a> {
    pub terms: &'a ContestArgs,
    /// The flags for the board and its rules, as the game takes them at the prompt.
    pub given: &'a FlagValues,
    pub catalogue: &'a Catalogue,
    pub locale: Locale,
}

/// Where the games of a match start.
pub(crate) struct Contest<G: Game> {
    /// Makes up the openings.
    pub starts: fn(G, Seed) -> Starts<G>,
    /// How `--openings` gives them instead, if it can.
    pub book: Option<BookStyle<G>>,
}

impl<G: Game + 'static> Contest<G> {
    /// Each game starts with a few moves.
    pub fn varied(book: Option<BookStyle<G>>) -> Contest<G>
    where
        G: Openings,
    {
        Contest { book, ..Contest::dealt(|start, seed| Box::new(varied(start, seed))) }
    }

    /// Each game has a start position of its own.
    pub fn dealt(starts: fn(G, Seed) -> Starts<G>) -> Contest<G> {
        Contest { starts, book: None }
    }
}
