//! Openings for a match of Gomoku: fair ones, made from a seed.

use super::rules::Gomoku;
use crate::basics::openings::{Openings, random_moves};
use crate::basics::{Board, Dice, Direction, Game, Side, Square};

/// The stones in a Gomoku opening. An odd number leaves white to move, one stone behind.
const STONES: usize = 5;
/// They lie at most this many rows and columns from the centre.
const REACH: u8 = 3;
/// The fairest of this many random openings is taken.
const CANDIDATES: usize = 16;
/// What five cells in a row promise a side that has so many stones there, and the other side none.
/// Three stones would start the game with a threat, so they outweigh all else.
const PROMISE: [i32; 6] = [0, 1, 4, 1000, 1000, 1000];
/// The promise that makes up for not having the move. At this value, `expert` playing itself
/// wins about as often with either colour.
const WORTH_OF_THE_MOVE: i32 = 23;

impl Openings for Gomoku {
    /// Five stones near the centre, placed so that neither side starts far ahead.
    fn opening(&self, dice: &mut Dice) -> Vec<Square> {
        let centre = self.board().size() / 2;
        let central = |square: &Square| {
            square.row.abs_diff(centre) <= REACH && square.column.abs_diff(centre) <= REACH
        };
        let candidates = (0..CANDIDATES).map(|_| random_moves(self, STONES, dice, central));
        candidates.min_by_key(|stones| unfairness(self, stones)).unwrap_or_default()
    }
}

/// How far ahead one side is after `stones`, whichever side it is.
fn unfairness(start: &Gomoku, stones: &[Square]) -> i32 {
    let mut game = start.clone();
    if stones.iter().any(|&stone| game.play(stone).is_err()) {
        return i32::MAX;
    }
    let board = game.board();
    let mover = game.turn();
    (promise(board, mover) + WORTH_OF_THE_MOVE - promise(board, !mover)).abs()
}

/// The sum over every five cells in a row where `side` could still win.
fn promise(board: &Board, side: Side) -> i32 {
    let mut sum = 0;
    for first in board.squares() {
        for line in Direction::LINES {
            sum += promise_of_five(board, first, line, side);
        }
    }
    sum
}

/// What the five cells from `first` along `line` promise `side`. It is nothing if they run off
/// the board or hold a stone of the other side.
fn promise_of_five(board: &Board, first: Square, line: Direction, side: Side) -> i32 {
    let mut stones = 0;
    let mut cell = first;
    for _ in 0..5 {
        if !board.contains(cell) || board.at(cell) == Some(!side) {
            return 0;
        }
        if board.at(cell) == Some(side) {
            stones += 1;
        }
        cell = cell.next(line);
    }
    PROMISE[stones]
}
