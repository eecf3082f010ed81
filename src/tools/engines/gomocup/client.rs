//! A Gomocup engine as a Gomoku player.

use std::time::Duration;

use super::words::{OTHER, OWN, UNLIMITED, point, read_point, split_word};
use crate::basics::{EngineFault, Forfeit, Game, Player, Side, Square, Turn};
use crate::gomoku::{Gomoku, Rule};
use crate::tools::engines::exchange::{Advice, explain_illegal_square};
use crate::tools::engines::process::{EngineCommand, EngineProcess};

/// Told nothing, many engines think for half a minute. This is about what `expert` takes.
const USUAL_TIME: Duration = Duration::from_secs(1);

struct GomocupClient {
    process: EngineProcess,
    /// How many moves the engine knows of, once it has seen the board.
    known: Option<usize>,
    /// The command and the time are kept for starting the engine again.
    engine: EngineCommand,
    time: Duration,
}

pub(super) fn connect(
    engine: EngineCommand,
    start: &Gomoku,
    time: Option<Duration>,
) -> Result<Box<dyn Player<Gomoku>>, Forfeit> {
    Ok(Box::new(GomocupClient::start(engine, start, time.unwrap_or(USUAL_TIME))?))
}

impl GomocupClient {
    /// Starts the engine with an empty board, of the size and under the rule of `game`.
    fn start(
        engine: EngineCommand,
        game: &Gomoku,
        time: Duration,
    ) -> Result<GomocupClient, Forfeit> {
        let mut process = EngineProcess::start(&engine, Some("END"))?;
        process.use_crlf();
        let mut client = GomocupClient { process, known: None, engine, time };
        let is_answer = |line: &str| matches!(split_word(line).0.as_str(), "OK" | "ERROR");
        client.require(&format!("START {}", game.board().size()), is_answer)?;
        client.process.tell(&format!("INFO timeout_turn {}", time.as_millis()));
        client.process.tell("INFO timeout_match 0");
        client.process.tell(&format!("INFO rule {}", game.rule().code()));
        Ok(client)
    }

    /// The command that brings the engine up to date, and asks for its move.
    fn question(&mut self, game: &Gomoku, played: &[Square]) -> Result<String, Forfeit> {
        if let Some(known) = self.known {
            // The usual case: one move has been made since the engine's own.
            if let Some(&[reply]) = played.get(known..) {
                if reply != Square::PASS {
                    return Ok(format!("TURN {}", point(reply)));
                }
            }
            // The protocol has no pass, and allows `BOARD` only on an empty board.
            // An engine need not know `RESTART`, so it is started afresh.
            *self = GomocupClient::start(self.engine.clone(), game, self.time)?;
        }
        if game.rule() == Rule::Renju {
            // After a pass, or in a position that was set up, the stones may not tell its colour.
            self.process.tell(&format!("INFO color {}", game.turn()));
        }
        Ok(if game.board().is_empty() { "BEGIN".into() } else { whole_board(game, played) })
    }

    /// Sends a command that the engine must carry out, and gives its answer.
    fn require(&mut self, command: &str, is_answer: fn(&str) -> bool) -> Result<String, Forfeit> {
        let answer = self.process.ask(command, is_answer)?;
        match split_word(&answer).0.as_str() {
            "ERROR" => Err(self.process.forfeit(EngineFault::Refused)),
            _ => Ok(answer),
        }
    }
}

impl Player<Gomoku> for GomocupClient {
    fn your_move(&mut self, turn: Turn<'_, Gomoku>) -> Result<Square, Forfeit> {
        let command = self.question(turn.view, turn.played)?;
        self.known = Some(turn.played.len() + 1);
        self.process.keep_to(turn.time);
        if let Some(allowed) = turn.time_allowed() {
            let time = allowed.min(self.time).as_millis();
            self.process.tell(&format!("INFO timeout_turn {time}"));
        }
        self.process.tell(&format!("INFO time_left {UNLIMITED}"));
        let mut answer = self.require(&command, answers_a_turn)?;
        let (word, suggested) = split_word(&answer);
        if word == "SUGGEST" {
            answer = self.require(&format!("PLAY {suggested}"), answers_a_turn)?;
        }
        let Some(square) = read_point(&answer) else {
            // The engine may have written `10 3`, where the protocol wants `10,3`.
            let numbers: Vec<&str> = answer.split_whitespace().collect();
            let with_comma = numbers.join(",");
            if read_point(&with_comma).is_some() {
                self.process.advise(Advice::Write(answer, with_comma));
            }
            return Err(self.process.forfeit(EngineFault::NoSquare));
        };
        if let Some(advice) = explain_illegal_square(turn.view, square, mix_ups(square)) {
            self.process.advise(advice);
        }
        Ok(square)
    }
}

/// The squares that an engine may have meant, each with the mistake that it then made.
fn mix_ups(Square { row, column }: Square) -> [(Square, Advice); 2] {
    [
        (Square::new(column, row), Advice::ColumnFirst),
        (Square::new(row.saturating_sub(1), column.saturating_sub(1)), Advice::FromZero),
    ]
}

/// Whether a line is a move, a try at one or a refusal, and not a `MESSAGE` or the like.
fn answers_a_turn(line: &str) -> bool {
    let only_numbers = line.chars().all(|c| c.is_ascii_digit() || ", -".contains(c));
    (only_numbers && line.ends_with(|last: char| last.is_ascii_digit()))
        || matches!(split_word(line).0.as_str(), "ERROR" | "SUGGEST")
}

/// The `BOARD` command. After any that were set up, stones go in the order of play, which some
/// engines rely on. They take the first stone for black's, so a black one always leads.
fn whole_board(game: &Gomoku, played: &[Square]) -> String {
    let board = game.board();
    let mut stones = Vec::new();
    for square in board.squares() {
        if board.at(square).is_some() && !played.contains(&square) {
            stones.push(square);
        }
    }
    for &square in played {
        if square != Square::PASS {
            stones.push(square);
        }
    }
    if let Some(place) = stones.iter().position(|&stone| board.at(stone) == Some(Side::Black)) {
        let first_black = stones.remove(place);
        stones.insert(0, first_black);
    }
    let mut command = String::from("BOARD\n");
    for stone in stones {
        let owner = if board.at(stone) == Some(game.turn()) { OWN } else { OTHER };
        command += &format!("{},{owner}\n", point(stone));
    }
    command + "DONE"
}
