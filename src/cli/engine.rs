//! `qipan engine`: a level for another program to play against.

use std::io::{self, Write};

use super::contest::usage;
use super::{Failure, both};
use crate::Level;
use crate::arena::settings::{self, BadSetting};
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
    let mut server = args.server().map_err(|why| usage(&why, voice))?;
    Ok(serve(server.as_mut(), io::stdin().lock(), out)?)
}

impl Args {
    fn server(&self) -> Result<Box<dyn Server>, BadSetting> {
        let brain = Brain {
            level: self.level()?,
            time: settings::seconds("--time", self.time.as_deref())?,
            seed: settings::seed(self.seed.as_deref())?,
        };
        match self.protocol.to_lowercase().as_str() {
            gtp::NAME => Ok(Box::new(GtpServer::new(brain))),
            gomocup::NAME => Ok(Box::new(GomocupServer::new(brain))),
            _ => Err(BadSetting::unknown(&self.protocol, [gtp::NAME, gomocup::NAME])),
        }
    }

    fn level(&self) -> Result<Level, BadSetting> {
        let Some(name) = &self.level else { return Ok(Level::Expert) };
        Level::named(name).ok_or_else(|| BadSetting::unknown(name, Level::ALL.map(Level::name)))
    }
}
