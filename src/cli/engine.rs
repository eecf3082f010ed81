//! `qipan engine`: a level for another program to play against.

use std::io::{self, Write};

use super::values::Values;
use super::{Failure, both};
use crate::Level;
use crate::console::words::Voice;
use crate::protocol::engines::gomocup::{self, GomocupServer};
use crate::protocol::engines::gtp::{self, GtpServer};
use crate::protocol::engines::{Brain, Server, serve};

#[derive(clap::Args)]
pub(super) struct Args {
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

pub(super) fn run(args: Args, voice: Voice, out: &mut dyn Write) -> Result<(), Failure> {
    let read = Values(voice);
    let brain = Brain {
        level: read.level(&args.level)?.unwrap_or(Level::Expert),
        time: read.seconds("--time", &args.time)?,
        seed: read.seed(&args.seed)?.unwrap_or_default(),
    };
    let server = |name: &str| -> Option<Box<dyn Server>> {
        match name {
            gtp::NAME => Some(Box::new(GtpServer::new(brain))),
            gomocup::NAME => Some(Box::new(GomocupServer::new(brain))),
            _ => None,
        }
    };
    let mut server = read.argument("engine", &args.protocol, "gtp, gomocup", server)?;
    Ok(serve(server.as_mut(), io::stdin().lock(), out)?)
}
