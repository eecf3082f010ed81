//! A Gomocup engine as a Gomoku player.

use std::time::Duration;

use super::words::{OTHER, OWN, UNLIMITED, point, read_point, split_word};
use crate::basics::{Fault, Forfeit, Game, Player, Square, Turn};
use crate::engines::engine::Greeted;
use crate::engines::exchange::{Advice, misread};
use crate::engines::process::{Launch, Process};
use crate::gomoku::Gomoku;

/// Told nothing, many engines think for half a minute. This is about what `expert` takes.
const USUAL_TIME: Duration = Duration::from_secs(1);

struct Client {
    process: Process,
    /// How many moves the engine knows of, once it has seen the board.
    known: Option<usize>,
}

pub(super) fn greet(launch: Launch, start: &Gomoku, time: Option<Duration>) -> Greeted<Gomoku> {
    let mut client = Client { process: Process::start(&launch, Some("END"))?, known: None };
    let is_answer = |line: &str| matches!(split_word(line).0.as_str(), "OK" | "ERROR");
    client.order(&format!("START {}", start.board().size()), is_answer)?;
    client.process.tell(&format!("INFO timeout_turn {}", time.unwrap_or(USUAL_TIME).as_millis()));
    client.process.tell("INFO timeout_match 0");
    client.process.tell(&format!("INFO rule {}", start.rule().code()));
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
        let command = match self.known.and_then(|known| turn.played.get(known..)) {
            Some(&[reply]) => format!("TURN {}", point(reply)),
            _ if turn.view.board().is_empty() => "BEGIN".into(),
            _ => whole_board(turn.view, turn.played),
        };
        self.known = Some(turn.played.len() + 1);
        self.process.tell(&format!("INFO time_left {UNLIMITED}"));
        let mut answer = self.order(&command, answers_a_turn)?;
        let (word, suggested) = split_word(&answer);
        if word == "SUGGEST" {
            answer = self.order(&format!("PLAY {suggested}"), answers_a_turn)?;
        }
        let Some(square) = read_point(&answer) else {
            let meant = Some(answer.split_whitespace().collect::<Vec<_>>().join(","));
            let meant = meant.filter(|meant| read_point(meant).is_some());
            self.process.advise(meant.map(|meant| Advice::Write(answer, meant)));
            return Err(self.process.forfeit(Fault::NoSquare));
        };
        self.process.advise(misread(turn.view, square, misreadings(square)));
        Ok(square)
    }
}

fn misreadings(Square { row, column }: Square) -> [(Square, Advice); 2] {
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
/// engines rely on.
fn whole_board(game: &Gomoku, played: &[Square]) -> String {
    let stone = |square: Square| {
        let owner = if game.board().at(square) == Some(game.turn()) { OWN } else { OTHER };
        format!("{},{owner}\n", point(square))
    };
    let board = game.board();
    let set_up = board.squares().filter(|at| board.at(*at).is_some() && !played.contains(at));
    let stones: String = set_up.chain(played.iter().copied()).map(stone).collect();
    format!("BOARD\n{stones}DONE")
}
