//! A built-in level as a Gomocup engine, with the commands that Yixin-Board adds.

use super::info::ManagerInfo;
use super::position::{GomocupError, ManagerPosition, StoneOwner};
use super::words::{point, split_word};
use crate::gomoku::Gomoku;
use crate::tools::engines::serve::{ENGINE_NAME, ENGINE_VERSION, EngineSettings, Server};

/// A command of several lines that has not reached its `DONE`.
enum MultilineCommand {
    /// The position so far, or the first thing that was wrong with it.
    Board { listed: Result<ManagerPosition, GomocupError>, wants_a_move: bool },
    /// An opening rule that this engine does not play.
    Swap2,
}

/// The game and the limits, as the manager has set them.
pub(crate) struct GomocupServer {
    settings: EngineSettings,
    info: ManagerInfo,
    /// `None` until `START`.
    position: Option<ManagerPosition>,
    unfinished: Option<MultilineCommand>,
    ended: bool,
}

impl Server for GomocupServer {
    fn answer(&mut self, line: &str) -> Option<String> {
        let (command, rest) = split_word(line);
        // Yixin-Board shows itself by its own commands, or by starting with `START 15 15`.
        if command.starts_with("YX") || (command == "START" && rest.contains(' ')) {
            self.info.is_yixin = true;
        }

        // These two may come at any time, even between `BOARD` and its `DONE`.
        if command == "END" {
            self.ended = true;
            return None;
        }
        if command == "INFO" {
            self.info.set(rest);
            return None;
        }

        let reply = match self.unfinished.take() {
            Some(unfinished) if command == "DONE" => self.finish(unfinished),
            Some(unfinished) => {
                self.unfinished = Some(unfinished.with_line(line));
                Ok(None)
            }
            None => self.begin(&command, rest),
        };
        match reply {
            Ok(reply) => reply,
            Err(refusal) => Some(format!("ERROR {refusal}")),
        }
    }

    fn has_ended(&self) -> bool {
        self.ended
    }
}

impl MultilineCommand {
    /// Takes in one of the lines before `DONE`.
    fn with_line(self, line: &str) -> MultilineCommand {
        match self {
            MultilineCommand::Board { listed: Ok(position), wants_a_move } => {
                MultilineCommand::Board { listed: position.with_listed(line), wants_a_move }
            }
            unchanged => unchanged,
        }
    }
}

impl GomocupServer {
    pub fn new(settings: EngineSettings) -> GomocupServer {
        let info = ManagerInfo::default();
        GomocupServer { settings, info, position: None, unfinished: None, ended: false }
    }

    /// Takes a command's first line, and gives the reply. One of several lines has none as yet.
    fn begin(&mut self, command: &str, rest: &str) -> Result<Option<String>, GomocupError> {
        match command {
            "BOARD" | "YXBOARD" => {
                let listed = self.cleared();
                let wants_a_move = command == "BOARD";
                self.unfinished = Some(MultilineCommand::Board { listed, wants_a_move });
            }
            "SWAP2BOARD" => self.unfinished = Some(MultilineCommand::Swap2),
            "YXHASHCLEAR" | "YXSHOWINFO" | "YXSTOP" => {}
            _ => return Ok(Some(self.carry_out(command, rest)?)),
        }
        Ok(None)
    }

    /// Carries out a command of several lines at its `DONE`, and gives the reply if there is one.
    fn finish(&mut self, command: MultilineCommand) -> Result<Option<String>, GomocupError> {
        match command {
            MultilineCommand::Board { listed, wants_a_move: true } => {
                Ok(Some(self.move_in(listed?)?))
            }
            MultilineCommand::Board { listed, wants_a_move: false } => {
                self.position = Some(listed?);
                Ok(None)
            }
            MultilineCommand::Swap2 => Ok(Some("UNKNOWN Swap2 is not played".into())),
        }
    }

    /// Carries out a command of one line. One that is refused changes nothing.
    fn carry_out(&mut self, command: &str, rest: &str) -> Result<String, GomocupError> {
        let position = match command {
            "ABOUT" => return Ok(format!("name=\"{ENGINE_NAME}\", version=\"{ENGINE_VERSION}\"")),
            "BEGIN" | "YXNBEST" => return self.move_in(self.position()?),
            "TURN" if self.info.is_yixin => {
                let position = self.position()?.with_opponent_to_move();
                return self.move_in(position.with(rest, StoneOwner::Opponent)?);
            }
            "TURN" => return self.move_in(self.position()?.with(rest, StoneOwner::Opponent)?),
            "YXSHOWFORBID" => return Ok(forbidden_points(self.game(&self.position()?).ok())),
            "START" | "RECTSTART" => ManagerPosition::new(rest)?,
            "RESTART" => self.cleared()?,
            "TAKEBACK" => self.position()?.without(rest)?,
            _ => return Ok("UNKNOWN command".into()),
        };
        self.position = Some(position);
        Ok("OK".into())
    }

    /// A copy of the current position.
    fn position(&self) -> Result<ManagerPosition, GomocupError> {
        self.position.clone().ok_or("START must come first")
    }

    fn cleared(&self) -> Result<ManagerPosition, GomocupError> {
        self.position().map(ManagerPosition::cleared)
    }

    fn game(&self, position: &ManagerPosition) -> Result<Gomoku, GomocupError> {
        position.game(self.info.rule()?, self.info.colour).ok_or(GAME_OVER)
    }

    /// Makes the engine's move in `position`, which becomes the current one.
    fn move_in(&mut self, position: ManagerPosition) -> Result<String, GomocupError> {
        let game = self.game(&position)?;
        let chosen = self.settings.choose(&game, position.stone_count(), self.info.allowance());
        let chosen = point(chosen.ok_or(GAME_OVER)?);
        self.position = Some(position.with(&chosen, StoneOwner::Engine)?);
        match self.info.take_remark() {
            Some(remark) => Ok(format!("MESSAGE {remark}\n{chosen}")),
            None => Ok(chosen),
        }
    }
}

const GAME_OVER: GomocupError = "the game is over";

/// The points where the side to move may not play, each as four digits: `FORBID 07080912.`
fn forbidden_points(game: Option<Gomoku>) -> String {
    let mut reply = String::from("FORBID ");
    if let Some(game) = game {
        for square in game.board().empty_squares() {
            if game.forbidden(square).is_some() {
                reply += &format!("{:02}{:02}", square.column, square.row);
            }
        }
    }
    reply + "."
}
