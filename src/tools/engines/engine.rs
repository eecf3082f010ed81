//! Another program as a player.

use std::time::Duration;

use super::exchange::ExchangeLog;
use super::process::{EngineCommand, EngineProcess};
use crate::basics::{Forfeit, Game, Player, Turn};
use crate::system::process::Sandbox;
use crate::tools::marking::Runnable;

/// The time that another program has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeLimits {
    /// What the program is asked to spend on a move.
    pub time: Option<Duration>,
    /// The program counts as hung if one answer takes longer than this.
    pub timeout: Duration,
}

impl TimeLimits {
    /// The usual timeout is ten seconds on top of twice the time.
    pub fn new(time: Option<Duration>) -> TimeLimits {
        TimeLimits { time, timeout: Duration::from_secs(10) + 2 * time.unwrap_or_default() }
    }
}

/// How to talk to the engines of one game.
#[derive(Clone)]
pub(crate) struct Protocol<G: Game> {
    /// The word before the colon in a player's name, as in `gtp:edax`.
    pub name: &'static str,
    pub(super) connect: Connect<G>,
}

/// Starts an engine, and tells it the start position and the time for a move.
type Connect<G> = fn(EngineCommand, &G, Option<Duration>) -> Result<Box<dyn Player<G>>, Forfeit>;

/// Another program that plays a game.
pub(crate) struct Engine<G: Game> {
    pub protocol: Protocol<G>,
    pub runnable: Runnable,
    /// `None` for an engine that the user has named as a command. It runs in our own folder.
    pub sandbox: Option<Sandbox>,
}

impl<G: Game> Engine<G> {
    /// Runs the program for one game. It is stopped when the player is dropped.
    pub fn start(&self, start: &G, limits: TimeLimits, log: &ExchangeLog) -> Box<dyn Player<G>> {
        match (self.protocol.connect)(self.command(limits, log), start, limits.time) {
            Ok(player) => player,
            Err(why) => Box::new(FailedEngine { why }),
        }
    }

    /// Starts the program and stops it at once, to see that it can be started.
    pub fn check_starts(&self) -> Result<(), Forfeit> {
        let command = self.command(TimeLimits::new(None), &ExchangeLog::default());
        EngineProcess::start(&command, None)?;
        Ok(())
    }

    fn command(&self, limits: TimeLimits, log: &ExchangeLog) -> EngineCommand {
        EngineCommand {
            runnable: self.runnable.clone(),
            sandbox: self.sandbox.clone(),
            timeout: limits.timeout,
            log: log.clone(),
        }
    }
}

/// Stands in for a program that failed before the game began, and forfeits on its first turn.
struct FailedEngine {
    why: Forfeit,
}

impl<G: Game> Player<G> for FailedEngine {
    fn your_move(&mut self, _turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Err(self.why.clone())
    }
}
