//! `qipan engine`: a level for another program to play against.

use std::io::{self, Write};

use super::failure::Failure;
use super::help::both;
use crate::basics::{Level, Locale};
use crate::console::{Value, optional};
use crate::engines::gomocup::server::GomocupServer;
use crate::engines::gtp::server::GtpServer;
use crate::engines::serve::{Brain, Server, serve};
use crate::engines::{gomocup, gtp};

#[derive(clap::Args)]
pub(super) struct EngineArgs {
    #[arg(help = both("gtp for Reversi, or gomocup for Gomoku", "黑白棋用 gtp，五子棋用 gomocup"))]
    protocol: String,

    #[arg(long)]
    #[arg(help = both(
        "easy, classic, hard or expert (default expert)",
        "easy、classic、hard 或 expert（默认 expert）",
    ))]
    level: Option<String>,

    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(help = both("The most time that expert takes for a move", "expert 每步最多思考的秒数"))]
    time: Option<String>,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Fixes all chance (default 0)", "固定所有随机选择（默认 0）"))]
    seed: Option<String>,
}

pub(super) fn run_engine(
    args: &EngineArgs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let brain = Brain {
        level: optional("--level", &args.level, locale, Value::level)?.unwrap_or(Level::Expert),
        time: optional("--time", &args.time, locale, Value::seconds)?,
        seed: optional("--seed", &args.seed, locale, Value::seed)?.unwrap_or_default(),
    };
    let server = |name: &str| -> Option<Box<dyn Server>> {
        match name {
            gtp::NAME => Some(Box::new(GtpServer::new(brain))),
            gomocup::NAME => Some(Box::new(GomocupServer::new(brain))),
            _ => None,
        }
    };
    let mut server = Value::new("engine", &args.protocol, locale).one_of("gtp, gomocup", server)?;
    Ok(serve(server.as_mut(), io::stdin().lock(), out)?)
}
