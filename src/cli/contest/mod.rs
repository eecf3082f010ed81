//! `qipan match`: from its flags to two players and their openings.

mod entrant;
mod series;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::failure::Failure;
use super::help::both;
use crate::arena::USUAL_GAMES;
use crate::arena::book::{BookStyle, read_book};
use crate::arena::openings::{Openings, Starts, varied};
use crate::basics::{Game, Locale, Say, Seed, cannot_read, file, tr};
use crate::console::{AnyGame, Catalogue, Given, Playable, Session, Value, no_use_for, optional};
use crate::engines::engine::{Limits, Protocol};
use entrant::Entrant;
use series::Series;

const MOST_GAMES: usize = 1_000_000;
/// The bytes that a file of openings may have.
const LONGEST_BOOK: u64 = 1 << 20;
/// Unless `--timeout` is given, an engine has this long on top of twice its `--time`.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct MatchArgs {
    // Without this, the help would list the game after the players, by the alphabet.
    #[arg(display_order = 0)]
    #[arg(help = both("The game, as it is named at the prompt", "游戏名称，与对局时相同"))]
    pub game: String,

    #[arg(help = both(
        "The player whose results are counted: a level, gtp:COMMAND or gomocup:COMMAND",
        "统计战绩的一方：难度名称、gtp:命令 或 gomocup:命令",
    ))]
    a: String,

    #[arg(help = both("Its opponent, named in the same way", "对手，写法同上"))]
    b: String,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("How many games to play (default 20)", "对局数（默认 20）"))]
    games: Option<String>,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Fixes the openings and all chance (default 0)", "固定开局和所有随机选择（默认 0）"))]
    seed: Option<String>,

    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(help = both("Time for a move, for expert and for engines", "expert 和外部引擎每步的用时（秒）"))]
    time: Option<String>,

    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(help = both(
        "An engine that takes longer to answer loses (default 10 plus twice --time)",
        "引擎超过这个秒数不回答即判负（默认为 10 加上 --time 的两倍）",
    ))]
    timeout: Option<String>,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("Take the openings from a file, one on each line", "从文件读取开局，每行一个"))]
    openings: Option<PathBuf>,

    #[arg(long, value_name = "FOLDER")]
    #[arg(help = both("Save every game in this folder", "把每局棋谱保存到这个文件夹"))]
    save: Option<PathBuf>,

    #[arg(long)]
    #[arg(help = both(
        "Report the time a move on standard error, even if it is not a terminal",
        "即使标准错误不是终端，也在其中报告每步用时",
    ))]
    times: bool,
}

/// What the command line asks of a match.
pub(super) struct MatchRequest<'a> {
    pub args: &'a MatchArgs,
    /// The flags for the board and its rules, as the game takes them at the prompt.
    pub given: &'a Given,
    pub catalogue: &'a Catalogue,
    pub locale: Locale,
}

/// How matches of one game are held.
pub(super) struct Contest<G: Game> {
    /// Makes up the openings.
    pub starts: fn(G, Seed) -> Starts<G>,
    /// How `--openings` gives them instead, if it can.
    pub book: Option<BookStyle<G>>,
    /// How other programs take part, if they can.
    pub protocol: Option<Protocol<G>>,
}

impl<G: Playable> Contest<G> {
    pub fn new(book: Option<BookStyle<G>>, protocol: Option<Protocol<G>>) -> Contest<G>
    where
        G: Openings,
    {
        Contest { starts: |start, seed| Box::new(varied(start, seed)), book, protocol }
    }

    /// Plays a match with the options of `session`, which is new.
    pub fn play(
        &self,
        mut session: Session<G>,
        request: &MatchRequest,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let MatchRequest { args, given, catalogue, locale } = *request;
        let seed = optional("--seed", &args.seed, locale, Value::seed)?.unwrap_or_default();
        catalogue.set(&mut session, given, locale).map_err(Failure::Usage)?;
        // With no person to favour, the game starts as it does in a tournament.
        session.set(&Given::one("play", "both"), locale)?;
        let openings = self.openings(&session, args, seed, locale)?;
        let limits = args.limits(locale)?;
        let entrant = |name| {
            Entrant::named(name, &session.program, self.protocol.as_ref(), limits, locale)
                .map_err(Failure::Usage)
        };
        let games = optional("--games", &args.games, locale, |games| games.number(1..=MOST_GAMES));
        let series = Series {
            a: entrant(&args.a)?,
            b: entrant(&args.b)?,
            games: games?.unwrap_or(USUAL_GAMES),
            seed,
            folder: args.save.clone(),
            times: args.times,
            catalogue,
            illegal: session.program.illegal,
        };
        series.play(openings, locale, out)
    }

    /// The openings in `--openings`, over and over, or else made-up ones.
    fn openings(
        &self,
        session: &Session<G>,
        args: &MatchArgs,
        seed: Seed,
        locale: Locale,
    ) -> Result<Starts<G>, Failure> {
        let start = &session.options.start;
        let Some(path) = &args.openings else { return Ok((self.starts)(start.clone(), seed)) };
        let no_use =
            || Failure::Usage(no_use_for(&session.label().say(locale), "openings", locale));
        let style = self.book.as_ref().ok_or_else(no_use)?;
        let refuse = |cause: String| Failure::Usage(cannot_read(path, &cause, locale));
        let text = file::read_text(path, LONGEST_BOOK).map_err(|why| refuse(why.say(locale)))?;
        let book = read_book(&text, style, start, session.program.illegal, locale);
        let book = book.map_err(refuse)?;
        Ok(Box::new(book.into_iter().cycle()))
    }
}

impl MatchArgs {
    fn limits(&self, locale: Locale) -> Result<Limits, Failure> {
        let time = optional("--time", &self.time, locale, Value::seconds)?;
        let timeout = optional("--timeout", &self.timeout, locale, Value::seconds)?;
        let timeout = timeout.unwrap_or(PATIENCE + 2 * time.unwrap_or_default());
        if time.is_some_and(|time| timeout < time) {
            return Err(Failure::Usage(tr!(
                locale,
                "--timeout must not be less than --time",
                "--timeout 不能小于 --time"
            )));
        }
        Ok(Limits { time, timeout })
    }
}
