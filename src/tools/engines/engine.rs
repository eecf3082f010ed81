//! Another program as a player.

use std::path::PathBuf;
use std::time::Duration;

use super::exchange::Log;
use super::process::{Launch, Process};
use crate::basics::{Forfeit, Game, Player, Turn};
use crate::tools::marking::Runnable;

/// The time that another program has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// What it is asked to spend on a move.
    pub time: Option<Duration>,
    /// It counts as hung if one answer takes longer than this.
    pub timeout: Duration,
}

impl Limits {
    /// The usual timeout is ten seconds on top of twice the time.
    pub fn new(time: Option<Duration>) -> Limits {
        Limits { time, timeout: Duration::from_secs(10) + 2 * time.unwrap_or_default() }
    }
}

/// A program that is ready for its first move, or why it is not.
pub(super) type Greeted<G> = Result<Box<dyn Player<G>>, Forfeit>;

/// How to talk to the engines of one game.
#[derive(Clone)]
pub(crate) struct Protocol<G: Game> {
    pub name: &'static str,
    /// Sets up a game from its start position, with so much time for a move.
    pub(super) greet: fn(Launch, &G, Option<Duration>) -> Greeted<G>,
}

/// Another program that plays a game.
pub(crate) struct Engine<G: Game> {
    pub protocol: Protocol<G>,
    pub runnable: Runnable,
    /// Where it runs, if not in our own folder.
    pub folder: Option<PathBuf>,
}

impl<G: Game> Engine<G> {
    /// Runs the program for one game. It is stopped when the player is dropped.
    pub fn start(&self, start: &G, limits: Limits, log: &Log) -> Box<dyn Player<G>> {
        let greeted = (self.protocol.greet)(self.launch(limits, log), start, limits.time);
        greeted.unwrap_or_else(|why| Box::new(BrokenDown(why)))
    }

    /// Starts the program and stops it at once, to see that it can be started.
    pub fn try_out(&self) -> Result<(), Forfeit> {
        Process::start(&self.launch(Limits::new(None), &Log::default()), None)?;
        Ok(())
    }

    fn launch(&self, limits: Limits, log: &Log) -> Launch {
        let (runnable, folder) = (self.runnable.clone(), self.folder.clone());
        Launch { runnable, folder, timeout: limits.timeout, log: log.clone() }
    }
}

/// Stands in for a program that failed before the game began, and forfeits on its first turn.
struct BrokenDown(Forfeit);

impl<G: Game> Player<G> for BrokenDown {
    fn your_move(&mut self, _turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Err(self.0.clone())
    }
}
