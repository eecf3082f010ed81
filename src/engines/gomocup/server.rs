//! A built-in level as a Gomocup engine.

use std::collections::BTreeMap;

use super::info::Info;
use super::words::{OTHER, OWN, point, read_point, split_word};
use crate::basics::{Board, Game, Side, Square};
use crate::engines::serve::{Brain, ENGINE_NAME, ENGINE_VERSION, Server};
use crate::gomoku::Gomoku;

/// The protocol has no colours, and free-style treats both alike, so the engine is always black.
const ENGINE: Side = Side::Black;

/// The words after `ERROR`. The protocol asks for English.
type Refusal = &'static str;

/// Stones in any number and order, which is how a manager may give them.
#[derive(Clone)]
struct Position {
    empty: Board,
    stones: BTreeMap<Square, Side>,
}

/// A command of several lines that has not reached its `DONE`.
enum Listing {
    /// The position so far, or the first thing that was wrong with it.
    Board(Result<Position, Refusal>),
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
        match (command.as_str(), self.listing.take()) {
            ("END", _) => self.ended = true,
            ("INFO", listing) => {
                self.info.note(rest);
                self.listing = listing;
            }
            ("BOARD", None) => self.listing = Some(Listing::Board(self.cleared())),
            ("SWAP2BOARD", None) => self.listing = Some(Listing::Swap2),
            ("DONE", Some(Listing::Board(listed))) => {
                return Some(reply(listed.and_then(|position| self.move_in(position))));
            }
            ("DONE", Some(Listing::Swap2)) => return Some("UNKNOWN Swap2 is not played".into()),
            (_, Some(Listing::Board(listed))) => {
                let listed = listed.and_then(|position| position.with_listed(line));
                self.listing = Some(Listing::Board(listed));
            }
            (_, Some(Listing::Swap2)) => self.listing = Some(Listing::Swap2),
            (command, None) => return Some(reply(self.carry_out(command, rest))),
        }
        None
    }

    fn has_ended(&self) -> bool {
        self.ended
    }
}

fn reply(result: Result<String, Refusal>) -> String {
    result.unwrap_or_else(|refusal| format!("ERROR {refusal}"))
}

impl GomocupServer {
    pub fn new(brain: Brain) -> GomocupServer {
        GomocupServer { brain, info: Info::default(), position: None, listing: None, ended: false }
    }

    /// Carries out a command of one line. One that is refused changes nothing.
    fn carry_out(&mut self, command: &str, rest: &str) -> Result<String, Refusal> {
        let position = match command {
            "ABOUT" => return Ok(format!("name=\"{ENGINE_NAME}\", version=\"{ENGINE_VERSION}\"")),
            "BEGIN" => return self.move_in(self.position()?),
            "TURN" => return self.move_in(self.position()?.with(rest, !ENGINE)?),
            "START" => Position::new(rest)?,
            "RECTSTART" => match rest.split_once(',') {
                Some((width, height)) if width.trim() == height.trim() => {
                    Position::new(width.trim())?
                }
                _ => return Err("the board must be square"),
            },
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
        Ok(Position { stones: BTreeMap::new(), ..self.position()? })
    }

    /// Makes the engine's move in `position`, which becomes the current one.
    fn move_in(&mut self, mut position: Position) -> Result<String, Refusal> {
        if self.info.other_rule {
            return Err("only free-style Gomoku (rule 0) is played");
        }
        let (played, allowed) = (position.stones.len(), self.info.allowance());
        let chosen = position.game().and_then(|game| self.brain.choose(&game, played, allowed));
        let chosen = chosen.ok_or("the game is over")?;
        position.stones.insert(chosen, ENGINE);
        self.position = Some(position);
        Ok(point(chosen))
    }
}

impl Position {
    fn new(size: &str) -> Result<Position, Refusal> {
        let start = size.parse().ok().and_then(|size| Gomoku::new(size).ok());
        let empty = start.ok_or("the size must be from 5 to 26")?.board().clone();
        Ok(Position { empty, stones: BTreeMap::new() })
    }

    /// The position with `side`'s stone on a point such as `10,3`.
    fn with(mut self, point: &str, side: Side) -> Result<Position, Refusal> {
        match self.stones.insert(self.square(point)?, side) {
            Some(_) => Err("that square is occupied"),
            None => Ok(self),
        }
    }

    /// The position with the stone on one line of a `BOARD` list, such as `10,3,1`.
    fn with_listed(self, line: &str) -> Result<Position, Refusal> {
        match line.rsplit_once(',').map(|(point, owner)| (point, owner.trim())) {
            Some((point, OWN)) => self.with(point, ENGINE),
            Some((point, OTHER)) => self.with(point, !ENGINE),
            _ => Err("each line of BOARD must be X,Y,1 or X,Y,2"),
        }
    }

    fn without(mut self, point: &str) -> Result<Position, Refusal> {
        self.stones.remove(&self.square(point)?).ok_or("that square is empty")?;
        Ok(self)
    }

    fn square(&self, point: &str) -> Result<Square, Refusal> {
        let square = read_point(point).filter(|&square| self.empty.contains(square));
        square.ok_or("that is not a square of the board")
    }

    /// The position with the engine to move, unless the game is over.
    fn game(&self) -> Option<Gomoku> {
        let mut board = self.empty.clone();
        self.stones.iter().for_each(|(&square, &side)| board.put(square, side));
        Gomoku::from_board(board, ENGINE).ok().filter(|game| game.outcome().is_none())
    }
}
