//! What serving either protocol takes: a loop over lines, and a level that keeps to a clock.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::lines::ProtocolLines;
use crate::basics::{Computer, Game, Level, Player, Seed};

/// The engine's name in both protocols.
pub(super) const ENGINE_NAME: &str = env!("CARGO_PKG_NAME");
pub(super) const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// This and a tenth of the time allowed are kept back, for stopping the search and replying.
const MARGIN: Duration = Duration::from_millis(10);
/// The least time that a search is given.
const AT_ONCE: Duration = Duration::from_millis(1);

/// The engine's side of a protocol. It does no input or output of its own.
pub(crate) trait Server {
    /// Carries out one line, and gives the reply if there is one.
    fn answer(&mut self, line: &str) -> Option<String>;

    /// Whether it has been told to end.
    fn has_ended(&self) -> bool;
}

/// Answers each line until the server or its input ends.
pub(crate) fn serve(
    server: &mut dyn Server,
    input: impl BufRead,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut lines = ProtocolLines::default();
    // The added line end lets a last line that has none count.
    let bytes = input.bytes().map_while(Result::ok).chain([b'\n']);
    for line in bytes.filter_map(|byte| lines.push(byte)) {
        if let Some(reply) = server.answer(&line) {
            writeln!(out, "{reply}")?;
            out.flush()?;
        }
        if server.has_ended() {
            break;
        }
    }
    Ok(())
}

/// The level that a server plays with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brain {
    pub level: Level,
    /// The most that it thinks about a move, whatever the clock allows.
    pub time: Option<Duration>,
    pub seed: Seed,
}

impl Brain {
    /// The move that follows `played` others, found well within the time `allowed`.
    pub(super) fn choose<G: Game>(
        self,
        game: &G,
        played: usize,
        allowed: Option<Duration>,
    ) -> Option<G::Move>
    where
        Computer: Player<G>,
    {
        let computer = Computer { level: self.level, time: self.thinking_time(allowed) };
        computer.choose(game, played, self.seed).map(|choice| choice.chosen)
    }

    pub fn thinking_time(self, allowed: Option<Duration>) -> Option<Duration> {
        let safe = allowed.map(|time| time.saturating_sub(time / 10 + MARGIN).max(AT_ONCE));
        safe.into_iter().chain(self.time).min()
    }
}
