//! The board as a manager gives it: stones in any number and order, and no colours.

use super::words::{OTHER, OWN, read_point};
use crate::basics::{Board, Game, Side, Square};
use crate::gomoku::{Gomoku, Rule};

/// The words after `ERROR`. The protocol asks for English.
pub(super) type GomocupError = &'static str;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StoneOwner {
    Engine,
    Opponent,
}

#[derive(Clone)]
pub(super) struct ManagerPosition {
    empty: Board,
    /// The stones, in the order in which the manager gave them.
    stones: Vec<(Square, StoneOwner)>,
}

impl ManagerPosition {
    /// An empty board, from a size such as `15`, `15,15` or `15 15`.
    pub fn new(size: &str) -> Result<ManagerPosition, GomocupError> {
        let side = match size.split_once([',', ' ']) {
            Some((width, height)) if width == height.trim_matches([',', ' ']) => width,
            Some(_) => return Err("the board must be square"),
            None => size,
        };
        const BAD_SIZE: GomocupError = "the size must be from 5 to 26";
        let side = side.parse().or(Err(BAD_SIZE))?;
        let start = Gomoku::new(side).or(Err(BAD_SIZE))?;
        Ok(ManagerPosition { empty: start.board().clone(), stones: Vec::new() })
    }

    pub fn cleared(self) -> ManagerPosition {
        ManagerPosition { stones: Vec::new(), ..self }
    }

    pub fn stone_count(&self) -> usize {
        self.stones.len()
    }

    /// The position with one more stone, on a point such as `10,3`.
    pub fn with(mut self, point: &str, owner: StoneOwner) -> Result<ManagerPosition, GomocupError> {
        let square = self.square(point)?;
        if self.stones.iter().any(|&(taken, _)| taken == square) {
            return Err("that square is occupied");
        }
        self.stones.push((square, owner));
        Ok(self)
    }

    /// The position with the stone on one line of a `BOARD` list, such as `10,3,1`.
    pub fn with_listed(self, line: &str) -> Result<ManagerPosition, GomocupError> {
        match line.rsplit_once(',').map(|(point, owner)| (point, owner.trim())) {
            Some((point, OWN)) => self.with(point, StoneOwner::Engine),
            Some((point, OTHER)) => self.with(point, StoneOwner::Opponent),
            _ => Err("each line of BOARD must be X,Y,1 or X,Y,2"),
        }
    }

    /// The position with the stone on `point` taken back.
    pub fn without(mut self, point: &str) -> Result<ManagerPosition, GomocupError> {
        let square = self.square(point)?;
        let place = self.stones.iter().position(|&(taken, _)| taken == square);
        self.stones.remove(place.ok_or("that square is empty")?);
        Ok(self)
    }

    /// Yixin-Board calls the side to move the engine, even while a person is thinking. So if
    /// the stones came in turn and the opponent is to move, the last one must be the engine's.
    pub fn with_opponent_to_move(mut self) -> ManagerPosition {
        let came_in_turn = self.stones.windows(2).all(|pair| pair[0].1 != pair[1].1);
        if came_in_turn {
            for (moves_ago, (_, owner)) in self.stones.iter_mut().rev().enumerate() {
                *owner = if moves_ago % 2 == 0 { StoneOwner::Engine } else { StoneOwner::Opponent };
            }
        }
        self
    }

    fn square(&self, point: &str) -> Result<Square, GomocupError> {
        match read_point(point) {
            Some(square) if self.empty.contains(square) => Ok(square),
            _ => Err("that is not a square of the board"),
        }
    }

    /// The engine's colour in Renju, whose stones come in the order of play. A side that is one
    /// stone behind is white. With any other count, whoever has the first stone is black.
    fn renju_colour(&self) -> Side {
        let own = self.stones.iter().filter(|&&(_, owner)| owner == StoneOwner::Engine).count();
        let is_one_behind = own + 1 == self.stones.len() - own;
        let opponent_began = matches!(self.stones.first(), Some((_, StoneOwner::Opponent)));
        if is_one_behind || opponent_began { Side::White } else { Side::Black }
    }

    /// The position with the engine to move, unless the game is over.
    /// The engine's `colour` matters only in Renju, and is worked out if the manager has not said.
    pub fn game(&self, rule: Rule, colour: Option<Side>) -> Option<Gomoku> {
        let engine = match rule {
            Rule::Renju => colour.unwrap_or_else(|| self.renju_colour()),
            _ => Side::Black,
        };
        let mut board = self.empty.clone();
        for &(square, owner) in &self.stones {
            board.put(square, if owner == StoneOwner::Engine { engine } else { !engine });
        }
        let game = Gomoku::from_board(board, engine).ok()?.under(rule);
        if game.outcome().is_none() { Some(game) } else { None }
    }
}
