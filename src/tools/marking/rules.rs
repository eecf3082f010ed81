//! The rules of the two games that can be marked, as questions about a bare board.
//!
//! A student's program may reach positions that no legal game does, so the marker keeps a
//! [`Board`] and not a whole game.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::basics::{Board, Direction, Outcome, Side, Square};
use crate::reversi::rules::{make_move, valid_moves};

/// The marker calls the person Black and the computer White, whatever the program calls them.
pub(super) const COMPUTER: Side = Side::White;

/// The directions in which the board's edges lie: up, down, left and right.
pub(super) const EDGES: [Direction; 4] = [
    Direction { down: -1, right: 0 },
    Direction { down: 1, right: 0 },
    Direction { down: 0, right: -1 },
    Direction { down: 0, right: 1 },
];

/// The games that can be marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkedGame {
    Reversi,
    Gomoku,
}

impl MarkedGame {
    /// The sizes of board that can be read.
    pub fn sizes(self) -> RangeInclusive<usize> {
        match self {
            MarkedGame::Reversi => 4..=26,
            MarkedGame::Gomoku => 5..=32,
        }
    }

    /// The size that is asked for where a program offers a choice.
    pub(super) fn usual_size(self) -> u8 {
        match self {
            MarkedGame::Reversi => 8,
            MarkedGame::Gomoku => 15,
        }
    }

    /// The legal moves of `side`, by row and then column.
    pub(super) fn legal_moves(self, board: &Board, side: Side) -> Vec<Square> {
        match self {
            MarkedGame::Reversi => valid_moves(board, side).collect(),
            MarkedGame::Gomoku => board.empty_squares().collect(),
        }
    }

    /// A copy of `board` on which `side` has played `square`.
    pub(super) fn after_move(self, board: &Board, square: Square, side: Side) -> Board {
        let mut after = board.clone();
        match self {
            MarkedGame::Reversi => make_move(&mut after, square, side),
            MarkedGame::Gomoku => after.put(square, side),
        }
        after
    }
}

/// The number of discs or stones of both sides.
pub(super) fn piece_count(board: &Board) -> usize {
    board.count(Side::Black) + board.count(Side::White)
}

/// The middle square of a board whose size is odd.
pub(super) fn centre(size: u8) -> Square {
    Square::new(size / 2, size / 2)
}

/// How many edges of the board a square is on: two in a corner, and none inside.
pub(super) fn edge_count(square: Square, size: u8) -> usize {
    let is_top_or_bottom = square.row == 0 || square.row == size - 1;
    let is_left_or_right = square.column == 0 || square.column == size - 1;
    usize::from(is_top_or_bottom) + usize::from(is_left_or_right)
}

/// Reversi: whether `side` has a legal move.
pub(super) fn can_move(board: &Board, side: Side) -> bool {
    valid_moves(board, side).next().is_some()
}

/// Reversi: whether neither side can move.
pub(super) fn is_over(board: &Board) -> bool {
    !can_move(board, Side::Black) && !can_move(board, Side::White)
}

/// Reversi: whether neither side can move, although a square is empty and both have discs.
pub(super) fn is_deadlock(board: &Board) -> bool {
    let both_have_discs = board.count(Side::Black) > 0 && board.count(Side::White) > 0;
    !board.is_full() && both_have_discs && is_over(board)
}

/// The result of a finished game of Reversi.
pub(super) fn outcome_by_discs(board: &Board) -> Outcome {
    match board.count(Side::Black).cmp(&board.count(Side::White)) {
        Ordering::Greater => Outcome::Win(Side::Black),
        Ordering::Less => Outcome::Win(Side::White),
        Ordering::Equal => Outcome::Draw,
    }
}

/// Reversi: a copy of `board` on which `side` has played `square` and flipped its lines.
pub(super) fn after_flips(board: &Board, square: Square, side: Side) -> Board {
    MarkedGame::Reversi.after_move(board, square, side)
}

/// Gomoku: the longest line that `side` would have through `square`, with a stone there.
pub(super) fn longest_line(board: &Board, square: Square, side: Side) -> usize {
    let mut longest = 1;
    for direction in Direction::LINES {
        let (ahead, _) = board.run(square, direction, side);
        let (behind, _) = board.run(square, -direction, side);
        longest = longest.max(behind + 1 + ahead);
    }
    longest
}
