//! Scores: estimates in points, and beyond them wins and losses.
//!
//! A win is worth more the more cells are left empty at the end. So the quickest win scores
//! best, and a position has the same score however deep in the search it is met.

use crate::basics::Score;

/// No estimate is higher than this, or lower than its negative.
pub const MAX_ESTIMATE: i32 = 5000;
/// A win that fills the board.
pub const WIN: i32 = 20_000;
/// Higher than every score.
pub const INFINITE: i32 = 30_000;

/// The score of a win `moves` moves from a position with `room` empty cells.
pub fn win_in(moves: i32, room: i32) -> i32 {
    WIN + room - moves
}

/// Whether a score is a win or a loss, and not an estimate.
pub fn is_decided(score: i32) -> bool {
    score.abs() >= WIN
}

/// How many moves away a win or loss is, from a position with `room` empty cells.
pub fn moves_left(score: i32, room: i32) -> i32 {
    WIN + room - score.abs()
}

/// A score as it is told to the user, in a position with `room` empty cells.
pub fn reported(score: i32, room: i32) -> Score {
    let moves = moves_left(score, room).unsigned_abs();
    match score {
        WIN.. => Score::WinIn(moves),
        _ if score <= -WIN => Score::LossIn(moves),
        _ => Score::Points(score),
    }
}
