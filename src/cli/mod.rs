//! The command line: flags become settings, and settings start a run.

mod contest;
mod engine;
mod flags;
mod help;
mod play;
mod replay;
mod solve;
mod suite;
mod values;

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use flags::Flags;
use help::both;
pub use suite::script::{ScriptFailed, run_script};
use values::Values;

use crate::console::dialogue::{Console, Manner, Stop};
use crate::console::input::{self, Input};
use crate::console::paint::Paint;
use crate::console::words::{Lang, Say, Voice, tr};

#[derive(Parser)]
#[command(name = "qipan", bin_name = "qipan", version, args_override_self = true)]
#[command(about = both(
    "Reversi, Gomoku and Junqi, line by line. With no game named, it opens a menu.",
    "黑白棋、五子棋和军棋的命令行程序。不指定游戏时打开菜单。",
))]
struct Cli {
    #[command(flatten)]
    flags: Flags,

    #[arg(long, global = true, value_name = "en|zh")]
    #[arg(help = both("Language (default: the locale at a terminal, else en)", "语言（默认：终端里跟随系统，否则为 en）"))]
    lang: Option<String>,

    #[arg(long, global = true, value_name = "WHEN")]
    #[arg(help = both("Colour: auto, always or never", "颜色：auto、always 或 never"))]
    color: Option<String>,

    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    #[command(about = both("Show recorded games move by move", "逐步回放棋谱"))]
    Replay(replay::Args),
    #[command(about = both("Run move scripts as regression tests", "把走棋脚本作为回归测试运行"))]
    Test(suite::Args),
    #[command(about = both("Play a match between levels or other programs", "让两个难度或外部程序进行比赛"))]
    Match(contest::Args),
    #[command(about = both("Serve a level to a GUI or a tournament manager", "作为引擎供图形界面或比赛管理程序调用"))]
    Engine(engine::Args),
    #[command(about = both("Solve Reversi endgames exactly", "精确求解黑白棋残局"))]
    Solve(solve::Args),
}

/// Why a run ends badly. The words, if there are any, go to standard error.
#[derive(Debug)]
enum Failure {
    /// Something that was checked did not hold: exit status 1.
    Check(String),
    /// Bad flags, or a file named on the command line that cannot be used: exit status 2.
    Usage(String),
    /// Ctrl-C: exit status 130.
    Interrupted,
    /// Output cannot be written. A closed pipe ends the run quietly.
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

/// The failure for a flag that cannot be used.
fn usage(why: &impl Say, voice: Voice) -> Failure {
    Failure::Usage(why.say(voice))
}

/// How a dialogue's end counts as the run's.
fn ending(stop: Stop) -> Result<(), Failure> {
    match stop {
        Stop::Quit => Ok(()),
        Stop::Interrupted => Err(Failure::Interrupted),
        Stop::Failed(words) => Err(Failure::Check(words)),
        Stop::Output(error) => Err(Failure::Output(error)),
    }
}

/// Runs the `qipan` program.
pub fn main() -> ExitCode {
    crate::signals::watch();
    crate::console::paint::take_control();
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let voice = flags::voice(&arguments, io::stdin().is_terminal());
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout());
    let result = run(&arguments, voice, &mut out);
    let flushed = out.flush().map_err(Failure::Output);
    let (status, words) = match result.and(flushed) {
        Ok(()) => (0, String::new()),
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            (0, String::new())
        }
        Err(Failure::Output(error)) => {
            (1, tr!(voice, "cannot write output: {}", "无法输出：{}", error.say(voice)))
        }
        Err(Failure::Check(words)) => (1, words),
        Err(Failure::Usage(words)) => (2, words),
        Err(Failure::Interrupted) => (130, String::new()),
    };
    if !words.is_empty() {
        let _ = writeln!(io::stderr(), "qipan: {words}");
    }
    ExitCode::from(status)
}

fn run(arguments: &[OsString], voice: Voice, out: &mut dyn Write) -> Result<(), Failure> {
    let Some(cli) = help::parse(arguments, voice, out)? else { return Ok(()) };
    let manner = cli.manner(voice, io::stdin().is_terminal())?;
    match cli.tool {
        Some(Tool::Test(args)) => suite::run(args, voice, out),
        Some(Tool::Match(args)) => contest::run(args, voice, out),
        Some(Tool::Engine(args)) => engine::run(args, voice, out),
        Some(Tool::Solve(args)) => solve::run(args, voice, out),
        Some(Tool::Replay(args)) => {
            replay::run(args, &mut Console::new(Input::standard(), out, manner))
        }
        None => play::run(&cli.flags, &mut Console::new(Input::standard(), out, manner)),
    }
}

impl Cli {
    /// A script's output never depends on the terminal, so `auto` colours only for a person.
    fn manner(&self, voice: Voice, typed: bool) -> Result<Manner, Failure> {
        let Flags { quiet, strict, .. } = self.flags;
        if self.tool.is_some() && self.flags != (Flags { quiet, ..Flags::default() }) {
            return Err(Failure::Usage(tr!(
                voice,
                "a command's flags go after its name",
                "命令的选项要写在命令名之后"
            )));
        }
        Values(voice).named("--lang", &self.lang, "en, zh", Lang::named)?;
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let coloured = Values(voice).named(
            "--color",
            &self.color,
            "auto, always, never",
            |when| match when {
                "auto" => Some(None),
                "always" => Some(Some(true)),
                "never" => Some(Some(false)),
                _ => None,
            },
        )?;
        let coloured = coloured.flatten().unwrap_or(typed && wanted && input::is_capable());
        Ok(Manner {
            lang: voice.lang,
            paint: if coloured { Paint::Coloured } else { Paint::Plain },
            quiet,
            strict,
        })
    }
}
