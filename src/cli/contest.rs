//! `qipan match`: from its flags to two players and their openings.

mod series;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::values::Values;
use super::{Failure, both, usage};
use crate::arena::book::{self, Style};
use crate::arena::entrant::Entrant;
use crate::arena::{Openings, USUAL_GAMES, openings};
use crate::console::words::{Say, Voice, cannot_read, tr};
use crate::gomoku::Gomoku;
use crate::history::History;
use crate::level::Levels;
use crate::protocol::engines::{Limits, Protocol, gomocup, gtp};
use crate::record::save::Saveable;
use crate::reversi::Reversi;
use crate::settings::{BadSetting, Program, Settings, Wishes};
use crate::{Side, Square, file};
use series::Series;

const MOST_GAMES: usize = 1_000_000;
/// The bytes that a file of openings may have.
const LONGEST_BOOK: u64 = 1 << 20;
/// Unless `--timeout` is given, an engine has this long on top of twice its `--time`.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct Args {
    // Without this, the help would list the game after the players, by the alphabet.
    #[arg(display_order = 0)]
    #[arg(help = both("reversi, gomoku, easy or junqi", "reversi、gomoku、easy 或 junqi"))]
    game: String,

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

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Board size: Reversi 4, 6 or 8; Gomoku 5 to 26", "棋盘大小：黑白棋 4、6 或 8，五子棋 5 到 26"))]
    size: Option<String>,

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

    #[arg(long, value_name = "BOARD")]
    #[arg(help = both("Junqi's board: 17x17 (default) or 12x5", "军棋的棋盘：17x17（默认）或 12x5"))]
    board: Option<String>,

    #[arg(long)]
    #[arg(help = both("Junqi: bombs turn corners on railways", "军棋：炸弹在铁路上可以拐弯"))]
    flying_bombs: bool,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both(
        "Junqi: this many moves without a fight draw (default 70; 0 for never)",
        "军棋：连续这么多步没有交战即为和棋（默认 70，0 表示不限）",
    ))]
    draw_after: Option<String>,

    #[arg(long)]
    #[arg(help = both(
        "Report the time a move on standard error, even if it is not a terminal",
        "即使标准错误不是终端，也在其中报告每步用时",
    ))]
    times: bool,
}

pub(super) fn run(args: Args, voice: Voice, out: &mut dyn Write) -> Result<(), Failure> {
    let settings = args.settings(voice)?;
    let (size, refuse) = (settings.size, |bad| usage(&bad, voice));
    let mut request = Request { args: &args, settings: &settings, voice, out };
    match settings.program {
        Program::Reversi => {
            let start = Reversi::with_size(size, Side::Black).map_err(refuse)?;
            request.play_from(start, Style::Transcript, gtp::PROTOCOL)
        }
        Program::Gomoku | Program::Duel | Program::Easy => {
            let start = Gomoku::new(size).map_err(refuse)?;
            let style = Style::Offsets(start.board().size());
            request.play_from(start, style, gomocup::PROTOCOL)
        }
        Program::Junqi if args.openings.is_some() => {
            Err(usage(&BadSetting::Flag(Program::Junqi, "--openings"), voice))
        }
        Program::Junqi => request.play(openings::deals(settings.junqi, settings.seed), None),
    }
}

/// The flags of a match, and where its words go.
struct Request<'a> {
    args: &'a Args,
    settings: &'a Settings,
    voice: Voice,
    out: &'a mut dyn Write,
}

impl Request<'_> {
    /// Plays from the openings in `--openings`, over and over, or else from made-up ones.
    fn play_from<G>(&mut self, start: G, style: Style, protocol: Protocol<G>) -> Result<(), Failure>
    where
        G: Levels<Move = Square, Illegal: Say> + Openings + Saveable,
    {
        let Some(path) = &self.args.openings else {
            return self.play(openings::varied(start, self.settings.seed), Some(&protocol));
        };
        let voice = self.voice;
        let refuse = |cause: String| Failure::Usage(cannot_read(path, &cause, voice));
        let text = file::read_text(path, LONGEST_BOOK).map_err(|why| refuse(why.say(voice)))?;
        let book = book::read(&text, style, &start).map_err(|why| refuse(why.say(voice)))?;
        self.play(book.iter().cycle().cloned(), Some(&protocol))
    }

    fn play<G: Levels<Illegal: Say> + Saveable>(
        &mut self,
        openings: impl Iterator<Item = History<G>>,
        protocol: Option<&Protocol<G>>,
    ) -> Result<(), Failure> {
        let (args, voice) = (self.args, self.voice);
        let limits = args.limits(voice)?;
        let entrant =
            |name| Entrant::named(name, protocol, limits).map_err(|why| usage(&why, voice));
        let series = Series {
            a: entrant(&args.a)?,
            b: entrant(&args.b)?,
            games: Values(voice)
                .number("--games", &args.games, 1..=MOST_GAMES)?
                .unwrap_or(USUAL_GAMES),
            seed: self.settings.seed,
            folder: args.save.clone(),
            times: args.times,
        };
        series.play(openings, voice, self.out)
    }
}

impl Args {
    /// The game and its board, which take the same flags as they do at the prompt.
    fn settings(&self, voice: Voice) -> Result<Settings, Failure> {
        let read = Values(voice);
        let program =
            read.argument("match", &self.game, "reversi, gomoku, easy, junqi", Program::named)?;
        let wishes = Wishes {
            seed: read.seed(&self.seed)?,
            size: read.size(&self.size)?,
            board: read.board(&self.board)?,
            flying_bombs: self.flying_bombs,
            draw_after: read.draw_after(&self.draw_after)?,
            ..Wishes::default()
        };
        Settings::of(program).with(&wishes).map_err(|bad| usage(&bad, voice))
    }

    fn limits(&self, voice: Voice) -> Result<Limits, Failure> {
        let time = Values(voice).seconds("--time", &self.time)?;
        let timeout = Values(voice).seconds("--timeout", &self.timeout)?;
        let timeout = timeout.unwrap_or(PATIENCE + 2 * time.unwrap_or_default());
        if time.is_some_and(|time| timeout < time) {
            return Err(Failure::Usage(tr!(
                voice,
                "--timeout must not be less than --time",
                "--timeout 不能小于 --time"
            )));
        }
        Ok(Limits { time, timeout })
    }
}
