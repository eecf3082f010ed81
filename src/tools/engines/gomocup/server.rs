//! A built-in level as a Gomocup engine, with the commands that Yixin-Board adds.

use super::info::Info;
use super::position::{Owner, Position, Refusal};
use super::words::{point, split_word};
use crate::gomoku::Gomoku;
use crate::tools::engines::serve::{Brain, ENGINE_NAME, ENGINE_VERSION, Server};

/// A command of several lines that has not reached its `DONE`.
enum Listing {
    /// The position so far, or the first thing that was wrong with it.
    Board { listed: Result<Position, Refusal>, wants_a_move: bool },
    /// An opening rule that this engine does not play.
    Swap2,
}

/// The game and the limits, as the manager has set them.
pub(crate) struct GomocupServer {
    brain: Brain,
    info: Info,
    /// `None` until `START`.
    position: Option<Position>,
    listing: Option<Listing>,
    ended: bool,
}

impl Server for GomocupServer {
    fn answer(&mut self, line: &str) -> Option<String> {
        let (command, rest) = split_word(line);
        self.info.is_yixin |= command.starts_with("YX") || command == "START" && rest.contains(' ');
        let result = match (command.as_str(), self.listing.take()) {
            ("END", _) => {
                self.ended = true;
                return None;
            }
            ("INFO", listing) => {
                self.info.note(rest);
                return self.go_on_with(listing);
            }
            ("BOARD" | "YXBOARD", None) => {
                let (listed, wants_a_move) = (self.cleared(), command == "BOARD");
                return self.go_on_with(Some(Listing::Board { listed, wants_a_move }));
            }
            ("DONE", Some(Listing::Board { listed, wants_a_move })) => match listed {
                Ok(position) if !wants_a_move => {
                    self.position = Some(position);
                    return None;
                }
                listed => listed.and_then(|position| self.move_in(position)),
            },
            (_, Some(Listing::Board { listed, wants_a_move })) => {
                let listed = listed.and_then(|position| position.with_listed(line));
                return self.go_on_with(Some(Listing::Board { listed, wants_a_move }));
            }
            ("DONE", Some(Listing::Swap2)) => Ok("UNKNOWN Swap2 is not played".into()),
            ("SWAP2BOARD", None) | (_, Some(Listing::Swap2)) => {
                return self.go_on_with(Some(Listing::Swap2));
            }
            ("YXHASHCLEAR" | "YXSHOWINFO" | "YXSTOP", None) => return None,
            (command, None) => self.carry_out(command, rest),
        };
        Some(result.unwrap_or_else(|refusal| format!("ERROR {refusal}")))
    }

    fn has_ended(&self) -> bool {
        self.ended
    }
}

impl GomocupServer {
    pub fn new(brain: Brain) -> GomocupServer {
        GomocupServer { brain, info: Info::default(), position: None, listing: None, ended: false }
    }

    /// A listing gets no reply before its end.
    fn go_on_with(&mut self, listing: Option<Listing>) -> Option<String> {
        self.listing = listing;
        None
    }

    /// Carries out a command of one line. One that is refused changes nothing.
    fn carry_out(&mut self, command: &str, rest: &str) -> Result<String, Refusal> {
        let position = match command {
            "ABOUT" => return Ok(format!("name=\"{ENGINE_NAME}\", version=\"{ENGINE_VERSION}\"")),
            "BEGIN" | "YXNBEST" => return self.move_in(self.position()?),
            "TURN" if self.info.is_yixin => {
                let position = self.position()?.with_opponent_to_move();
                return self.move_in(position.with(rest, Owner::Opponent)?);
            }
            "TURN" => return self.move_in(self.position()?.with(rest, Owner::Opponent)?),
            "YXSHOWFORBID" => return Ok(forbidden_points(self.game(&self.position()?).ok())),
            "START" | "RECTSTART" => Position::new(rest)?,
            "RESTART" => self.cleared()?,
            "TAKEBACK" => self.position()?.without(rest)?,
            _ => return Ok("UNKNOWN command".into()),
        };
        self.position = Some(position);
        Ok("OK".into())
    }

    fn position(&self) -> Result<Position, Refusal> {
        self.position.clone().ok_or("START must come first")
    }

    fn cleared(&self) -> Result<Position, Refusal> {
        self.position().map(Position::cleared)
    }

    fn game(&self, position: &Position) -> Result<Gomoku, Refusal> {
        position.game(self.info.rule()?, self.info.colour).ok_or(GAME_OVER)
    }

    /// Makes the engine's move in `position`, which becomes the current one.
    fn move_in(&mut self, position: Position) -> Result<String, Refusal> {
        let game = self.game(&position)?;
        let chosen = self.brain.choose(&game, position.stones(), self.info.allowance());
        let chosen = point(chosen.ok_or(GAME_OVER)?);
        self.position = Some(position.with(&chosen, Owner::Engine)?);
        match self.info.take_remark() {
            Some(remark) => Ok(format!("MESSAGE {remark}\n{chosen}")),
            None => Ok(chosen),
        }
    }
}

const GAME_OVER: Refusal = "the game is over";

/// The points where the side to move may not play, each as four digits: `FORBID 07080912.`
fn forbidden_points(game: Option<Gomoku>) -> String {
    let mut reply = String::from("FORBID ");
    if let Some(game) = game {
        let forbidden = game.board().empty_squares().filter(|&at| game.forbidden(at).is_some());
        reply.extend(forbidden.map(|at| format!("{:02}{:02}", at.column, at.row)));
    }
    reply + "."
}
