//! `qipan match`: from its flags to two players and their openings.

mod series;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Failure, both};
use crate::arena::book::{self, Style};
use crate::arena::settings::{self, BadSetting, Entrant};
use crate::arena::{Openings, USUAL_GAMES, openings};
use crate::console::words::{Say, Voice, file_name, tr};
use crate::dice::Seed;
use crate::gomoku::Gomoku;
use crate::history::History;
use crate::junqi::{BoardKind, Options};
use crate::level::Levels;
use crate::protocol::engines::{Limits, Protocol, gomocup, gtp};
use crate::record::save::Saveable;
use crate::reversi::Reversi;
use crate::{Side, Square, file};
use series::Series;

const MOST_GAMES: u64 = 1_000_000;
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
    let mut request = Request { args: &args, voice, out };
    match args.game.to_lowercase().as_str() {
        "reversi" => request.reversi(),
        "gomoku" => request.gomoku(20),
        "easy" => request.gomoku(5),
        "junqi" => request.junqi(),
        _ => {
            let games = ["reversi", "gomoku", "easy", "junqi"];
            Err(usage(&BadSetting::unknown(&args.game, games), voice))
        }
    }
}

/// The failure for a setting that cannot be used.
pub(super) fn usage(why: &impl Say, voice: Voice) -> Failure {
    Failure::Usage(why.say(voice))
}

/// The failure for a file or folder that cannot be used.
fn bad_file(path: &Path, why: &impl Say, voice: Voice) -> Failure {
    Failure::Usage(tr!(voice, "{}: {}", "{}：{}", file_name(path), why.say(voice)))
}

/// The flags of a match, and where its words go.
struct Request<'a> {
    args: &'a Args,
    voice: Voice,
    out: &'a mut dyn Write,
}

impl Request<'_> {
    fn reversi(&mut self) -> Result<(), Failure> {
        let start = self.checked(Reversi::with_size(self.size(8)?, Side::Black))?;
        self.play_from(start, Style::Transcript, gtp::PROTOCOL)
    }

    fn gomoku(&mut self, usual_size: usize) -> Result<(), Failure> {
        let start = self.checked(Gomoku::new(self.size(usual_size)?))?;
        let style = Style::Offsets(start.board().size());
        self.play_from(start, style, gomocup::PROTOCOL)
    }

    fn junqi(&mut self) -> Result<(), Failure> {
        let args = self.args;
        self.refuse([("--size", args.size.is_some()), ("--openings", args.openings.is_some())])?;
        let deals =
            openings::deals(self.checked(args.junqi_options())?, self.checked(args.seed())?);
        self.play(deals, None)
    }

    /// Plays from the openings in `--openings`, over and over, or else from made-up ones.
    fn play_from<G>(&mut self, start: G, style: Style, protocol: Protocol<G>) -> Result<(), Failure>
    where
        G: Levels<Move = Square, Illegal: Say> + Openings + Saveable,
    {
        let args = self.args;
        self.refuse([
            ("--board", args.board.is_some()),
            ("--flying-bombs", args.flying_bombs),
            ("--draw-after", args.draw_after.is_some()),
        ])?;
        let Some(path) = &args.openings else {
            let seed = self.checked(args.seed())?;
            return self.play(openings::varied(start, seed), Some(&protocol));
        };
        let voice = self.voice;
        let text =
            file::read_text(path, LONGEST_BOOK).map_err(|why| bad_file(path, &why, voice))?;
        let book = book::read(&text, style, &start).map_err(|why| bad_file(path, &why, voice))?;
        self.play(book.iter().cycle().cloned(), Some(&protocol))
    }

    fn play<G: Levels<Illegal: Say> + Saveable>(
        &mut self,
        openings: impl Iterator<Item = History<G>>,
        protocol: Option<&Protocol<G>>,
    ) -> Result<(), Failure> {
        let series = self.checked(self.args.series(protocol))?;
        series.play(openings, self.voice, self.out)
    }

    fn size(&self, usual: usize) -> Result<usize, Failure> {
        self.checked(settings::size(self.args.size.as_deref(), usual))
    }

    /// Fails if one of these flags, which belong to other games, was given.
    fn refuse<const N: usize>(&self, flags: [(&'static str, bool); N]) -> Result<(), Failure> {
        match flags.into_iter().find(|&(_, given)| given) {
            Some((flag, _)) => Err(usage(&BadSetting::NotForThisGame(flag), self.voice)),
            None => Ok(()),
        }
    }

    fn checked<T>(&self, setting: Result<T, impl Say>) -> Result<T, Failure> {
        setting.map_err(|why| usage(&why, self.voice))
    }
}

impl Args {
    fn series<G: Levels>(&self, protocol: Option<&Protocol<G>>) -> Result<Series<G>, BadSetting> {
        let limits = self.limits()?;
        let games = settings::number("--games", self.games.as_deref(), 1..=MOST_GAMES)?;
        Ok(Series {
            a: Entrant::named(&self.a, protocol, limits)?,
            b: Entrant::named(&self.b, protocol, limits)?,
            games: games.map_or(USUAL_GAMES, |games| games as usize),
            seed: self.seed()?,
            folder: self.save.clone(),
            times: self.times,
        })
    }

    fn seed(&self) -> Result<Seed, BadSetting> {
        settings::seed(self.seed.as_deref())
    }

    fn junqi_options(&self) -> Result<Options, BadSetting> {
        let mut options = Options { flying_bombs: self.flying_bombs, ..Options::default() };
        if let Some(name) = &self.board {
            let boards = [BoardKind::Large, BoardKind::Small].map(BoardKind::name);
            options.board =
                BoardKind::named(name).ok_or_else(|| BadSetting::unknown(name, boards))?;
        }
        let moves =
            settings::number("--draw-after", self.draw_after.as_deref(), 0..=u32::MAX.into())?;
        options.draw_after = moves.map_or(options.draw_after, |moves| moves as u32);
        Ok(options)
    }

    fn limits(&self) -> Result<Limits, BadSetting> {
        let time = settings::seconds("--time", self.time.as_deref())?;
        let timeout = settings::seconds("--timeout", self.timeout.as_deref())?
            .unwrap_or(PATIENCE + 2 * time.unwrap_or_default());
        if time.is_some_and(|time| timeout < time) {
            return Err(BadSetting::TimeoutTooShort);
        }
        Ok(Limits { time, timeout })
    }
}
