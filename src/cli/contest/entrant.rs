//! The players of a match, from the text that names them.

use crate::basics::{Computer, Level, Locale, Player, Say, list_levels, quote, tr};
use crate::console::{Opponent, Playable, Program};
use crate::engines::engine::{Engine, Limits, Protocol};

/// One of the two players named on the command line.
pub(crate) enum Entrant<'a, G: Playable> {
    Computer(&'a Opponent<G>, Computer),
    Engine(Engine<G>),
}

/// The name of the opponent that the prompt has, for a game in which that is no level.
const OWN_OPPONENT: &str = "computer";

impl<'a, G: Playable> Entrant<'a, G> {
    /// Reads the name of a level, or `PROTOCOL:COMMAND` if the game has a protocol.
    pub fn named(
        name: &str,
        program: &'a Program<G>,
        protocol: Option<&Protocol<G>>,
        limits: Limits,
        locale: Locale,
    ) -> Result<Self, String> {
        let own = Some(program.options.computer.level).filter(|own| !program.levels.contains(own));
        let level = Level::read(name).filter(|level| program.levels.contains(level));
        if let Some(level) = level.or(own.filter(|_| name == OWN_OPPONENT)) {
            return Ok(Entrant::Computer(&program.opponent, Computer { level, time: limits.time }));
        }
        if let Some((protocol, (_, command))) = protocol
            .zip(name.split_once(':'))
            .filter(|(protocol, (prefix, _))| *prefix == protocol.name)
        {
            return Engine::new(protocol.clone(), command, limits).map(Entrant::Engine).ok_or_else(
                || {
                    tr!(
                        locale,
                        "{} needs a command after the colon, with its quotation marks in pairs",
                        "{} 的冒号后面要有一条命令，其中的引号必须成对",
                        quote(name)
                    )
                },
            );
        }
        let levels =
            Some(list_levels(program.levels, Locale::default())).filter(|all| !all.is_empty());
        let outside = protocol.map(|protocol| format!("{}:COMMAND", protocol.name));
        let choices = levels.into_iter().chain(own.map(|_| OWN_OPPONENT.to_owned())).chain(outside);
        let choices = choices.collect::<Vec<_>>().join(", ");
        Err(tr!(locale, "{} is not one of {choices}", "不能用 {}，可选的有 {choices}", quote(name)))
    }

    /// A player for one game. An engine is started afresh, so no game can spoil the next.
    pub fn player(&self, start: &G, locale: Locale) -> Result<Box<dyn Player<G>>, String> {
        match self {
            Entrant::Computer(opponent, computer) => Ok(opponent(*computer)),
            Entrant::Engine(engine) => engine.start(start).map_err(|error| {
                tr!(
                    locale,
                    "cannot start {}: {}",
                    "无法启动 {}：{}",
                    quote(engine.program()),
                    error.say(locale)
                )
            }),
        }
    }
}
