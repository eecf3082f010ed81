//! A built-in level as a GTP engine.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use super::clock::GtpClock;
use super::words::{read_vertex, vertex};
use crate::basics::{BySide, Game, History, Side, Square};
use crate::reversi::Reversi;
use crate::reversi::rules::{final_lead, valid_moves};
use crate::tools::engines::serve::{ENGINE_NAME, ENGINE_VERSION, EngineSettings, Server};

const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "time_settings",
    "time_left",
    "final_score",
    "showboard",
    "list_games",
    "set_game",
];

/// Reversi's name in `set_game`.
const GAME: &str = "Othello";
const PASS: &str = "pass";

/// The words of a failure. Controllers compare them, so they are never translated.
type GtpError = &'static str;
const SYNTAX_ERROR: GtpError = "syntax error";
const ILLEGAL_MOVE: GtpError = "illegal move";

/// The game and the clocks, as the controller has set them.
pub(crate) struct GtpServer {
    settings: EngineSettings,
    history: History<Reversi>,
    /// What `undo` takes back, in order: squares, and `None` for each pass that was spelt out.
    turns: Vec<Option<Square>>,
    full_clock: GtpClock,
    clocks: BySide<GtpClock>,
    ended: bool,
}

impl Server for GtpServer {
    /// A reply is `=` or `?`, the command's number if it had one, a text, and an empty line.
    fn answer(&mut self, line: &str) -> Option<String> {
        let mut line = line.split('#').next().unwrap_or_default().to_owned();
        line.retain(|c| c == '\t' || !c.is_ascii_control());
        let words: Vec<&str> = line.split_whitespace().collect();
        let first = *words.first()?;
        let is_numbered = first.bytes().all(|byte| byte.is_ascii_digit());
        let id = if is_numbered { first } else { "" };
        let command = if is_numbered { &words[1..] } else { &words[..] };
        Some(match self.carry_out(command) {
            Ok(text) => format!("={id} {text}\n"),
            Err(refusal) => format!("?{id} {refusal}\n"),
        })
    }

    fn has_ended(&self) -> bool {
        self.ended
    }
}

impl GtpServer {
    pub fn new(settings: EngineSettings) -> GtpServer {
        GtpServer {
            settings,
            history: History::new(Reversi::new(Side::Black)),
            turns: Vec::new(),
            full_clock: GtpClock::default(),
            clocks: BySide::default(),
            ended: false,
        }
    }

    /// Carries out the commands whose answer has a text.
    fn carry_out(&mut self, command: &[&str]) -> Result<String, GtpError> {
        match *command {
            ["protocol_version"] => Ok("2".into()),
            ["name"] => Ok(ENGINE_NAME.into()),
            ["version"] => Ok(ENGINE_VERSION.into()),
            ["known_command", name] => Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["list_games"] => Ok(GAME.into()),
            ["genmove", side] => self.genmove(colour(side)?),
            ["reg_genmove", side] => self.choose(colour(side)?).map(move_text),
            ["final_score"] => final_score(self.history.now()),
            ["showboard"] => Ok(diagram(self.history.now())),
            _ => {
                self.change_state(command)?;
                Ok(String::new())
            }
        }
    }

    /// Carries out the commands that only succeed or fail.
    fn change_state(&mut self, command: &[&str]) -> Result<(), GtpError> {
        match *command {
            ["quit"] => self.ended = true,
            ["boardsize", size] => {
                let start = Reversi::with_size(whole_number(size)? as usize, Side::Black);
                self.new_game(start.or(Err("unacceptable size"))?);
            }
            ["clear_board"] => self.new_game(self.history.start().clone()),
            ["komi", points] if points.parse::<f64>().is_ok() => {}
            ["set_game", game] if game.eq_ignore_ascii_case(GAME) => {}
            ["set_game", _, ..] => return Err("unsupported game"),
            ["play", side, word] => self.play(colour(side)?, read_move(word)?)?,
            ["undo"] => self.undo()?,
            ["time_settings", main, period, moves] => {
                self.full_clock =
                    GtpClock::new(seconds(main)?, seconds(period)?, whole_number(moves)?);
                self.clocks = BySide([self.full_clock; 2]);
            }
            ["time_left", side, time, moves] => {
                self.clocks[colour(side)?].set_left(seconds(time)?, whole_number(moves)?);
            }
            [name, ..] if COMMANDS.contains(&name) => return Err(SYNTAX_ERROR),
            _ => return Err("unknown command"),
        }
        Ok(())
    }

    fn new_game(&mut self, start: Reversi) {
        self.history = History::new(start);
        self.turns.clear();
        self.clocks = BySide([self.full_clock; 2]);
    }

    /// The rules make a forced pass at once, so a controller may spell it out or leave it out.
    fn play(&mut self, side: Side, made: Option<Square>) -> Result<(), GtpError> {
        match made {
            None if self.must_pass(side) => {}
            Some(square) if side == self.history.now().turn() => {
                self.history.play(square).or(Err(ILLEGAL_MOVE))?;
            }
            _ => return Err(ILLEGAL_MOVE),
        }
        self.turns.push(made);
        Ok(())
    }

    fn must_pass(&self, side: Side) -> bool {
        valid_moves(self.history.now().board(), side).next().is_none()
    }

    fn undo(&mut self) -> Result<(), GtpError> {
        self.turns.pop().ok_or("cannot undo")?;
        let moves_left = self.turns.iter().filter(|turn| turn.is_some()).count();
        self.history = self.history.up_to(moves_left);
        Ok(())
    }

    fn genmove(&mut self, side: Side) -> Result<String, GtpError> {
        let asked = Instant::now();
        let chosen = self.choose(side)?;
        self.clocks[side].spend(asked.elapsed());
        self.play(side, chosen)?;
        Ok(move_text(chosen))
    }

    /// The move for `side`, or `None` if it must pass.
    fn choose(&self, side: Side) -> Result<Option<Square>, GtpError> {
        let game = self.history.now();
        if self.must_pass(side) {
            return Ok(None);
        } else if side != game.turn() {
            return Err("the other side is to move");
        }
        let allowed = self.clocks[side].allowance(game.board().empty_squares().count());
        Ok(self.settings.choose(game, self.history.moves().len(), allowed))
    }
}

fn colour(word: &str) -> Result<Side, GtpError> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Side::Black),
        "w" | "white" => Ok(Side::White),
        _ => Err(SYNTAX_ERROR),
    }
}

fn whole_number(word: &str) -> Result<u32, GtpError> {
    word.parse().or(Err(SYNTAX_ERROR))
}

/// GTP has whole_number seconds, but some controllers send fractions, or less than none.
fn seconds(word: &str) -> Result<Duration, GtpError> {
    match word.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() => {
            Ok(Duration::from_secs_f64(seconds.clamp(0.0, u32::MAX.into())))
        }
        _ => Err(SYNTAX_ERROR),
    }
}

/// A square, or `None` for a pass.
fn read_move(word: &str) -> Result<Option<Square>, GtpError> {
    if word.eq_ignore_ascii_case(PASS) {
        return Ok(None);
    }
    let square = read_vertex(word).ok_or(SYNTAX_ERROR)?;
    Ok(Some(square))
}

fn move_text(made: Option<Square>) -> String {
    match made {
        Some(square) => vertex(square),
        None => PASS.to_owned(),
    }
}

/// The winner and its lead in discs, as in `B+4`, or `0` for a draw.
/// The empty squares go to the winner.
fn final_score(game: &Reversi) -> Result<String, GtpError> {
    if game.outcome().is_none() {
        return Err("cannot score");
    }
    let lead = final_lead(game.board(), Side::Black);
    Ok(match lead.cmp(&0) {
        Ordering::Greater => format!("B+{lead}"),
        Ordering::Less => format!("W+{}", -lead),
        Ordering::Equal => "0".into(),
    })
}

/// The board for `showboard`. It holds no empty line, which would end the reply.
fn diagram(game: &Reversi) -> String {
    let board = game.board();
    let mut text = String::from("\n ");
    for column in 0..board.size() {
        text += &format!(" {}", Square::letter(column));
    }
    for square in board.squares() {
        if square.column == 0 {
            text += &format!("\n{}", square.row + 1);
        }
        text += match board.at(square) {
            Some(Side::Black) => " *",
            Some(_) => " o",
            None => " .",
        };
    }
    text
}
