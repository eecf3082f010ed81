//! A GTP engine as a Reversi player.

use std::time::Duration;

use super::words::{read_vertex, vertex};
use crate::basics::{EngineFault, Forfeit, Game, History, Player, Side, Square, Turn};
use crate::reversi::Reversi;
use crate::tools::engines::exchange::Advice;
use crate::tools::engines::process::{EngineCommand, EngineProcess};

struct GtpClient {
    process: EngineProcess,
    /// The game as the engine knows it.
    known: History<Reversi>,
    /// In GTP black starts. A game that white starts is the same game in a mirror,
    /// with the colours exchanged.
    mirrored: bool,
    /// The time for a move, rounded up: GTP counts whole seconds.
    seconds: Option<u128>,
}

/// Starts the engine, and sets up its board and its clock.
pub(super) fn connect(
    engine: EngineCommand,
    start: &Reversi,
    time: Option<Duration>,
) -> Result<Box<dyn Player<Reversi>>, Forfeit> {
    let size = start.board().size();
    let usual = Reversi::start(size, Side::Black);
    if start.board() != usual.board() {
        return Err(EngineFault::CannotBeSetUp.into());
    }
    let mut client = GtpClient {
        process: EngineProcess::start(&engine, Some("quit"))?,
        mirrored: start.turn() != usual.turn(),
        known: History::new(usual),
        seconds: time.map(|time| time.as_millis().div_ceil(1000)),
    };
    client.require(&format!("boardsize {size}"))?;
    client.require("clear_board")?;
    if let Some(seconds) = client.seconds {
        // Edax takes the main time for the time of a move. Others learn from `time_left`
        // that the main time is over.
        client.try_command(&format!("time_settings {seconds} {seconds} 1"))?;
    }
    Ok(Box::new(client))
}

/// A move's time as whole seconds for a number of moves: 0.25 s is one second for four moves.
fn as_period(time: Duration) -> (u128, u128) {
    let milliseconds = time.as_millis().max(1);
    if milliseconds >= 1000 {
        (milliseconds / 1000, 1)
    } else {
        (1, 1000_u128.div_ceil(milliseconds))
    }
}

/// Whether a line is a reply. A banner such as `=====` or `= Othello =` only starts like one.
fn is_reply(line: &str) -> bool {
    if let Some(rest) = line.strip_prefix('=') {
        !rest.contains('=')
    } else {
        line.starts_with('?') && !line.starts_with("??")
    }
}

impl GtpClient {
    /// Sends a command that the engine may refuse. Returns its answer, or `None` for a refusal.
    fn try_command(&mut self, command: &str) -> Result<Option<String>, Forfeit> {
        let reply = match self.process.ask(command, is_reply) {
            Ok(reply) => reply,
            Err(forfeit) => {
                self.advise_on_bare_square();
                return Err(forfeit);
            }
        };
        if self.mirrored {
            self.process.advise(Advice::Mirrored);
        }
        Ok(reply.strip_prefix('=').map(|answer| answer.trim().to_owned()))
    }

    /// An engine that gave no reply may have written `f5`, where GTP wants `= f5`.
    fn advise_on_bare_square(&self) {
        let Some(line) = self.process.last_line() else { return };
        if let Ok(square) = line.parse() {
            self.process.advise(Advice::Write(line, format!("= {}", vertex(square))));
        }
    }

    /// Sends a command that the engine must carry out.
    fn require(&mut self, command: &str) -> Result<String, Forfeit> {
        match self.try_command(command)? {
            Some(answer) => Ok(answer),
            None => Err(self.process.forfeit(EngineFault::Refused)),
        }
    }

    /// Sends `play` or `genmove`. Some engines refuse to be told of a pass, so it is left out.
    /// An engine that then refuses the move is told of the pass, and asked again.
    fn require_move(&mut self, command: &str) -> Result<String, Forfeit> {
        if let Some(passed) = self.known.now().passed() {
            if let Some(answer) = self.try_command(command)? {
                return Ok(answer);
            }
            self.try_command(&format!("play {passed} pass"))?;
        }
        self.require(command)
    }

    fn side_to_move(&self) -> Side {
        self.known.now().turn()
    }

    /// One of our squares as the engine sees it, or the other way round.
    fn translate(&self, square: Square) -> Square {
        let size = self.known.now().board().size();
        if self.mirrored && square.column < size {
            Square::new(square.row, size - 1 - square.column)
        } else {
            square
        }
    }

    /// Adds a move to the game as the engine knows it. An illegal one is left to the referee.
    fn remember(&mut self, square: Square) {
        let _ = self.known.play(square);
    }

    /// The forfeit for an answer that GTP does not take for a square, though a person might.
    fn no_square(&self, word: &str) -> Forfeit {
        if let Ok(meant) = word.parse() {
            self.process.advise(Advice::Write(word.into(), vertex(meant)));
        }
        self.process.forfeit(EngineFault::NoSquare)
    }
}

impl Player<Reversi> for GtpClient {
    fn your_move(&mut self, turn: Turn<'_, Reversi>) -> Result<Square, Forfeit> {
        self.process.keep_to(turn.time);
        for &square in turn.played.iter().skip(self.known.moves().len()) {
            let square = self.translate(square);
            self.require_move(&format!("play {} {}", self.side_to_move(), vertex(square)))?;
            self.remember(square);
        }
        let side = self.side_to_move();
        if let Some(seconds) = self.seconds {
            let (seconds, moves) = match turn.time_allowed() {
                Some(allowed) if allowed.as_millis() < 1000 * seconds => as_period(allowed),
                _ => (seconds, 1),
            };
            self.try_command(&format!("time_left {side} {seconds} {moves}"))?;
        }
        let answer = self.require_move(&format!("genmove {side}"))?.to_lowercase();
        let square = match answer.as_str() {
            "resign" => return Err(Forfeit::Resigned),
            "pass" => return Err(self.process.forfeit(EngineFault::Passed)),
            word => read_vertex(word).ok_or_else(|| self.no_square(word))?,
        };
        self.remember(square);
        Ok(self.translate(square))
    }
}
