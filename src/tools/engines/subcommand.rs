//! `qipan engine`: a level for another program to play against.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use super::gomocup::server::GomocupServer;
use super::gtp::server::GtpServer;
use super::serve::{Brain, Server, serve};
use super::{gomocup, gtp};
use crate::basics::{Level, Locale};
use crate::console::{FlagValue, optional};
use crate::tools::failure::Failure;
use crate::tools::flags::both;

#[derive(clap::Args)]
pub(crate) struct EngineArgs {
    #[arg(help = both("gtp for Reversi, or gomocup for Gomoku", "黑白棋用 gtp，五子棋用 gomocup"))]
    protocol: String,

    #[arg(long)]
    #[arg(help = both(
        "1 to 10, easy, classic, hard or expert (default expert)",
        "1 到 10、easy、classic、hard 或 expert（默认 expert）",
    ))]
    level: Option<String>,

    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(help = both("The most time that expert takes for a move", "expert 每步最多思考的秒数"))]
    time: Option<String>,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Fixes all chance (default 0)", "固定所有随机选择（默认 0）"))]
    seed: Option<String>,
}

/// Piskvork and Yixin-Board give an engine no arguments, and want it called `pbrain-*` or
/// `engine`. So under such a name, no arguments mean `engine gomocup`.
pub(crate) fn by_name(mut words: Vec<OsString>) -> Vec<OsString> {
    if let [program] = &words[..] {
        let name =
            Path::new(program).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.starts_with("pbrain-") || name == "engine" {
            words.extend(["engine", gomocup::NAME].map(OsString::from));
        }
    }
    words
}

pub(crate) fn run_engine(
    args: &EngineArgs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let brain = Brain {
        level: optional("--level", &args.level, locale, FlagValue::level)?.unwrap_or(Level::Expert),
        time: optional("--time", &args.time, locale, FlagValue::seconds)?,
        seed: optional("--seed", &args.seed, locale, FlagValue::seed)?.unwrap_or_default(),
    };
    let server = |name: &str| -> Option<Box<dyn Server>> {
        match name {
            gtp::NAME => Some(Box::new(GtpServer::new(brain))),
            gomocup::NAME => Some(Box::new(GomocupServer::new(brain))),
            _ => None,
        }
    };
    let mut server =
        FlagValue::new("engine", &args.protocol, locale).one_of("gtp, gomocup", server)?;
    Ok(serve(server.as_mut(), io::stdin().lock(), out)?)
}
