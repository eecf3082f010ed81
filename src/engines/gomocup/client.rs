//! A Gomocup engine as a Gomoku player.

use std::time::Duration;

use super::words::{OTHER, OWN, UNLIMITED, point, read_point, split_word};
use crate::basics::{Fault, Forfeit, Game, Player, Square, Turn};
use crate::engines::engine::Greeted;
use crate::engines::process::Process;
use crate::gomoku::Gomoku;

/// Told nothing, many engines think for half a minute. This is about what `expert` takes.
const USUAL_TIME: Duration = Duration::from_secs(1);

struct Client {
    process: Process,
    /// Whether the engine has seen the board, and so needs only the last move.
    has_board: bool,
}

pub(super) fn greet(process: Process, start: &Gomoku, time: Option<Duration>) -> Greeted<Gomoku> {
    let mut client = Client { process, has_board: false };
    let is_answer = |line: &str| matches!(split_word(line).0.as_str(), "OK" | "ERROR");
    client.order(&format!("START {}", start.board().size()), is_answer)?;
    client.process.tell(&format!("INFO timeout_turn {}", time.unwrap_or(USUAL_TIME).as_millis()));
    client.process.tell("INFO timeout_match 0");
    client.process.tell("INFO rule 0");
    Ok(Box::new(client))
}

impl Client {
    /// Sends a command that the engine must carry out, and gives its answer.
    fn order(&mut self, command: &str, is_answer: fn(&str) -> bool) -> Result<String, Forfeit> {
        let answer = self.process.ask(command, is_answer)?;
        match split_word(&answer).0.as_str() {
            "ERROR" => Err(self.process.forfeit(Fault::Refused)),
            _ => Ok(answer),
        }
    }
}

impl Player<Gomoku> for Client {
    fn your_move(&mut self, turn: Turn<'_, Gomoku>) -> Result<Square, Forfeit> {
        let command = match turn.played.last() {
            None => "BEGIN".into(),
            Some(&last) if self.has_board => format!("TURN {}", point(last)),
            Some(_) => whole_board(turn.view, turn.played),
        };
        self.has_board = true;
        self.process.tell(&format!("INFO time_left {UNLIMITED}"));
        let mut answer = self.order(&command, answers_a_turn)?;
        let (word, suggested) = split_word(&answer);
        if word == "SUGGEST" {
            answer = self.order(&format!("PLAY {suggested}"), answers_a_turn)?;
        }
        read_point(&answer).ok_or_else(|| self.process.forfeit(Fault::NoSquare))
    }
}

/// Whether a line is a move, a try at one or a refusal, and not a `MESSAGE` or the like.
fn answers_a_turn(line: &str) -> bool {
    let only_numbers = line.chars().all(|c| c.is_ascii_digit() || ", -".contains(c));
    (only_numbers && line.ends_with(|last: char| last.is_ascii_digit()))
        || matches!(split_word(line).0.as_str(), "ERROR" | "SUGGEST")
}

/// The `BOARD` command. Stones go in the order of play, which some engines rely on.
fn whole_board(game: &Gomoku, played: &[Square]) -> String {
    let stone = |&square: &Square| {
        let owner = if game.board().at(square) == Some(game.turn()) { OWN } else { OTHER };
        format!("{},{owner}\n", point(square))
    };
    format!("BOARD\n{}DONE", played.iter().map(stone).collect::<String>())
}
