//! `qipan engine`: a level for another program to play against.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use super::gomocup::server::GomocupServer;
use super::gtp::server::GtpServer;
use super::serve::{EngineSettings, Server, serve};
use super::{gomocup, gtp};
use crate::basics::{Level, Locale, tr};
use crate::console::{FlagValue, LEVEL_FLAG, optional};
use crate::tools::failure::Failure;
use crate::tools::flags::{SeedAndTimeFlags, both, in_both_languages};

#[derive(clap::Args)]
pub(crate) struct EngineArgs {
    #[arg(help = both("gtp for Reversi, or gomocup for Gomoku", "黑白棋用 gtp，五子棋用 gomocup"))]
    protocol: String,

    #[arg(long = LEVEL_FLAG.name, value_name = LEVEL_FLAG.value)]
    #[arg(help = in_both_languages(level_help))]
    level: Option<String>,

    #[command(flatten)]
    seed_and_time: SeedAndTimeFlags,
}

fn level_help(locale: Locale) -> String {
    tr!(locale, "{} (default expert)", "{}（默认专家）", (LEVEL_FLAG.help)(locale))
}

/// Piskvork and Yixin-Board give an engine no arguments, and want it called `pbrain-*` or
/// `engine`. So under such a name, no arguments mean `engine gomocup`.
pub(crate) fn with_implied_arguments(mut words: Vec<OsString>) -> Vec<OsString> {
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
    let settings = EngineSettings {
        level: optional("--level", &args.level, locale, FlagValue::level)?.unwrap_or(Level::Expert),
        time: args.seed_and_time.time(locale)?,
        seed: args.seed_and_time.seed(locale)?,
    };
    let make_server = |name: &str| -> Option<Box<dyn Server>> {
        match name {
            gtp::NAME => Some(Box::new(GtpServer::new(settings))),
            gomocup::NAME => Some(Box::new(GomocupServer::new(settings))),
            _ => None,
        }
    };
    let protocol = FlagValue::new("engine", &args.protocol, locale);
    let mut server = protocol.one_of("gtp, gomocup", make_server)?;
    serve(server.as_mut(), io::stdin().lock(), out)?;
    Ok(())
}
