//! The board as a manager gives it: stones in any number and order, and no colours.

use super::words::{OTHER, OWN, read_point};
use crate::basics::{Board, Game, Side, Square};
use crate::gomoku::{Gomoku, Rule};

/// The words after `ERROR`. The protocol asks for English.
pub(super) type Refusal = &'static str;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
}

#[derive(Clone)]
pub(super) struct Position {
    empty: Board,
    /// In the order that they came.
    stones: Vec<(Square, Owner)>,
}

impl Position {
    /// An empty board, from a size such as `15`, `15,15` or `15 15`.
    pub fn new(size: &str) -> Result<Position, Refusal> {
        let side = match size.split_once([',', ' ']) {
            Some((width, height)) if width == height.trim_matches([',', ' ']) => width,
            Some(_) => return Err("the board must be square"),
            None => size,
        };
        let start = side.parse().ok().and_then(|size| Gomoku::new(size).ok());
        let empty = start.ok_or("the size must be from 5 to 26")?.board().clone();
        Ok(Position { empty, stones: Vec::new() })
    }

    pub fn cleared(self) -> Position {
        Position { stones: Vec::new(), ..self }
    }

    pub fn stones(&self) -> usize {
        self.stones.len()
    }

    /// The position with one more stone, on a point such as `10,3`.
    pub fn with(mut self, point: &str, owner: Owner) -> Result<Position, Refusal> {
        let square = self.square(point)?;
        if self.stones.iter().any(|&(taken, _)| taken == square) {
            return Err("that square is occupied");
        }
        self.stones.push((square, owner));
        Ok(self)
    }

    /// The position with the stone on one line of a `BOARD` list, such as `10,3,1`.
    pub fn with_listed(self, line: &str) -> Result<Position, Refusal> {
        match line.rsplit_once(',').map(|(point, owner)| (point, owner.trim())) {
            Some((point, OWN)) => self.with(point, Owner::Engine),
            Some((point, OTHER)) => self.with(point, Owner::Opponent),
            _ => Err("each line of BOARD must be X,Y,1 or X,Y,2"),
        }
    }

    pub fn without(mut self, point: &str) -> Result<Position, Refusal> {
        let square = self.square(point)?;
        let place = self.stones.iter().position(|&(taken, _)| taken == square);
        self.stones.remove(place.ok_or("that square is empty")?);
        Ok(self)
    }

    /// Yixin-Board calls the side to move the engine, even while a person is thinking. So if
    /// the stones came in turn and the opponent is to move, the last one must be the engine's.
    pub fn with_opponent_to_move(mut self) -> Position {
        if self.stones.windows(2).all(|pair| pair[0].1 != pair[1].1) {
            let owners = [Owner::Engine, Owner::Opponent].into_iter().cycle();
            self.stones.iter_mut().rev().zip(owners).for_each(|(stone, owner)| stone.1 = owner);
        }
        self
    }

    fn square(&self, point: &str) -> Result<Square, Refusal> {
        let square = read_point(point).filter(|&square| self.empty.contains(square));
        square.ok_or("that is not a square of the board")
    }

    /// The engine's colour in Renju, whose stones come in the order of play. A side that is one
    /// stone behind is white. With any other count, whoever has the first stone is black.
    fn renju_colour(&self) -> Side {
        let own = self.stones.iter().filter(|&&(_, owner)| owner == Owner::Engine).count();
        let is_one_behind = own + 1 == self.stones.len() - own;
        let opponent_began = matches!(self.stones.first(), Some((_, Owner::Opponent)));
        if is_one_behind || opponent_began { Side::White } else { Side::Black }
    }

    /// The position with the engine to move, unless the game is over.
    /// Its `colour` matters only in Renju, and is worked out if the manager has not said.
    pub fn game(&self, rule: Rule, colour: Option<Side>) -> Option<Gomoku> {
        let engine = match rule {
            Rule::Renju => colour.unwrap_or_else(|| self.renju_colour()),
            _ => Side::Black,
        };
        let mut board = self.empty.clone();
        for &(square, owner) in &self.stones {
            board.put(square, if owner == Owner::Engine { engine } else { !engine });
        }
        let game = Gomoku::from_board(board, engine).ok()?.under(rule);
        game.outcome().is_none().then_some(game)
    }
}
