//! A GTP engine as a Reversi player.

use std::time::Duration;

use super::words::{read_vertex, vertex};
use crate::basics::{Fault, Forfeit, Game, History, Player, Side, Square, Turn};
use crate::reversi::Reversi;
use crate::tools::engines::engine::Greeted;
use crate::tools::engines::exchange::Advice;
use crate::tools::engines::process::{Launch, Process};

struct Client {
    process: Process,
    /// The game as the engine knows it.
    known: History<Reversi>,
    /// In GTP black starts. A game that white starts is the same game in a mirror,
    /// with the colours exchanged.
    mirrored: bool,
    /// The time for a move, rounded up: GTP counts whole seconds.
    seconds: Option<u128>,
}

pub(super) fn greet(launch: Launch, start: &Reversi, time: Option<Duration>) -> Greeted<Reversi> {
    let size = start.board().size();
    let usual = Reversi::start(size, Side::Black);
    if start.board() != usual.board() {
        return Err(Fault::CannotBeSetUp.into());
    }
    let mut client = Client {
        process: Process::start(&launch, Some("quit"))?,
        mirrored: start.turn() != usual.turn(),
        known: History::new(usual),
        seconds: time.map(|time| time.as_millis().div_ceil(1000)),
    };
    client.order(&format!("boardsize {size}"))?;
    client.order("clear_board")?;
    if let Some(seconds) = client.seconds {
        // Edax takes the main time for the time of a move. Others learn from `time_left`
        // that the main time is over.
        client.offer(&format!("time_settings {seconds} {seconds} 1"))?;
    }
    Ok(Box::new(client))
}

/// Whether a line is a reply. A banner such as `=====` or `= Othello =` only starts like one.
fn is_reply(line: &str) -> bool {
    line.strip_prefix('=').is_some_and(|rest| !rest.contains('='))
        || line.strip_prefix('?').is_some_and(|rest| !rest.starts_with('?'))
}

impl Client {
    /// Sends a command that the engine may refuse. Gives its answer, or `None` if it does.
    fn offer(&mut self, command: &str) -> Result<Option<String>, Forfeit> {
        let reply = self.process.ask(command, is_reply);
        let line = reply.inspect_err(|_| {
            let bare = self.process.last_line().and_then(|line| Some((line.parse().ok()?, line)));
            let wanted = |(square, line)| Advice::Write(line, format!("= {}", vertex(square)));
            self.process.advise(bare.map(wanted));
        })?;
        self.process.advise(self.mirrored.then_some(Advice::Mirrored));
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

    /// One of our squares as the engine sees it, or the other way round.
    fn translate(&self, square: Square) -> Square {
        let opposite = (self.known.now().board().size() - 1).checked_sub(square.column);
        Square::new(square.row, opposite.filter(|_| self.mirrored).unwrap_or(square.column))
    }

    /// Keeps up with a move that the engine knows of. The referee, not this, judges it.
    fn note(&mut self, square: Square) {
        let _ = self.known.play(square);
    }

    /// The forfeit for an answer that GTP does not take for a square, though a person might.
    fn no_square(&self, word: &str) -> Forfeit {
        let meant = word.parse().ok().map(vertex);
        self.process.advise(meant.map(|meant| Advice::Write(word.into(), meant)));
        self.process.forfeit(Fault::NoSquare)
    }
}

impl Player<Reversi> for Client {
    fn your_move(&mut self, turn: Turn<'_, Reversi>) -> Result<Square, Forfeit> {
        for &square in turn.played.iter().skip(self.known.moves().len()) {
            let square = self.translate(square);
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
            word => read_vertex(word).ok_or_else(|| self.no_square(word))?,
        };
        self.note(square);
        Ok(self.translate(square))
    }
}
