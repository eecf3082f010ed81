//! Another program as a player.

use std::io;
use std::time::Duration;

use super::process::Process;
use crate::basics::{Forfeit, Game, Player, Turn};

/// The time that another program has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// What it is asked to spend on a move.
    pub time: Option<Duration>,
    /// It counts as hung if one answer takes longer than this.
    pub timeout: Duration,
}

/// A program that is ready for its first move, or why it is not.
pub(super) type Greeted<G> = Result<Box<dyn Player<G>>, Forfeit>;

/// How to talk to the engines of one game.
#[derive(Clone)]
pub(crate) struct Protocol<G: Game> {
    pub name: &'static str,
    /// Sets up a game from its start position, with so much time for a move.
    pub(super) greet: fn(Process, &G, Option<Duration>) -> Greeted<G>,
    /// The command that asks an engine to end.
    pub(super) goodbye: &'static str,
}

/// Another program that plays a game.
pub(crate) struct Engine<G: Game> {
    protocol: Protocol<G>,
    program: String,
    arguments: Vec<String>,
    limits: Limits,
}

impl<G: Game> Engine<G> {
    /// Splits `command` into words as a shell would. `None` if it has none, or an open quotation.
    pub fn new(protocol: Protocol<G>, command: &str, limits: Limits) -> Option<Engine<G>> {
        let mut words = shlex::split(command)?.into_iter();
        Some(Engine { protocol, program: words.next()?, arguments: words.collect(), limits })
    }

    pub fn program(&self) -> &str {
        &self.program
    }

    /// Runs the program for one game. It is stopped when the player is dropped.
    pub fn start(&self, start: &G) -> io::Result<Box<dyn Player<G>>> {
        let Limits { time, timeout } = self.limits;
        let process =
            Process::start(&self.program, &self.arguments, timeout, self.protocol.goodbye)?;
        let greeted = (self.protocol.greet)(process, start, time);
        Ok(greeted.unwrap_or_else(|why| Box::new(BrokenDown(why))))
    }
}

/// Stands in for a program that failed before the game began, and forfeits on its first turn.
struct BrokenDown(Forfeit);

impl<G: Game> Player<G> for BrokenDown {
    fn your_move(&mut self, _turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Err(self.0.clone())
    }
}
