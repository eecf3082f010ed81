//! The players, counts and times of a match, from the text that names them.

use std::io;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::dice::Seed;
use crate::level::{Computer, Levels};
use crate::protocol::engines::{Engine, Limits, Protocol};
use crate::{Level, Player};

/// The seconds that may be given for a move.
const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

/// Why a setting of a match or an engine cannot be used.
#[derive(Debug)]
pub(crate) enum BadSetting {
    /// Text that should be one of a few names.
    Unknown {
        given: String,
        choices: Vec<String>,
    },
    Number {
        flag: &'static str,
        given: String,
        range: RangeInclusive<u64>,
    },
    Seconds {
        flag: &'static str,
        given: String,
        range: RangeInclusive<f64>,
    },
    /// Text that should be the number of rows.
    Size(String),
    /// An engine would count as hung within the time that it is told it has.
    TimeoutTooShort,
    /// This flag has no meaning in the game chosen.
    NotForThisGame(&'static str),
    /// An engine's command is empty, or its quotation marks do not pair up.
    Command(String),
    /// This program would not start.
    CannotStart(String, io::Error),
}

impl BadSetting {
    pub fn unknown<'a>(given: &str, choices: impl IntoIterator<Item = &'a str>) -> BadSetting {
        let choices = choices.into_iter().map(String::from).collect();
        BadSetting::Unknown { given: given.into(), choices }
    }
}

/// The whole number given for `flag`, if any was.
pub(crate) fn number(
    flag: &'static str,
    given: Option<&str>,
    range: RangeInclusive<u64>,
) -> Result<Option<u64>, BadSetting> {
    let Some(given) = given else { return Ok(None) };
    match given.parse() {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(BadSetting::Number { flag, given: given.into(), range }),
    }
}

/// The seed given, or else 0.
pub(crate) fn seed(given: Option<&str>) -> Result<Seed, BadSetting> {
    Ok(number("--seed", given, 0..=u64::MAX)?.map(Seed).unwrap_or_default())
}

/// The board size given, or else the usual one. The game itself says which sizes it has.
pub(crate) fn size(given: Option<&str>, usual: usize) -> Result<usize, BadSetting> {
    given.map_or(Ok(usual), |given| given.parse().map_err(|_| BadSetting::Size(given.into())))
}

/// The time given for `flag`, if any was.
pub(crate) fn seconds(
    flag: &'static str,
    given: Option<&str>,
) -> Result<Option<Duration>, BadSetting> {
    let Some(given) = given else { return Ok(None) };
    match given.parse() {
        Ok(seconds) if SECONDS.contains(&seconds) => Ok(Some(Duration::from_secs_f64(seconds))),
        _ => Err(BadSetting::Seconds { flag, given: given.into(), range: SECONDS }),
    }
}

/// One of the two players named on the command line.
pub(crate) enum Entrant<G: Levels> {
    Computer(Computer),
    Engine(Engine<G>),
}

impl<G: Levels> Entrant<G> {
    /// Reads the name of a level, or `PROTOCOL:COMMAND` if the game has a protocol.
    pub fn named(
        name: &str,
        protocol: Option<&Protocol<G>>,
        limits: Limits,
    ) -> Result<Entrant<G>, BadSetting> {
        if let Some(level) = Level::named(name).filter(|level| G::LEVELS.contains(level)) {
            return Ok(Entrant::Computer(Computer { level, time: limits.time }));
        }
        match (protocol, name.split_once(':')) {
            (Some(protocol), Some((prefix, command))) if prefix == protocol.name => {
                let engine = Engine::new(protocol.clone(), command, limits);
                engine.map(Entrant::Engine).ok_or_else(|| BadSetting::Command(name.into()))
            }
            (protocol, _) => {
                let outside = protocol.map(|protocol| format!("{}:COMMAND", protocol.name));
                let levels = G::LEVELS.iter().map(|level| level.name());
                Err(BadSetting::unknown(name, levels.chain(outside.as_deref())))
            }
        }
    }

    /// A player for one game. An engine is started afresh, so no game can spoil the next.
    pub fn sit_down(&self, start: &G) -> Result<Box<dyn Player<G>>, BadSetting> {
        match self {
            Entrant::Computer(computer) => Ok(Box::new(*computer)),
            Entrant::Engine(engine) => engine
                .start(start)
                .map_err(|error| BadSetting::CannotStart(engine.program().into(), error)),
        }
    }
}
