//! The unit of all scores.

/// Scores are final leads, counted in eighths of a disc.
pub const DISC: i32 = 8;

/// More than any score.
pub const INFINITY: i32 = 100 * DISC;
