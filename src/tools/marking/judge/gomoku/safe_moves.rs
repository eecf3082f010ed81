//! Moves of Gomoku that end the game under no usual rule, Renju's included.

use crate::basics::{Board, Direction, Side, Square};
use crate::tools::marking::rules::{edge_count, longest_line};

/// Whether a move makes three or more in two lines at once. Renju forbids some such moves to the
/// side that starts, and programs differ on which, so none of them is held against a program.
pub(super) fn may_be_foul(board: &Board, square: Square, side: Side) -> bool {
    side == Side::Black && makes_two_threats(board, square, side)
}

pub(super) fn makes_two_threats(board: &Board, square: Square, side: Side) -> bool {
    let mut threats = 0;
    for direction in Direction::LINES {
        let line = line_around(board, square, direction);
        // The most stones that the move joins in any five squares where a five could still be made.
        let mut most_joined = 0;
        for five in line.windows(5) {
            if !five.contains(&Some(!side)) {
                most_joined = most_joined.max(count_stones(five, side));
            }
        }
        if most_joined >= 2 {
            threats += 1;
        }
        // Two fours may lie in one line, on either side of the move `*`, as in `XX.*X.XX`.
        if most_joined >= 3 && count_stones(&line, side) >= 5 {
            threats += 1;
        }
    }
    threats >= 2
}

/// What stands on the nine squares of a line that has `centre` in its middle. A square that is off
/// the board counts as empty.
fn line_around(board: &Board, centre: Square, direction: Direction) -> [Option<Side>; 9] {
    let mut line = [None; 9];
    line[4] = board.at(centre);
    for (steps, square) in (1..=4).zip(board.ray(centre, direction)) {
        line[4 + steps] = board.at(square);
    }
    for (steps, square) in (1..=4).zip(board.ray(centre, -direction)) {
        line[4 - steps] = board.at(square);
    }
    line
}

fn count_stones(cells: &[Option<Side>], side: Side) -> usize {
    cells.iter().filter(|&&cell| cell == Some(side)).count()
}

/// Whether a move is legal, and makes neither a five nor a foul.
pub(super) fn is_safe(board: &Board, square: Square, side: Side) -> bool {
    board.at(square).is_none()
        && longest_line(board, square, side) < 5
        && !may_be_foul(board, square, side)
}

/// A safe move that only uses up a turn. It makes as short a line as it can, and keeps away from
/// the `reserved` squares and from the edges.
pub(super) fn waiting_move(board: &Board, side: Side, reserved: &[Square]) -> Option<Square> {
    let mut free: Vec<Square> =
        board.empty_squares().filter(|square| !reserved.contains(square)).collect();
    free.sort_by_cached_key(|&square| {
        let is_beside_reserved = reserved.iter().any(|&other| are_neighbours(square, other));
        let is_on_edge = edge_count(square, board.size()) > 0;
        (longest_line(board, square, side), is_beside_reserved, is_on_edge)
    });
    free.into_iter().find(|&square| is_safe(board, square, side))
}

fn are_neighbours(one: Square, other: Square) -> bool {
    one.row.abs_diff(other.row) <= 1 && one.column.abs_diff(other.column) <= 1
}
