//! A GTP engine as a Reversi player.

use std::time::Duration;

use super::words::{read_vertex, vertex};
use crate::basics::{Fault, Forfeit, Game, History, Player, Side, Square, Turn};
use crate::engines::engine::Greeted;
use crate::engines::process::Process;
use crate::reversi::Reversi;

struct Client {
    process: Process,
    /// The game as far as the engine knows it.
    known: History<Reversi>,
    /// The time for a move, rounded up: GTP counts whole seconds.
    seconds: Option<u128>,
}

pub(super) fn greet(process: Process, start: &Reversi, time: Option<Duration>) -> Greeted<Reversi> {
    let seconds = time.map(|time| time.as_millis().div_ceil(1000));
    let mut client = Client { process, known: History::new(start.clone()), seconds };
    client.order(&format!("boardsize {}", start.board().size()))?;
    client.order("clear_board")?;
    if let Some(seconds) = seconds {
        client.offer(&format!("time_settings 0 {seconds} 1"))?;
    }
    Ok(Box::new(client))
}

impl Client {
    /// Sends a command that the engine may refuse. Gives its answer, or `None` if it does.
    fn offer(&mut self, command: &str) -> Result<Option<String>, Forfeit> {
        let line = self.process.ask(command, |line| line.starts_with(['=', '?']))?;
        Ok(line.strip_prefix('=').map(|answer| answer.trim().into()))
    }

    /// Sends a command that the engine must carry out.
    fn order(&mut self, command: &str) -> Result<String, Forfeit> {
        self.offer(command)?.ok_or_else(|| self.process.forfeit(Fault::Refused))
    }

    /// Orders the next move. Some engines refuse to be told of a pass, so it is left out;
    /// but an engine that then refuses the move is told, and asked again.
    fn order_move(&mut self, command: &str) -> Result<String, Forfeit> {
        if let Some(passed) = self.known.now().passed() {
            if let Some(answer) = self.offer(command)? {
                return Ok(answer);
            }
            self.offer(&format!("play {passed} pass"))?;
        }
        self.order(command)
    }

    fn side_to_move(&self) -> Side {
        self.known.now().turn()
    }

    /// Keeps up with a move that the engine knows of. The referee, not this, judges it.
    fn note(&mut self, square: Square) {
        let _ = self.known.play(square);
    }
}

impl Player<Reversi> for Client {
    fn your_move(&mut self, turn: Turn<'_, Reversi>) -> Result<Square, Forfeit> {
        for &square in turn.played.iter().skip(self.known.moves().len()) {
            self.order_move(&format!("play {} {}", self.side_to_move(), vertex(square)))?;
            self.note(square);
        }
        let side = self.side_to_move();
        if let Some(seconds) = self.seconds {
            self.offer(&format!("time_left {side} {seconds} 1"))?;
        }
        let square = match self.order_move(&format!("genmove {side}"))?.to_lowercase().as_str() {
            "resign" => return Err(Forfeit::Resigned),
            "pass" => return Err(self.process.forfeit(Fault::Passed)),
            word => read_vertex(word).ok_or_else(|| self.process.forfeit(Fault::NoSquare))?,
        };
        self.note(square);
        Ok(square)
    }
}
