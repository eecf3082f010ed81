//! The coursework's opponent: score every empty cell, and take the best.

use super::rules::Gomoku;
use crate::basics::{Board, Direction, Game, Side, Square};

/// The original walks eight directions, and so meets each of the four lines twice.
pub(crate) const TIMES_COUNTED: u32 = 2;

/// One colour's stones that touch a cell along one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub stones: usize,
    /// How many of its two ends stop at an empty cell. The edge is a closed end.
    pub open_ends: usize,
}

impl Run {
    /// Counts outwards from `cell` both ways, at most four stones each way.
    pub fn through(board: &Board, cell: Square, line: Direction, side: Side) -> Run {
        let mut run = Run { stones: 0, open_ends: 0 };
        for direction in [line, -line] {
            let (stones, end) = board.run(cell, direction, side);
            run.stones += stones.min(4);
            if end.is_some_and(|end| board.at(end).is_none()) {
                run.open_ends += 1;
            }
        }
        run
    }

    /// What it is worth to extend this run of one's own.
    pub fn attack(self) -> u32 {
        match (self.stones, self.open_ends) {
            (1, _) => 2,
            (2, 1) => 8,
            (2, 2) => 30,
            (3, 1) => 50,
            (3, 2) => 200,
            (4.., _) => 1000,
            _ => 0,
        }
    }

    /// What it is worth to block this run of the other side's.
    pub fn defence(self) -> u32 {
        match (self.stones, self.open_ends) {
            (1, _) => 1,
            (2, 1) => 5,
            (2, 2) => 10,
            (3, 1) => 20,
            (3, 2) => 100,
            (4.., _) => 500,
            _ => 0,
        }
    }
}

/// What an empty cell is worth to `side`: attack and defence, summed over its four lines.
pub(crate) fn score(board: &Board, cell: Square, side: Side) -> u32 {
    let mut sum = 0;
    for line in Direction::LINES {
        sum += Run::through(board, cell, line, side).attack();
        sum += Run::through(board, cell, line, !side).defence();
    }
    sum * TIMES_COUNTED
}

/// 局势, "the situation": every legal cell with its score, by row and then column.
pub(crate) fn jushi(game: &Gomoku) -> Vec<(Square, u32)> {
    let mut scores = Vec::new();
    for cell in game.moves() {
        scores.push((cell, score(game.board(), cell, game.turn())));
    }
    scores
}

/// The first cell with the highest score, or the centre of an empty board.
pub(crate) fn computer(game: &Gomoku) -> Option<Square> {
    let board = game.board();
    if board.is_empty() {
        return Some(Square::new(board.size() / 2, board.size() / 2));
    }
    let mut best = None;
    let mut highest = 0;
    for (cell, score) in jushi(game) {
        if best.is_none() || score > highest {
            highest = score;
            best = Some(cell);
        }
    }
    best
}
