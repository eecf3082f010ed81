//! The flags of a game, and the wishes that they stand for.

use std::ffi::OsString;
use std::path::PathBuf;

use super::values::Values;
use super::{Failure, both};
use crate::console::words::{Lang, Voice};
use crate::console::{read_layout, read_side};
use crate::game::BySide;
use crate::settings::{Typed, Wishes};

#[derive(clap::Args, Default, PartialEq)]
#[command(allow_negative_numbers = true)]
pub(super) struct Flags {
    #[arg(help = both(
        "reversi, gomoku, duel, easy or junqi; or resume, for your unfinished game",
        "reversi（黑白棋）、gomoku（五子棋）、duel（双人五子棋）、easy（简易五子棋）、junqi（军棋），或 resume（继续没下完的棋）",
    ))]
    pub game: Option<String>,

    #[arg(long, value_name = "NAME")]
    #[arg(help = both("The opponent: easy, classic, hard or expert", "对手：easy、classic、hard 或 expert"))]
    pub level: Option<String>,

    #[arg(long, value_name = "COLOUR")]
    #[arg(help = both("Who is typed for: a colour, both, or none", "由谁输入：一种颜色、both（双方）或 none（观战）"))]
    pub play: Option<String>,

    #[arg(long, value_name = "COLOUR")]
    #[arg(help = both("Reversi: who starts, white or black", "黑白棋：谁先走，white 或 black"))]
    pub first: Option<String>,

    #[arg(long, value_name = "N")]
    #[arg(help = both("Rows: Reversi 4, 6 or 8; Gomoku 5 to 26", "行数：黑白棋 4、6 或 8，五子棋 5 到 26"))]
    pub size: Option<String>,

    #[arg(long, value_name = "N")]
    #[arg(help = both("Fixes all chance (default: 0 if piped, else fresh)", "固定所有随机选择（默认：管道输入为 0，否则随机）"))]
    pub seed: Option<String>,

    #[arg(long, value_name = "SECONDS")]
    #[arg(help = both("Let expert think by the clock", "让 expert 按时间思考（秒）"))]
    pub time: Option<String>,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("Go on with a saved game or a record", "读取存档或棋谱，接着下"))]
    pub load: Option<PathBuf>,

    #[arg(long = "game", value_name = "N", requires = "load")]
    #[arg(help = both("Which game of that file", "读取该文件里的第几局"))]
    pub number: Option<String>,

    #[arg(long, help = both("The first rejected line ends the run", "遇到第一行被拒绝的输入就结束"))]
    pub strict: bool,

    #[arg(long, help = both("No welcome and no boards", "不显示欢迎语和棋盘"))]
    pub quiet: bool,

    #[arg(long, value_name = "STYLE")]
    #[arg(help = both("The board: grid, compact or lines", "棋盘样式：grid、compact 或 lines"))]
    pub style: Option<String>,

    #[arg(long, help = both("Number rows and columns from 0", "行号和列号都从 0 开始"))]
    pub zero_based: bool,

    #[arg(long, help = both("Choose squares with the arrow keys", "用方向键选择落子位置"))]
    pub cursor: bool,

    #[arg(long, value_name = "SIZE")]
    #[arg(help = both("Junqi: 17x17 or 12x5", "军棋：17x17 或 12x5"))]
    pub board: Option<String>,

    #[arg(long, help = both("Junqi: bombs turn corners as engineers do", "军棋：炸弹可以像工兵一样拐弯"))]
    pub flying_bombs: bool,

    #[arg(long, value_name = "N")]
    #[arg(help = both("Junqi: moves without a fight that draw (70; 0: never)", "军棋：连续多少步无交战判和（默认 70，0 为不判和）"))]
    pub draw_after: Option<String>,

    #[arg(long, help = both("Junqi: show all ranks", "军棋：明棋"))]
    pub open: bool,

    #[arg(long, value_name = "FILE", help = both("Junqi: red's layout", "军棋：红方的布局"))]
    pub red: Option<PathBuf>,

    #[arg(long, value_name = "FILE", help = both("Junqi: green's layout", "军棋：绿方的布局"))]
    pub green: Option<PathBuf>,

    #[arg(long, value_name = "[ADDRESS:]PORT", conflicts_with_all = ["join", "port", "load"])]
    #[arg(help = both("Junqi: wait for a guest, and play red", "军棋：等待对方加入，执红"))]
    pub host: Option<String>,

    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with_all = ["peer_port", "load"])]
    #[arg(help = both("Junqi: join a host, and play green", "军棋：加入主机，执绿"))]
    pub join: Option<String>,

    #[arg(long, value_name = "PORT", requires = "join")]
    #[arg(help = both("Junqi: the guest's own port (4444)", "军棋：加入方自己的端口（默认 4444）"))]
    pub port: Option<String>,

    #[arg(long, value_name = "PORT", requires = "host")]
    #[arg(help = both("Junqi: where the original program listens (4444)", "军棋：原版程序监听的端口（默认 4444）"))]
    pub peer_port: Option<String>,
}

impl Flags {
    pub fn wishes(&self, voice: Voice) -> Result<Wishes, Failure> {
        let read = Values(voice);
        let layout = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| read_layout(path, voice)).transpose().map_err(Failure::Usage)
        };
        Ok(Wishes {
            level: read.level(&self.level)?,
            time: read.seconds("--time", &self.time)?,
            typed: read.named(
                "--play",
                &self.play,
                "black, white, red, green, both, none",
                |word| read_side(word).map(Typed::One).or(Typed::named(word)),
            )?,
            first: read.named("--first", &self.first, "white, black", read_side)?,
            seed: read.seed(&self.seed)?,
            size: read.size(&self.size)?,
            zero_based: self.zero_based,
            style: read.style(&self.style)?,
            cursor: self.cursor,
            board: read.board(&self.board)?,
            flying_bombs: self.flying_bombs,
            draw_after: read.draw_after(&self.draw_after)?,
            open: self.open,
            layouts: BySide([layout(&self.red)?, layout(&self.green)?]),
        })
    }
}

/// The language, which must be known before the other flags can be refused in it.
/// The locale counts only for a person, so that a script prints the same everywhere.
pub(super) fn voice(arguments: &[OsString], typed: bool) -> Voice {
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let asked = words.iter().enumerate().rev().find_map(|(at, word)| {
        match word.strip_prefix("--lang")? {
            "" => Lang::named(words.get(at + 1)?),
            joined => Lang::named(joined.strip_prefix('=')?),
        }
    });
    let lang = asked.or_else(|| Lang::named(&locale().filter(|_| typed)?));
    Voice { lang: lang.unwrap_or_default(), ..Voice::default() }
}

fn locale() -> Option<String> {
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    #[cfg(windows)]
    let set = set.or_else(sys_locale::get_locale);
    set
}
