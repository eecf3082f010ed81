//! The players of a match: from the name on the command line to a player that is ready.

use std::path::{Path, PathBuf};

use crate::basics::{Game, Level, Locale, Say, cannot_start, list_levels, tr};
use crate::system::process::paths_in_command;
use crate::tools::engines::engine::{Engine, Protocol};
use crate::tools::engines::simple;
use crate::tools::marking::{
    BuildError, HandIn, HandInError, ProgramRole, Runnable, Student, WantedProgram,
};

/// The name of the opponent that was given to [`play`](crate::play).
const OWN_OPPONENT: &str = "computer";

/// The kinds of player that a game has.
pub(super) struct PlayerChoices<G: Game + 'static> {
    pub levels: &'static [Level],
    /// The level that stands for [`OWN_OPPONENT`], in a game from outside this crate.
    pub own_opponent: Option<Level>,
    pub protocols: &'static [Protocol<G>],
}

/// A player that has been named, and may have yet to be compiled.
pub(crate) enum PlayerSpec<G: Game> {
    Level(Level),
    /// `PROTOCOL:COMMAND`.
    Command(Protocol<G>, String),
    /// A source that is named with no protocol.
    Source(Protocol<G>, PathBuf),
    /// A student's files, and the name of the game for which a player is wanted among them.
    HandIn(Protocol<G>, Student, String),
    /// A student's files that have been copied already, with the player chosen among them.
    Chosen(Protocol<G>, HandIn),
}

/// A player that is ready to play.
pub(crate) enum Entrant<G: Game> {
    Level(Level),
    Engine(Box<Engine<G>>),
}

impl<G: Game> PlayerChoices<G> {
    /// Reads the name of a level, or `PROTOCOL:COMMAND`.
    pub fn read(&self, name: &str, locale: Locale) -> Result<PlayerSpec<G>, String> {
        if let Some(level) = Level::read(name) {
            if self.levels.contains(&level) {
                return Ok(PlayerSpec::Level(level));
            }
        }
        if let Some(level) = self.own_opponent {
            if name == OWN_OPPONENT {
                return Ok(PlayerSpec::Level(level));
            }
        }
        if let Some((prefix, command)) = name.split_once([':', '：']) {
            if let Some(protocol) = self.protocol(prefix) {
                return Ok(PlayerSpec::Command(protocol, command.to_owned()));
            }
        }
        Err(tr!(
            locale,
            "{} is not one of {}",
            "不能用{}，可选的有 {}",
            locale.quote(name),
            self.list()
        ))
    }

    /// The same, or else the name of a student's source, folder or zip.
    pub fn read_or_source(&self, name: &str, locale: Locale) -> Result<PlayerSpec<G>, String> {
        let cause = match self.read(name, locale) {
            Ok(player) => return Ok(player),
            Err(cause) => cause,
        };
        let Some(protocol) = self.protocol(simple::NAME) else { return Err(cause) };
        if !Path::new(name).exists() {
            return Err(tr!(locale, "{cause}, or a file or folder", "{cause}，或者文件、文件夹"));
        }
        Ok(PlayerSpec::Source(protocol, name.into()))
    }

    /// The protocol that is called `name`, if the game has it.
    pub fn protocol(&self, name: &str) -> Option<Protocol<G>> {
        self.protocols.iter().find(|protocol| protocol.name == name).cloned()
    }

    /// All that [`PlayerChoices::read`] accepts, for an error message.
    fn list(&self) -> String {
        let mut choices = Vec::new();
        if !self.levels.is_empty() {
            choices.push(list_levels(self.levels, Locale::default()));
        }
        if self.own_opponent.is_some() {
            choices.push(OWN_OPPONENT.to_owned());
        }
        for protocol in self.protocols {
            choices.push(format!("{}:COMMAND", protocol.name));
        }
        choices.join(", ")
    }

    /// Reads a name, and makes the player ready.
    pub fn entrant(&self, name: &str, locale: Locale) -> Result<Entrant<G>, String> {
        match self.read_or_source(name, locale)?.build() {
            Ok(entrant) => Ok(entrant),
            Err(BuildError::BadCommand(_)) => Err(tr!(
                locale,
                "{} needs a command after the colon, with its quotation marks in pairs",
                "{}的冒号后面要有一条命令，其中的引号必须成对",
                locale.quote(name)
            )),
            Err(error) => Err(cannot_start(name, &error.say(locale), locale)),
        }
    }
}

impl<G: Game> PlayerSpec<G> {
    /// The user's files and folders that the player is yet to be made from.
    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            PlayerSpec::Level(_) | PlayerSpec::Chosen(..) => Vec::new(),
            PlayerSpec::Command(_, command) => paths_in_command(command),
            PlayerSpec::Source(_, path) => vec![path.clone()],
            PlayerSpec::HandIn(_, student, _) => student.disk_paths(),
        }
    }

    /// Makes the player ready, which for a source means compiling it.
    pub fn build(self) -> Result<Entrant<G>, BuildError> {
        match self {
            PlayerSpec::Level(level) => Ok(Entrant::Level(level)),
            PlayerSpec::Command(protocol, command) => {
                let wanted = WantedProgram { role: ProgramRole::Player, game: "" };
                let runnable = Runnable::from_text(&command, wanted)?;
                let engine = Engine { protocol, runnable, sandbox: None };
                Ok(Entrant::Engine(Box::new(engine)))
            }
            PlayerSpec::Source(protocol, path) => {
                let wanted = WantedProgram { role: ProgramRole::Player, game: "" };
                build_hand_in(protocol, HandIn::open_path(&path, wanted))
            }
            PlayerSpec::HandIn(protocol, student, game) => {
                let wanted = WantedProgram { role: ProgramRole::Player, game: &game };
                build_hand_in(protocol, HandIn::open(&student, wanted))
            }
            PlayerSpec::Chosen(protocol, hand_in) => build_hand_in(protocol, Ok(hand_in)),
        }
    }
}

/// A student's program runs confined in the private copy, where it finds its own files.
fn build_hand_in<G: Game>(
    protocol: Protocol<G>,
    opened: Result<HandIn, HandInError>,
) -> Result<Entrant<G>, BuildError> {
    let hand_in = opened.map_err(BuildError::HandIn)?;
    let mut runnable = Runnable::from_hand_in(&hand_in)?;
    runnable.arguments =
        runnable.prepare_folder(&hand_in.root).map_err(BuildError::in_scratch_folder)?;
    let sandbox = Some(runnable.sandbox(&hand_in.root));
    Ok(Entrant::Engine(Box::new(Engine { protocol, runnable, sandbox })))
}
