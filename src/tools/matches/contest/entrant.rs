//! A player, from the text that names it.

use std::path::PathBuf;

use crate::basics::{Game, Level, Locale, Say, cannot_start, list_levels, tr};
use crate::system::process::paths_in_command;
use crate::tools::engines::engine::{Engine, Protocol};
use crate::tools::marking::{BuildError, Runnable, Scratch};

/// The name of the opponent that the prompt has, for a game in which that is no level.
const OWN_OPPONENT: &str = "computer";

/// Who can play a game.
pub(crate) struct Choices<G: Game + 'static> {
    pub levels: &'static [Level],
    /// The level under which the game keeps an opponent of its own.
    pub own: Option<Level>,
    pub protocols: &'static [Protocol<G>],
}

/// A player that has been named, and may have yet to be built.
pub(crate) enum Entry<G: Game> {
    Level(Level),
    Command(Protocol<G>, String),
    /// A student's source, program or folder.
    Work(Protocol<G>, PathBuf),
}

/// A player that is ready.
pub(crate) enum Entrant<G: Game> {
    Level(Level),
    Engine { engine: Engine<G>, _scratch: Option<Scratch> },
}

impl<G: Game> Choices<G> {
    /// Reads the name of a level, or `PROTOCOL:COMMAND`.
    pub fn read(&self, name: &str, locale: Locale) -> Result<Entry<G>, String> {
        let level = Level::read(name).filter(|level| self.levels.contains(level));
        if let Some(level) = level.or(self.own.filter(|_| name == OWN_OPPONENT)) {
            return Ok(Entry::Level(level));
        }
        let (prefix, command) = name.split_once([':', '：']).unwrap_or_default();
        if let Some(protocol) = self.protocols.iter().find(|protocol| protocol.name == prefix) {
            return Ok(Entry::Command(protocol.clone(), command.into()));
        }
        let levels =
            Some(list_levels(self.levels, Locale::default())).filter(|all| !all.is_empty());
        let outside = self.protocols.iter().map(|protocol| format!("{}:COMMAND", protocol.name));
        let choices =
            levels.into_iter().chain(self.own.map(|_| OWN_OPPONENT.into())).chain(outside);
        let choices = choices.collect::<Vec<_>>().join(", ");
        Err(tr!(
            locale,
            "{} is not one of {choices}",
            "不能用{}，可选的有 {choices}",
            locale.quote(name)
        ))
    }

    /// Reads a name, and makes the player ready.
    pub fn entrant(&self, name: &str, locale: Locale) -> Result<Entrant<G>, String> {
        self.read(name, locale)?.build().map_err(|error| match error {
            BuildError::BadCommand(_) => tr!(
                locale,
                "{} needs a command after the colon, with its quotation marks in pairs",
                "{}的冒号后面要有一条命令，其中的引号必须成对",
                locale.quote(name)
            ),
            _ => cannot_start(name, &error.say(locale), locale),
        })
    }
}

impl<G: Game> Entry<G> {
    /// The files and folders that it is made from.
    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            Entry::Level(_) => Vec::new(),
            Entry::Command(_, text) => paths_in_command(text),
            Entry::Work(_, path) => vec![path.clone()],
        }
    }

    /// Compiles it, if it is a source.
    pub fn build(self) -> Result<Entrant<G>, BuildError> {
        let (protocol, runnable, folder, _scratch) = match self {
            Entry::Level(level) => return Ok(Entrant::Level(level)),
            Entry::Command(protocol, text) => (protocol, Runnable::from_text(&text)?, None, None),
            // A student's program finds the files handed in with it, and what it writes
            // does not land among the other students' work.
            Entry::Work(protocol, path) if path.is_dir() => {
                (protocol, Runnable::from_path(&path)?, Some(path), None)
            }
            Entry::Work(protocol, path) => {
                let no_room = |error| BuildError::Unreadable(std::env::temp_dir(), error);
                let scratch = Scratch::new().map_err(no_room)?;
                (protocol, Runnable::from_path(&path)?, Some(scratch.path().into()), Some(scratch))
            }
        };
        Ok(Entrant::Engine { engine: Engine { protocol, runnable, folder }, _scratch })
    }
}
