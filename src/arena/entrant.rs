//! The players of a match, from the text that names them.

use std::io;

use crate::level::{Computer, Levels};
use crate::protocol::engines::{Engine, Limits, Protocol};
use crate::{Level, Player};

/// Why a player cannot take part.
#[derive(Debug)]
pub(crate) enum BadEntrant {
    /// Its name is none of this game's players.
    Unknown { given: String, choices: Vec<String> },
    /// An engine's command is empty, or its quotation marks do not pair up.
    Command(String),
    /// This program would not start.
    CannotStart(String, io::Error),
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
    ) -> Result<Entrant<G>, BadEntrant> {
        if let Some(level) = Level::named(name).filter(|level| G::LEVELS.contains(level)) {
            return Ok(Entrant::Computer(Computer { level, time: limits.time }));
        }
        match (protocol, name.split_once(':')) {
            (Some(protocol), Some((prefix, command))) if prefix == protocol.name => {
                let engine = Engine::new(protocol.clone(), command, limits);
                engine.map(Entrant::Engine).ok_or_else(|| BadEntrant::Command(name.into()))
            }
            (protocol, _) => {
                let outside = protocol.map(|protocol| format!("{}:COMMAND", protocol.name));
                let levels = G::LEVELS.iter().map(|level| level.name().to_owned());
                Err(BadEntrant::Unknown {
                    given: name.into(),
                    choices: levels.chain(outside).collect(),
                })
            }
        }
    }

    /// A player for one game. An engine is started afresh, so no game can spoil the next.
    pub fn sit_down(&self, start: &G) -> Result<Box<dyn Player<G>>, BadEntrant> {
        match self {
            Entrant::Computer(computer) => Ok(Box::new(*computer)),
            Entrant::Engine(engine) => engine
                .start(start)
                .map_err(|error| BadEntrant::CannotStart(engine.program().into(), error)),
        }
    }
}
