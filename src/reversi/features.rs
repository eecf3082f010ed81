//! What players look at on a Reversi board: corners, mobility, stable discs, the frontier and
//! regions. All of it is worked out from the plain rules.

use super::rules::valid_moves;
use crate::basics::{Board, Direction, Side, Square};

pub(crate) fn corners(board: &Board) -> [Square; 4] {
    let last = board.size() - 1;
    [Square::new(0, 0), Square::new(0, last), Square::new(last, 0), Square::new(last, last)]
}

pub(crate) fn is_corner(board: &Board, square: Square) -> bool {
    corners(board).contains(&square)
}

/// The corners where `side` could play.
pub(crate) fn corner_moves(board: &Board, side: Side) -> Vec<Square> {
    valid_moves(board, side).filter(|&square| is_corner(board, square)).collect()
}

/// The empty corner that `square` touches. Players call the square an X-square if it touches
/// diagonally, and a C-square if it lies on the edge.
pub(crate) fn empty_corner_beside(board: &Board, square: Square) -> Option<Square> {
    empty_neighbours(board, square).into_iter().find(|&neighbour| is_corner(board, neighbour))
}

pub(crate) fn is_x_square(square: Square, corner: Square) -> bool {
    square.row.abs_diff(corner.row) == 1 && square.column.abs_diff(corner.column) == 1
}

/// Mobility: how many moves `side` would have.
pub(crate) fn mobility(board: &Board, side: Side) -> usize {
    valid_moves(board, side).count()
}

/// A frontier disc touches an empty square, so it may give the other side a move.
pub(crate) fn is_frontier(board: &Board, disc: Square) -> bool {
    !empty_neighbours(board, disc).is_empty()
}

pub(crate) fn empty_neighbours(board: &Board, square: Square) -> Vec<Square> {
    let mut neighbours = Vec::new();
    for direction in Direction::ALL {
        if let Some(next) = board.step(square, direction) {
            if board.at(next).is_none() {
                neighbours.push(next);
            }
        }
    }
    neighbours
}

/// The empty squares that hang together with the empty square `start`, found by flood fill.
pub(crate) fn region(board: &Board, start: Square) -> Vec<Square> {
    let mut region = vec![start];
    let mut visited = 0;
    while visited < region.len() {
        for neighbour in empty_neighbours(board, region[visited]) {
            if !region.contains(&neighbour) {
                region.push(neighbour);
            }
        }
        visited += 1;
    }
    region.sort();
    region
}

/// Discs of `side` that can never be flipped. Stability spreads from the corners, so the search
/// repeats until it finds no more. A few discs that are stable for subtler reasons are missed.
pub(crate) fn stable_discs(board: &Board, side: Side) -> Vec<Square> {
    let mut stable = Vec::new();
    loop {
        let known = stable.len();
        for disc in board.squares() {
            let is_new = board.at(disc) == Some(side) && !stable.contains(&disc);
            if is_new && Direction::LINES.iter().all(|&line| is_safe(board, disc, line, &stable)) {
                stable.push(disc);
            }
        }
        if stable.len() == known {
            return stable;
        }
    }
}

/// A disc cannot be flipped along a line that is full, nor along one on which it stands next to
/// the edge of the board or to a `stable` disc of its own colour.
fn is_safe(board: &Board, disc: Square, line: Direction, stable: &[Square]) -> bool {
    let mut is_full = true;
    for direction in [line, -line] {
        match board.step(disc, direction) {
            Some(neighbour) if !stable.contains(&neighbour) => {}
            _ => return true,
        }
        if board.ray(disc, direction).any(|square| board.at(square).is_none()) {
            is_full = false;
        }
    }
    is_full
}
