//! What serving either protocol takes: a loop over lines, and a level that keeps to a clock.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::lines::ProtocolLines;
use crate::basics::{Computer, Game, Level, Player, Seed};

/// The engine's name in both protocols.
pub(super) const ENGINE_NAME: &str = env!("CARGO_PKG_NAME");
pub(super) const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// This margin and a tenth of the time allowed are kept back, for stopping the search and replying.
const MARGIN: Duration = Duration::from_millis(10);
/// The least time that a search is given.
const LEAST_TIME: Duration = Duration::from_millis(1);

/// The engine's side of a protocol. It does no input or output of its own.
pub(crate) trait Server {
    /// Carries out one line, and gives the reply if there is one.
    fn answer(&mut self, line: &str) -> Option<String>;

    /// Whether the server has been told to end.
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
    for byte in bytes {
        let Some(line) = lines.push(byte) else { continue };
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

/// How a server plays: the flags of `qipan engine`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EngineSettings {
    pub level: Level,
    /// The most that the level thinks about a move, whatever the clock allows.
    pub time: Option<Duration>,
    pub seed: Seed,
}

impl EngineSettings {
    /// The move for `game`, in which `played` moves have been made. It is found well within the
    /// time `allowed`.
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

    /// The time for a search: what the clock has `allowed` less a margin, and at most `--time`.
    pub fn thinking_time(self, allowed: Option<Duration>) -> Option<Duration> {
        let Some(allowed) = allowed else { return self.time };
        let safe = allowed.saturating_sub(allowed / 10 + MARGIN).max(LEAST_TIME);
        match self.time {
            Some(own_limit) => Some(safe.min(own_limit)),
            None => Some(safe),
        }
    }
}
